"""Players who see only the table. They guess at what is legal, and a wrong guess is just another step."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from .scene import Scene
from .session import Unsupported
from .table import MOVES, REPORTS, Step, colour_of, value_of

ATTACKS = ("zarlok", "chrapek")


class Players:
    def __init__(self, game: Scene, any_card: bool = False) -> None:
        self.game, self.random = game, game.random
        self.left_out = game.bench.unplayed if any_card else game.bench.left_out
        self.lacking = game.bench.profile.waived

    def sit_down(self) -> None:
        """A deal or a crowded table, whichever comes up and the engine can do."""
        starts = [self.crowd, lambda: self.game.deal(self.game.seats, self.game.mover)]
        first, second = starts if self.random.random() < 0.7 else starts[::-1]
        try:
            first()
        except Unsupported:
            second()

    def crowd(self, thin: bool = True) -> None:
        """Short hands of cards that are alike, so that calls, copies and reshuffles come soon."""
        game, random = self.game, self.random
        top = game.number()
        alike = {value_of(card) for card in game.stock[:3]} | {random.choice(ATTACKS)}
        game.stock.sort(key=lambda card: (card in self.left_out, value_of(card) not in alike))
        count = random.randint(game.seats * 3 // 2, game.seats * 4)
        cards, game.stock = game.stock[:count], game.stock[count:]
        random.shuffle(cards)
        hands = {seat: cards[seat :: game.seats] or [game.number()] for seat in range(game.seats)}
        game.arrange(top, hands, only=hands, to_draw=random.choice([None, 0, 2, 9]) if thin else None)

    def move(self) -> None:
        """The mover tries what looks right, then whatever else might be due."""
        seat = self.game.table.turn
        if seat not in range(self.game.seats):
            return self.blunder()
        for type, fields in self._guesses(seat):
            step = self._try(type, self.game.anyone() if type == "slap" else seat, **fields)
            if step and (step.accepted or step.after != step.before):
                return

    def meddle(self) -> None:
        """Someone lays a copy of the top card, catches a player with one card, or reports."""
        game, table = self.game, self.game.table
        copies = [seat for seat, hand in enumerate(table.hands) if table.top in hand and seat != table.turn]
        short = [seat for seat, hand in enumerate(table.hands) if len(hand) == 1]
        if copies and table.top and table.top not in self.left_out and "intercept.copy" not in self.lacking:
            self._try("play", self.random.choice(copies), **self._laying(table.top))
        elif short and not any(rule.startswith("call.") for rule in self.lacking):
            self._try("catch", game.anyone(), target=self.random.choice(short))
        elif self.random.random() < 0.3:  # more would swell the hands, and nobody would win
            self._try(self.random.choice(("speak", "break_rule")), game.anyone())

    def blunder(self) -> None:
        """Anything, by anyone."""
        game, random = self.game, self.random
        seat = game.table.turn if game.table.turn in range(game.seats) and random.random() < 0.5 else game.anyone()
        type, fields = random.choice((*MOVES, *REPORTS, "play", "play", "play")), dict[str, Any]()
        if type == "play":
            held = self._playable(seat) if random.random() < 0.8 else []
            fields = self._laying(random.choice(held or [card for card in game.deck if card not in self.left_out]))
        self._try(type, seat, **fields, **({"target": game.anyone()} if type == "catch" else {}))

    def anything(self) -> None:
        self.random.choice((self.move, self.move, self.move, self.meddle, self.blunder))()

    def _guesses(self, seat: int) -> Iterator[tuple[str, dict[str, Any]]]:
        table, cards = self.game.table, self._playable(seat)
        last = next(step for step in reversed(self.game.steps) if step.did(*MOVES, "slap", "load", "deal"))
        laid, otherwise = value_of(last.card), "draw"
        colour = table.colour or colour_of(table.top) or last.action.get("colour")
        cards = [card for card in cards if colour_of(card) in (colour, None) or value_of(card) == value_of(table.top)]
        if laid == "stompek":
            yield "slap", {}
        elif last.type == "draw" and last.seat == seat:
            cards, otherwise = [card for card in cards if card in last.gained(seat)], "pass"
        elif laid in ATTACKS:
            answers = "stack.answer" not in self.lacking
            cards, otherwise = [card for card in cards if answers and value_of(card) == laid], "accept"
        if cards and self.random.random() < 0.9:
            yield "play", self._laying(self.random.choice(cards))
        for type in dict.fromkeys((otherwise, "draw", "accept", "pass", "slap")):
            yield type, {}

    def _playable(self, seat: int) -> list[str]:
        return [card for card in self.game.table.hands[seat] if card in self.game.deck and card not in self.left_out]

    def _laying(self, card: str) -> dict[str, Any]:
        return {"card": card, "call": self.random.random() < 0.4, **self.game.naming(card)}

    def _try(self, type: str, seat: int, **fields: Any) -> Step | None:
        return None if self.game.faulted else self.game.might(type, seat, **fields)
