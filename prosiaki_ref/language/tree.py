"""Checked expressions and effects: what the engine runs and the prover translates."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple

Value = bool | int | str | None
"""A flag, a number or a seat, a card or the value of a choice, or none."""


@dataclass(frozen=True)
class Type:
    kind: str  # flag, number, seat, card, choice or zone
    name: str = ""
    values: tuple[str, ...] = ()
    optional: bool = False

    def __str__(self) -> str:
        return f"a {self.name or self.kind}"

    def fits(self, other: Type) -> bool:
        return (self.kind, self.name, self.values) == (other.kind, other.name, other.values)

    def or_none(self, optional: bool = True) -> Type:
        return replace(self, optional=optional)

    @property
    def default(self) -> Value:
        if self.optional or self.kind == "card":
            return None
        return self.values[0] if self.values else False if self.kind == "flag" else 0


FLAG, NUMBER, SEAT, CARD, ZONE = Type("flag"), Type("number"), Type("seat"), Type("card"), Type("zone")


@dataclass(frozen=True)
class Node:
    """An expression. Definitions and constants are already written out in it."""

    op: str
    type: Type
    args: tuple[Node, ...] = ()
    value: Any = None

    def walk(self) -> Iterator[Node]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    @property
    def bare(self) -> Node:
        return self.args[0].bare if self.op == "site" else self


YES = Node("const", FLAG, value=True)
LOOPS = ("some", "sum", "first")
"""These bind their first part in their second. A third is the zone that it runs over, or the seat that it starts by."""
IMPLIES = "implies"
"""The value of an `or` that was written with `implies`. Its first part is the premise, negated."""


@dataclass(frozen=True)
class Ways:
    """The value of an `or` that is a definition with extensions. Its parts after the first are by these rules."""

    rules: tuple[str, ...]
    clauses: tuple[int, ...]  # for each of those parts, which of its rule's clauses it is


@dataclass(frozen=True)
class Site:
    """A spot where a rule decides something. Traces report its value, and a mutation changes it."""

    index: int
    kind: str  # allow, require, when, concerns, unspecified; condition, number, effect
    rule: str
    clause: int  # which of the rule's clauses, or -1 in a definition
    procedure: str
    text: str
    ruling: str | None = None


class Route(NamedTuple):
    """Of a `move`. Each end is `hand`, `draw_pile` or `play_pile`."""

    source: str
    target: str
    batch: int = 0  # Moves of one clause with the same number happen at once.

    @property
    def by_a_pile(self) -> bool:
        return (self.source, self.target) != ("hand", "hand")


@dataclass(frozen=True)
class Effect:
    op: str  # set, deal, deal_everyone, deal_until, lay, move, move_all, shuffle, turn_up or raise
    args: tuple[Node, ...]  # of a move: the seat at each end, which a pile ignores, and then the card
    target: str = ""  # the variable, event or action
    site: int | None = None
    route: Route | None = None

    @property
    def test(self) -> tuple[Node, ...]:
        """A name for a card and a condition on it. It is read as the cards come, not as the step begins."""
        return self.args[-2:] if self.op in ("turn_up", "deal_until") else ()

    @property
    def values(self) -> tuple[Node, ...]:
        return self.args[:-2] if self.test else self.args


def in_batches(effects: Sequence[Effect]) -> tuple[Effect, ...]:
    """Returns the effects of one clause, with the same `batch` on moves that have at most a `set` between them."""
    numbered, batch = [], 0
    for effect in effects:
        batch += not effect.route and effect.op != "set"
        numbered.append(replace(effect, route=effect.route._replace(batch=batch)) if effect.route else effect)
    return tuple(numbered)


def batches(effects: Sequence[Effect]) -> Iterator[list[int]]:
    """The places of a clause's effects, but for `set`, in the groups that happen at once."""
    places = [place for place, effect in enumerate(effects) if effect.op != "set"]
    for _, group in groupby(places, lambda place: route.batch if (route := effects[place].route) else -1 - place):
        yield list(group)
