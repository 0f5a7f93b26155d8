"""Ways to shuffle, right and wrong, and the Python engine with each of them."""

from functools import cmp_to_key
from random import Random

from tests.check.engines import Engine


def fair(cards, random):
    random.shuffle(cards)


def not_at_all(cards, random):
    pass


def turned_over(cards, random):
    cards.reverse()


def same_every_time(cards, random):
    Random(7).shuffle(cards)


def copies_together(cards, random):
    keys = {card: random.random() for card in cards}
    cards.sort(key=keys.get)


def swap_with_any(cards, random):
    for place in range(len(cards)):
        other = random.randrange(len(cards))
        cards[place], cards[other] = cards[other], cards[place]


def never_in_place(cards, random):
    for place in range(len(cards) - 1, 0, -1):
        other = random.randrange(place)
        cards[place], cards[other] = cards[other], cards[place]


def random_comparator(cards, random):
    cards.sort(key=cmp_to_key(lambda one, other: random.random() - 0.5))


def cut(cards, random):
    place = random.randrange(len(cards) or 1)
    cards[:] = cards[place:] + cards[:place]


def few_seeds(cards, random):
    Random(random.randrange(1000)).shuffle(cards)


class Shuffler:
    def __init__(self, way, random):
        self.shuffle = lambda cards: way(cards, random)


def shuffling(at_the_deal=fair, in_play=fair, seed=0, hidden=False):
    class Shuffling(Engine):
        def __init__(self):
            super().__init__()
            self.chance = Random(seed)

        def deal(self, players, starter):
            self.random = Shuffler(at_the_deal, self.chance)
            super().deal(players, starter)

        def reshuffle(self):
            self.random = Shuffler(in_play, self.chance)
            super().reshuffle()

        def table(self):
            table = super().table()
            if not hidden:
                return table
            hands = list(map(sorted, table["hands"]))
            return {"hands": hands, "top": table["play_pile"][0], "turn": table["turn"], "winner": table["winner"]}

    return Shuffling
