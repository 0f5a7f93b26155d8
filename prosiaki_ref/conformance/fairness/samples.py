"""Gathers an engine's shuffles, and puts them to the test."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import TypeVar

from ...generate.plans import Plan
from ...language.tables import Table
from ..oracle.oracle import ByChance, Judge, Oracle
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Transcript
from .bets import MOST_BETS, Bet, bets_on
from .deals import kinds_in_the_deal, order_of
from .orders import Kinds, Order
from .reshuffles import Reshuffle, reshuffles
from .statistics import Repeats, Statistic, of_groups, of_likeness, of_places, of_the_deal_before, of_the_old_pile

DEALS = 1500
_FEWEST = 30  # No bet can be won on fewer shuffles.
_MOST_RESHUFFLES = 5000  # that are kept, so that a soak does not fill the memory
MOST_OF_A_SAMPLE = 17  # bets
_MOST_SAMPLES = MOST_BETS // (MOST_OF_A_SAMPLE * 3)  # Its own shuffles may decide in which of three ways each is read.

Item = TypeVar("Item")


@dataclass(frozen=True)
class Sample:
    """Shuffles of one process. A seeded engine repeats itself in the next, so those of two are never mixed."""

    orders: list[Order]
    statistics: list[Statistic]
    kinds: Kinds
    plan: Plan  # a game with such a shuffle
    step: ByChance | None = None  # of that game; none for a deal
    same_game: bool = True


@dataclass(frozen=True)
class Uneven:
    sample: Sample
    bets: list[Bet]  # those that were won, the plainest first


@dataclass(frozen=True)
class Fairness:
    uneven: list[Uneven]
    deals: int  # that were tested
    reshuffles: int
    growths: list[float]  # the logarithm of the most capital that each bet had
    doubt: str = ""  # why the deals could not be
    can_be_tested: bool = True  # under these rules, on any engine


class Shuffled:
    def __init__(self, judge: Judge) -> None:
        self.judge, self.wanted = judge, judge.ruleset.law("shuffle") not in (None, *judge.profile.waived)
        self._deals: defaultdict[int, list[Order]] = defaultdict(list)  # by process
        self._deal: Plan | None = None
        self._wrong_deck = False
        self._reshuffles: list[tuple[Transcript, Reshuffle]] = []

    def note_deal(self, game: Transcript, table: Table) -> bool:
        """One of many that were asked for alike, with a well-formed table. False if its cards are not the deck."""
        orders, self._deal = self._deals[game.process], game.plan
        order = order_of(self.judge, table, orders[-1] if orders else None)
        orders += [order] if order else []
        self._wrong_deck |= not order
        return bool(order)

    def note_game(self, game: Transcript, oracle: Oracle) -> None:
        if self.wanted and oracle.by_chance and len(self._reshuffles) < _MOST_RESHUFFLES:
            bare = Transcript(game.plan, [], process=game.process)
            self._reshuffles += [(bare, each) for each in reshuffles(self.judge, oracle)]

    def tested(self, rulings: RulingSet, by_the_rules: bool, seed: int) -> Fairness:
        """`rulings` are those that the engine may have, and `by_the_rules` says that all its deals kept to them."""
        deals, doubt, kinds = list[Sample](), "", None
        if self._wrong_deck:
            doubt = "its deals do not hold the cards of the deck"
        elif self._deal:
            kinds = kinds_in_the_deal(self.judge, rulings, self._deal.seats, by_the_rules)
            if kinds is None:
                doubt = "the deal looks at the cards, so it hides how they were shuffled"
            else:
                statistics = [Repeats(), *of_likeness(self.judge.ruleset.cards), *of_places(kinds)]
                statistics += [*of_groups(self.judge.ruleset.cards), *of_the_deal_before()]
                deals = [Sample(max(self._deals.values(), key=len), statistics, kinds, self._deal)]
        others, uneven, growths = list(islice(self._of_reshuffles(), _MOST_SAMPLES - 1)), [], list[float]()
        for number, sample in enumerate([*deals, *others]):
            bets = bets_on(sample.orders, sample.statistics, sample.kinds, Random(f"twins {seed} {number}"))
            uneven += [Uneven(sample, won)] if (won := [bet for bet in bets if bet.won]) else []
            growths += [bet.best for bet in bets]
        sizes = (sum(len(sample.orders) for sample in each) for each in (deals, others))
        return Fairness(uneven, next(sizes), next(sizes), growths, doubt, self._wrong_deck or not doubt)

    def _of_reshuffles(self) -> Iterator[Sample]:
        """Those of one game that was played again and again, and then all the others."""
        looking = {each.step.action[0] for _, each in self._reshuffles if each.drawn is None}
        kinds = {card: card for card in self.judge.profile.limits.unplayed}
        by_start = _grouped(self._reshuffles, [(g.process, r.step.action, r.old) for g, r in self._reshuffles])
        repeated = [group for group in by_start if len(group) >= _FEWEST]
        taken = {id(pair) for group in repeated for pair in group}
        rest = [pair for pair in self._reshuffles if id(pair) not in taken]  # A bet may only learn from the past.
        in_play = _grouped(rest, [(game.process, each.later) for game, each in rest])
        for group in [*repeated, *(group for group in in_play if len(group) >= _FEWEST)]:
            orders = [each.order(each.step.action[0] not in looking) for _, each in group]
            same = any(group is each for each in repeated)
            statistics = [*of_the_old_pile(), *[Repeats()] * same, *of_likeness(self.judge.ruleset.cards)]
            # The long runs look for a slight bias. On a short one, these would only take time.
            statistics += of_places(kinds)[: 3 if len(group) > 4 * _FEWEST else 1] if same else []
            statistics += of_groups({}, group[0][1].old) if same else []
            game, first = min(group, key=lambda pair: pair[1].step.number)
            plan = game.plan.until(first.step.number)
            if orders := [order for order in orders if order.cards]:
                yield Sample(orders, statistics, kinds, plan, first.step, same)


def _grouped(items: Sequence[Item], keys: Sequence[Hashable]) -> list[list[Item]]:
    groups: defaultdict[Hashable, list[Item]] = defaultdict(list)
    for key, item in zip(keys, items, strict=True):
        groups[key].append(item)
    return list(groups.values())
