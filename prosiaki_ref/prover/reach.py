"""Finds real games that meet goals: by quick random play where that will do, and by the solver where not."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from ..language.ruleset import DEAL, Ruleset
from ..language.scenario import Scenario
from .games import Cut, Games, recorded
from .goals import Goal
from .moments import Moment, Observer
from .solver import UNSAT, Solver
from .time_limit import UNLIMITED, OutOfTime, TimeLimit
from .unrolling import Bounds, Unrolling

EFFORT = 4_000_000
"""In Z3's own steps, for one question of a search."""
_KEPT = 6000


def searches(ruleset: Ruleset, depth: int, all_seats: bool = False) -> Iterator[Bounds]:
    """Yields the bounds of each search for a game of up to `depth` actions, the quickest search first.

    Games of more than two actions start from a table, with the two smallest numbers of seats. With `all_seats` they
    are then searched with every number of seats, under the default rulings.
    """
    fewest, most = ruleset.players
    few = min(most, fewest + 1)
    for usual in (True, False):
        for actions in range(depth + 1):
            seats = [fewest] if usual else list(dict.fromkeys((few, most if actions <= 2 else few)))
            yield from (Bounds(actions, each, usual) for each in seats)
            yield from (
                Bounds(actions, each, usual, True) for each in seats[-1 if actions == 0 else 0 :][: actions <= 2]
            )
    yield from (Bounds(actions, most, True) for actions in range(3, depth + 1) if all_seats and most > few)


@dataclass(frozen=True)
class Effort:
    steps: int | None = EFFORT
    deadline: float | None = None  # where the user has asked for a search of some length
    all_seats: bool = False  # Longer games too are searched with every number of seats.


class Reach:
    def __init__(self, observer: Observer, limit: TimeLimit = UNLIMITED) -> None:
        self.observer, self.limit = observer, limit
        self.games = Games(observer.ruleset, {name: each.values for name, each in observer.ruleset.rulings.items()})
        self.seen: list[Moment] = []  # states that games have reached
        self.searched: dict[str, list[Bounds]] = {}  # for each goal, where the solver says that no game meets it
        self._gave_up: set[tuple[str, Bounds, int | None]] = set()  # with the effort that was not enough

    def cut(self, goal: Goal) -> Cut:
        return lambda scenario: self.among({"": goal}, [scenario], noting=False).get("")

    def short(self, goal: Goal, scenario: Scenario) -> Scenario:
        """Returns a short game that meets the goal, or this one if there is no time left to shorten it."""
        try:
            return self.games.shortened(scenario, self.cut(goal))
        except OutOfTime:
            return recorded(self.games.machine, scenario)

    def by_play(self, goals: Mapping[str, Goal], games: int) -> dict[str, Scenario]:
        return self.among(goals, self.games.sample(games if goals else 0))

    def among(self, goals: Mapping[str, Goal], games: Iterable[Scenario], noting: bool = True) -> dict[str, Scenario]:
        """For each goal, the first of these games that meets it, up to that step."""
        found: dict[str, Scenario] = {}
        asked = {
            name: {key: goal for key, goal in goals.items() if goal.actions and name in goal.actions}
            for name in (*self.observer.ruleset.actions, DEAL)
        }
        of_states = {key: goal for key, goal in goals.items() if goal.actions is None}
        for scenario in games:
            self.limit.check()
            for index, moment in enumerate(self.observer.moments(scenario)):
                left = asked[moment.action[0]] if moment.action else {}
                if not index or moment.new != moment.old:
                    left = left | of_states
                    self.seen += [moment] * (noting and len(self.seen) < _KEPT)
                for name, goal in left.items():
                    if name not in found and goal.test(moment):
                        found[name] = replace(scenario, moves=scenario.moves[:index], expect={}, name=None)
            if len(found) == len(goals):
                break
        return found

    def by_solver(self, goals: Mapping[str, Goal], depth: int, effort: Effort) -> Iterator[tuple[str, Scenario]]:
        """Yields a game for each goal as soon as it has one, so that none is lost when the time is up."""
        found: set[str] = set()
        for bounds in searches(self.observer.ruleset, depth, effort.all_seats):
            left = {
                name: goal
                for name, goal in goals.items()
                if name not in found
                and bounds not in self.searched.get(name, ())
                and (name, bounds, effort.steps) not in self._gave_up
            }
            seconds = None if effort.deadline is None else (effort.deadline - time.monotonic()) / 2
            if left and (seconds is None or seconds > 0):
                limit = self.limit if seconds is None else replace(self.limit, each_question=seconds)
                for name, game in self._within(left, bounds, limit, effort.steps):
                    found.add(name)
                    yield name, game

    def _within(
        self, goals: Mapping[str, Goal], bounds: Bounds, limit: TimeLimit, steps: int | None
    ) -> Iterator[tuple[str, Scenario]]:
        unrolling = Unrolling.within(self.observer.ruleset, bounds)
        asked = {name: unrolling.at_the_end(goal.term) for name, goal in goals.items()}
        solver = Solver(unrolling.script, limit, steps)
        for name, constant in asked.items():
            games = map(self.cut(goals[name]), unrolling.games(solver, constant, self.observer.machine))
            if game := next(filter(None, games), None):
                yield name, game
            elif unrolling.answer == UNSAT:
                self.searched.setdefault(name, []).append(bounds)
            else:
                self._gave_up.add((name, bounds, steps))

    def told(self, name: str) -> str:
        """What was searched for a goal, in words."""
        searched, fewest = self.searched.get(name, []), self.observer.ruleset.players[0]
        # A length counts only if all shorter games were searched too.
        whole = [
            each
            for each in searched
            if all(any(o.covers(replace(each, actions=n)) for o in searched) for n in range(each.actions))
        ]
        widest = [
            each
            for each in whole
            if not any(
                o != each and o.covers(replace(each, actions=o.actions)) and o.actions >= each.actions for o in whole
            )
        ]
        ranges = "; ".join(each.told(fewest) for each in sorted(widest, key=lambda each: (each.dealt, each.actions)))
        solved = f" The solver searched these games, with a few different cards in each: {ranges}." if widest else ""
        return f"{self.games.played:,} random games were played.{solved}"
