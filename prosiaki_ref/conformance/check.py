"""Holds one engine to a ruleset."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ..language.ruleset import DEAL, Ruleset
from .campaign.campaign import Campaign
from .campaign.driver import Driver
from .diagnose.duplicates import Explained
from .diagnose.evidence import Evidence
from .diagnose.explain import explain
from .diagnose.failures import as_failure
from .diagnose.retry import Retry
from .diagnose.rule_coverage import RuleCoverage
from .oracle.compare import breaks_conservation
from .oracle.oracle import Judge
from .oracle.profile import greeting, read_profile
from .protocol.connection import Connection, Transport
from .protocol.errors import NothingChecked
from .results import Options, Report, RuleResult


def connect(ruleset: Ruleset, command: Sequence[str], options: Options) -> Connection:
    return Connection(
        command, greeting(ruleset), timeout=options.timeout, hello_timeout=options.hello_timeout, trace=options.trace
    )


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Replies are many and hold no cycles, so the usual pace of garbage collection only costs time."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def check(ruleset: Ruleset, command: Sequence[str], options: Options) -> Report:
    """Raises NoVerdict when the engine cannot be judged, or nothing could be checked."""
    with connect(ruleset, command, options) as connection:
        return replace(check_over(connection, ruleset, options), command=list(command))


def check_over(connection: Transport, ruleset: Ruleset, options: Options) -> Report:
    with _seldom_collecting():
        hello = connection.start()
        profile = read_profile(ruleset, hello)
        judge, driver = Judge(profile), Driver(connection, profile.ruleset)
        campaign = Campaign(driver, judge, options)
        campaign.run()
        sent, lost, findings = driver.acts, driver.lost, campaign.findings
        evidence = Evidence(judge, findings.passed, findings.alive)
        if options.progress and (findings.faults or findings.conflicts):
            options.progress("shrinking", 1.0)
        explained = explain(findings, evidence, Retry(driver, judge, campaign.explorer, campaign.loads))
        driver.lost = lost  # What explaining cost did not cut the campaign short.
    chosen = [rule for rule in ruleset.rules if options.rules is None or rule in options.rules]
    reported = [each for each in explained if each.rule in chosen and each.rule not in profile.waived]
    rules = _rule_results(campaign, evidence, explained, {each.rule for each in reported}, chosen)
    if not reported and not any(rule.status == "passed" for rule in rules):
        raise NothingChecked(_nothing_checked(campaign, rules))
    hidden = {name for name, ruling in ruleset.rulings.items() if ruling.quiet} | {each.ruling for each in explained}
    hidden |= profile.moot
    rulings = {name: value for name, value in findings.found.known.items() if name not in hidden}
    return Report(
        profile.ruleset,
        hello.name,
        hello.version,
        [],
        options.seed,
        sent,
        rulings | profile.declared,
        frozenset(profile.declared),
        rules,
        [as_failure(judge, each) for each in reported],
        list(profile.warnings),
    )


def _rule_results(
    campaign: Campaign, evidence: Evidence, explained: list[Explained], failed: set[str], chosen: list[str]
) -> list[RuleResult]:
    judge, findings = campaign.judge, campaign.findings
    aims = ((case.id, mutation) for case in campaign.library.cases for mutation in case.decides)
    coverage = RuleCoverage(evidence, aims)
    missed = "no game came to it within the budget" + ("" if campaign.loads else ", and the engine has no `load`")
    missed = "a failure stood in the way of its cases" if explained else missed
    missed = "the run was cut short by crashes or hangs" if campaign.cut_short else missed
    shortfall = {"act": missed, DEAL: missed if campaign.deals or campaign.cut_short else "the engine has no `deal`"}
    results = []
    for rule in judge.ruleset.rules:
        if rule not in chosen:
            results.append(RuleResult(rule, "unchecked", "not selected", selected=False))
        elif rule in judge.profile.unclaimed and rule not in failed:
            results.append(RuleResult(rule, "unchecked", judge.profile.unclaimed[rule]))
        else:
            result = coverage.result(rule, rule in campaign.library.impossible, findings.unsupported, shortfall)
            if rule in failed:
                result = replace(result, status="failed", reason="")
            elif shadow := next((each.rule for each in explained if rule in each.shadowed), None):
                result = replace(result, status="unchecked", reason=f"some of its cases fail through {shadow}")
            elif rule == judge.ruleset.law("conservation") and (loser := _loses_cards(campaign, explained)):
                result = replace(result, status="unchecked", reason=f"the failure of {loser} also makes or loses cards")
            results.append(result)
    return results


def _loses_cards(campaign: Campaign, explained: list[Explained]) -> str | None:
    for each in explained:
        game = each.shown.game
        last = game.replies[-1]
        shown = last["table"] if game.fault and game.fault.kind == "table" and isinstance(last, dict) else None
        if shown and breaks_conservation(campaign.judge.machine.cards, shown):
            return each.rule
    return None


def _nothing_checked(campaign: Campaign, rules: list[RuleResult]) -> str:
    if not campaign.loads and not campaign.deals:
        return (
            "Nothing was checked: the engine answered `unsupported` to every `load` and `deal`. It needs one of them."
        )
    return f"Nothing was checked: {next(rule.reason for rule in rules if rule.selected)}."
