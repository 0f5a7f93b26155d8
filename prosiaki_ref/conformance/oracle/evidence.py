"""The games that an engine got right, and the mutations that they rule out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from ...engine.model import Visit
from ...generate.mutations import Mutation, touched, tracer
from ...language.ruleset import DEAL
from .oracle import Judge
from .transcript import Judged


class Evidence:
    def __init__(self, judge: Judge, games: Sequence[Judged]) -> None:
        self.judge, self.games = judge, games
        self._touched: dict[int, frozenset[Mutation]] = {}
        self._against: dict[tuple[int, Mutation], bool] = {}

    def rules_out(self, mutation: Mutation, game: Judged) -> bool:
        return self.judge.follow(game, game.rulings, mutation.watch).fault is not None

    def touching(self, mutation: Mutation) -> Iterator[int]:
        """The games in which its site has a value that it would change."""
        ruleset = self.judge.ruleset
        dealing = ruleset.sites[mutation.site].procedure == DEAL
        for number, game in enumerate(self.games):
            if game.plan.deal or not dealing:
                if number not in self._touched:
                    visits: list[Visit] = []
                    self.judge.follow(game, game.rulings, tracer(visits))
                    self._touched[number] = frozenset(touched(ruleset, set(visits)))
                yield from [number] * (mutation in self._touched[number])

    def against(self, mutation: Mutation, most: int | None = None) -> int:
        """How many games an engine with this mutation would have played otherwise, counted no further than `most`."""

        def contradicts(number: int) -> bool:
            if (number, mutation) not in self._against:
                self._against[number, mutation] = self.rules_out(mutation, self.games[number])
            return self._against[number, mutation]

        return len(list(islice(filter(contradicts, self.touching(mutation)), most)))
