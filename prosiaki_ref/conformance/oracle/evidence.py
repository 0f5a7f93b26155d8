"""The games that an engine got right, and the mutations that they rule out."""

from __future__ import annotations

from collections.abc import Sequence

from ...generate.mutations import Mutation
from ...language.ruleset import DEAL
from ...language.tree import Value
from .oracle import Judge
from .transcript import Judged


class Evidence:
    def __init__(self, judge: Judge, games: Sequence[Judged]) -> None:
        self.judge, self.games = judge, games
        self._marked: dict[int, bytearray] = {}

    def rules_out(self, mutation: Mutation, game: Judged) -> bool:
        return self.judge.follow(game, game.rulings, mutation.watch).fault is not None

    def against(self, mutation: Mutation) -> bool:
        """Whether an engine with this mutation would have played some game otherwise."""
        site = self.judge.ruleset.sites[mutation.site]
        # A condition is changed only where it has the other value, and a number wherever it is read.
        values = {"true": [False], "false": [True]}.get(mutation.way, [False, True])
        games = (game for game in self.games if game.plan.deal or site.procedure != DEAL)
        touching = (game for game in games if any(self._marks(game)[2 * site.index + value] for value in values))
        return any(self.rules_out(mutation, game) for game in touching)

    def _marks(self, game: Judged) -> bytearray:
        """Two for each site: whether it was ever false or zero in this game, and whether it was ever anything else."""
        if id(game) not in self._marked:
            marks = self._marked[id(game)] = bytearray(2 * len(self.judge.ruleset.sites))

            def watch(site: int, value: Value) -> Value:
                marks[2 * site + 1 if value else 2 * site] = True
                return value

            self.judge.follow(game, game.rulings, watch)
        return self._marked[id(game)]
