"""The report for programs."""

from __future__ import annotations

import json
import math
from dataclasses import asdict
from typing import Any

from ...conformance.job import Outcome
from ...conformance.results import Failure
from ...language.source import FORMAT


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
        "failures": [_failure(failure) for failure in report.failures],
        "unexpected": [{"rule": rule, "reason": why} for rule, why in outcome.objections.items()],
        "warnings": report.warnings,
        "coverage": asdict(report.coverage),
        "interrupted": report.interrupted,
    }
    return json.dumps(_strict(data), indent=2) + "\n"


def _failure(failure: Failure) -> dict[str, Any]:
    last = failure.games[-1] if failure.games else None
    keys = ("rule", "case", "kind", "expected", "observed", "reproducible", "known", "intended", "note", "log", "again")
    game = {"table": last.table if last else {}, "actions": last.actions if last else []}
    return {key: getattr(failure, key) for key in keys} | game | {"meant": failure.meant, "requests": failure.requests}


def _strict(value: Any) -> Any:
    """Spell out what Python would write and other readers refuse: half a surrogate pair, NaN, infinity."""
    if isinstance(value, dict):
        return {_strict(key): _strict(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_strict, value))
    if isinstance(value, str):
        return value.encode(errors="backslashreplace").decode()
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
