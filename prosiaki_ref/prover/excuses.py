"""Tells what the rules make impossible from what only this deck, a settled ruling or an `unspecified` does."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace

from .goals import Goal
from .moments import Observer
from .prover import Prover
from .variations import other_decks, unsettled, without_unspecified

_DEPTH = 3


def excuses(prover: Prover, names: Collection[str], goals: Callable[[Observer], Mapping[str, Goal]]) -> dict[str, str]:
    """Returns, for each impossible goal that a game does meet in a variation of the rules, what stands in its way."""
    if not names:
        return {}
    ruleset, found = unsettled(prover.ruleset), dict[str, str]()
    # A search for what cannot be is slow, so first see which proofs hold in every variation.
    gaps = replace(prover.whole(names), ruleset=without_unspecified(ruleset), any_deck=True).run().gaps
    variations = [(ruleset, "under a ruling that is settled")] * (ruleset.rulings != prover.ruleset.rulings)
    if ruleset.unspecifying:
        variations.append((without_unspecified(ruleset), "with these `unspecified` clauses"))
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
