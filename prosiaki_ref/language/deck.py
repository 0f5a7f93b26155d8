"""The cards of a ruleset, and the ways that people spell them."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from copy import copy
from typing import NamedTuple

from .errors import Place, SpecError, Word, unknown
from .errors import plain as plain
from .layers import Layers
from .ruleset import Card, Ruleset
from .shapes import MAX_SEATS

MAX_CARDS = 10_000
MAX_KINDS = 2000


class Deck(NamedTuple):
    players: tuple[int, int]  # the fewest and the most that it serves
    cards: dict[str, Card]
    copies: dict[str, int]  # of each card that it has


def spelled(what: str, text: object, known: Collection[str], place: Place | None = None) -> str:
    if isinstance(text, str) or (isinstance(text, int) and abs(text) < 10**60):
        for candidate in (str(text), plain(str(text))):
            if candidate in known:
                return candidate
    raise unknown(what, text, known, place)


def build_deck(layers: Layers) -> Deck:
    if not layers.players:
        raise SpecError(layers.start, "the ruleset has no `players`; did you mean to write `extends: prosiaki`?")
    if not 2 <= layers.players[0] <= layers.players[1] <= MAX_SEATS:
        raise SpecError(layers.sizing, f"`players` is [fewest, most], from 2 to {MAX_SEATS}")
    for name in (*layers.cards, *layers.colours):
        if not re.fullmatch(r"\w+", name):
            raise SpecError(name.place, "a colour or a card's value is a single word")
    cards: dict[str, Card] = {}
    named: dict[str, list[str]] = {}  # a card, or a value in all its colours
    for value, shape in layers.cards.items():
        if shape.coloured and not layers.colours:
            raise SpecError(value.place, "there are no `colours`; did you mean `coloured: false`?")
        for colour in map(str, layers.colours) if shape.coloured else [None]:
            card = f"{colour}-{value}" if colour else str(value)
            cards[card], named[card] = Card(colour, str(value)), [card]
            named[value] = [*named.get(value, []), card] if colour else [card]
        if len(cards) > MAX_KINDS:
            raise SpecError(value.place, f"there are more than the limit of {MAX_KINDS} different cards")
    deck = dict.fromkeys(cards, 0)
    for written, copies in layers.deck:
        deck |= dict.fromkeys(named[spelled("card", written, named)], copies)
    if sum(deck.values()) > MAX_CARDS:
        raise SpecError(layers.sizing, f"the deck has more than the limit of {MAX_CARDS} cards")
    return Deck(layers.players, cards, {name: copies for name, copies in deck.items() if copies})


def cards_needed(ruleset: Ruleset, players: int) -> int:
    """What a deal takes from the deck, as far as constants say."""
    effects = [effect for clause in ruleset.deal.clauses if not clause.instead_of for effect in clause.effects]
    amounts = [effect.args[0].bare for effect in effects if effect.op == "deal_everyone"]
    return 1 + players * max([1, *(amount.value for amount in amounts if amount.op == "const")])


def check_deal(ruleset: Ruleset, layers: Layers) -> None:
    fewest, most = ruleset.players
    size, needed = sum(ruleset.deck.values()), cards_needed(ruleset, most)
    if needed > size:
        fits = [players for players in range(fewest, most) if cards_needed(ruleset, players) <= size]
        hint = f"; did you mean to add `players: [{fewest}, {fits[-1]}]`?" if fits else ""
        cause = f"the deck is too small for the deal: {most} players need {needed} cards, and it has {size}"
        raise SpecError(layers.sizing, cause + hint)
    for clause in ruleset.deal.clauses:
        for effect in clause.effects:
            if effect.op == "deal_everyone" and effect.args[0].bare.op == "const" and effect.args[0].bare.value <= 0:
                raise SpecError(layers.sizing, "the deal gives the players no cards")


def with_deck(ruleset: Ruleset, deck: Mapping[str, int] | Mapping[Word, int]) -> Ruleset:
    """The same rules with an engine's own deck. A card that the ruleset does not know has no colour and no value."""
    changed = copy(ruleset)
    counts = {str(name): copies for name, copies in deck.items() if copies}
    changed.cards = ruleset.cards | {name: Card(None, None) for name in sorted(counts) if name not in ruleset.cards}
    changed.deck = {name: counts[name] for name in changed.cards if name in counts}
    if changed.deck != ruleset.deck:
        changed.digest = f"{ruleset.digest} {changed.deck}"
    return changed
