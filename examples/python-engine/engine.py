"""A complete Prosiaki engine with the default rulings. It shares no code with the kit."""

import random
from typing import Any

Json = dict[str, Any]

COLOURS = ("red", "orange", "green", "blue")
SPECIALS = ("zarlok", "chrapek", "baleryna", "milczek", "stompek", "bystrzak")
SPECIAL_COPIES = {"prosiaki": 1, "prosiaki-120": 2}
MOVES = ("play", "draw", "pass", "accept")
CONSTANTS = {
    "hand_size": 8,
    "zarlok_draw": 3,
    "catch_penalty": 3,
    "speak_penalty": 2,
    "slap_penalty": 2,
    "breach_penalty": 2,
}
RULINGS = {
    "intercept_next": "left",
    "intercept_window": "next_move",
    "intercept_self": "refused",
    "intercept_barwnik": "allowed",
    "intercepted_zarlok": "adds",
    "baleryna_for_two": "passes",
    "last_zarlok": "ignored",
    "unplayable_draw": "waits",
    "unanswerable_attack": "waits",
    "reshuffle": "when_needed",
    "opener": "any",
    "opener_effect": "none",
    "exhausted_draw": "ends_turn",
    "catch_after_lost_turn": "closed",
}


def colour_of(card: str) -> str | None:
    return card.rpartition("-")[0] or None


def value_of(card: str) -> str:
    return card.rpartition("-")[2]


def new_deck(base: str) -> list[str]:
    values = [*"01234567"] * 2 + [*SPECIALS] * SPECIAL_COPIES[base]
    return [f"{colour}-{value}" for colour in COLOURS for value in values] + ["barwnik"] * 4 * SPECIAL_COPIES[base]


