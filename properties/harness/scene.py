"""A table arranged for a property. The property names the cards that matter, and the rest are filled in."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from hypothesis import strategies as st

from .bench import Bench
from .session import Beside, Session
from .table import HEADINGS, Step, colour_of, value_of

SEEDS = st.integers(0, 2**16)


@dataclass(frozen=True)
class Setting:
    """Drawn whole before a game, since Hypothesis cannot shrink choices that depend on an engine's own shuffle."""

    seats: int
    mover: int
    direction: str
    rulings: dict[str, str]
    seed: int


def settings_for(bench: Bench, fewest: int = 2) -> st.SearchStrategy[Setting]:
    low, high = bench.profile.limits.players
    if fewest > high:
        raise Beside(f"it needs {fewest} players, and there can be only {high}")
    rulings = st.fixed_dictionaries({name: st.sampled_from(each) for name, each in bench.backend.open_rulings.items()})
    seats, movers = st.sampled_from(range(max(low, fewest), high + 1)), st.sampled_from(range(high))
    return st.builds(Setting, seats, movers, st.sampled_from(list(HEADINGS)), rulings, SEEDS)


class Scene(Session):
    def __init__(self, bench: Bench, setting: Setting, judged: bool = False) -> None:
        super().__init__(bench, setting.rulings, setting.seed, judged)
        self.seats, self.mover, self.direction = setting.seats, setting.mover % setting.seats, setting.direction
        self.random = Random(repr(setting))
        self.stock = self.random.sample(bench.cards, len(bench.cards))

    def seat(self, places: int) -> int:
        """The seat so many places after the first mover, in the direction in which play began."""
        return (self.mover + places * HEADINGS[self.direction]) % self.seats

    def anyone(self, but: Collection[int] = ()) -> int:
        return self.random.choice([seat for seat in range(self.seats) if seat not in but])

    def pick(self, what: str, fits: Callable[[str], bool], copies: int = 1) -> str:
        """Takes that many copies of one card out of the stock."""
        left = Counter(self.stock)
        for card in self.stock:
            if left[card] >= copies and card not in self.bench.left_out and fits(card):
                for _ in range(copies):
                    self.stock.remove(card)
                return card
        raise Beside(f"the deck has too few {'identical ' * (copies > 1)}{what} cards that can be played")

    def special(self, value: str, copies: int = 1) -> str:
        if value in self.bench.house.touched:
            raise Beside(f"{self.bench.ruleset.name} has its own rule for the {value} cards")
        return self.pick(value, lambda card: value_of(card) == value, copies)

    def number(self, fits: Callable[[str], bool] = bool, copies: int = 1) -> str:
        return self.pick("number", lambda card: card in self.bench.plain and fits(card), copies)

    def number_under(self, card: str) -> str:
        """A number that the card can be laid on."""
        return self.number(lambda other: colour_of(card) in (None, colour_of(other)))

    def arrange(
        self,
        top: str,
        holding: Mapping[int, Sequence[str]],
        *,
        only: Collection[int] = (),
        to_draw: int | None = None,
        buried: int | None = None,
    ) -> None:
        """Loads the table. Each hand also gets two or three numbers, unless it is to hold `only` what is named.

        `to_draw` limits the draw pile, and the other cards lie under the top card. `buried` limits those too, and
        the remainder goes to a hand.
        """
        hands = [list(holding.get(seat, ())) for seat in range(self.seats)]
        padded = [hand for seat, hand in enumerate(hands) if seat not in only]
        for hand in padded:
            hand += [self.number() for _ in range(self.random.randint(2, 3))]
        rest = sorted(self.stock, key=lambda card: card in self.bench.left_out)
        draw, rest = (rest, []) if to_draw is None else (rest[:to_draw], rest[to_draw:])
        if buried is not None:
            rest, padded[-1][:] = rest[:buried], padded[-1] + rest[buried:]
        piles = {"draw_pile": draw, "play_pile": [top, *rest]}
        self.load({"hands": hands, **piles, "colour": colour_of(top), "turn": self.mover, "direction": self.direction})

    def naming(self, card: str) -> dict[str, Any]:
        return {} if colour_of(card) else {"colour": self.random.choice(self.bench.ruleset.colours)}

    def lays(self, seat: int, card: str, **fields: Any) -> Step:
        return self.does("play", seat, card=card, **self.naming(card), **fields)

    def offers(self, seat: int, card: str, **fields: Any) -> Step:
        """A play that may be refused."""
        return self.tries("play", seat, card=card, **self.naming(card), **fields)
