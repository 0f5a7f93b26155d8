"""The games that an engine got right, and what they rule out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...explore.bends import Bend, Trace, touched, tracer
from .following import Game, Judge

_KEPT_REPLIES = 16_000
_ENOUGH = 25


def traces(judge: Judge, game: Game, combinations: int) -> list[Trace]:
    """The sites that each step of a game passes, the start included."""
    found: list[Trace] = []

    def watchers(step: int) -> object:
        found.append([])
        return tracer(found[-1])

    judge.judge(game, combinations, watchers)
    return found


class Evidence:
    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.games: list[Game] = []
        self.by_case: dict[str, Game] = {}
        self.replies = 0
        self._touched: list[frozenset[Bend]] = []
        self._counts: dict[Bend, float] = {}

    def add(self, game: Game, always: bool = False) -> None:
        if game.judged and (self.replies < _KEPT_REPLIES or always):
            self.replies += game.judged
            self.games.append(replace(game, replies=game.replies[: game.judged], earlier=()))
            self.by_case[game.case] = self.games[-1]

    def rules_out(self, bend: Bend, game: Game, combinations: int) -> bool:
        watch = bend.watcher()
        held = combinations & game.combinations or game.combinations
        return self.judge.judge(game, held, lambda step: watch).fault is not None

    def touching(self, bend: Bend) -> Iterator[tuple[int, Game]]:
        for index, game in enumerate(self.games):
            if index == len(self._touched):
                sites = {each for trace in traces(self.judge, game, game.combinations) for each in trace}
                self._touched.append(frozenset(touched(self.judge.ruleset, sites)))
            if bend in self._touched[index]:
                yield index, game

    def against(self, bend: Bend, combinations: int) -> float:
        """About how many of the games show that the engine does not have this bend throughout."""
        if bend not in self._counts:
            count = 0.0
            for index, game in self.touching(bend):
                count += self.rules_out(bend, game, combinations)
                if count == _ENOUGH:
                    count *= len(self.games) / (index + 1)
                    break
            self._counts[bend] = count
        return self._counts[bend]
