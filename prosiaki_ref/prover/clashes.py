"""Which clauses of one step would make the outcome depend on the order of the rule ids, if they fired together."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from ..language.clauses import follows
from ..language.ruleset import Clause, Ruleset
from ..language.tree import Effect


def rivals(ruleset: Ruleset, clauses: Sequence[Clause]) -> list[tuple[int, int]]:
    """Returns the places of each two clauses that may write the same thing, and that no `after` puts in order."""
    writes, earlier = [_written(ruleset, clause.effects) for clause in clauses], list[set[int]]()
    plain = {place for place, clause in enumerate(clauses) if not clause.after}
    for place, clause in enumerate(clauses):
        named = [other for other in range(place) if clause.after and follows(ruleset, clause, clauses[other])]
        earlier.append(plain.union(named, *(earlier[other] for other in named)) if clause.after else set())
    pairs = combinations(range(len(clauses)), 2)
    return [(one, other) for one, other in pairs if writes[one] & writes[other] and one not in earlier[other]]


def _written(ruleset: Ruleset, effects: tuple[Effect, ...]) -> set[str]:
    """What some effects may write. All events and card moves count as one thing, since their order could matter."""
    found = {effect.target if effect.op == "set" else "#order" for effect in effects}
    for event in (ruleset.procedures[effect.target] for effect in effects if effect.op == "raise"):
        found |= _written(ruleset, tuple(effect for clause in event.clauses for effect in clause.effects))
    return found
