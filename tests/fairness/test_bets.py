"""The bound on false alarms, by calculation and by simulation."""

import math
from itertools import permutations
from random import Random

import pytest

from prosiaki_ref.conformance.fairness.bets import Bet, bets_on
from prosiaki_ref.conformance.fairness.orders import Order, shuffled_by_kind
from prosiaki_ref.conformance.fairness.statistics import (
    Count,
    Repeats,
    of_groups,
    of_likeness,
    of_places,
    of_the_old_pile,
)
from tests.fairness.shufflers import fair, swap_with_any
from tests.kit import ruleset

CARDS = ("red-1", "red-1", "red-2", "blue-2", "blue-zarlok", "barwnik")
KINDS = {"blue-zarlok": "special", "barwnik": "special"}


def statistics(kinds):
    return [
        Repeats(),
        *of_the_old_pile(),
        *of_likeness(ruleset("prosiaki").cards),
        *of_places(kinds),
        *of_groups({}, CARDS),
    ]


def orders(way, count, random):
    for _ in range(count):
        way(cards := list(CARDS), random)
        yield Order.of({"drawn": cards[:2]}, cards[2:], CARDS)


def specials_put_back(cards, random):
    """Fair within each kind, and not at all between them."""
    random.shuffle(cards)
    cards.sort(key=KINDS.__contains__)


def best_of_each(way, kinds, runs, length):
    random = Random(1)
    runs = (bets_on(list(orders(way, length, random)), statistics(kinds), kinds, random) for _ in range(runs))
    return [bet.best for bets in runs for bet in bets]


def test_a_bet_is_even_whatever_it_has_learnt():
    every = [Order.of({}, cards) for cards in permutations("abc")]
    capitals = []
    for own, twin in ((one, other) for one in every for other in every):
        bet = Bet(Count("", lambda order: order.cards.index("a") ** 2))
        bet.make(every[-1], every[0])
        bet.make(own, twin)
        capitals.append(math.exp(bet.capital))
    assert sum(capitals) / len(capitals) == pytest.approx(1) and max(capitals) > 1.5


@pytest.mark.parametrize(("way", "kinds"), [(fair, {}), (specials_put_back, KINDS)])
def test_on_fair_shuffles_capital_grows_n_fold_at_most_once_in_n_runs(way, kinds):
    best = best_of_each(way, kinds, 100, 60)
    for growth in (2, 5, 20, 100):
        assert sum(each >= math.log(growth) for each in best) <= len(best) / growth
    assert max(best) > math.log(5)


def test_the_same_simulation_shows_a_bias_and_the_need_for_kinds():
    assert max(best_of_each(swap_with_any, {}, 1, 3000)) > math.log(1e6)
    assert max(best_of_each(specials_put_back, {}, 1, 100)) > math.log(1e6)


def test_a_twin_takes_every_order_within_its_kinds_equally_often():
    random, kinds = Random(0), {"x": 1, "y": 1}
    twins = ["".join(shuffled_by_kind("axbyc", kinds, random)) for _ in range(6000)]
    assert len(set(twins)) == 12 and all(twin[1] in kinds and twin[3] in kinds for twin in twins)
    assert all(420 < twins.count(twin) < 580 for twin in set(twins))
