"""Random play from rare tables, in batches that depend only on the seed and their number."""

from __future__ import annotations

from random import Random

from ...engine.compiled.machine import Machine
from ...engine.model import Rulings
from ...generate.plans import Plan
from ...generate.play import RandomPlay
from ..oracle.profile import Profile
from .cache import remembered
from .library import Case

_GAMES = 250
_BATCHES_KEPT = 12  # Enough for the usual budgets. A soak would only fill the disk.


def random_cases(profile: Profile, machine: Machine, rulings: Rulings, seed: int, batch: int) -> list[Case]:
    def make() -> list[Plan]:
        play = RandomPlay(machine, profile.limits, Random(f"{seed} {batch}"))
        return [play.game(rulings, play.random.choice((8, 12, 16, 24, 40))) for _ in range(_GAMES)]

    if batch >= _BATCHES_KEPT:
        return [Case("random", "", plan.table, plan.actions) for plan in make()]
    stored = remembered(repr((profile.key, dict(rulings), seed, batch)), make)
    return [Case("random", "", plan["table"], tuple(map(tuple, plan["actions"]))) for plan in stored]
