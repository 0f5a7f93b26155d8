"""A failing game, played again on the interpreter."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.model import ClauseTrace
from ...language.ruleset import Ruleset
from ...language.tree import YES
from ..oracle.oracle import Reading
from ..oracle.slices import Slice, Slicer, TracedStep, acts, traced
from ..oracle.transcript import Judged
from .deviations import LATE_STEPS, Failing
from .symptoms import Symptom


@dataclass(frozen=True)
class Traced:
    game: Judged
    symptom: Symptom
    steps: list[TracedStep]  # its last ones
    slice: Slice

    @property
    def leading_up(self) -> set[str]:
        """The rules that permit the steps before the last, or act in them only under some condition."""
        before = [clause for step in self.steps[:-1] for clause in step.trace if clause.held and acts(clause)]
        return {each.clause.rule for each in before if each.clause.kind == "allow" or each.clause.condition.bare != YES}

    @property
    def conditional(self) -> set[str]:
        """The rules whose effects run in the last step, although they do not always."""
        fired = [each.clause for step in self.steps[-1:] for each in step.trace if each.fired]
        return {clause.rule for clause in fired if clause.condition.bare != YES}

    def readers(self, names: frozenset[str]) -> list[str]:
        """The rules that read these variables at the last step."""
        return [clause.clause.rule for clause in self.slice.clauses[-1] if any(r.name in names for r in clause.reads)]

    @property
    def clauses(self) -> list[ClauseTrace]:
        return [clause for step in self.slice.clauses for clause in step]


def trace(slicer: Slicer, failing: Failing) -> Traced:
    judge, game, rulings, steps = failing.judge, failing.game, failing.rulings, list[TracedStep]()
    oracle = judge.follow(game, rulings, history=True)
    fault = oracle.fault or game.fault
    assert fault
    reading = Reading(fault.before, rulings, fault.way, oracle.readings[0])
    while reading.earlier and len(steps) < LATE_STEPS:
        if reading.way and reading.way.action:
            steps.insert(0, traced(judge.ruleset, reading.earlier.state, reading.way))
        reading = reading.earlier
    return Traced(game, failing.symptom, steps, slicer.of(game, steps, failing.symptom.part))


def parts_in_order(ruleset: Ruleset, game: Judged) -> list[str]:
    """The wrong parts of the table as the rules finish with them, since a later one may only follow from an earlier."""
    fault = game.fault
    assert fault
    if len(fault.parts) == 1 or not (fault.way and fault.way.action):
        return fault.parts
    effects = [c for c in traced(ruleset, fault.before, fault.way).trace if c.clause.kind == "when"]
    used = [a.name for c in effects for a in (*c.reads, *c.writes) if a.kind == "variable"]
    settled = {name: place for place, name in enumerate(used)}
    # The cards come first: other parts are worked out from them. Once a game has ended, the rest is void.
    places = {key: -0.5 if v.final else settled.get(v.name, len(used)) for key, v in ruleset.shown.items()}
    return sorted(fault.parts, key=lambda part: places.get(part, -1))
