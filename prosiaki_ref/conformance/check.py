"""Holds one engine to a ruleset: the campaign writes a ledger, the diagnosis explains it, and the verdict reads it."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ..language.ruleset import Ruleset
from .campaign.campaign import Campaign
from .campaign.driver import Driver
from .diagnose.diagnosis import Diagnosis
from .diagnose.explainer import Explainer
from .diagnose.failures import as_failure
from .diagnose.findings import Finding
from .diagnose.retry import Retry
from .ledger import Explanation
from .oracle.evidence import Evidence
from .oracle.oracle import Judge
from .oracle.profile import Profile, greeting, read_profile
from .oracle.transcript import BREAKDOWNS
from .protocol.connection import Connection, Transport
from .protocol.errors import NothingChecked
from .results import Options, Report, RuleResult
from .rule_coverage import demands
from .verdict import rule_results


def connect(ruleset: Ruleset, command: Sequence[str], options: Options) -> Connection:
    return Connection(
        command, greeting(ruleset), timeout=options.timeout, hello_timeout=options.hello_timeout, trace=options.trace
    )


@contextmanager
def seldom_collecting() -> Iterator[None]:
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
    return report_of(campaign_over(connection, ruleset, options))


@seldom_collecting()
def campaign_over(connection: Transport, ruleset: Ruleset, options: Options) -> Campaign:
    profile = read_profile(ruleset, connection.start())
    campaign = Campaign(Driver(connection, profile.ruleset), Judge(profile), options)
    campaign.run()
    return campaign


@seldom_collecting()
def report_of(campaign: Campaign) -> Report:
    """The engine has to be running still, since its failures are shrunk on it."""
    judge, options, profile = campaign.judge, campaign.options, campaign.judge.profile
    ruleset, hello = profile.ruleset, profile.hello
    sent, diagnosis = campaign.driver.acts, _diagnosis(campaign)
    explained = diagnosis.run(options.known)
    reported = [each for each in diagnosis.findings if _is_reported(each, profile, options.rules)]
    rules = _rule_results(campaign, explained, {each.rule for each in reported})
    if not reported and not any(rule.exercised or rule.blocked_by for rule in rules):
        raise NothingChecked(_nothing_checked(campaign, rules))
    # A fault can pass for a ruling, so nothing is said of those that are read where one was found.
    sites = [
        profile.ruleset.sites[visit.site]
        for each in diagnosis.findings
        for c in each.traced.clauses
        for visit in c.visits
    ]
    hidden = {name for name, ruling in ruleset.rulings.items() if ruling.quiet} | profile.moot
    hidden |= {site.ruling for site in sites if site.ruling} | {each.ruling or "" for each in diagnosis.findings}
    rulings = {name: value for name, value in campaign.recorder.found.known.items() if name not in hidden}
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
        campaign.played,
    )


def _diagnosis(campaign: Campaign) -> Diagnosis:
    recorder, judge, options = campaign.recorder, campaign.judge, campaign.options
    retry = Retry(campaign.driver, judge, campaign.explorer, campaign.quarantine)
    if options.progress and any(row.game for row in recorder.rows):
        options.progress("shrinking", 1.0)
    return Diagnosis(Explainer(retry, campaign.agreed, recorder.found, campaign.loads), recorder.rows)


def _is_reported(finding: Finding, profile: Profile, selected: frozenset[str] | None) -> bool:
    rule, broke_down = finding.rule, finding.traced.symptom.kind in BREAKDOWNS
    return rule not in profile.waived and (selected is None or rule in selected or broke_down)


def _rule_results(campaign: Campaign, explained: dict[int, list[Explanation]], failed: set[str]) -> list[RuleResult]:
    recorder, selected, unclaimed = campaign.recorder, campaign.options.rules, campaign.judge.profile.unclaimed
    evidence = Evidence(campaign.judge, recorder.prepared + recorder.others)
    needed = demands(evidence, campaign.library, recorder.rows, campaign.loads, dict(recorder.found.known), selected)
    results = {each.id: each for each in rule_results(needed, recorder.rows, explained, campaign.why_unsent)}

    def result(rule: str) -> RuleResult:
        chosen = selected is None or rule in selected
        if rule in failed:
            return replace(results.get(rule, RuleResult(rule, "")), status="failed", reason="", selected=chosen)
        if not chosen:
            return RuleResult(rule, "unchecked", "not selected", selected=False)
        return RuleResult(rule, "unchecked", unclaimed[rule], lacking=True) if rule in unclaimed else results[rule]

    return list(map(result, campaign.judge.ruleset.rules))


def _nothing_checked(campaign: Campaign, rules: list[RuleResult]) -> str:
    if not campaign.loads and not campaign.deals:
        answer = "`unsupported` or `refused`"
        return f"Nothing was checked: the engine answered {answer} to every `load` and `deal`. It needs one of them."
    return f"Nothing was checked: {next(rule.reason for rule in rules if rule.selected)}."
