"""Counts what has been tried after what, so that players can prefer what is new. It decides no property."""

from __future__ import annotations

from collections import Counter
from itertools import islice

from .table import NUMBERS, Json, Step, Table, colour_of, value_of

Kind = tuple[object, ...]
_REMEMBERED = 24  # steps


class Novelty:
    def __init__(self) -> None:
        self._tried: Counter[Kind] = Counter()
        self._moment: _Moment | None = None

    def of(self, action: Json, latest: Step) -> float:
        """1 for an action like no other so far, and ever less as its like is tried."""
        kinds = self._after(latest).kinds(action)
        return sum(1 / (1 + self._tried[kind]) for kind in kinds) / len(kinds)

    def note(self, action: Json, latest: Step) -> None:
        self._tried.update(self._after(latest).kinds(action))

    def _after(self, latest: Step) -> _Moment:
        if self._moment is None or self._moment.table is not latest.after:
            self._moment = _Moment(latest)
        return self._moment


class _Moment:
    """The table and the steps that led to it, as far as they make one try unlike another."""

    def __init__(self, latest: Step) -> None:
        self.table, self.recent = latest.after, list(islice(latest.history(), _REMEMBERED))
        self.play = next((step for step in self.recent if step.did("play")), None)
        one, two = (self.recent * 2)[:2]
        self.outlines = tuple((step.type, _value(step.card), step.in_turn) for step in (one, two))
        reshuffled = len(one.after.play_pile or ()) < len(one.before.play_pile or ())
        self.detailed = (*self.outlines[0], *_details(one.action, one.before), reshuffled, two.type)

    def kinds(self, action: Json) -> tuple[Kind, ...]:
        """The more detail is kept of the action, the less of the steps before it."""
        outline, hand, card = self._outline(action), self.table.hands[action["seat"]], action.get("card")
        own = self.play is not None and self.play.seat == action["seat"]
        return (
            (outline, own, _details(action, self.table)),
            (outline, own, card in hand, len(hand) == 1, card == "barwnik", self.outlines[0]),
            (outline, self.detailed),
            (outline, self.outlines),
        )

    def _outline(self, action: Json) -> Kind:
        table, play, type = self.table, self.play, action["type"]
        if type == "catch":
            target = action["target"]
            down_to_one = play is not None and play.seat == target and len(play.after.hands[target]) == 1
            return type, down_to_one, len(table.hands[target]) == 1, action["seat"] == target
        if type == "speak":
            hush = next((step for step in self.recent if step.did("speak") or step.laid("milczek")), None)
            if not (hush and play and hush.card):
                return (type,)
            since = [step.seat for step in self.recent[: self.recent.index(hush)] if step.did("play")]
            return type, min(since.count(hush.seat), 2), play.seat == hush.seat, play.before.turn == hush.seat
        if type == "play":
            colour, value = colour_of(action["card"]), value_of(action["card"])
            alike = colour in (None, table.colour or colour_of(table.top)), value == value_of(table.top)
            return type, action["seat"] == table.turn, *alike
        return type, action["seat"] == table.turn


def _value(card: str | None) -> str:
    return "number" if value_of(card) in NUMBERS else value_of(card)


def _details(action: Json, table: Table) -> Kind:
    hand, card = table.hands[action["seat"]], action.get("card")
    if card is None:
        return min(len(hand), 2), table.draw_pile == ()
    called = len(hand) == 2 and bool(action.get("call"))
    return _value(card), card in hand, min(len(hand), 3), "colour" in action, called
