"""Players who see only the table. They guess at what is legal, and a wrong guess is just another step.

Hypothesis makes all their choices, as places in lists of options, so that the same choices fit any table.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

from hypothesis import strategies as st

from .scene import Option, Scene
from .table import ATTACKS, MOVES, REPORTS, STARTS, Json, colour_of, value_of

_REPORTED = {"stompek": "slap", "milczek": "speak", "bystrzak": "break_rule"}
_BLUNDERS = ("play", "play again", "play a card not held", "play with the wrong naming", *MOVES[1:], *REPORTS)
_CARELESS = (5, 6)  # the choices of a mover who first tries what looks wrong
_HOLDS_BACK = 7  # the choice of a mover who lays no card, even if one fits


class Way(NamedTuple):
    """How a player goes about an action."""

    choice: int  # of a card, a colour or a target
    call: bool | None  # None leaves the key out, which also means no call


class Reaction(NamedTuple):
    """What the other players try after a move."""

    deeds: tuple[str, ...]  # in this order, each if the table gives a reason for it
    call: bool  # with an interception


class Blunders(NamedTuple):
    last: int  # a place in the list of blunders
    tries: int


def _one_of(options: list[Option]) -> st.SearchStrategy[Option]:
    """Returns a strategy for the options. Hypothesis's statistics would print all those of a plain `sampled_from`."""
    sampled = st.sampled_from(options)

    @st.composite
    def option(draw: st.DrawFn) -> Option:
        return draw(sampled)

    return option()


_DEEDS = (
    *[()] * 4,
    *[("catch",), ("intercept",), ("report",)] * 2,
    *permutations(("catch", "intercept", "report"), 2),
    ("intercept", "intercept", "catch", "catch"),
    ("report", "report", "intercept", "catch"),
)
REACTIONS = _one_of([Reaction(deeds, call) for deeds in _DEEDS for call in (False, True)])
WAYS = _one_of([Way(choice, call) for choice in range(_HOLDS_BACK + 1) for call in (None, True, False)])
WHO = st.integers(0, 15)  # a place in the list of `Players._someone`
BLUNDERS = _one_of([Blunders(last, tries) for tries in (1, 2, 4, 7) for last in range(len(_BLUNDERS))])


