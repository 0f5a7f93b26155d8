"""A report as one test for each rule, for JUnit and for pytest alike."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from ...conformance.job import Outcome
from .text import failure_in
from .words import one_line


class RuleTest(NamedTuple):
    rule: str
    result: Literal["passed", "failed", "known", "skipped"]
    message: str = ""
    details: str = ""


def rule_tests(outcome: Outcome) -> Iterator[RuleTest]:
    """Some test fails exactly when the job does."""
    report = outcome.report
    rules = {rule.id: rule for rule in report.rules}
    for name in dict.fromkeys([*rules, *(failure.rule for failure in report.failures)]):
        failures = sorted(outcome.failures(name), key=lambda failure: failure.known)
        if failures and not (failures[0].known and name in outcome.objections):
            first = failures[0]
            message = one_line(f"expected: {first.expected}; {one_line(report.engine, 40)}: {first.observed}", 500)
            details = "\n\n".join(failure_in(report, failure) for failure in failures)
            yield RuleTest(name, "known" if first.known else "failed", message, details)
        elif name in outcome.objections:
            message = one_line(f"{name} {outcome.objections[name]}")
            yield RuleTest(name, "failed", message, message)
        elif rules[name].status == "passed":
            yield RuleTest(name, "passed")
        else:
            yield RuleTest(name, "skipped", one_line(rules[name].reason or "not selected"))
