"""The table as an engine shows it, and one step from a table to the next."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from .errors import Mismatch
from .spelling import Spelling

Json = dict[str, Any]
Cards = tuple[str, ...]

STARTS = ("load", "deal")
MOVES = ("play", "draw", "pass", "accept")
REPORTS = ("catch", "slap", "speak", "break_rule")
NUMBERS = tuple("0123456789")
ATTACKS = ("zarlok", "chrapek")
SPECIALS = (*ATTACKS, "baleryna", "milczek", "stompek", "bystrzak", "barwnik")
HEADINGS = {"clockwise": 1, "counterclockwise": -1}


@cache
def value_of(card: str | None) -> str:
    return (card or "").split("-", 1)[-1]


@cache
def colour_of(card: str | None) -> str | None:
    return card.split("-")[0] if card and "-" in card else None


class Table(NamedTuple):
    """None stands for whatever the engine does not show."""

    hands: tuple[Cards, ...]
    top: str | None
    play_pile: Cards | None
    draw_pile: Cards | None
    turn: int | None
    colour: str | None
    direction: str | None
    winner: int | None
    scores: list[int] | None
    match_winner: int | None
    shows_colour: bool  # since None is also the colour of an opening Barwnik

    @classmethod
    def shown(cls, table: Json, ordered: bool, scored: bool) -> Table:
        pile, draw = table.get("play_pile"), table.get("draw_pile")
        playing = table if table.get("winner") is None else {}  # a win leaves the turn, colour and direction undefined
        return cls(
            hands=tuple(map(tuple, map(sorted, table["hands"]))),
            top=table.get("top") or next(iter(pile or ()), None),
            play_pile=None if pile is None else tuple(pile),
            draw_pile=None if draw is None else tuple(draw if ordered else sorted(draw)),
            turn=playing.get("turn"),
            colour=playing.get("colour"),
            direction=playing.get("direction"),
            winner=table.get("winner"),
            scores=table.get("scores") if scored else None,
            match_winner=table.get("match_winner") if scored else None,
            shows_colour="colour" in playing,
        )

    @property
    def held(self) -> int:
        return sum(map(len, self.hands))

    def differences(self, other: Table) -> str:
        return ", ".join(key for key, one, two in zip(self._fields, self, other, strict=True) if one != two)


class Step:
    """An action and its answer. A game's first step has the type `load` or `deal`, and the same table twice."""

    def __init__(
        self, action: Json, accepted: bool, before: Table, after: Table, previous: Step | None, spelling: Spelling
    ) -> None:
        self._spelling = spelling
        self.action, self.accepted, self.before, self.after = action, accepted, before, after
        self.type: str = action["type"]
        self.seat: int = action["seat"]
        self.card: str | None = action.get("card")
        self.in_turn = self.seat == before.turn
        self.forfeited = not accepted and after.turn != before.turn  # a wrong move that cost the turn
        # Other refusals are no part of the game's history.
        self._previous: Step | None = (
            previous._previous if previous and not (previous.accepted or previous.forfeited) else previous
        )
        # How many cards each seat took, for those that took any.
        self.takings = {
            seat: count
            for seat, hand in enumerate(after.hands)
            if hand != before.hands[seat] and (count := len(self.gained(seat)))
        }

    def did(self, *types: str) -> bool:
        self._spelling.check("type of step", types)
        return self.accepted and self.type in types

    def laid(self, *values: str) -> bool:
        self._spelling.check("card value", values)
        return self.accepted and value_of(self.card) in values

    def is_legal_exactly_if(self, true: object, words: str) -> None:
        if self.accepted != bool(true):
            due, found = ("refused", "accepted") if self.accepted else ("accepted", "refused")
            raise Mismatch(f"the last action is {due}, since it is legal exactly if {words}", f"it was {found}")

    def gives_the_turn_to(self, seat: int) -> None:
        if self.after.turn != seat:
            raise Mismatch(f"seat {seat} is to move", f"seat {self.after.turn} is to move")

    def gained(self, seat: int) -> list[str]:
        return beyond(self.after.hands[seat], self.before.hands[seat])

    def lost(self, seat: int) -> list[str]:
        return beyond(self.before.hands[seat], self.after.hands[seat])

    @property
    def taken(self) -> Counter[str]:
        """Returns the cards that came to any hand."""
        return Counter(card for seat in self.takings for card in self.gained(seat))

    def earlier(self) -> Iterator[Step]:
        """Yields the steps before this one, from the latest back to the start."""
        step = self._previous
        while step:
            yield step
            step = step._previous

    def history(self) -> Iterator[Step]:
        """Returns the earlier steps, with this one first unless it is a plain refusal."""
        return chain([self], self.earlier()) if self.accepted or self.forfeited else self.earlier()

    def last(self, *types: str) -> Step:
        """Returns the latest earlier step that did one of these, or else the start."""
        return next((step for step in self.earlier() if step.did(*types, *STARTS)), self)


def beyond(cards: Cards, others: Cards) -> list[str]:
    """Returns the cards that are left when the others are taken away, copy for copy."""
    if cards == others:
        return []
    rest = list(cards)
    for card in others:
        if card in rest:
            rest.remove(card)
    return rest