class Engine:
    """Piles are lists with the top card first, as on the wire."""

    def __init__(self, seed: int = 0) -> None:
        self.random = random.Random(seed)
        self.base = "prosiaki"
        self.constants = dict(CONSTANTS)

    def hello(self, request: Json) -> Json:
        reply = {"name": "python-engine"}
        base = request.get("base") or request.get("ruleset", "prosiaki")
        if base not in SPECIAL_COPIES:
            return reply | {"error": f"this engine plays {' and '.join(SPECIAL_COPIES)}, not {base!r}"}
        constants = CONSTANTS | (request.get("constants") or {})
        for name in CONSTANTS:
            if not isinstance(constants[name], int) or constants[name] < 0:
                return reply | {"error": f"{name} must be a number of cards, not {constants[name]!r}"}
        self.base, self.constants = base, constants
        return {**reply, "rulings": dict(RULINGS)}

    def load(self, table: Json) -> None:
        self.hands: list[list[str]] = [list(hand) for hand in table["hands"]]
        self.draw_pile: list[str] = list(table["draw_pile"])
        self.play_pile: list[str] = list(table["play_pile"])
        self.colour: str | None = table["colour"]
        self.turn: int = table["turn"]
        self.step = 1 if table["direction"] == "clockwise" else -1
        self.winner: int | None = None
        self.attack: str | None = None  # the kind of card that the mover faces
        self.stacked = 0  # how many cards that attack has
        self.drawn: str | None = None  # the card that the mover drew this turn
        self.laid_by: int | None = None  # who laid the top card, while it can be intercepted
        self.uncalled: int | None = None  # who is open to a catch
        self.silencer: int | None = None  # whose Milczek keeps the table silent
        self.slap_due: bool = False
        self.invented_rule: bool = False

    def deal(self, players: int, starter: int) -> None:
        deck, size = new_deck(self.base), self.constants["hand_size"]
        if players * size >= len(deck):
            raise NotImplementedError(f"{len(deck)} cards are too few for {players} hands of {size}")
        self.random.shuffle(deck)
        hands = [[deck.pop() for _ in range(size)] for _ in range(players)]
        opener = deck.pop()
        piles = {"draw_pile": deck, "play_pile": [opener], "colour": colour_of(opener)}
        self.load({"hands": hands, **piles, "turn": starter, "direction": "clockwise"})

    def table(self) -> Json:
        return {
            "hands": [list(hand) for hand in self.hands],
            "draw_pile": list(self.draw_pile),
            "play_pile": list(self.play_pile),
            "colour": self.colour,
            "turn": self.turn,
            "direction": "clockwise" if self.step == 1 else "counterclockwise",
            "winner": self.winner,
        }

    def act(self, action: Json) -> bool:
        """Carry out the action and return True, or change nothing and return False."""
        if not self.allows(action) or self.winner is not None:
            return False
        kind, seat = action["type"], action["seat"]
        if kind in MOVES:  # a move ends both the chance to catch and the chance to intercept
            self.uncalled = None
            self.laid_by = None
        match kind:
            case "play":
                self.lay(seat, action["card"], action.get("colour"), action.get("call", False))
            case "draw":
                self.draw(seat)
            case "pass":
                self.end_turn()
            case "accept":
                self.give_in(seat)
            case "catch":
                self.take(action["target"], self.constants["catch_penalty"])
                self.uncalled = None
            case "slap":
                self.take(seat, self.constants["slap_penalty"])
                self.slap_due = False
            case "speak":
                self.take(seat, self.constants["speak_penalty"])
                self.silencer = None
            case "break_rule":
                self.take(seat, self.constants["breach_penalty"])
        return True

    def allows(self, action: Json) -> bool:
        kind, seat = action["type"], action.get("seat", -1)
        if kind in MOVES and self.slap_due:
            return False
        match kind:
            case "play":
                return self.may_lay(seat, action["card"], action.get("colour"))
            case "draw":
                return seat == self.turn and self.attack is None and self.drawn is None
            case "pass":
                return seat == self.turn and self.drawn is not None
            case "accept":
                return seat == self.turn and self.attack is not None
            case "catch":
                target = action["target"]
                return target == self.uncalled and seat != target and len(self.hands[target]) == 1
            case "slap":
                return self.slap_due
            case "speak":
                return self.silencer is not None
            case "break_rule":
                return self.invented_rule
        raise NotImplementedError(f"Prosiaki has no action {kind!r}")

    def may_lay(self, seat: int, card: str, named: str | None) -> bool:
        top = self.play_pile[0]
        if card not in self.hands[seat] or (card == "barwnik" and named not in COLOURS):
            return False
        if seat != self.turn:
            return self.laid_by not in (None, seat) and card == top
        if self.attack is not None:
            return value_of(card) == self.attack
        if self.drawn not in (None, card):
            return False
        return card == "barwnik" or self.colour in (None, colour_of(card)) or value_of(card) == value_of(top)

    def lay(self, seat: int, card: str, named: str | None, called: bool) -> None:
        hand, value, intercepting = self.hands[seat], value_of(card), seat != self.turn
        hand.remove(card)
        self.play_pile.insert(0, card)
        self.colour = colour_of(card) or named
        if not hand:
            self.winner = seat
            return
        self.laid_by = seat
        if len(hand) == 1 and not called:
            self.uncalled = seat
        if self.silencer == seat:
            self.silencer = None
        match value:
            case "zarlok" | "chrapek":
                self.attack = value
                self.stacked += 1
            case "baleryna":
                self.step = -self.step
            case "milczek":
                self.silencer = seat
            case "stompek":
                self.slap_due = True
            case "bystrzak":
                self.invented_rule = True
        if intercepting:
            self.turn = (seat + 1) % len(self.hands)  # the seat on the left, whatever the direction
        else:
            self.end_turn()

    def draw(self, seat: int) -> None:
        if cards := self.take(seat, 1):
            self.drawn = cards[0]
        else:
            self.end_turn()

    def give_in(self, seat: int) -> None:
        if self.attack == "zarlok":
            self.take(seat, self.stacked * self.constants["zarlok_draw"])
        self.attack, self.stacked = None, 0
        self.end_turn()

    def end_turn(self) -> None:
        self.drawn = None
        self.turn = (self.turn + self.step) % len(self.hands)

    def take(self, seat: int, count: int) -> list[str]:
        """Give the seat `count` cards, or as many as the two piles can spare, and return them."""
        cards: list[str] = []
        while len(cards) < count:
            if not self.draw_pile:
                self.reshuffle()
            if not self.draw_pile:
                break
            cards.append(self.draw_pile.pop(0))
        self.hands[seat] += cards
        return cards

    def reshuffle(self) -> None:
        self.play_pile, self.draw_pile = self.play_pile[:1], self.play_pile[1:]
        self.random.shuffle(self.draw_pile)


class Showing(Engine):
    """The same engine with the protocol's extensions: it tells what it offers the mover and shows each player."""

    def hello(self, request: Json) -> Json:
        return super().hello(request) | {"extensions": ["legal", "views"]}

    def legal(self) -> list[Json]:
        if self.winner is not None:
            return []
        mover = self.turn
        moves: list[Json] = [{"type": name, "seat": mover} for name in ("draw", "pass", "accept")]
        for held in dict.fromkeys(self.hands[mover]):
            play = {"type": "play", "seat": mover, "card": held}
            moves += [play | {"colour": choice} for choice in COLOURS] if held == "barwnik" else [play]
        return [move for move in moves if self.allows(move)]

    def views(self) -> list[Json]:
        return [self.view(viewer) for viewer in range(len(self.hands))]

    def view(self, viewer: int) -> Json:
        seen = [list(own) if owner == viewer else len(own) for owner, own in enumerate(self.hands)]
        return {"hands": seen, "top": self.play_pile[0], "turn": self.turn, "colour": self.colour}
