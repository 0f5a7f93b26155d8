"""Numbers in which an uneven shuffle differs from a fair one. None of them has a bearing on false alarms."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, repeat
from operator import eq

from ...language.ruleset import Card
from .orders import Kinds, Order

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

    def __init__(self, kinds: Kinds, cells: Callable[[Order], Iterable[Cell]], where: str = "{}") -> None:
        self.kinds, self.cells, self.where = kinds, cells, where
        self.counts: Counter[Cell] = Counter()
        self._copies: Counter[str] = Counter()
        self._weights: dict[Cell, float] = {}
        self._orders, self._next_fit = 0, 3

    def of(self, order: Order) -> float:
        return sum(map(self._weights.get, self.cells(order), repeat(0.0))) if self._weights else 0.0

    def learn(self, order: Order) -> None:
        self.counts.update(self.cells(order))
        self._copies = self._copies or Counter(order.cards)
        self._orders += 1
        if self._orders == self._next_fit:
            self._weights, self._next_fit = self._fitted(), self._next_fit * 3 // 2

    def expected(self) -> dict[Cell, float]:
        """The counts that a fair shuffle comes near to, given how many cards of each kind lay there."""
        kinds = self.kinds
        rows, alike = dict[tuple[str, Hashable], int](), dict[Hashable, dict[str, int]]()
        for (where, card), count in self.counts.items():
            rows[where, kinds.get(card)] = rows.get((where, kinds.get(card)), 0) + count
        for card, copies in self._copies.items():
            alike.setdefault(kinds.get(card), {})[card] = copies
        shares = {kind: [(card, n / sum(cards.values())) for card, n in cards.items()] for kind, cards in alike.items()}
        return {
            (where, card): size * share
            for (where, kind), size in rows.items()
            for card, share in shares[kind]
            if card != where
        }

    def _fitted(self) -> dict[Cell, float]:
        """A cell that stands out from so many is believed. The rest are believed as far as they spread too widely."""
        expected, counts = self.expected(), self.counts
        bar, weights, spread, mass = 2 * math.log(len(expected) + 1), {}, 0.0, 0.0
        for cell, due in expected.items():
            seen = counts.get(cell, 0)
            squared = (seen - due) ** 2 / due
            if 2 * squared > bar and deviance(seen, due) > bar:
                weights[cell] = math.log((seen + 1) / (due + 1))
            else:
                spread, mass = spread + squared - 1, mass + due
        if spread <= 0:
            return weights
        doubt = mass / spread
        return {
            cell: math.log((counts.get(cell, 0) + doubt) / (due + doubt)) for cell, due in expected.items()
        } | weights


def deviance(seen: int, due: float) -> float:
    """How far a count is from what was due, on the scale of chi-square."""
    return 2 * ((seen and seen * math.log(seen / due)) - seen + due)


Statistic = Count | Repeats | Crosstab


def of_places(kinds: Kinds) -> list[Statistic]:
    """For shuffles of the same cards from the same start."""
    return [
        Crosstab(kinds, lambda order: zip(order.layout.places, order.cards, strict=True)),
        Crosstab(kinds, lambda order: zip(order.layout.parts, order.cards, strict=True)),
        Crosstab(kinds, lambda order: pairwise(order.pile), "right under {}"),
    ]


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
    ]


def _neighbours_kept(direction: int, order: Order) -> int:
    return len(set(pairwise(order.old[::direction])).intersection(pairwise(order.pile)))


def _drawn_from(direction: int, order: Order) -> int:
    drawn = next(iter(order.heaps), ())
    return len(set(order.old[::direction][: len(drawn)]).intersection(drawn))


def _mirrored(order: Order) -> int:
    return sum(map(eq, order.pile[::-1], order.old))
