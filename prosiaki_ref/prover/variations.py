"""The same rules under other rulings, with other decks, or with nothing unspecified."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace

from ..language.deck import with_deck
from ..language.ruleset import Procedure, Ruleset


def allowing(ruleset: Ruleset, values: Mapping[str, tuple[str, ...]]) -> Ruleset:
    changed = copy(ruleset)
    changed.rulings = {name: replace(r, values=values.get(name, r.values)) for name, r in ruleset.rulings.items()}
    return changed


def settled(ruleset: Ruleset, chosen: Mapping[str, str]) -> Ruleset:
    return allowing(ruleset, {name: (value,) for name, value in chosen.items()})


def unsettled(ruleset: Ruleset) -> Ruleset:
    return allowing(ruleset, {name: tuple(ruling.meanings) for name, ruling in ruleset.rulings.items()})


def without_unspecified(ruleset: Ruleset) -> Ruleset:
    """Returns the ruleset with no `unspecified` clause, so that its other clauses give every answer."""

    def procedure(old: Procedure) -> Procedure:
        return replace(old, clauses=[clause for clause in old.clauses if clause.kind != "unspecified"])

    changed = copy(ruleset)
    changed.actions = {name: procedure(each) for name, each in ruleset.actions.items()}
    changed.events = {name: procedure(each) for name, each in ruleset.events.items()}
    changed.deal = procedure(ruleset.deal)
    return changed


def other_decks(ruleset: Ruleset) -> Iterator[Ruleset]:
    """A fuller deck, a thin one and a huge one, each with every card that the ruleset knows."""
    for times, least in ((2, 2), (0, 1), (10, 10)):
        yield with_deck(ruleset, {card: max(times * ruleset.deck.get(card, 0), least) for card in ruleset.cards})
