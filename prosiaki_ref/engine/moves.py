"""The effect `move`: cards that change places at once."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ..language.tree import Route
from .chance import Dealer, without
from .model import Cards, State


class CardMove(NamedTuple):
    route: Route
    source_seat: int
    target_seat: int
    card: str | None = None  # none for all that are there


def moved(state: State, moves: Sequence[CardMove], dealer: Dealer) -> tuple[State, list[Cards]]:
    """All the cards are picked up before any is put down. Also gives those of each move."""
    lifted = []
    for route, seat, _, card in moves:
        there = _zone(state, route.source, seat)
        cards = there if card is None else (card,) if card in there else ()
        state = _with_zone(state, route.source, seat, type(there)(without(there, cards)))
        lifted.append(cards)
        if route.by_a_pile:
            dealer.note_pile_move()
    for (route, _, seat, _), cards in zip(moves, lifted, strict=True):
        there = _zone(state, route.target, seat)
        if route.target == "hand":
            after = tuple(sorted(there + cards))
        elif route.target == "play_pile":
            after = dealer.face_up(cards) + there
        else:
            after = dealer.under(there, cards)
        state = _with_zone(state, route.target, seat, after)
    return state, lifted


def _zone(state: State, name: str, seat: int) -> Cards:
    return state.hands[seat] if name == "hand" else state.draw_pile if name == "draw_pile" else state.play_pile


def _with_zone(state: State, name: str, seat: int, cards: Cards) -> State:
    if name == "hand":
        return state._replace(hands=(*state.hands[:seat], cards, *state.hands[seat + 1 :]))
    return state._replace(draw_pile=cards) if name == "draw_pile" else state._replace(play_pile=cards)
