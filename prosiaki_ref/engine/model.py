"""What the interpreter and the compiled engine both take and give: states, outcomes and traces."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..language.ruleset import Clause
from ..language.tree import Value

Cards = tuple[str, ...]
Stored = Value | tuple[Value, ...]
"""A variable's value, or one for each seat."""

Rulings = Mapping[str, str]
"""A value for each ruling. The engine only ever looks one up by its name."""


class State(NamedTuple):
    hands: tuple[Cards, ...]  # each sorted
    draw_pile: Cards  # next card first
    play_pile: Cards  # top card first
    seed: int  # of the next shuffle
    variables: tuple[Stored, ...]  # each at its variable's `slot`

    def with_variable(self, slot: int, value: Stored) -> State:
        variables = (*self.variables[:slot], value, *self.variables[slot + 1 :])
        return State(self.hands, self.draw_pile, self.play_pile, self.seed, variables)


class Reasons(NamedTuple):
    """Why an action is not carried out: it is refused, or the rules give no answer for it."""

    allowed: bool  # whether some `allow` holds
    unmet: tuple[int, ...]  # the site of each `require` that does not
    rules: tuple[str, ...]  # the rules of those clauses, the plainest first
    unspecified: bool = False  # Then `unmet` has the site of the `unspecified` that holds, and `rules` its rule.

    @property
    def number(self) -> int:
        return len(self.unmet) + (not self.allowed)


def left_unspecified(rule: str) -> str:
    """Returns the words for a step at which an `unspecified` of this rule holds."""
    return f"{rule} leaves this unspecified"


class Outcome(NamedTuple):
    state: State  # after a refusal, as it was, unless the ruleset punishes the attempt
    refusal: Reasons | None

    @property
    def unspecified(self) -> bool:
        """Whether the rules give no answer. The state is then the one before the action."""
        return bool(self.refusal and self.refusal.unspecified)

    @property
    def refused_by(self) -> tuple[str, ...]:
        return self.refusal.rules if self.refusal else ()


class Visit(NamedTuple):
    """The value that a site had as an action passed it. That of an effect is true."""

    site: int
    value: Value


Kind = Literal["variable", "cards", "size", "top", "last_dealt", "ruling", "name"]


class Access(NamedTuple):
    """One thing that a clause read or wrote."""

    kind: Kind
    name: str  # for `cards`, `size` and `top`, the zone; for `name`, a field or a fixed name
    seat: int | None  # of a hand, or of a variable that each seat has
    value: Stored  # for `cards` that are written, those that were moved


@dataclass(eq=False)
class ClauseTrace:
    """What one clause did. A fixed name is traced as a clause of the kind `fixed`, which writes that name."""

    procedure: str
    clause: Clause
    raised_by: ClauseTrace | None = None  # in an event, the clause that raised it
    held: bool = False  # its condition
    fired: bool = False  # its effects ran: it held, and no other clause stood `instead_of` it
    reads: list[Access] = field(default_factory=list)
    writes: list[Access] = field(default_factory=list)
    visits: list[Visit] = field(default_factory=list)


Trace = list[ClauseTrace]
"""The clauses of one action, in the order in which their conditions were read."""
