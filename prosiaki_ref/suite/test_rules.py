"""One test for each rule. They report on a check that runs once, so they agree with `prosiaki check`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

import pytest

from ..conformance.check import check
from ..conformance.job import weigh
from ..conformance.known.entries import KnownFailures
from ..conformance.known.reading import read_known_failures
from ..conformance.protocol.errors import NothingChecked, NoVerdict
from ..conformance.protocol.text import printable
from ..conformance.results import Options, Report
from ..conformance.selection import selected_rules
from ..language.loader import load_ruleset
from ..language.ruleset import Ruleset, group_of
from ..prover.disagreement import Disagreement
from ..reports.check.saving import save_failures, spare_saved
from ..reports.check.tests import RuleTest, rule_tests
from ..reports.inputs import engine_inputs
from .plugin import impl_command
from .sharing import once


@dataclass(frozen=True)
class Job:
    command: list[str]
    rules: str
    ruleset: Ruleset
    known: KnownFailures | None


@cache
def _job(config: pytest.Config) -> Job:
    command, known = impl_command(config.option.prosiaki_impl or ""), config.option.prosiaki_known_failures
    ruleset = load_ruleset(rules := config.option.prosiaki_rules or "prosiaki")
    spare_saved(engine_inputs(command), Path(config.option.prosiaki_failures), None)
    return Job(command, rules, ruleset, read_known_failures(Path(known), ruleset) if known else None)


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    try:
        rules = list(map(str, _job(metafunc.config).ruleset.rules))
    except ValueError as error:
        raise pytest.Collector.CollectError(printable(str(error), 2000)) from None
    metafunc.parametrize("rule", rules)


def _check(config: pytest.Config, group: str | None) -> list[RuleTest] | str:
    """The tests' results, or why there is no verdict."""
    job, option = _job(config), config.option
    options = Options(
        seed=option.prosiaki_seed,
        budget=option.prosiaki_budget,
        rules=selected_rules(job.ruleset, [group] if group else []),
        known=job.known or KnownFailures(),
        timeout=option.prosiaki_timeout or Options.timeout,
        hello_timeout=option.prosiaki_hello_timeout or Options.hello_timeout,
    )
    try:
        report = _report(job, options)
    except NoVerdict as error:
        return printable(f"no verdict: {error.message}")
    except Disagreement as error:
        return printable(f"no verdict: this is a bug of the kit: {error}")
    save_failures(report, Path(option.prosiaki_failures), job.rules, job.ruleset, options=options)
    return list(rule_tests(weigh(report, job.known, option.prosiaki_strict)))


def _report(job: Job, options: Options) -> Report:
    try:
        return check(job.ruleset, job.command, options)
    except NothingChecked:
        if (group := options.rules) is None:
            raise
    # Only a whole check tells a gap in the engine from an engine on which nothing can be checked. It has the reasons.
    whole = check(job.ruleset, job.command, replace(options, rules=None))
    return replace(
        whole,
        rules=[replace(rule, selected=rule.id in group) for rule in whole.rules],
        failures=[failure for failure in whole.failures if failure.rule in group],
    )


@pytest.fixture(scope="session")
def result_of(pytestconfig: pytest.Config, tmp_path_factory: pytest.TempPathFactory) -> Callable[[str], RuleTest]:
    worker = getattr(pytestconfig, "workerinput", None)

    @cache
    def results(group: str | None) -> list[RuleTest] | str:
        work = partial(_check, pytestconfig, group)
        if worker is None:
            return work()
        # Two runs of an engine that shuffles may blame two rules, and each worker might hold the other's test.
        found = once(tmp_path_factory.getbasetemp().parent / f"prosiaki-{worker['testrunuid']}-{group}", work)
        return found if isinstance(found, str) else [RuleTest(*test) for test in found]

    def result(rule: str) -> RuleTest:
        found = results(group_of(rule) if pytestconfig.option.prosiaki_split else None)
        if isinstance(found, str):
            return RuleTest(rule, "failed", found, found)
        return next(test for test in found if test.rule == rule)

    return result


def test_rule(rule: str, result_of: Callable[[str], RuleTest]) -> None:
    test = result_of(rule)
    if test.result == "skipped":
        pytest.skip(test.message)
    if test.result == "known":
        pytest.xfail(test.message)
    if test.result == "failed":
        pytest.fail(test.details, pytrace=False)
