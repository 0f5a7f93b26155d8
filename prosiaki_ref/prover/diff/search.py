"""Asks the solver for a short game in which two rulesets part."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from ...language.ruleset import DEAL
from ...language.scenario import Scenario
from .. import starts
from ..reach import EFFORT
from ..script import Term
from ..solver import Solver
from ..time_limit import TimeLimit
from ..transition import Transition
from ..translation import Translation, View
from ..unrolling import Bounds, Unrolling, turn_of
from ..world import FEW_CARDS, World
from .causes import DECIDING
from .pair import Pair
from .sides import Sides, with_all_cards

# A search for one failing step is asked just a few times and is likely to succeed, so it may take longer than others.
_EFFORT_FOR_A_STEP = 10 * EFFORT


class FailingStep(NamedTuple):
    """An action after which the tables can differ, and a number of seats with which they can."""

    action: str
    seats: int


def candidates(
    pair: Pair, bounds: Bounds, idle: Collection[str], limit: TimeLimit, ending: FailingStep | None = None
) -> Iterator[Scenario]:
    """Yields games for the caller to replay, whose last step is like `ending` and has the `idle` rules do nothing."""
    sides = _sides(pair, bounds, ending.seats if ending else pair.sides[0].players[0])
    script, first, second = sides.script, sides.first, sides.second
    start = starts.start_with(first, sides.given(bounds.dealt), bounds.dealt)
    last: list[Transition] = []
    if start.deal:
        last = [start.deal, Transition(second, DEAL, starts.undealt(second, start.given), start.deal.values)]
        sides.in_step(*last)
        a, b, agreed = start.state, last[1].after, [script.no(last[1].redealt), script.no(last[1].unspecified)]
    else:
        a, b, agreed = start.state, starts.started(second, start.state, start.given), []
        script.assume(second.holds(pair.sides[1].loadable, View(b)))
    unrolling = Unrolling(first, start, 0)
    for left in reversed(range(bounds.actions)):
        limit.check()
        script.assume(sides.seen_alike(a, b), *agreed)
        names = [ending.action] if ending and not left else list(pair.actions)
        choice, fields = script.number(0, len(names) - 1), {name: sides.fields(name) for name in names}
        mine, theirs = (
            turn_of(rules, state, choice, ((name, values[side]) for name, values in fields.items()))
            for side, (rules, state) in enumerate(((first, a), (second, b)))
        )
        steps = zip(mine.options, theirs.options, strict=True)
        agreed = [script.implies(one.active, sides.in_step(one, other)) for one, other in steps]
        unrolling.turns.append(mine)
        a, b, last = mine.after, theirs.after, mine.options + theirs.options
    script.assume(*(script.no(_acting(step, idle)) for step in last))
    solver = Solver(script, limit, _EFFORT_FOR_A_STEP if ending else EFFORT)
    yield from _games(sides, unrolling, script.no(script.both(sides.seen_alike(a, b), *agreed)), solver)


def tables(pair: Pair, limit: TimeLimit) -> Iterator[Scenario]:
    """Tables that the first side loads, and the second may not."""
    sides = _sides(pair, Bounds(0, pair.sides[0].players[1], False), pair.sides[0].players[0])
    start = starts.loaded_table(sides.first, sides.given(False))
    theirs = View(starts.started(sides.second, start.state, start.given))
    refuses = sides.second.holds(pair.sides[1].loadable, theirs, False)
    yield from _games(sides, Unrolling(sides.first, start, 0), refuses, Solver(sides.script, limit, EFFORT))


def _sides(pair: Pair, bounds: Bounds, fewest_seats: int) -> Sides:
    both = with_all_cards(pair)
    tracked = len(both.cards) if len(both.cards) <= FEW_CARDS else min(bounds.actions + 3, 5)
    return Sides(World(both, tracked, (fewest_seats, bounds.seats)), pair, bounds.usual)


def _acting(step: Transition, rules: Collection[str]) -> Term:
    script, ways = step.script, []
    for index, reached, value in step.sites:
        site = step.rules.ruleset.sites[index]
        if site.rule in rules and (site.kind in DECIDING or step.rules.ruleset.only_silences(site)):
            ways.append(script.both(reached, script.equal(value, site.kind != "require")))
    return script.any(ways)


def _games(sides: Sides, unrolling: Unrolling, goal: Term, solver: Solver) -> Iterator[Scenario]:
    pair = sides.pair

    def value(rules: Translation, name: str) -> str:
        return str(sides.script.word(solver.value(rules.rulings[name])))

    for game in unrolling.games(solver, sides.script.named(goal), pair.machines[0]):
        shared = {name: value(sides.first, name) for name in pair.rulings}
        yield replace(game, rulings={name: each for name, each in shared.items() if each == value(sides.second, name)})
