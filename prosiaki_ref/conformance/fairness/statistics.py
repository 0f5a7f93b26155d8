"""Numbers in which an uneven shuffle differs from a fair one. None of them has a bearing on false alarms."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import count, pairwise, repeat
from operator import attrgetter, eq, gt

from ...language.ruleset import Card
from .orders import Kinds, Order, eighth

_FITS = (8, 32, 100, 200, 300, 450, 600, 800, 1000, 1200)  # shuffles after which the weights are worked out anew

Cell = tuple[str, str]
"""Where a card lies, and the card."""


@dataclass(frozen=True)
class Count:
    what: str  # is counted in each shuffle
    of: Callable[[Order], int]

    def learn(self, order: Order) -> None:
        """A count needs no learning."""


class Repeats:
    def __init__(self) -> None:
        self._seen: set[tuple[str, ...]] = set()

    def of(self, order: Order) -> int:
        return order.cards in self._seen

    def learn(self, order: Order) -> None:
        self._seen.add(order.cards)


class Crosstab:
    """Which card lies where. An order scores by how common its cells have been in the engine's earlier shuffles."""

    def __init__(
        self,
        kinds: Kinds,
        places: Callable[[Order], Iterable[str]],
        cards: Callable[[Order], Iterable[str]] = attrgetter("cards"),
        where: str = "{}",
    ) -> None:
        """`cards` may name each by a group that it is in."""
        self.kinds, self.places, self.cards, self.where = kinds, places, cards, where
        self.counts: Counter[Cell] = Counter()
        self._shares: dict[Hashable, list[tuple[str, float]]] = {}  # of each card within its kind
        self._weights: dict[Cell, float] = {}
        self._orders = 0

    def cells(self, order: Order) -> Iterable[Cell]:
        return zip(self.places(order), self.cards(order), strict=False)

    def of(self, order: Order) -> float:
        return sum(map(self._weights.get, self.cells(order), repeat(0.0))) if self._weights else 0.0

    def learn(self, order: Order) -> None:
        self.counts.update(self.cells(order))
        if not self._orders:
            cards = list(self.cards(order))
            sizes = Counter(map(self.kinds.get, cards))
            for card, copies in Counter(cards).items():
                self._shares.setdefault(kind := self.kinds.get(card), []).append((card, copies / sizes[kind]))
        self._orders += 1
        if self._orders in _FITS:
            self._weights = self._fitted()

    def expected(self) -> dict[Cell, float]:
        """The counts that a fair shuffle comes near to, given how many cards of each kind lay there."""
        rows, kind_of = dict[tuple[str, Hashable], int](), self.kinds.get
        for (where, card), seen in self.counts.items():
            row = where, kind_of(card)
            rows[row] = rows.get(row, 0) + seen
        return {
            (where, card): size * share
            for (where, kind), size in rows.items()
            for card, share in self._shares.get(kind, ())
            if card != where
        }

    def _fitted(self) -> dict[Cell, float]:
        """A cell that stands out from so many is believed. The rest are believed as far as they spread too widely."""
        expected, seen_at = self.expected(), self.counts.get
        bar, weights, spread, mass = 2 * math.log(len(expected) + 1), {}, 0.0, 0.0
        for cell, due in expected.items():
            seen = seen_at(cell, 0)
            squared = (seen - due) * (seen - due) / due
            if 2 * squared > bar and deviance(seen, due) > bar:
                weights[cell] = math.log((seen + 1) / (due + 1))
            else:
                spread, mass = spread + squared - 1, mass + due
        if spread <= math.sqrt(2 * len(expected)):  # Chance alone spreads them as much.
            return weights
        doubt = mass / spread
        return {cell: math.log((seen_at(cell, 0) + doubt) / (due + doubt)) for cell, due in expected.items()} | weights


def deviance(seen: int, due: float) -> float:
    """How far a count is from what was due, on the scale of chi-square."""
    return 2 * ((seen and seen * math.log(seen / due)) - seen + due)


