"""Checked expressions and effects: what the engine runs and the prover translates."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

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
IMPLIES = "implies"
"""The value of an `or` that was written with `implies`. Its first part is the premise, negated."""


@dataclass(frozen=True)
class Ways:
    """The value of an `or` that is a definition with extensions. Its parts after the first are by these rules."""

    rules: tuple[str, ...]


@dataclass(frozen=True)
class Site:
    """A spot where a rule decides something. Traces report its value, and a mutation changes it."""

    index: int
    kind: str  # allow, require, when, concerns; condition, number, effect
    rule: str
    clause: int  # which of the rule's clauses, or -1 in a definition
    procedure: str
    text: str
    ruling: str | None = None


@dataclass(frozen=True)
class Effect:
    op: str  # set, deal, deal_everyone, lay, shuffle, turn_up or raise
    args: tuple[Node, ...]
    target: str = ""  # the variable or event
    site: int | None = None
