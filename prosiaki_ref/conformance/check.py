"""Holds one engine to a ruleset."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from ..language.ruleset import DEAL, Ruleset
from .judge.following import Judge
from .judge.profile import greeting, read_profile
from .judge.sight import breaks_conservation
from .judge.standing import Standing
from .protocol.connection import Connection, NoVerdict
from .results import Options, Report, RuleResult
from .run.duplicates import Explained
from .run.explain import explain
from .run.failures import as_failure
from .run.hunt import Hunt
from .run.retry import Retry
from .run.talk import Talk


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
    with _seldom_collecting(), connect(ruleset, command, options) as connection:
        hello = connection.start()
        profile = read_profile(ruleset, hello)
        judge, talk = Judge(profile), Talk(connection, profile.ruleset)
        hunt = Hunt(talk, judge, options)
        hunt.run()
        sent, lost, findings = talk.acts, talk.lost, hunt.findings
        findings.evidence.settle(findings.alive)
        if options.progress and (findings.faults or findings.conflicts):
            options.progress("shrinking", 1.0)
        explained = explain(findings, Retry(talk, judge, hunt.explorer, hunt.loads))
        talk.lost = lost  # What explaining cost did not cut the hunt short.
    chosen = [rule for rule in ruleset.rules if options.rules is None or rule in options.rules]
    reported = [each for each in explained if each.rule in chosen and each.rule not in profile.waived]
    rules = _standings(hunt, explained, {each.rule for each in reported}, chosen)
    if not reported and not any(rule.status == "passed" for rule in rules):
        raise NoVerdict(_nothing_checked(hunt, rules))
    hidden = {name for name, ruling in ruleset.rulings.items() if ruling.quiet} | {each.ruling for each in explained}
    hidden |= profile.moot
    rulings = {name: value for name, value in judge.space.known(findings.found).items() if name not in hidden}
    return Report(
        profile.ruleset,
        hello.name,
        hello.version,
        list(command),
        options.seed,
        sent,
        rulings | profile.declared,
        frozenset(profile.declared),
        rules,
        [as_failure(judge, each) for each in reported],
        list(profile.warnings),
    )


def _standings(hunt: Hunt, explained: list[Explained], failed: set[str], chosen: list[str]) -> list[RuleResult]:
    judge, findings = hunt.judge, hunt.findings
    aims = ((case.id, bend) for case in hunt.library.cases for bend in case.decides)
    standing = Standing(findings.evidence, aims)
    missed = "no game came to it within the budget" + ("" if hunt.loads else ", and the engine has no `load`")
    missed = "a failure stood in the way of its cases" if explained else missed
    missed = "the run was cut short by crashes or hangs" if hunt.cut_short else missed
    shortfall = {"act": missed, DEAL: missed if hunt.deals or hunt.cut_short else "the engine has no `deal`"}
    results = []
    for rule in judge.ruleset.rules:
        if rule not in chosen:
            results.append(RuleResult(rule, "unchecked", "not selected", selected=False))
        elif rule in judge.profile.unclaimed and rule not in failed:
            results.append(RuleResult(rule, "unchecked", judge.profile.unclaimed[rule]))
        else:
            result = standing.result(rule, rule in hunt.library.impossible, findings.unsupported, shortfall)
            if rule in failed:
                result = replace(result, status="failed", reason="")
            elif shadow := next((each.rule for each in explained if rule in each.shadowed), None):
                result = replace(result, status="unchecked", reason=f"some of its cases fail through {shadow}")
            elif rule == judge.ruleset.law("conservation") and (loser := _loses_cards(hunt, explained)):
                result = replace(result, status="unchecked", reason=f"the failure of {loser} also makes or loses cards")
            results.append(result)
    return results


def _loses_cards(hunt: Hunt, explained: list[Explained]) -> str | None:
    for each in explained:
        game = each.shown.game
        last = game.replies[-1]
        shown = last["table"] if game.fault and game.fault.kind == "table" and isinstance(last, dict) else None
        if shown and breaks_conservation(hunt.judge.machine, shown):
            return each.rule
    return None


def _nothing_checked(hunt: Hunt, rules: list[RuleResult]) -> str:
    if not hunt.loads and not hunt.deals:
        return (
            "Nothing was checked: the engine answered `unsupported` to every `load` and `deal`. It needs one of them."
        )
    return f"Nothing was checked: {next(rule.reason for rule in rules if rule.selected)}."
