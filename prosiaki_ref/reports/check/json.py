"""The report for programs."""

from __future__ import annotations

import json
import math
from dataclasses import asdict
from typing import Any

from ...conformance.job import Outcome
from ...conformance.results import Failure, Gap, Report
from ...language.source import FORMAT
from .patches import house_rule_lines, patch_in_words


def render(outcome: Outcome) -> str:
    report = outcome.report
    data = {
        "format": FORMAT,
        "verdict": report.verdict,
        "exit_status": outcome.exit_status,
        "ruleset": report.ruleset.name,
        "engine": {"name": report.engine, "version": report.version, "command": report.command},
        "seed": report.seed,
        "actions_sent": report.actions_sent,
        "rulings": report.rulings,
        "declared_rulings": sorted(report.declared),
        "rules": [asdict(rule) for rule in report.rules],
        "failures": [_failure(report, failure) for failure in report.failures],
        "gaps": [_gap(gap, outcome) for gap in report.gaps],
        "unexpected": [{"rule": rule, "reason": why} for rule, why in outcome.objections.items()],
        "warnings": report.warnings,
        "coverage": asdict(report.coverage),
        "interrupted": report.interrupted,
    }
    return json.dumps(_strict(data), indent=2) + "\n"


def _failure(report: Report, failure: Failure) -> dict[str, Any]:
    last = failure.games[-1] if failure.games else None
    keys = ("rule", "case", "kind", "expected", "observed", "reproducible", "known", "intended", "note", "log", "again")
    game = {"table": last.table if last else {}, "actions": last.actions if last else []}
    patch = {"patch": failure.patch and failure.patch.text, "when": patch_in_words(report, failure) or None}
    more = {"meant": house_rule_lines(failure) if not failure.known else [], "requests": failure.requests}
    return {key: getattr(failure, key) for key in keys} | game | patch | more


def _gap(gap: Gap, outcome: Outcome) -> dict[str, Any]:
    known = gap not in outcome.new_gaps
    return {"request": gap.request, "when": gap.when, "count": gap.count, "rules": list(gap.rules), "known": known}


def _strict(value: Any) -> Any:
    """Spell out what Python would write and other readers refuse: half a surrogate pair, NaN, infinity."""
    if isinstance(value, dict):
        return {_strict(key): _strict(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_strict, value))
    if isinstance(value, str):
        return value.encode(errors="backslashreplace").decode()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
