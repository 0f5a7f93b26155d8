"""The games that an engine got right, and what they rule out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from ...generate.mutations import Mutation
from ..oracle.oracle import Judge
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged
from .steps import Facts, Step, steps_of

_STEPS_TRIED = 120


class Evidence:
    def __init__(self, judge: Judge, games: Iterable[Judged], rulings: RulingSet) -> None:
        """The games are read under the rulings that the whole run has left."""
        self.judge = judge
        self.games = [replace(game, rulings=rulings & game.rulings or game.rulings) for game in games]
        self.by_case = {game.case: game for game in self.games}
        self._steps: dict[int, dict[Mutation, list[Step]]] = {}
        self._shown: dict[tuple[int, Mutation], bool] = {}

    def rules_out(self, mutation: Mutation, game: Judged) -> bool:
        return self.judge.follow(game, game.rulings, mutation.watch).fault is not None

    def touching(self, mutation: Mutation) -> Iterator[Step]:
        dealing = self.judge.ruleset.sites[mutation.site].procedure == self.judge.ruleset.deal.name
        for index, game in enumerate(self.games):
            if not dealing or game.plan.deal:
                yield from self._read(index).get(mutation, ())

    def share(self, mutation: Mutation) -> float:
        """Of the first games, the share that touch the mutation."""
        sample = range(min(len(self.games), 400))
        return sum(mutation in self._read(index) for index in sample) / max(1, len(sample))

    def _read(self, index: int) -> dict[Mutation, list[Step]]:
        if index not in self._steps:
            found = self._steps.setdefault(index, {})
            for step in steps_of(self.judge, self.games[index], self.games[index].rulings):
                for mutation in step.touched:
                    found.setdefault(mutation, []).append(step)
        return self._steps[index]

    def against(self, mutation: Mutation, facts: Facts = frozenset(), tries: int | None = _STEPS_TRIED) -> bool:
        """Some step with these facts shows that the engine does not depart from the rules in this way."""
        for step in islice((step for step in self.touching(mutation) if not facts or facts <= step.facts), tries):
            if (id(step), mutation) not in self._shown:
                self._shown[id(step), mutation] = step.mutated(mutation.watch) is not None
            if self._shown[id(step), mutation]:
                return True
        return False
