"""Which ruleset to start from: the one with the nearest deck, or if the engine shows none, the fewest wrong games."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from typing import NamedTuple

from ...language.ruleset import Ruleset
from ..driver import Driver
from ..protocol.connection import Transport
from ..protocol.errors import Declined, NoVerdict
from ..protocol.messages import Hello
from .decks import SeenDeck, seen_deck
from .house_rule import Base
from .survey import wrong_games

Connect = Callable[[Ruleset], AbstractContextManager[Transport]]


class Met(NamedTuple):
    """An engine, as it is when hello names this base."""

    base: Base
    hello: Hello
    deck: SeenDeck
    wrong: int  # games that broke the rules, where it shows no deck


def nearest(connect: Connect, bases: Sequence[Base], seed: int) -> Met:
    """An engine may play whichever it is asked for, so of equals the earlier wins."""
    met: dict[Base, Met] = {}
    waiting, declined = list(bases), None
    while waiting:
        base = waiting.pop(0)
        try:
            met[base] = _meet(connect, base, seed, len(bases) > 1)
        except Declined as error:
            declined = declined or error
            continue
        if deck := met[base].deck:
            distances = {each: deck.distance(each.ruleset) for each in (base, *waiting)}
            waiting = sorted((each for each in waiting if distances[each] < distances[base]), key=distances.__getitem__)
    if not met:
        assert declined
        raise declined
    return min(met.values(), key=lambda each: (not each.deck, each.deck.distance(each.base.ruleset), each.wrong))


def _meet(connect: Connect, base: Base, seed: int, one_of_several: bool) -> Met:
    with connect(base.ruleset) as connection:
        hello, wrong = connection.start(), 0
        deck = seen_deck(Driver(connection, base.ruleset), hello)
        if one_of_several and not deck:
            with suppress(NoVerdict):  # Its hello may suit another base.
                wrong = wrong_games(connection, base.ruleset, seed)
        return Met(base, hello, deck, wrong)
