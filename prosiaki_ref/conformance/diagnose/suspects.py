"""A rule that may be to blame, and how much doubt there is of that."""

from __future__ import annotations

from dataclasses import dataclass

from ...generate.mutations import Mutation

# Degrees of doubt. They were set on the faults of the JavaScript example engine.
CERTAIN, BYSTANDER, PER_ASSUMPTION, PARTICULAR, RELATED = -2.0, 1.0, 1.5, 2.9, 5.5


@dataclass(frozen=True)
class Suspect:
    doubt: float  # lower is likelier
    rule: str
    mutation: Mutation | None = None
    exact: bool = False  # the mutation accounts for every reply
    leaked: str | None = None  # the variable, where the engine keeps one from the game before
