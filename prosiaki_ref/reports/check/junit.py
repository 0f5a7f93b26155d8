"""The report for a CI server's test tab."""

from __future__ import annotations

from io import BytesIO
from typing import Any

import junitparser

from ...conformance.job import Outcome
from ...language.ruleset import group_of
from .tests import rule_tests
from .text import summary
from .words import engine_title, one_line, shown_rulings

_junit: Any = junitparser  # only partly annotated
_DECIMALS = 3  # of a time. With more, a small one would be written with an exponent, which Jenkins's schema forbids.


def render(outcome: Outcome) -> str:
    report = outcome.report
    ruleset = one_line(report.ruleset.name)
    suite = _junit.TestSuite(ruleset)
    facts = {"engine": engine_title(report), "verdict": report.verdict, "seed": report.seed}
    facts |= {"actions_sent": report.actions_sent} | {f"ruling.{n}": v for n, v in shown_rulings(report).items()}
    for name, value in facts.items():
        suite.add_property(name, one_line(str(value)))
    for test in rule_tests(outcome):
        seconds = round(report.rule_seconds.get(test.rule, 0.0), _DECIMALS)
        case = _junit.TestCase(test.rule, f"{ruleset}.{group_of(test.rule)}", seconds)
        if test.result != "passed":
            kind = _junit.Failure if test.result == "failed" else _junit.Skipped
            result = kind("known failure: " * (test.result == "known") + test.message)
            result.text = test.details
            case.result = [result]
        suite.add_testcase(case)
    suite.append(_junit.SystemOut(summary(outcome)))
    document, written = _junit.JUnitXml(), BytesIO()
    document.add_testsuite(suite)
    document.update_statistics()
    # Starting the engine, preparing cases and explaining failures belong to no one rule.
    suite.time = document.time = round(report.seconds, _DECIMALS)
    del document._elem.attrib["skipped"]  # Jenkins's schema allows it on a suite, but not on the root.
    document.write(written, pretty=True)
    return written.getvalue().decode()
