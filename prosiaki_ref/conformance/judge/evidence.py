"""The games that an engine got right, and what they rule out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...explore.bends import Bend
from .following import Game, Judge
from .steps import Facts, Step, steps_of

_KEPT_REPLIES = 16_000
_STEPS_TRIED = 120


class Evidence:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.games: list[Game] = []
        self.by_case: dict[str, Game] = {}
        self.replies = 0
        self._steps: dict[int, tuple[frozenset[Bend], list[Step]]] = {}
        self._shown: dict[tuple[int, Bend], bool] = {}

    def add(self, game: Game, always: bool = False) -> None:
        if game.judged and (self.replies < _KEPT_REPLIES or always):
            self.replies += game.judged
            self.games.append(replace(game, replies=game.replies[: game.judged], earlier=()))
            self.by_case[game.case] = self.games[-1]

    def settle(self, combinations: int) -> None:
        """From here on the games are read under the rulings that the whole run has left."""
        for game in self.games:
            game.combinations = combinations & game.combinations or game.combinations

    def rules_out(self, bend: Bend, game: Game) -> bool:
        watch = bend.watcher()
        return self.judge.judge(game, game.combinations, lambda step: watch).fault is not None

    def touching(self, bend: Bend) -> Iterator[Step]:
        dealing = self.judge.ruleset.sites[bend.site].procedure == self.judge.ruleset.deal.name
        for index, game in enumerate(self.games):
            if dealing and not game.plan.deal:
                continue
            if index not in self._steps:
                steps = steps_of(self.judge, game, game.combinations)
                self._steps[index] = frozenset().union(*(step.touched for step in steps)), steps
            if bend in self._steps[index][0]:
                yield from (step for step in self._steps[index][1] if bend in step.touched)

    def against(self, bend: Bend, facts: Facts = frozenset(), tries: int | None = _STEPS_TRIED) -> bool:
        """Some step with these facts shows that the engine does not bend the rules this way."""
        for step in islice((step for step in self.touching(bend) if not facts or facts <= step.facts), tries):
            if (id(step), bend) not in self._shown:
                self._shown[id(step), bend] = step.bent(bend.watcher()) is not None
            if self._shown[id(step), bend]:
                return True
        return False
