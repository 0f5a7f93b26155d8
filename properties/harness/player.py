"""Players who see only the table. They guess at what is legal, and a wrong guess is just another step."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from .novelty import Novelty
from .scene import Scene
from .table import ATTACKS, MOVES, REPORTS, Json, Step, colour_of, value_of

# How readily each report is thought of, once its card is covered. Many breaches would swell the hands.
_REPORTED = {"stompek": ("slap", 0.2), "milczek": ("speak", 0.7), "bystrzak": ("break_rule", 0.15)}
_BLUNDERS = (*MOVES, *MOVES, *REPORTS, "catch", *["play"] * 10)


class Players:
    def __init__(self, game: Scene, novelty: Novelty, any_card: bool = False) -> None:
        self.game, self.random, self.novelty = game, game.random, novelty
        self.left_out = game.bench.unplayed if any_card else game.bench.left_out
        self.cards = [card for card in game.deck if card not in self.left_out]
        self.lacking = game.bench.profile.waived
        self.seen: set[str] = set()  # the values that have been on top
        # Each game has a temper of its own. Where nobody hurries to catch, report or win, more can come between.
        self.keen = self.random.choice((0.05, 0.15, 0.4))
        self.calling = self.random.choice((0.1, 0.3, 0.6))
        self.idle = self.random.choice((0.05, 0.1, 0.3))

    def move(self) -> None:
        """The mover tries what looks right, then whatever else might be due."""
        seat = self.game.table.turn
        if seat is None or seat not in range(self.game.seats):
            self._try(self._any_action())
            return
        for action in self._guesses(seat):
            step = self._try(action)
            if step and (step.accepted or step.after != step.before):
                return

    def meddle(self) -> None:
        """People catch, report and lay copies of the top card. Each thing that happens may give them another idea."""
        for _ in range(4):
            for action in self._ideas():
                if self._tempts(action) and (step := self._try(action)) and step.accepted:
                    break
            else:
                return

    def blunder(self) -> None:
        """Anything, by anyone, and more of it where little has been tried."""
        for _ in range(4):
            action = self._newest([self._any_action() for _ in range(3)])
            if not self._tempts(action) or not (step := self._try(action)) or step.accepted:
                return

    def anything(self) -> None:
        self.random.choice((self.move, self.move, self.meddle, self.meddle, self.blunder))()

    def _ideas(self) -> list[Json]:
        game, random, table = self.game, self.random, self.game.table
        self.seen.add(value_of(table.top))
        ideas = [
            {"type": report, "seat": self._someone()}
            for value, (report, chance) in _REPORTED.items()
            if value in self.seen and (value == value_of(table.top) or random.random() < chance)
        ]
        copies = [seat for seat, hand in enumerate(table.hands) if table.top in hand and seat != table.turn]
        if copies and table.top and table.top not in self.left_out and "intercept.copy" not in self.lacking:
            ideas.append(self._laying(table.top, random.choice(copies)))
        plays = [step for step in game.steps[-8:] if step.did("play")][-2:]
        suspects = [step.seat for step in plays if len(step.after.hands[step.seat]) == 1]
        suspects += [] if plays else [seat for seat, hand in enumerate(table.hands) if len(hand) == 1][:2]
        if not any(rule.startswith("call.") for rule in self.lacking):
            ideas += [{"type": "catch", "seat": self._someone(but=target), "target": target} for target in suspects]
        random.shuffle(ideas)
        return ideas

    def _someone(self, but: int | None = None) -> int:
        """Most often the mover, or whoever acted or played last."""
        game = self.game
        latest = next(game.steps[-1].history())
        seat = self.random.choice((game.table.turn, latest.seat, latest.last("play").seat, None))
        if seat is None or seat not in range(game.seats) or (seat == but and self.random.random() < 0.8):
            return game.anyone(but=[] if but is None else [but])
        return seat

    def _any_action(self) -> Json:
        game, random = self.game, self.random
        type, seat = random.choice(_BLUNDERS), self._someone()
        if type != "play" or not self.cards:
            return {"type": type, "seat": seat, **({"target": self._someone()} if type == "catch" else {})}
        if random.random() < 0.4 and game.table.turn is not None and game.table.turn in range(game.seats):
            seat = game.table.turn
        cards, likeness = self._playable(seat), random.choice((value_of, colour_of))
        if random.random() < 0.15:  # one that would fit, whoever holds it
            cards = [card for card in self.cards if likeness(card) in (None, likeness(game.table.top))]
        action = self._laying(random.choice(cards or self.cards), seat)
        if random.random() < 0.25:  # a Barwnik with no colour, or another card with one
            action |= {} if action.pop("colour", None) else game.naming("barwnik")
        return action

    def _guesses(self, seat: int) -> Iterator[Json]:
        table, cards = self.game.table, self._playable(seat)
        last = next(step for step in self.game.steps[-1].history() if step.did(*MOVES, "slap", "load", "deal"))
        laid, otherwise = value_of(last.card), "draw"
        self.seen.add(value_of(table.top))
        colour = table.colour or colour_of(table.top) or last.action.get("colour")
        cards = [
            card
            for card in cards
            if colour is None or colour_of(card) in (colour, None) or value_of(card) == value_of(table.top)
        ]
        if laid == "stompek":
            yield {"type": "slap", "seat": self._someone()}
        elif last.type == "draw" and last.seat == seat:
            cards, otherwise = [card for card in cards if card in last.gained(seat)], "pass"
        elif laid in ATTACKS:
            answers = "stack.answer" not in self.lacking
            cards, otherwise = [card for card in cards if answers and value_of(card) == laid], "accept"
        if cards and self.random.random() > self.idle:
            play = self._newest([self._laying(card, seat) for card in self.random.sample(cards, min(2, len(cards)))])
            if table.hands[seat][1:] or self._tempts(play):
                yield play
        for type in dict.fromkeys((otherwise, "draw", "accept", "pass", "slap")):
            yield {"type": type, "seat": seat}

    def _playable(self, seat: int) -> list[str]:
        return [card for card in self.game.table.hands[seat] if card in self.game.deck and card not in self.left_out]

    def _laying(self, card: str, seat: int) -> Json:
        """No call is sent as false, or not at all."""
        call = self.random.random() < self.calling
        said = {"call": call} if call or self.random.random() < 0.5 else {}
        return {"type": "play", "seat": seat, "card": card, **said, **self.game.naming(card)}

    def _novelty(self, action: Json) -> float:
        return self.novelty.of(action, self.game.steps[-1])

    def _tempts(self, action: Json) -> bool:
        return self.random.random() < self.keen + math.sqrt(self._novelty(action))

    def _newest(self, actions: Sequence[Json]) -> Json:
        return max(actions, key=self._novelty) if actions[1:] else actions[0]

    def _try(self, action: Json) -> Step | None:
        if self.game.faulted:
            return None
        self.novelty.note(action, self.game.steps[-1])
        return self.game.might(**action)
