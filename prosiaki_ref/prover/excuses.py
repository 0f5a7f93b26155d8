"""Tells what the rules make impossible from what only this deck or a settled ruling does."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from .goals import Goal
from .moments import Observer
from .prover import Prover
from .variations import other_decks, unsettled

_DEPTH = 3


def excuses(prover: Prover, names: Collection[str], goals: Callable[[Observer], Mapping[str, Goal]]) -> dict[str, str]:
    """For those of the impossible goals that a game does meet under other rulings or with another deck, which."""
    if not names:
        return {}
    ruleset, found = unsettled(prover.ruleset), dict[str, str]()
    # A search for what cannot be is slow, so first see which proofs need neither the deck nor the rulings.
    gaps = replace(prover.whole(names), ruleset=ruleset, any_deck=True).run().gaps
    variations = [(ruleset, "under a ruling that is settled")] * (ruleset.rulings != prover.ruleset.rulings)
    variations += [(each, "with this deck") for each in other_decks(ruleset)]
    others = []
    for variation, excuse in variations:
        if left := [name for name in names if name in gaps and name not in found]:
            others.append((other := Prover(variation, prover.limit), excuse))
            other.goals |= goals(other.observer)
            other.play(left)
            found |= dict.fromkeys(other.games, excuse)
    for other, excuse in others:
        other.search([name for name in names if name in gaps and name not in found], _DEPTH)
        found = dict.fromkeys(other.games, excuse) | found
    return found
