"""Plays many games on the reference engine, and keeps those that show something new, best first."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from ...engine.chance import Pool
from ...engine.expressions import DRAW_PILE, HANDS
from ...engine.machine import unchanged
from ...engine.replay import watching
from ...explore.bends import Bend, Trace, touched, tracer
from ...explore.curiosity import Curiosity, Tried
from ...explore.plans import IN_ORDER, Plan, visible
from ..judge.profile import Profile
from .situations import PATH, WEIGHTS, Situations

_BEND_WEIGHT = 40.0
_NEAR_MISSES, _PROBES = 4, 5
_PATIENCE = 60  # tries at a bend before they thin out


@dataclass(frozen=True)
class Find:
    plan: Plan
    shows: list[list[int]]  # for each step, the numbers of the bends and situations that it shows


class Search:
    def __init__(self, profile: Profile, rulings: tuple[str, ...], bends: Collection[Bend], situations: bool) -> None:
        self.ruleset, self.rulings, self.random = profile.ruleset, rulings, Random(1)
        self.explorer = Curiosity(self.ruleset, profile.limits, self.random)
        self.situations = Situations(self.explorer, rulings) if situations else None
        self.machine = watching(self.ruleset)
        self.open = set(bends)
        self.reached: set[tuple[int, Any]] = set()  # sites, each with a value that it has had
        self.numbers: dict[Any, int] = {}
        self.finds: list[Find] = []
        self._tries: Counter[Bend] = Counter()
        self._near: dict[Bend, list[Plan]] = {}  # games that end where a bend has changed only the memory
        self._paths: dict[tuple[Any, ...], list[Bend]] = {}

    def play(self, length: int, start: Plan | None = None) -> int:
        plan, past = self.explorer.game(self.rulings, length, start)
        shown: list[list[Any]] = list(self.situations.of_game(past)) if self.situations else [[] for _ in past]
        lucky = next((index for index, step in enumerate(past) if _by_luck(step)), len(past))
        for index, step in enumerate(past):
            trace: Trace = []
            self._step(step.before, step, tracer(trace))
            path = tuple(trace)
            if path not in self._paths:
                self.reached.update(trace)
                self._paths[path] = [
                    b for b in touched(self.ruleset, trace) if b in self.open and self._alters(b, step)
                ]
            if self.situations and not step.shape[1] & (step.shape[1] - 1):
                shown[index].append((PATH, step.shape, *[each for each in trace if type(each[1]) is bool]))
            for bend in self._paths[path] if index <= lucky else ():
                # After a shuffle an engine holds other cards than these, so the game may not go as planned.
                if bend in self.open and (at := self._caught(bend, past[: lucky + 1], index)) is not None:
                    self.open.remove(bend)
                    shown[at].append(bend)
                elif bend in self.open and start is None and bend.way in ("true", "false"):
                    near = self._near.setdefault(bend, [])
                    near += [plan.until(index + 1)] * (len(near) < _NEAR_MISSES)
        known, numbers = len(self.numbers), self.numbers
        shows = [[numbers.setdefault(each, len(numbers)) for each in step] for step in shown]
        if len(numbers) > known:
            self.finds.append(Find(plan, shows))
        return len(past) + 1

    def probe(self) -> None:
        """Plays on from the near misses of each bend that no game has exposed."""
        for bend, plans in list(self._near.items()):
            for plan in plans * _PROBES:
                self._tries[bend] = 0
                if bend in self.open:
                    self.play(3, plan)

    def _step(self, state: Any, step: Tried, watch: Any) -> tuple[int, Any]:
        return self.machine.steps[step.action[0]](state, step.action, self.rulings, IN_ORDER, watch)

    def _alters(self, bend: Bend, step: Tried) -> bool:
        refusal, after = self._step(step.before, step, bend.watcher())
        # A number can be at its boundary on one visit to a path and not on the next.
        return bool(refusal) != bool(step.shape[1]) or after != step.after or bend.way in ("more", "less")

    def _caught(self, bend: Bend, past: list[Tried], first: int) -> int | None:
        """The step at which the table shows that the rules were bent at step `first`."""
        self._tries[bend] += 1
        if self.random.random() * self._tries[bend] > _PATIENCE:
            return None
        state = past[first].before
        for index, step in enumerate(past[first:], first):
            refusal, state = self._step(state, step, bend.watcher() if index == first else unchanged)
            if bool(refusal) != bool(step.shape[1]):
                return index
            if state == step.after:
                self._tries[bend] -= index == first
                return None
            if visible(self.machine, state, self.rulings) != visible(self.machine, step.after, self.rulings):
                return index
        return None

    def best_first(self) -> Iterator[tuple[Plan, list[Any]]]:
        """Each game with what it adds, cut after its last new step, in order of gain for each action."""
        things = list(self.numbers)
        weights = [_BEND_WEIGHT if isinstance(thing, Bend) else WEIGHTS[thing[0]] for thing in things]
        covered: set[int] = set()

        def gain(find: Find) -> tuple[float, int, list[int]]:
            new: dict[int, None] = {}
            length = 0
            for index, step in enumerate(find.shows, 1):
                if fresh := [number for number in step if number not in covered and number not in new]:
                    new.update(dict.fromkeys(fresh))
                    length = index
            return sum([weights[number] for number in new]) / (length + 1), length, list(new)

        heap = [(-gain(find)[0], index) for index, find in enumerate(self.finds)]
        heapq.heapify(heap)
        while heap:
            _, index = heapq.heappop(heap)
            worth, length, new = gain(self.finds[index])
            if new and heap and worth < -heap[0][0] * 0.9:
                heapq.heappush(heap, (-worth, index))
            elif new:
                covered.update(new)
                yield self.finds[index].plan.until(length), [things[number] for number in new]


def _by_luck(step: Tried) -> bool:
    left = step.after[DRAW_PILE]
    return type(left) is Pool and bool(left) and sum(map(len, step.after[HANDS])) > sum(map(len, step.before[HANDS]))
