"""What a report means for the job that asked for it, given its known failures and `--strict`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from .known_failures import KnownFailures, KnownFailuresFile, by_luck, entry_of
from .results import Failure, Report, RuleResult


@dataclass(frozen=True)
class Outcome:
    report: Report
    objections: dict[str, str] = field(default_factory=dict)  # rules that fail the job without a failure, and why

    @property
    def exit_status(self) -> int:
        return int(bool(self.objections) or not all(failure.known for failure in self.report.failures))

    def failures(self, rule: str) -> list[Failure]:
        return [failure for failure in self.report.failures if failure.rule == rule]


def weigh(report: Report, known: KnownFailures | None = None, strict: bool = False) -> Outcome:
    """Marks the known failures, and finds the objections. A rule that a filter left out raises none."""
    known, rules = known or KnownFailures(KnownFailuresFile()), {rule.id: rule for rule in report.rules}
    listed = {*known.file.failing, *known.file.flaky}
    # Format 1 names only a rule, and another release may have blamed the same fault on another that takes part.
    renamed = {rule for rule in listed if rules[rule].status == "unchecked"}
    entries = [entry_of(failure, known) for failure in report.failures]
    failures = [
        replace(
            each,
            known=bool(entry or each.rule in listed or renamed & each.suspects),
            intended=bool(entry and entry.intended),
        )
        for each, entry in zip(report.failures, entries, strict=True)
    ]
    objections = {
        rule.id: why
        for rule in report.rules
        if rule.selected
        for why in _objections(rule, known.file, strict, failures)
    }
    for game in known.games:
        rule = rules[game.rule]
        if (
            rule.selected
            and game not in entries
            and game.reproducible
            and not (by_luck(game.scenario) and rule.status == "failed")
        ):
            objections[rule.id] = (
                f"is no longer checked: {rule.reason}"
                if rule.lacking
                else f"{'passes' if rule.status == 'passed' else 'has changed'}: a known failure of it no longer shows "
                "as it was recorded, so write the file again"
            )
    return Outcome(replace(report, failures=failures), objections)


def _objections(rule: RuleResult, known: KnownFailuresFile, strict: bool, failures: list[Failure]) -> Iterator[str]:
    if rule.status == "passed" and rule.id in known.failing:
        yield "passes, but is listed as a known failure: move it to `passing`"
    # The failures that block a rule speak for themselves.
    if rule.status != "unchecked" or (rule.blocked_by and all(each.known for each in failures) and failures):
        return
    if strict and rule.can_arise:
        yield f"is unchecked, and the run is strict: {rule.reason}"
    # In format 1 a rule passed once it was exercised. Format 2 leaves out what can change with the seed or the budget.
    lost = rule.lacking if known.format > 1 else not rule.exercised and not rule.blocked_by
    if (rule.id in (*known.flaky, *known.passing) and lost) or (rule.id in known.failing and not rule.blocked_by):
        yield f"is no longer checked: {rule.reason}"
