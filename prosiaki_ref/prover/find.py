"""A short legal game that reaches a condition, or a proof that none does."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..language.checker import negated
from ..language.ruleset import Ruleset, Theorem
from ..language.scenario import Scenario
from ..language.shapes import TheoremShape
from ..language.tree import Node
from .goals import reaching
from .induction import induct
from .moments import Observer
from .reach import Reach

_NEVER = "#never"


@dataclass(frozen=True)
class Found:
    status: str  # found, impossible or not found
    game: Scenario | None = None
    depth: int = 0  # how many actions the solver got through


def find(ruleset: Ruleset, condition: Node, fixed: Mapping[str, str], depth: int = 8, seconds: float = 60) -> Found:
    """Rulings that are not fixed may take any value, and keep their defaults where the game allows."""
    observer = Observer(ruleset)
    reach, goals = Reach(observer, fixed), {_NEVER: reaching(observer, condition)}
    games = reach.by_play(goals, 1500)
    if not games:
        never = Theorem(_NEVER, TheoremShape.model_construct(), negated(condition), ())
        if _NEVER not in induct(ruleset, invariants(ruleset) | {_NEVER: never}, fixed, seconds):
            return Found("impossible")
        games = reach.by_solver(goals, depth, seconds)
    if not games:
        return Found("not found", depth=reach.depth)
    return Found("found", reach.short(goals[_NEVER], games[_NEVER]))


def invariants(ruleset: Ruleset) -> dict[str, Theorem]:
    return {name: Theorem(name, each.shape, each.always, ()) for name, each in ruleset.theorems.items() if each.always}
