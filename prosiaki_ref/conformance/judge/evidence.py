"""The games that an engine got right, and what they rule out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ...explore.bends import Bend
from .following import Game, Judge
from .steps import Facts, Step, steps_of

_KEPT_REPLIES = 12_000
_STEPS_TRIED = 120


class Evidence:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.games: list[Game] = []
        self.by_case: dict[str, Game] = {}
        self.replies, self.room = 0, _KEPT_REPLIES
        self._steps: dict[int, dict[Bend, list[Step]]] = {}
        self._shown: dict[tuple[int, Bend], bool] = {}

    def add(self, game: Game, always: bool = False) -> None:
        if game.judged and (self.replies < self.room or always):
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
            if not dealing or game.plan.deal:
                yield from self._read(index).get(bend, ())

    def share(self, bend: Bend) -> float:
        """Of the first games, the share that touch the bend."""
        sample = range(min(len(self.games), 400))
        return sum(bend in self._read(index) for index in sample) / max(1, len(sample))

    def _read(self, index: int) -> dict[Bend, list[Step]]:
        if index not in self._steps:
            found = self._steps.setdefault(index, {})
            for step in steps_of(self.judge, self.games[index], self.games[index].combinations):
                for bend in step.touched:
                    found.setdefault(bend, []).append(step)
        return self._steps[index]

    def against(self, bend: Bend, facts: Facts = frozenset(), tries: int | None = _STEPS_TRIED) -> bool:
        """Some step with these facts shows that the engine does not bend the rules this way."""
        for step in islice((step for step in self.touching(bend) if not facts or facts <= step.facts), tries):
            if (id(step), bend) not in self._shown:
                self._shown[id(step), bend] = step.bent(bend.watcher()) is not None
            if self._shown[id(step), bend]:
                return True
        return False
