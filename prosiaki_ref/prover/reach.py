"""Finds real games that meet goals: by quick random play where that will do, and by the solver where not."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from random import Random

from ..engine.chance import Dealer
from ..engine.model import Rulings
from ..generate.novelty_search import NoveltySearch
from ..generate.plans import IN_ORDER, Plan, as_scenario
from ..generate.shrink import Shrinker
from ..generate.tables import Limits
from ..language.errors import SpecError
from ..language.ruleset import Ruleset
from ..language.scenario import Deal, Move, Scenario
from .goals import Goal
from .moments import Observer
from .solver import Solver
from .unrolling import Unrolling

Cut = Callable[[Scenario], Scenario | None]
"""The scenario up to the step that matters, if it has one."""


class Games:
    """Random games under rulings that keep to `fixed`, and ways to make one short."""

    def __init__(self, ruleset: Ruleset, fixed: Mapping[str, str]) -> None:
        self.ruleset, self.fixed, self.random = ruleset, dict(fixed), Random(0)
        self.explorer = NoveltySearch(ruleset, Limits(ruleset.players), self.random)
        self.machine = self.explorer.machine

    def sample(self, count: int) -> Iterator[Scenario]:
        random, machine = self.random, self.machine
        for number in range(count):
            free = {name: random.choice(ruling.values) for name, ruling in self.ruleset.rulings.items()}
            chosen = (free if number % 2 or number % 8 == 6 else {}) | self.fixed
            rulings = machine.rulings(chosen)
            if number % 8 == 6 or number == 0 or not self.explorer.play.tables.possible:
                yield from self._dealt(rulings, chosen)
            elif number % 4:
                yield self._plain(self.explorer.play.game(rulings, 14), chosen)
            else:
                yield self._plain(self.explorer.plan(rulings, 10), chosen)

    def _plain(self, plan: Plan, rulings: dict[str, str]) -> Scenario:
        return Scenario(plan.table, tuple(map(Move, plan.actions)), rulings=rulings)

    def _dealt(self, rulings: Rulings, chosen: dict[str, str]) -> Iterator[Scenario]:
        machine, seats = self.machine, self.random.randint(*self.ruleset.players)
        deal, moves = Deal(seats, self.random.randrange(seats)), list[Move]()
        try:
            state = machine.deal(*deal, rulings, Dealer(), {}, self.random.getrandbits(32))
        except SpecError:
            return
        table = {
            key: value for key, value in machine.table(state).items() if key in ("hands", "draw_pile", "play_pile")
        }
        while len(moves) < 2 and (legal := machine.legal(state, rulings)):
            moves.append(Move(self.random.choice(legal)))
            state = machine.step(state, moves[-1].action, rulings, IN_ORDER).state
        yield Scenario(table, tuple(moves), deal, rulings=chosen)

    def shortened(self, scenario: Scenario, cut: Cut) -> Scenario:
        for name in [name for name in scenario.rulings if name not in self.fixed]:
            fewer = {key: value for key, value in scenario.rulings.items() if key != name}
            scenario = cut(replace(scenario, rulings=fewer)) or scenario

        def keeps(plan: Plan) -> Plan | None:
            found = cut(self._plain(plan, scenario.rulings))
            return plan.until(len(found.moves)) if found else None

        plan = None if scenario.deal else keeps(Plan(scenario.table, tuple(move.action for move in scenario.moves)))
        if plan is None:
            return scenario
        rulings = self.machine.rulings(scenario.rulings)
        return as_scenario(self.machine, Shrinker(self.explorer, rulings).shrink(plan, keeps), rulings)


def unrollings(ruleset: Ruleset, fixed: Mapping[str, str], depth: int, narrow: bool = False) -> Iterator[Unrolling]:
    """Shortest first. Few seats keep the search small, so all seat counts are tried only in short games.

    `narrow` keeps to the fewest seats and the default rulings, which is many times quicker.
    """
    fewest, most = ruleset.players
    usual = {name: ruling.values[0] for name, ruling in ruleset.rulings.items() if narrow}
    for actions in range(depth + 1):
        for seats in [fewest] if narrow else dict.fromkeys((min(most, fewest + 1), *[most] * (actions <= 2))):
            yield Unrolling(ruleset, actions, usual | dict(fixed), Limits((fewest, seats)))


class Reach:
    def __init__(self, observer: Observer, fixed: Mapping[str, str]) -> None:
        self.observer, self.fixed, self.games = observer, fixed, Games(observer.ruleset, fixed)
        self.depth = -1  # how far the solver has looked

    def cut(self, goal: Goal) -> Cut:
        def until(scenario: Scenario) -> Scenario | None:
            at = next((i for i, moment in enumerate(self.observer.moments(scenario)) if goal.test(moment)), None)
            return None if at is None else replace(scenario, moves=scenario.moves[:at])

        return until

    def by_play(self, goals: Mapping[str, Goal], games: int) -> dict[str, Scenario]:
        found: dict[str, Scenario] = {}
        left = dict(goals)
        for scenario in self.games.sample(games if goals else 0):
            for index, moment in enumerate(self.observer.moments(scenario)):
                for name in [name for name, goal in left.items() if goal.test(moment)]:
                    found[name] = replace(scenario, moves=scenario.moves[:index])
                    del left[name]
            if not left:
                break
        return found

    def by_solver(self, goals: Mapping[str, Goal], depth: int, seconds: float) -> dict[str, Scenario]:
        found: dict[str, Scenario] = {}
        began = time.monotonic()
        for narrow, deadline in ((True, began + seconds / 2), (False, began + seconds)):
            for unrolling in unrollings(self.observer.ruleset, self.fixed, depth, narrow):
                asked = {name: unrolling.at_the_end(goal.term) for name, goal in goals.items() if name not in found}
                if not asked:
                    return found
                solver = Solver(unrolling.script, (deadline - time.monotonic()) / len(asked))
                for name, constant in asked.items():
                    games = map(self.cut(goals[name]), unrolling.games(solver, constant, self.observer.machine))
                    if game := next(filter(None, games), None):
                        found[name] = game
                if time.monotonic() > deadline:
                    break
                self.depth = self.depth if narrow else len(unrolling.turns)
        return found

    def short(self, goal: Goal, scenario: Scenario) -> Scenario:
        return self.games.shortened(scenario, self.cut(goal))
