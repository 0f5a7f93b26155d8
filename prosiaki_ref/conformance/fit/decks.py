"""An engine's deck, from its hello or its deals, and as a difference from a ruleset's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from math import sqrt
from statistics import median, mode

from ...generate.plans import Plan
from ...language.ruleset import Ruleset
from ...language.scenario import Deal
from ...language.tables import PILES
from ..driver import Driver, started
from ..narration import top_of
from ..oracle.transcript import Reply
from ..protocol.messages import Hello
from .house_rule import Difference

_EACH_SEAT_COUNT = 4
# With hidden piles a card's copies are told by how often it is seen. At this many sightings of each copy, the
# standard error for a card with eight is about a ninth of a copy.
_SIGHTINGS, _BATCH, _MOST_DEALS = 600, 200, 6000
_STANDARD_ERRORS = 6


@dataclass(frozen=True)
class Dealt:
    """What one deal shows."""

    hidden: bool  # some of the deck
    cards: Counter[str]
    top: str | None


@dataclass
class SeenDeck:
    declared: Mapping[str, int] | None = None
    deals: list[Dealt] = field(default_factory=list)  # no two the same, unless they show all

    def __bool__(self) -> bool:
        return bool(self.declared or self.deals)

    def beside(self, usual: Mapping[str, int]) -> Counter[str]:
        """The deck, which is the usual one as far as the deals do not rule that out."""
        if self.declared or not self.deals:
            return +Counter(self.declared or usual)
        if self.deals[0].hidden:
            return self._estimated(usual)
        if any(deal.cards == usual for deal in self.deals):
            return Counter(usual)
        return +Counter({card: mode(deal.cards[card] for deal in self.deals) for card in self._most()})

    def _most(self) -> Counter[str]:
        most = Counter[str]()
        for deal in self.deals:
            most |= deal.cards
        return most

    def sightings(self) -> tuple[Counter[str], float]:
        """Of each card, and of a single copy. The top is left out, since rules choose it."""
        seen, most = Counter[str](), self._most()
        for deal in self.deals:
            seen.update(deal.cards)
            seen.subtract([deal.top] if deal.top else [])
        return seen, median(seen[card] / most[card] for card in most)

    def _estimated(self, usual: Mapping[str, int]) -> Counter[str]:
        (seen, one), most, deck = self.sightings(), self._most(), Counter(usual)
        for card in {*usual, *most}:
            rarer = deck[card] * one - seen[card] > _STANDARD_ERRORS * sqrt(deck[card] * one)
            if most[card] > deck[card] or (most[card] < deck[card] and rarer):
                deck[card] = max(most[card], round(seen[card] / one) if one >= _SIGHTINGS else 0)
        return +deck

    def distance(self, ruleset: Ruleset) -> int:
        ours, theirs = Counter(ruleset.deck), self.beside(ruleset.deck)
        return (ours - theirs).total() + (theirs - ours).total()

    def differences(self, ruleset: Ruleset) -> Iterator[Difference]:
        """A value for all its colours, and then the single cards that depart from that."""
        deck = self.beside(ruleset.deck)
        if not self.declared and not deck.keys() <= ruleset.cards.keys():
            return  # Misspelt names are likelier than new cards, and the check says how to mend either.
        for value in ruleset.card_names:
            cards = [name for name, card in ruleset.cards.items() if card.value == value]
            singly = [card for card in cards if deck[card] != ruleset.deck.get(card, 0)]
            copies = mode(deck[card] for card in cards)
            odd = [card for card in cards if deck[card] != copies]
            if whole := len(odd) + 1 < len(singly):
                yield Difference("deck", value, copies)
            yield from (Difference("deck", card, deck[card]) for card in (odd if whole else singly))


def seen_deck(driver: Driver, hello: Hello) -> SeenDeck:
    if hello.deck:
        return SeenDeck(hello.deck)
    fewest, most = driver.ruleset.players
    low, high = hello.players or (fewest, most)
    counts = range(max(fewest, low), min(most, high) + 1)
    found = {seats: deals for seats in counts if (deals := _deals(driver, seats, 1))}
    every = [deal for seats in found for deal in _deals(driver, seats, _EACH_SEAT_COUNT).values()]
    if not every or not any(deal.hidden for deal in every):
        return SeenDeck(None, every)
    distinct = found[max(found)]
    for _ in range(_MOST_DEALS // _BATCH):
        known = len(distinct)
        distinct |= _deals(driver, max(found), _BATCH)
        seen = SeenDeck(None, [Dealt(True, deal.cards, deal.top) for deal in distinct.values()])
        if len(distinct) == known or seen.sightings()[1] >= _SIGHTINGS:
            break
    return seen


def _deals(driver: Driver, seats: int, count: int) -> dict[str, Dealt]:
    """By what each shows, since an engine with a fixed shuffle repeats itself. A breakdown ends them."""
    found = {}
    for _ in range(count):
        reply = driver.play(Plan({}, (), Deal(seats, 0))).replies[0]
        if not (deal := _dealt(reply)):
            break
        assert isinstance(reply, dict)
        found[repr(reply["table"])] = deal
    return found


def _dealt(reply: Reply) -> Dealt | None:
    table = reply.get("table") if isinstance(reply, dict) and started(reply) else None
    if not isinstance(table, dict) or not isinstance(table.get("hands"), list):
        return None
    top, piles = top_of(table), [table.get(pile) for pile in PILES]
    zones: list[Iterable[object]] = [*table["hands"], *filter(None, piles), [top] * (not table.get("play_pile"))]
    if not all(isinstance(zone, list) for zone in zones):
        return None
    cards = Counter(card for card in chain(*zones) if isinstance(card, str))
    return Dealt(None in piles, cards, top if isinstance(top, str) else None) if cards.total() > 1 else None
