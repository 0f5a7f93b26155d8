"""Chance is an input: the rules ask a dealer which card comes next."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

from .model import Cards

Fits = Callable[[str], bool]


class Redeal(Exception):
    """No card that is left may open the play pile."""


class Pool(Cards):
    """A pile whose order nobody has seen yet."""


def without(cards: Sequence[str], gone: Sequence[str]) -> list[str]:
    rest = list(cards)
    for card in gone:
        if card in rest:
            rest.remove(card)
    return rest


def within(cards: Sequence[str], pile: Sequence[str]) -> list[str]:
    """As many of the cards as the pile has."""
    return without(cards, without(cards, pile))


def up_to_a_fit(cards: Sequence[str], fits: Fits) -> Cards:
    return tuple(cards[: next((index for index, card in enumerate(cards, 1) if fits(card)), len(cards))])


class Dealer:
    """Shuffles from the seed in the state, so that a game replays exactly."""

    def shuffle(self, cards: Cards, seed: int) -> tuple[Cards, int]:
        """The pile, and the next seed."""
        bits, shuffled = Random(seed).getrandbits, list(cards)
        # The order that `Random.shuffle` gives, without its two calls for each card.
        for last in range(len(cards) - 1, 0, -1):
            width = (last + 1).bit_length()
            while (other := bits(width)) > last:
                pass
            shuffled[last], shuffled[other] = shuffled[other], shuffled[last]
        return tuple(shuffled), bits(64)

    def take(self, pile: Cards, count: int, seat: int, hand: Cards) -> tuple[Cards, Cards]:
        """The cards for a hand, and the pile that is left."""
        return pile[:count], pile[count:]

    def take_until(self, pile: Cards, fits: Fits, seat: int, hand: Cards) -> tuple[Cards, Cards]:
        """As `take`, up to the first card that fits, or else all."""
        return self.take(pile, len(up_to_a_fit(pile, fits)), seat, hand)

    def note_pile_move(self) -> None:
        """Is called for each `move` to or from a pile."""

    def face_up(self, cards: Cards) -> Cards:
        """The order in which cards that are moved together come to lie on the play pile."""
        return tuple(cards)

    def under(self, pile: Cards, cards: Cards) -> Cards:
        """The draw pile with these cards at its bottom."""
        return Pool(pile + cards) if Pool in (type(pile), type(cards)) else pile + cards

    def turn_up(self, pile: Cards, fits: Fits) -> tuple[Cards, Cards]:
        """The cards for the play pile, top first, and the pile that is left."""
        for index, card in enumerate(pile):
            if fits(card):
                return (card,), pile[index + 1 :] + pile[:index]
        raise Redeal


class Follower(Dealer):
    """Follows someone else's shuffle: from a pool it deals the cards that a hand is known to end up with."""

    def __init__(self, hands: Sequence[Sequence[str]] = (), opening: Sequence[str] = ()) -> None:
        self.hands = hands
        self.opening = opening  # the play pile after the deal

    def shuffle(self, cards: Cards, seed: int) -> tuple[Cards, int]:
        return Pool(cards), seed

    def take(self, pile: Cards, count: int, seat: int, hand: Cards) -> tuple[Cards, Cards]:
        if type(pile) is not Pool:
            return pile[:count], pile[count:]
        rest, cards = list(pile), list[str]()
        for card in self.wanted(seat, hand):
            if len(cards) < count and card in rest:
                rest.remove(card)
                cards.append(card)
        while rest and len(cards) < count:
            # Nothing is known of this card, so leave those that have to be elsewhere.
            spoken_for = [*self.opening, *(card for other in self.hands for card in other)]
            cards.append((without(rest, spoken_for) or rest)[0] if spoken_for else rest[0])
            rest.remove(cards[-1])
        return tuple(cards), Pool(rest)

    def take_until(self, pile: Cards, fits: Fits, seat: int, hand: Cards) -> tuple[Cards, Cards]:
        if type(pile) is not Pool:
            return super().take_until(pile, fits, seat, hand)
        cards = self.run(pile, fits, seat, hand)
        return cards, Pool(without(pile, cards))

    def run(self, pile: Cards, fits: Fits, seat: int, hand: Cards) -> Cards:
        """The likeliest cards of a pool, up to one that fits."""
        wanted = within(self.wanted(seat, hand), pile)
        if not wanted or not any(map(fits, pile)):
            return up_to_a_fit(pile, fits)
        return up_to_a_fit([*sorted(wanted, key=fits), *filter(fits, pile)], fits)

    def wanted(self, seat: int, hand: Cards) -> Sequence[str]:
        return without(self.hands[seat], hand) if self.hands else ()

    def turn_up(self, pile: Cards, fits: Fits) -> tuple[Cards, Cards]:
        rest, opening = without(pile, self.opening), tuple(self.opening)
        if opening and len(rest) + len(opening) == len(pile) and fits(opening[0]) and not any(map(fits, opening[1:])):
            return opening, Pool(rest)
        seen = tuple(card for card in opening[:1] if card in pile)
        cards, _ = super().turn_up(seen + pile, fits)
        return cards, Pool(without(pile, cards))


class Recorded(Follower):
    """Deals the cards of a record in its order, to whoever draws next. Past its end, it follows the hands."""

    def __init__(self, cards: Sequence[str], hands: Sequence[Sequence[str]] = (), opening: Sequence[str] = ()) -> None:
        super().__init__(hands, opening)
        self.undrawn, self.dealt = list(cards), list[str]()

    def take(self, pile: Cards, count: int, seat: int, hand: Cards) -> tuple[Cards, Cards]:
        cards, rest = super().take(pile, count, seat, hand)
        self.note(cards)
        return cards, rest

    def take_until(self, pile: Cards, fits: Fits, seat: int, hand: Cards) -> tuple[Cards, Cards]:
        cards, rest = super().take_until(pile, fits, seat, hand)
        if type(pile) is Pool:  # From any other pile they come by `take`.
            self.note(cards)
        return cards, rest

    def run(self, pile: Cards, fits: Fits, seat: int, hand: Cards) -> Cards:
        recorded = up_to_a_fit(within(self.undrawn, pile), fits)
        return recorded if recorded and fits(recorded[-1]) else super().run(pile, fits, seat, hand)

    def note(self, cards: Cards) -> None:
        self.undrawn = self.undrawn and without(self.undrawn, cards)
        self.dealt += cards

    def wanted(self, seat: int, hand: Cards) -> Sequence[str]:
        return [*self.undrawn, *without(super().wanted(seat, hand), self.undrawn)]