class Players:
    def __init__(self, game: Scene, any_card: bool = False) -> None:
        """With `any_card` they also lay the cards that a house rule singles out."""
        self.game = game
        self.left_out = game.bench.unplayed if any_card else game.bench.left_out
        self.cards = [card for card in game.deck if card not in self.left_out]

    def move(self, way: Way) -> None:
        """The mover tries what looks right, and then whatever else might be due."""
        seat = self._someone(0)
        for action in self._guesses(seat, way):
            if self._changes_the_game(action):
                return

    def react(self, reaction: Reaction, who: int, way: Way) -> None:
        deeds = {"catch": self._catch, "intercept": self._intercept, "report": self._report}
        for deed in reaction.deeds:
            deeds[deed](who, Way(way.choice + who, reaction.call))

    def _intercept(self, who: int, way: Way) -> None:
        """Somebody lays a copy of the top card out of turn."""
        table = self.game.table
        holders = [seat for seat, hand in enumerate(table.hands) if table.top in hand and seat != table.turn]
        if not holders or table.top not in self.cards or "intercept.copy" in self.game.bench.waived:
            return
        self._changes_the_game(self._laying(table.top, holders[who % len(holders)], way))

    def _catch(self, who: int, way: Way) -> None:
        """Somebody catches a player who has lately been down to one card."""
        game = self.game
        plays = [step for step in reversed(game.steps[-12:]) if step.did("play")][:2]
        suspects = [step.seat for step in plays if len(step.after.hands[step.seat]) == 1]
        if not plays:
            suspects = [seat for seat, hand in enumerate(game.table.hands) if len(hand) == 1]
        if not suspects or any(rule.startswith("call.") for rule in game.bench.waived):
            return
        seat, target = self._someone(who), suspects[0 if way.choice % 3 else -1]
        if seat == target and way.choice % 4:  # A player who catches themselves is worth only an occasional try.
            seat = (seat + 1) % game.seats
        self._changes_the_game({"type": "catch", "seat": seat, "target": target})

    def _report(self, who: int, way: Way) -> None:
        """Somebody is reported under a card that has been on top in this game."""
        seen = {value_of(step.after.top) for step in self.game.steps}
        reports = [report for value, report in _REPORTED.items() if value in seen]
        # An invented rule can be broken without end, and the hands would swell.
        if not reports or sum(step.did("break_rule") for step in self.game.steps[-12:]) >= 2:
            return
        self._changes_the_game({"type": reports[way.choice % len(reports)], "seat": self._someone(who)})

    def blunder(self, blunders: Blunders, who: int, way: Way) -> None:
        """Somebody tries actions with no regard to the rules, until one is accepted."""
        # They count down to the last, so that shrinking leaves out the first tries and not the one that failed.
        for place in reversed(range(blunders.last, blunders.last + blunders.tries)):
            action = self._any_action(_BLUNDERS[place % len(_BLUNDERS)], self._someone(who), way)
            if self._changes_the_game(action):
                return

    def _someone(self, who: int) -> int:
        """Returns a seat, most often that of the mover or of whoever acted or played last."""
        game = self.game
        latest = next(game.steps[-1].history())
        likely = [game.table.turn, latest.seat, (latest if latest.did("play") else latest.last("play")).seat]
        seat = [*likely, *likely, *range(10)][who]
        return (who if seat is None else seat) % game.seats

    def _any_action(self, blunder: str, seat: int, way: Way) -> Json:
        if blunder == "catch":
            return {"type": "catch", "seat": seat, "target": self._someone(way.choice)}
        if not blunder.startswith("play"):
            return {"type": blunder, "seat": seat}
        cards, top = self._held(seat), self.game.table.top
        if blunder == "play a card not held":
            likeness = value_of if way.choice % 2 else colour_of
            cards = [card for card in self.cards if likeness(card) in (None, likeness(top)) and card not in cards]
        if not (cards := cards or self.cards):
            return {"type": "draw", "seat": seat}
        action = self._laying(cards[(way.choice + (blunder == "play again")) % len(cards)], seat, way)
        if blunder == "play with the wrong naming" and not action.pop("colour", None):
            action["colour"] = self._colour(way)
        return action

    def _guesses(self, seat: int, way: Way) -> Iterator[Json]:
        table = self.game.table
        last = next(step for step in self.game.steps[-1].history() if step.did(*MOVES, "slap", *STARTS))
        laid, otherwise = value_of(last.card), "draw"
        colour = table.colour or colour_of(table.top) or last.action.get("colour")
        cards = [
            card
            for card in self._held(seat)
            if colour is None or colour_of(card) in (colour, None) or value_of(card) == value_of(table.top)
        ]
        if laid == "stompek":
            cards, otherwise = [], "slap"
        elif last.type == "draw" and last.seat == seat:
            cards, otherwise = [card for card in cards if card in last.gained(seat)], "pass"
        elif laid in ATTACKS:
            answers = "stack.answer" not in self.game.bench.waived
            cards, otherwise = [card for card in cards if answers and value_of(card) == laid], "accept"
        if way.choice in _CARELESS:
            yield from self._wrong_guesses(seat, way, cards, otherwise)
        if way.choice % 2:  # Half of the time the mover prefers a card that somebody can intercept.
            cards = [card for card in cards if sum(hand.count(card) for hand in table.hands) > 1] or cards
        if cards and way.choice != _HOLDS_BACK:
            yield self._laying(cards[way.choice % len(cards)], seat, way)
        for type in dict.fromkeys((otherwise, "draw", "accept", "pass", "slap")):
            yield {"type": type, "seat": self._someone(way.choice) if type == "slap" else seat}

    def _wrong_guesses(self, seat: int, way: Way, fitting: list[str], otherwise: str) -> Iterator[Json]:
        wrong = [card for card in dict.fromkeys(self._held(seat)) if card not in fitting]
        for card in sorted(wrong, key=self.game.bench.plain.__contains__)[:3]:
            yield self._laying(card, seat, way)
        if "barwnik" in fitting:
            yield {"type": "play", "seat": seat, "card": "barwnik"}
        if otherwise != "draw":
            yield {"type": "draw", "seat": seat}

    def _held(self, seat: int) -> list[str]:
        return [card for card in self.game.table.hands[seat] if card in self.game.deck and card not in self.left_out]

    def _colour(self, way: Way) -> str:
        return self.game.bench.colours[way.choice % len(self.game.bench.colours)]

    def _laying(self, card: str, seat: int, way: Way) -> Json:
        action: Json = {"type": "play", "seat": seat, "card": card}
        if way.call is not None:
            action["call"] = way.call
        if colour_of(card) is None:
            action["colour"] = self._colour(way)
        return action

    def _changes_the_game(self, action: Json) -> bool:
        """Tries the action, and returns whether it was accepted or changed the table."""
        step = None if self.game.faulted else self.game.might(**action)
        return step is not None and (step.accepted or step.after != step.before)
