"""Random play from rare tables, in batches that depend only on the seed and their number."""

from __future__ import annotations

from random import Random
from typing import Any

from ...engine.machine import Machine
from ...explore.play import RandomPlay
from ..judge.profile import Profile
from .cache import remembered
from .library import Case

_GAMES = 250
_BATCHES_KEPT = 12  # Enough for the usual budgets. A soak would only fill the disk.


def random_cases(profile: Profile, machine: Machine, rulings: tuple[str, ...], seed: int, batch: int) -> list[Case]:
    def make() -> list[Any]:
        play = RandomPlay(machine, profile.limits, Random(f"{seed} {batch}"))
        plans = (play.game(rulings, play.random.choice((8, 12, 16, 24, 40))) for _ in range(_GAMES))
        return [(plan.table, plan.actions) for plan in plans]

    games = remembered(repr((profile.key, rulings, seed, batch)), make) if batch < _BATCHES_KEPT else make()
    return [Case("random", "", table, tuple(map(tuple, actions))) for table, actions in games]
