"""A short legal game that reaches a condition, or a proof that none does."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ..language.checker import negated
from ..language.ruleset import Ruleset
from ..language.scenario import Scenario
from ..language.tree import Node
from .built_in import rule_applying
from .disagreement import Disagreement
from .extensions import with_extension_sites
from .goals import Goal, reaching
from .moments import Observer
from .prover import Prover
from .reach import Effort
from .time_limit import OutOfTime, TimeLimit
from .variations import settled

_WANTED = "the condition"


@dataclass(frozen=True)
class Found:
    status: str  # found, impossible or not found
    game: Scenario | None = None
    searched: str = ""  # in words, where it was not found


def find(
    ruleset: Ruleset,
    condition: Node,
    fixed: Mapping[str, str],
    depth: int = 8,
    seconds: float = 60,
    timeout: float | None = None,
) -> Found:
    """Returns a game that reaches the condition, or why there is none. Raises Disagreement if one goes against a proof.

    Rulings that are not fixed may take any value, and keep their defaults where the game allows. The solver has
    `seconds` for each question and as long for its search, and everything stops after `timeout`.
    """
    limit = TimeLimit(seconds, timeout)
    with _naming_rulings(fixed):
        return limit.run(lambda: _find(Prover(settled(ruleset, fixed), limit), condition, fixed, depth, seconds))


def _find(prover: Prover, condition: Node, fixed: Mapping[str, str], depth: int, seconds: float) -> Found:
    wanted, stopped = [_WANTED], ""
    prover.goals[_WANTED] = reaching(prover.observer, condition)
    try:
        prover.play(wanted)
        if prover.open(wanted):
            prover.begin(prover.goals | invariants(prover.observer), {})
        prover.prove(wanted)
        prover.search(wanted, depth, Effort(None, time.monotonic() + seconds))
        prover.prove_with_every_card(wanted)
    except OutOfTime:
        prover.forget_untried()
        stopped = "The time ran out. "
    if _WANTED in prover.proved:
        return Found("impossible")
    if _WANTED not in prover.games:
        return Found("not found", searched=stopped + prover.reach.told(_WANTED))
    return Found("found", _naming(prover.reach.short(prover.goals[_WANTED], prover.games[_WANTED]), fixed))


def never_applies(
    ruleset: Ruleset, rule: str, fixed: Mapping[str, str], only_in: str | None = None, clause: int | None = None
) -> bool:
    """Returns whether it is proved that, under these rulings, the rule acts in no game, or never in one procedure.

    With `clause`, an index into the rule's `clauses`, the question is about that clause alone.
    Raises Disagreement if a random game goes against that proof, or against an invariant that was proved with it.
    """
    prover, wanted = Prover(with_extension_sites(settled(ruleset, fixed)), TimeLimit(60)), [_WANTED]
    if goal := rule_applying(prover.ruleset, rule, only_in, clause):
        prover.goals[_WANTED] = goal
        with _naming_rulings(fixed):
            prover.play(wanted)
            for helpers in ({}, invariants(prover.observer)):
                if prover.open(wanted):
                    prover.begin({_WANTED: goal} | helpers, {})
            if prover.open(wanted):
                prover.prove(wanted)
    return _WANTED in prover.proved


@contextmanager
def _naming_rulings(fixed: Mapping[str, str]) -> Iterator[None]:
    """Puts the fixed rulings into the game of a Disagreement, so that it replays under the ruleset as written."""
    try:
        yield
    except Disagreement as error:
        error.game = _naming(error.game, fixed)
        raise


def _naming(game: Scenario, fixed: Mapping[str, str]) -> Scenario:
    return replace(game, rulings=game.rulings | dict(fixed))


def invariants(observer: Observer) -> dict[str, Goal]:
    """What the ruleset's theorems say of every state, which other proofs may lean on once it is proved."""
    theorems = observer.ruleset.theorems.values()
    return {theorem.id: reaching(observer, negated(theorem.always)) for theorem in theorems if theorem.always}
