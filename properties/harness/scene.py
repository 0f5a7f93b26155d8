"""A table arranged for a property. The property names the cards that matter, and the rest are filled in."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import cycle
from typing import Any, TypeVar

from .bench import Bench
from .errors import Beside, Unsupported
from .rulings import Shown
from .session import Session
from .strategies import COPY, Layout, Setting, Wish
from .table import HEADINGS, NUMBERS, Step, colour_of, value_of

Option = TypeVar("Option")
_MOST_DEALS = 100  # One card in 25 is of a given special kind, so this many deals nearly always turn one up.
_NUMBERS_IN_A_ROW = 20  # so many such openers are hardly ever chance


class Scene(Session):
    def __init__(self, bench: Bench, setting: Setting, shown: dict[str, Shown], judged: bool = False) -> None:
        super().__init__(bench, dict(setting.rulings), shown, setting.shuffles, judged)
        self.setting, self._choices = setting, cycle(setting.choices)
        self.seats, self.mover, self.direction = setting.seats, setting.mover % setting.seats, setting.direction
        self.restock()

    def restock(self) -> None:
        """Gathers the cards, for another table."""
        self.stock = list(self.setting.stock)

    def choose(self, options: Sequence[Option]) -> Option:
        """Returns the option that Hypothesis chose. A failure shrinks towards the first."""
        return options[next(self._choices) % len(options)]

    def seat(self, places: int) -> int:
        """Returns the seat so many places after the first mover, in the direction in which play began."""
        return (self.mover + places * HEADINGS[self.direction]) % self.seats

    def anyone(self, but: Collection[int] = ()) -> int:
        return self.choose([seat for seat in range(self.seats) if seat not in but])

    def pick(self, what: str, fits: Callable[[str], bool], copies: int = 1) -> str:
        """Takes that many copies of one card out of the stock."""
        for card in self.stock:
            if fits(card) and card not in self.bench.left_out and (copies == 1 or self.stock.count(card) >= copies):
                for _ in range(copies):
                    self.stock.remove(card)
                return card
        raise Beside(f"the deck has too few {'identical ' * (copies > 1)}{what} cards that can be played")

    def special(self, value: str, copies: int = 1, fits: Callable[[str], bool] = bool) -> str:
        self.bench.spelling.check("card value", [value])
        if value in self.bench.house.touched:
            raise Beside(f"{self.bench.ruleset.name} has its own rule for the {self.bench.names.own(value)} cards")
        return self.pick(value, lambda card: value_of(card) == value and fits(card), copies)

    def number(self, fits: Callable[[str], bool] = bool, copies: int = 1) -> str:
        return self.pick("number", lambda card: card in self.bench.plain and fits(card), copies)

    def number_under(self, card: str) -> str:
        """Returns a number that the card can be laid on."""
        return self.number(lambda other: colour_of(card) in (None, colour_of(other)))

    def arrange(
        self,
        top: str,
        holding: Mapping[int, Sequence[str]],
        *,
        only: Collection[int] = (),
        to_draw: int | None = None,
        buried: int | None = None,
        **more: Any,
    ) -> None:
        """Loads the table. Each hand also gets two or three numbers, unless it is to hold `only` what is named.

        `to_draw` limits the draw pile, and the other cards lie under the top card. `buried` limits those too, and
        the remainder goes to a hand. Any `more` keys of the table are sent as they are.
        """
        hands = [list(holding.get(seat, ())) for seat in range(self.seats)]
        padded = [hand for seat, hand in enumerate(hands) if seat not in only]
        for hand in padded:
            for _ in range(self.choose((2, 3))):
                hand.insert(len(hand) - self.choose(range(len(hand) + 1)), self.number())
        rest = sorted(self.stock, key=self.bench.left_out.__contains__)
        draw, rest = (rest, []) if to_draw is None else (rest[:to_draw], rest[to_draw:])
        if buried is not None:
            self.choose(padded or hands).extend(rest[buried:])
        table = {"hands": hands, "draw_pile": draw, "play_pile": [top, *rest[:buried]], "colour": colour_of(top)}
        self.load(table | {"turn": self.mover, "direction": self.direction} | more)

    def lay_out(self, layout: Layout, any_card: bool = False) -> None:
        """Loads the table nearest to the layout. With `any_card`, it may have the cards of house rules."""
        bench = self.bench
        self.restock()
        barred = bench.unplayed if any_card else bench.left_out
        taken: list[str] = []

        def take(wish: Wish) -> str:
            taken.append(self._nearest(wish, barred, taken))
            return taken[-1]

        top = take(layout.top)
        hands = {self.seat(place): list(map(take, hand)) for place, hand in enumerate(layout.hands)}
        self.stock[:0] = list(map(take, layout.next_draws))
        to_draw = None if "pile.reshuffle" in bench.waived else layout.to_draw
        buried = None if to_draw is None or "pile.exhausted" in bench.waived else layout.buried
        # A Barwnik with no colour can only be the opening card, which has nothing under it.
        named = self.naming(top) if to_draw is not None or self.choose((False, True)) else {}
        self.arrange(top, hands, only=hands, to_draw=to_draw, buried=buried, **named)

    def _nearest(self, wish: Wish, barred: Collection[str], taken: Sequence[str]) -> str:
        """Takes from the stock the card wished for, or else one of its value, or else one of its colour."""
        colour = self.bench.colours[wish.colour % len(self.bench.colours)]
        if not (cards := [card for card in self.stock if card not in barred]):
            raise Beside("the deck has too few cards that can be played")
        if wish.value == COPY:
            cards = [card for card in taken if card in cards] or cards
        else:
            cards = [card for card in cards if value_of(card) == wish.value] or cards
        card = next((card for card in cards if colour_of(card) in (colour, None)), cards[0])
        self.stock.remove(card)
        return card

    def reference_takes(self, **rulings: str) -> None:
        """Sets rulings of the reference engine before the game starts. Any other engine keeps its own."""
        for name, value in rulings.items():
            if value in self.bench.open_rulings.get(name, ()):
                self.drawn_rulings[name] = self.rulings.known[name] = value

    def opens_with(self, *values: str) -> Step:
        """Deals until such a card opens the pile."""
        self.bench.spelling.check("card value", values)
        if not any(value_of(card) in values for card in self.deck.keys() - self.bench.left_out):
            raise Beside(f"the deck has no {' or '.join(values)} cards that can be played")
        self.reference_takes(opener="any")
        numbers, self.direction = 0, "clockwise"
        for _ in range(_MOST_DEALS if self.rulings.may("opener", "any") else 0):
            self.log.clear()
            try:
                step = self.deals()
            except Unsupported:
                raise
            except Beside:
                continue
            if value_of(step.after.top) in values and step.after.top not in self.bench.left_out:
                return step
            if (numbers := numbers + 1 if value_of(step.after.top) in NUMBERS else 0) == _NUMBERS_IN_A_ROW:
                break
        raise Beside("no deal opened with the special card that it needs")

    def deals(self, **carried: Any) -> Step:
        """Deals for the scene's seats, with the mover to start."""
        if self.setting.seats * self.constants.get("hand_size", 0) >= len(self.bench.cards):
            raise Unsupported("the deck is too small for a deal")
        return self.deal(self.setting.seats, self.mover, **carried)

    def naming(self, card: str) -> dict[str, Any]:
        return {} if colour_of(card) else {"colour": self.choose(self.bench.colours)}

    def lays(self, seat: int, card: str, **fields: Any) -> Step:
        return self.does("play", seat, card=card, **self.naming(card) | fields)

    def offers(self, seat: int, card: str, **fields: Any) -> Step:
        """Returns the step of a play that may be refused."""
        return self.tries("play", seat, card=card, **self.naming(card) | fields)
