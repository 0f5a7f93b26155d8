"""What a step does to the two piles, in order. The solver counts cards, so this is all that it knows of their order.

Two piles that start in the same order and go through the same changes end in the same order, given the same shuffles.
"""

from __future__ import annotations

from typing import NamedTuple

from .script import NONE, Script, Term
from .world import Zone

DRAWN, SHUFFLED, ONE_TAKEN, ONE_ADDED = "drawn", "shuffled", "one taken", "one added"


class Draw(NamedTuple):
    pile: Zone
    taken: Zone  # declared constants, so that a model shows them
    fits: tuple[Term, ...] = ()  # where cards are turned up, whether each tracked one may open the pile
    turned: Term = NONE  # and the one that does. The others that are taken lie under it.
    until: tuple[Term, ...] = ()  # where cards are dealt until one fits, whether each tracked one does
    found: Term = NONE  # and the one that does, which comes last


class NewTop(NamedTuple):
    """A card that comes to the top of the play pile, and that the counts do not determine."""

    needed: Term
    among: Zone
    card: Term


class Change(NamedTuple):
    """Cards leave a pile or come to it. Whatever goes from one pile to the other is a change to each."""

    pile: str  # draw_pile or play_pile
    kind: str  # Two changes of one kind that move the same cards do the same to the order of the pile.
    cards: Zone
    draw: Draw | None = None
    top: NewTop | None = None

    def happens(self, script: Script) -> Term:
        """Returns whether any card moves."""
        return script.below(0, self.cards[0])
