"""Holds one engine to a ruleset: the campaign writes a ledger, the diagnosis explains it, and the verdict reads it."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from ..language.ruleset import Ruleset
from .campaign.campaign import Campaign
from .campaign.clock import Clock
from .campaign.driver import Driver
from .campaign.jobs import start_all
from .diagnose.diagnosis import Diagnosis
from .diagnose.explainer import Explainer
from .diagnose.failures import as_failure
from .diagnose.findings import Finding
from .diagnose.retry import Retry
from .diagnose.shuffles import shuffle_failures
from .diagnose.views import view_failures
from .diagnose.words import first_sight
from .fairness.samples import Fairness
from .ledger import Explanation
from .oracle.evidence import Evidence
from .oracle.oracle import Judge
from .oracle.profile import greeting, read_profile
from .oracle.transcript import BREAKDOWNS
from .protocol.connection import Connection, Transport
from .protocol.errors import NothingChecked
from .results import Failure, Options, Report, RuleResult
from .rule_coverage import demands, of_the_shuffle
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
    with ExitStack() as stack:
        first, *more = (stack.enter_context(connect(ruleset, command, options)) for _ in range(options.jobs))
        return replace(report_of(campaign_over(first, ruleset, options, more)), command=list(command))


def check_over(connection: Transport, ruleset: Ruleset, options: Options) -> Report:
    return report_of(campaign_over(connection, ruleset, options))


@seldom_collecting()
def campaign_over(
    connection: Transport, ruleset: Ruleset, options: Options, more: Sequence[Transport] = ()
) -> Campaign:
    """`more` are further connections to the same engine."""
    connections = [connection, *more]
    clock = Clock(options.duration, options.interrupted, len(connections))
    with clock.preparing():
        profile = read_profile(ruleset, connection.start())
        start_all(more)
    drivers = [Driver(each, profile.ruleset, clock, len(connections)) for each in connections]
    campaign = Campaign(drivers, judge := Judge(profile), options)
    campaign.progress.in_words = partial(first_sight, judge.machine)
    campaign.run()
    return campaign


@seldom_collecting()
def report_of(campaign: Campaign) -> Report:
    """The engine has to be running still, since its failures are shrunk on it."""
    judge, options, profile, recorder = campaign.judge, campaign.options, campaign.judge.profile, campaign.recorder
    ruleset, hello = profile.ruleset, profile.hello
    sent, interrupted, fairness = campaign.sent, campaign.clock.interrupted(), campaign.fairness()
    coverage, diagnosis = campaign.coverage(fairness), _diagnosis(campaign)
    explained = diagnosis.run(options.known)
    reported = [as_failure(judge, each) for each in diagnosis.findings if _is_reported(each, options.rules)]
    reported += _beside_play(campaign, fairness, diagnosis.explainer.retry)
    rules = _rule_results(campaign, explained, {each.rule for each in reported}, fairness)
    if interrupted and campaign.unfinished[1:]:
        rules = list(map(_unless_finished, rules))
    stopped = campaign.unfinished and not campaign.cut_short
    if not reported and not stopped and not any(rule.exercised or rule.blocked_by for rule in rules):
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
    rulings = {name: value for name, value in recorder.found.known.items() if name not in hidden}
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
        reported,
        list(profile.warnings),
        campaign.played,
        coverage,
        campaign.clock.interrupted(),
    )


def _beside_play(campaign: Campaign, fairness: Fairness, retry: Retry) -> list[Failure]:
    options = campaign.options
    views = view_failures(retry, campaign.recorder.views.games.items(), campaign.loads)
    return [
        replace(each, recorded_as=tuple(k for k in options.known if (k.rule, k.found) == (each.rule, each.found)))
        for each in (*shuffle_failures(campaign.judge, fairness.uneven), *views)
        if options.rules is None or each.rule in options.rules
    ]


def _unless_finished(rule: RuleResult) -> RuleResult:
    reason = "its own cases ran, but the interrupt came before the triples and long games had"
    return replace(rule, status="unchecked", reason=reason) if rule.status == "passed" else rule


def _diagnosis(campaign: Campaign) -> Diagnosis:
    recorder, judge, options = campaign.recorder, campaign.judge, campaign.options
    campaign.clock.for_shrinking()
    retry = Retry(campaign.driver, judge, campaign.explorer, campaign.quarantine)
    if options.progress and any(row.game for row in recorder.rows):
        options.progress("shrinking", 1.0)
    return Diagnosis(Explainer(retry, campaign.agreed, recorder.found, campaign.loads), recorder.rows)


def _is_reported(finding: Finding, selected: frozenset[str] | None) -> bool:
    return selected is None or finding.rule in selected or finding.traced.symptom.kind in BREAKDOWNS


def _rule_results(
    campaign: Campaign, explained: dict[int, list[Explanation]], failed: set[str], fairness: Fairness
) -> list[RuleResult]:
    recorder, selected, unclaimed = campaign.recorder, campaign.options.rules, campaign.judge.profile.unclaimed
    evidence = Evidence(campaign.judge, recorder.prepared + recorder.others)
    needed = demands(evidence, campaign.library, recorder.rows, campaign.loads, dict(recorder.found.known), selected)
    why = campaign.why_unsent if campaign.deals or campaign.unfinished else "since the engine has no `deal`"
    needed += [
        of_the_shuffle(r, fairness, why) for r, rule in campaign.judge.ruleset.rules.items() if rule.law == "shuffle"
    ]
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
