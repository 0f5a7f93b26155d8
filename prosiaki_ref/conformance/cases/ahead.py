"""Prepares cases ahead of any check. The build runs it, with rulesets as arguments or none for all that are shipped."""

from __future__ import annotations

import gc
import sys
from concurrent.futures import ProcessPoolExecutor

from ...engine.compiled.machine import Machine
from ...language.files import shipped
from ...language.loader import load_ruleset
from ..oracle.profile import plain_profile
from .library import library
from .meanwhile import prepare_later_stages
from .random_play import random_cases

_BATCHES = 3  # of random play: more than the default budget leaves room for


def prepare(rules: str) -> None:
    """Puts in the cache all that a default check asks of it, for an engine with the whole game and default rulings."""
    profile = plain_profile(load_ruleset(rules))
    machine, rulings = Machine(profile.ruleset), profile.ruleset.default_rulings
    library(profile, rulings, only_rulings=True)
    library(profile, rulings)
    prepare_later_stages(profile, rulings)
    for batch in range(_BATCHES):
        random_cases(profile, machine, rulings, 0, batch)


if __name__ == "__main__":
    names = sys.argv[1:] or list(shipped())
    # As in a check, the usual pace of garbage collection only costs time.
    with ProcessPoolExecutor(len(names), initializer=gc.set_threshold, initargs=(200_000,)) as pool:
        list(pool.map(prepare, names))
