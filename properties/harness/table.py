"""What a camera above the table sees. The oracles get nothing else."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
Cards = tuple[str, ...]

MOVES = ("play", "draw", "pass", "accept")
REPORTS = ("catch", "slap", "speak", "break_rule")
NUMBERS = tuple("01234567")
HEADINGS = {"clockwise": 1, "counterclockwise": -1}


def value_of(card: str | None) -> str:
    return (card or "").split("-", 1)[-1]


def colour_of(card: str | None) -> str | None:
    return card.split("-")[0] if card and "-" in card else None


@dataclass(frozen=True)
class Table:
    """None stands for whatever the engine does not show."""

    hands: tuple[Cards, ...]
    top: str | None
    play_pile: Cards | None
    draw_pile: Cards | None
    turn: int | None
    colour: str | None
    direction: str | None
    winner: int | None

    @classmethod
    def shown(cls, table: Json, ordered: bool) -> Table:
        pile, draw = table.get("play_pile"), table.get("draw_pile")
        playing = table if table.get("winner") is None else {}  # a win leaves the turn, colour and direction undefined
        return cls(
            hands=tuple(tuple(sorted(hand)) for hand in table["hands"]),
            top=table["top"] if pile is None else next(iter(pile), None),
            play_pile=None if pile is None else tuple(pile),
            draw_pile=None if draw is None else tuple(draw if ordered else sorted(draw)),
            turn=playing.get("turn"),
            colour=playing.get("colour"),
            direction=playing.get("direction"),
            winner=table.get("winner"),
        )

    @property
    def held(self) -> int:
        return sum(map(len, self.hands))

    def differences(self, other: Table) -> str:
        return ", ".join(key for key, value in vars(self).items() if value != getattr(other, key))


@dataclass(frozen=True)
class Step:
    """An action and its answer. A game's first step has the type `load` or `deal`, and the same table twice."""

    action: Json
    accepted: bool
    before: Table
    after: Table

    @property
    def type(self) -> str:
        return str(self.action["type"])

    @property
    def seat(self) -> int:
        return int(self.action["seat"])

    @property
    def card(self) -> str | None:
        return self.action.get("card")

    def did(self, *types: str) -> bool:
        return self.accepted and self.type in types

    def gained(self, seat: int) -> Counter[str]:
        return Counter(self.after.hands[seat]) - Counter(self.before.hands[seat])

    def lost(self, seat: int) -> Counter[str]:
        return Counter(self.before.hands[seat]) - Counter(self.after.hands[seat])

    @property
    def takings(self) -> dict[int, int]:
        """How many cards each seat took, for those that took any."""
        return {seat: count for seat in range(len(self.after.hands)) if (count := self.gained(seat).total())}