Statistic = Count | Repeats | Crosstab


def of_places(kinds: Kinds) -> list[Statistic]:
    """For shuffles of the same cards from the same start."""
    return [
        Crosstab(kinds, attrgetter("layout.places")),
        Crosstab(kinds, attrgetter("layout.parts")),
        # The first card is under none, and is there so that each card is counted once.
        Crosstab(kinds, lambda order: ("nothing", *order.pile), attrgetter("pile"), "right under {}"),
    ]


def of_groups(cards: Mapping[str, Card], old: Sequence[str] = ()) -> list[Statistic]:
    """Cards that lay together before the shuffle share their bias, so it shows sooner than for any one of them.

    A new deck is most likely in the order of its colours or its values.
    """
    groupings = [{card: f"a card from {eighth(at, len(old))} of the old pile" for at, card in enumerate(old)}]
    if not old:
        groupings = [{name: f"a {card.colour or 'colourless'} card" for name, card in cards.items()}]
        groupings += [{name: f"a {card.value}" if card.value else name for name, card in cards.items()}]
    return [Crosstab({}, attrgetter("layout.parts"), partial(_by_group, groups)) for groups in groupings]


def _by_group(groups: Mapping[str, str], order: Order) -> Iterable[str]:
    return map(groups.__getitem__, order.cards)


def of_likeness(cards: Mapping[str, Card]) -> list[Statistic]:
    colours, values = {n: card.colour for n, card in cards.items()}, {n: card.value for n, card in cards.items()}

    def alike(trait: Mapping[str, str | None], order: Order) -> int:
        traits = list(map(trait.get, order.pile))
        return sum(map(eq, traits, traits[1:]))

    return [
        Count("cards right under their own copy", lambda order: sum(map(eq, order.pile, order.pile[1:]))),
        Count("cards with their copy in the same hand or heap", _with_a_copy),
        Count("cards right under one of their colour", partial(alike, colours)),
        Count("cards right under one of their value", partial(alike, values)),
    ]


def _with_a_copy(order: Order) -> int:
    return sum([len(heap) - len(set(heap)) for heap in order.heaps])


def of_the_deal_before() -> list[Statistic]:
    return [
        Count("cards where they lay in the deal before", lambda order: sum(map(eq, order.cards, order.old))),
        Count("cards right under the same card as in the deal before", partial(_neighbours_kept, 1)),
    ]


def of_the_old_pile() -> list[Statistic]:
    return [
        Count("cards that lie as if the play pile was only turned over", partial(_neighbours_kept, -1)),
        Count("cards that keep their order from the play pile", partial(_neighbours_kept, 1)),
        Count("cards drawn straight from the bottom of the play pile", partial(_drawn_from, -1)),
        Count("cards drawn straight from the top of the play pile", partial(_drawn_from, 1)),
        Count("cards that keep their place", lambda order: sum(map(eq, order.pile[::-1], order.old[::-1]))),
        Count("cards that keep their place, counted from the other end", _mirrored),
        Count("cards that come out nearer the top than they lay", partial(_moved_up, 1)),
        Count("cards that come out nearer the top than in the pile turned over", partial(_moved_up, -1)),
    ]


def _neighbours_kept(direction: int, order: Order) -> int:
    return len(set(pairwise(order.old[::direction])).intersection(pairwise(order.pile)))


def _drawn_from(direction: int, order: Order) -> int:
    drawn = next(iter(order.heaps), ())
    return len(set(order.old[::direction][: len(drawn)]).intersection(drawn))


def _moved_up(direction: int, order: Order) -> int:
    depths = _depths(order.old[::direction])
    return sum(map(gt, map(depths.__getitem__, order.pile), count(len(order.old) - len(order.pile))))


@lru_cache(8)
def _depths(pile: tuple[str, ...]) -> dict[str, int]:
    return {card: depth for depth, card in enumerate(pile)}


def _mirrored(order: Order) -> int:
    return sum(map(eq, order.pile[::-1], order.old))
