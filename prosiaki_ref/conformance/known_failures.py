"""The known-failures file, and what a report means for the job that asked for it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BeforeValidator, Field

from ..language.errors import SpecError, place_of, quoted, unknown
from ..language.ruleset import Ruleset
from ..language.shapes import Phrase, Shape
from ..language.source import FORMAT, parse_yaml, read_text, shaped
from .protocol.text import printable
from .results import Failure, Report, RuleResult

_HEADER = (
    "# For `prosiaki check --known-failures`. Write it again with --write-known-failures, which keeps the notes.\n"
)


def _without_notes(value: Any) -> Any:
    is_list = isinstance(value, list) and all(isinstance(rule, str) for rule in value)
    return dict.fromkeys(value) if is_list else value


_Notes = dict[Phrase, Phrase | None]
Noted = Annotated[_Notes, BeforeValidator(_without_notes, json_schema_input_type=_Notes | list[Phrase])]


class KnownFailures(Shape):
    format: int = FORMAT
    failing: Noted = Field(default={}, description="Rules that must still fail, each with a note of your own")
    flaky: Noted = Field(default={}, description="Rules that fail or pass as the engine's own shuffle decides")
    passing: list[Phrase] = Field(default=[], description="Rules that must still be checked")


@dataclass(frozen=True)
class Outcome:
    """A report, held against what the job expects."""

    report: Report
    objections: dict[str, str] = field(default_factory=dict)  # rules that fail the job without a failure, and why

    @property
    def exit_status(self) -> int:
        return int(bool(self.objections) or not all(failure.known for failure in self.report.failures))

    def failures(self, rule: str) -> list[Failure]:
        return [failure for failure in self.report.failures if failure.rule == rule]


def read_known_failures(path: Path, ruleset: Ruleset) -> KnownFailures:
    known = shaped(KnownFailures, parse_yaml(read_text(path), str(path)), str(path))
    seen: set[str] = set()
    for rule in (*known.failing, *known.flaky, *known.passing):
        if rule not in ruleset.rules:
            raise unknown("rule", rule, ruleset.rules)
        if rule in seen:
            raise SpecError(place_of(rule), f"{quoted(rule)} is listed twice; keep one of the two")
        seen.add(rule)
    return known


def weigh(report: Report, known: KnownFailures | None = None, strict: bool = False) -> Outcome:
    """Mark the known failures, and find the objections. A rule that a filter left out raises none."""
    known = known or KnownFailures()
    failures = [replace(each, known=each.rule in {*known.failing, *known.flaky}) for each in report.failures]
    objections = {rule.id: why for rule in report.rules if rule.selected and (why := _objection(rule, known, strict))}
    return Outcome(replace(report, failures=failures), objections)


def _objection(rule: RuleResult, known: KnownFailures, strict: bool) -> str:
    if rule.status == "passed" and rule.id in known.failing:
        return "passes, but is listed as a known failure: move it to `passing`"
    if rule.status == "unchecked" and rule.id in {*known.failing, *known.flaky, *known.passing}:
        return f"is no longer checked: {rule.reason}"
    if rule.status == "unchecked" and rule.can_arise and strict:
        return f"is unchecked, and the run is strict: {rule.reason}"
    return ""


def dump_known_failures(report: Report, earlier: KnownFailures | None = None) -> str:
    """The file that this report satisfies. Earlier notes stay, and so do the rules that a filter left out."""
    earlier = earlier or KnownFailures()
    notes: dict[str, str] = {rule: str(note) for rule, note in (earlier.failing | earlier.flaky).items() if note}
    sections: dict[str, dict[str, str | None]] = {"failing": {}, "flaky": {}, "passing": {}}
    for rule in report.rules:
        failures = [failure for failure in report.failures if failure.rule == rule.id]
        if section := _section(rule, failures, earlier):
            seen = next((printable(f"expected {f.expected}, found {f.observed}", 200) for f in failures), None)
            sections[section][str(rule.id)] = notes.get(rule.id, seen)
    data = {"format": FORMAT, **sections, "passing": list(sections["passing"])}
    written = {key: value for key, value in data.items() if value or key != "flaky"}
    return _HEADER + yaml.safe_dump(written, sort_keys=False, allow_unicode=True, width=120)


def _section(rule: RuleResult, failures: list[Failure], earlier: KnownFailures) -> str | None:
    """Where the file lists a rule, if it does."""
    if not rule.selected and not failures:
        return next((name for name in ("failing", "flaky", "passing") if rule.id in getattr(earlier, name)), None)
    if rule.id in earlier.flaky and rule.status != "unchecked":
        return "flaky"
    if failures:
        return "failing" if any(failure.reproducible for failure in failures) else "flaky"
    return "passing" if rule.status == "passed" else None
