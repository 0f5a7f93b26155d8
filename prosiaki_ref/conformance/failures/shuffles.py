"""An uneven shuffle as a failure: what is uneven in plain words, and a picture of it."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from ...engine import interpreter
from ...engine.model import Trace
from ...generate.plans import IN_ORDER, as_scenario
from ...language.actions import to_wire
from ...language.scenario import Scenario
from .. import narration
from ..fairness.bets import Bet
from ..fairness.deals import ON_TOP
from ..fairness.samples import Sample, Uneven
from ..fairness.statistics import Count, Crosstab, deviance
from ..oracle.oracle import Judge
from ..results import Failure, Grid, Histogram, ShownGame
from .failures import requests_of

FOUND = {"result": "uneven"}
_CHANCE = "a fair shuffle fails this test in fewer than one check in a million"
_OPENER = "\nif the engine chooses the opening card in a way of its own, name that rule under `without` in hello"
_FAR_OFF = 4  # standard deviations
_TIMES = 300  # the fewest for a replay, whose own chance may be less kind


def shuffle_failures(judge: Judge, uneven: Iterable[Uneven]) -> Iterator[Failure]:
    """One for each rule: an engine has one way to shuffle, wherever that shows."""
    by_rule: dict[str, Uneven] = {}
    for each in uneven:
        by_rule.setdefault(_rule(judge, each.sample), each)
    return (_failure(judge, rule, each.sample, _most_telling(each.bets)) for rule, each in by_rule.items())


def _most_telling(bets: list[Bet]) -> Bet:
    """One fault wins many bets. The plainest of the clear wins says what it is; too much says more than too little."""
    clear = [bet for bet in bets if bet.best > max(each.best for each in bets) * 2 / 3]
    return min(clear, key=lambda bet: sum(own - fair for own, fair in bet.scores) < 0)


def _rule(judge: Judge, sample: Sample) -> str:
    ruleset, trace = judge.ruleset, Trace()
    for step in sample.steps[:1]:
        reading = step.readings[0]
        interpreter.run(ruleset, reading.state, step.action, reading.rulings.likeliest, IN_ORDER, trace)
    shuffling = [c.clause.rule for c in trace if c.fired and any(e.op == "shuffle" for e in c.clause.effects)]
    return str(next((rule for rule in shuffling if rule in ruleset.rules), ruleset.law("shuffle")))


def _failure(judge: Judge, rule: str, sample: Sample, bet: Bet) -> Failure:
    count, noun, leads = len(sample.orders), "reshuffle" if sample.steps else "deal", [a - b for a, b in bet.scores]
    # Of the games in play, only some may have the fault. One that is loaded can be played again.
    at = max(range(count), key=lambda n: (leads[n] * sum(leads) > 0, not sample.games[n].deal, abs(leads[n])))
    plan, scenario = sample.games[at], _scenario(judge, sample, at)
    facts = [f"{len(sample.orders[at].old)} cards to reshuffle"] if sample.steps else []
    remark = f"{count:,} times" if sample.same_game else f"the plainest of {count:,} reshuffles in play"
    game = ShownGame(
        narration.setting(plan.seats, plan.deal, facts),
        plan.table,
        [to_wire(judge.ruleset, action) for action in plan.actions],
        [narration.step(judge.ruleset, action) for action in plan.actions],
        remark,
    )
    expected, observed, picture = _of_cells(judge, bet.statistic, sample, noun) or _of_counts(bet, noun)
    return Failure(
        rule,
        noun,
        "uneven",
        [game],
        expected,
        observed,
        requests=requests_of(judge, [plan]),
        reproducible=not (plan.deal and plan.actions),
        scenario=scenario,
        note=_CHANCE + _OPENER * (f" {ON_TOP} " in observed),
        found=dict(FOUND),
        picture=picture,
    )


def _scenario(judge: Judge, sample: Sample, at: int) -> Scenario:
    """No deal comes again with the same cards, so the actions that followed one are left out."""
    plan, times = sample.games[at], max(_TIMES, len(sample.orders))
    if plan.deal:
        return Scenario(plan.table, (), plan.deal, times=1 if plan.actions else times)
    return replace(as_scenario(judge.machine, plan, sample.steps[at].readings[0].rulings.likeliest), times=times)


def _of_counts(bet: Bet, noun: str) -> tuple[str, str, Histogram]:
    own, fair = ([int(score) for score in scores] for scores in zip(*bet.scores, strict=True))
    if isinstance(bet.statistic, Count):
        what = bet.statistic.what
        expected, observed = (f"{fmean(each):.1f} {what}, on average" for each in (fair, own))
    else:
        what = f"{noun}s that repeat an earlier one (0 or 1)"
        expected = f"about {sum(fair):,} {noun}s repeat an earlier one" if any(fair) else f"no {noun} is repeated"
        observed = f"{sum(own):,} of {len(own):,} {noun}s repeat an earlier one"
    return expected, observed, Histogram(what, Counter(own), Counter(fair))


def _of_cells(judge: Judge, crosstab: object, sample: Sample, noun: str) -> tuple[str, str, Grid] | None:
    if not isinstance(crosstab, Crosstab):
        return None
    counts, due = crosstab.counts, crosstab.expected()
    off = {cell: math.copysign(max(0, deviance(counts[cell], n)) ** 0.5, counts[cell] - n) for cell, n in due.items()}
    where, card = cell = max(off, key=lambda cell: abs(off[cell]))
    old = sample.orders[0].old if sample.steps else ()
    was = " or ".join(str(place) for place, each in enumerate(old, 1) if each == card)
    lies = f"{card}{f' (from place {was} under the top card)' * bool(was)} {crosstab.where.format(where)}"
    others = sum(abs(each) > _FAR_OFF for each in off.values()) - 1
    observed = f"{lies} {counts[cell]:,} times" + f"; other counts that are far off: {others:,}" * (others > 0)
    rows, named = list(dict.fromkeys(where for where, _ in due)), {card for _, card in due}
    cards = [card for card in dict.fromkeys(old or judge.machine.cards) if card in named] or sorted(named)

    def pattern(order: list[str]) -> float:
        return sum(off.get((row, one), 0) * off.get((row, other), 0) for row in rows for one, other in pairwise(order))

    # A bias follows the order of the engine's new deck, which may go by colours.
    cards = max(cards, sorted(cards, key=lambda card: card.partition("-")[0]), key=pattern)
    grid = Grid(list(map(crosstab.where.format, rows)), cards, [[off.get((r, c), 0) for c in cards] for r in rows])
    return f"{lies} about {due[cell]:,.0f} times in {len(sample.orders):,} {noun}s", observed, grid
