"""The games that an engine got right, and the mutations that they rule out."""

from __future__ import annotations

from collections.abc import Sequence

from ...engine.model import Visit
from ...generate.mutations import Mutation, touched, tracer
from ...language.ruleset import DEAL
from .oracle import Judge
from .transcript import Judged


class Evidence:
    def __init__(self, judge: Judge, games: Sequence[Judged]) -> None:
        self.judge, self.games = judge, games
        self._touched: dict[int, frozenset[Mutation]] = {}

    def rules_out(self, mutation: Mutation, game: Judged) -> bool:
        return self.judge.follow(game, game.rulings, mutation.watch).fault is not None

    def against(self, mutation: Mutation) -> bool:
        """Whether an engine with this mutation would have played some game otherwise."""
        dealing = self.judge.ruleset.sites[mutation.site].procedure == DEAL
        games = (game for game in self.games if (game.plan.deal or not dealing) and mutation in self._touching(game))
        return any(self.rules_out(mutation, game) for game in games)

    def _touching(self, game: Judged) -> frozenset[Mutation]:
        if id(game) not in self._touched:
            visits: list[Visit] = []
            self.judge.follow(game, game.rulings, tracer(visits))
            self._touched[id(game)] = frozenset(touched(self.judge.ruleset, set(visits)))
        return self._touched[id(game)]
