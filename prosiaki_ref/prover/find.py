"""A short legal game that reaches a condition, or a proof that none does."""

from __future__ import annotations

import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from ..language.checker import negated
from ..language.ruleset import Ruleset
from ..language.scenario import Scenario
from ..language.tree import Node
from .built_in import applying
from .extensions import with_extension_sites
from .goals import Goal, reaching
from .moments import Observer
from .prover import Disagreement, Prover
from .reach import Effort
from .variations import settled

_WANTED = "the condition"


@dataclass(frozen=True)
class Found:
    status: str  # found, impossible or not found
    game: Scenario | None = None
    searched: str = ""  # in words, where it was not found


def find(ruleset: Ruleset, condition: Node, fixed: Mapping[str, str], depth: int = 8, seconds: float = 60) -> Found:
    """Rulings that are not fixed may take any value, and keep their defaults where the game allows."""
    prover, wanted = Prover(settled(ruleset, fixed), seconds), [_WANTED]
    prover.goals[_WANTED] = reaching(prover.observer, condition)
    prover.play(wanted)
    try:
        if prover.open(wanted):
            prover.begin(prover.goals | invariants(prover.observer), {})
        prover.prove(wanted)
        prover.search(wanted, depth, Effort(seconds, None, time.monotonic() + seconds))
        prover.prove_with_every_card(wanted)
    except Disagreement as error:
        error.game = _naming(error.game, fixed)
        raise
    if _WANTED in prover.proved:
        return Found("impossible")
    if _WANTED not in prover.games:
        return Found("not found", searched=prover.reach.told(_WANTED))
    return Found("found", _naming(prover.reach.short(prover.goals[_WANTED], prover.games[_WANTED]), fixed))


def never_applies(ruleset: Ruleset, rule: str, fixed: Mapping[str, str], only_in: str | None = None) -> bool:
    """Whether it is proved that, under these rulings, the rule acts in no game, or never in one action or the deal."""
    prover, wanted = Prover(with_extension_sites(settled(ruleset, fixed)), 60), [_WANTED]
    if goal := applying(prover.observer, only_in).get(rule):
        prover.goals[_WANTED] = goal
        prover.play(wanted)
        with suppress(Disagreement):  # Then a game does have it act.
            for helpers in ({}, invariants(prover.observer)):
                if prover.open(wanted):
                    prover.begin({_WANTED: goal} | helpers, {})
            if prover.open(wanted):
                prover.prove(wanted)
    return _WANTED in prover.proved and _WANTED not in prover.games


def _naming(game: Scenario, fixed: Mapping[str, str]) -> Scenario:
    return replace(game, rulings=game.rulings | dict(fixed))


def invariants(observer: Observer) -> dict[str, Goal]:
    """What the ruleset's theorems say of every state, which other proofs may lean on once it is proved."""
    theorems = observer.ruleset.theorems.values()
    return {theorem.id: reaching(observer, negated(theorem.always)) for theorem in theorems if theorem.always}
