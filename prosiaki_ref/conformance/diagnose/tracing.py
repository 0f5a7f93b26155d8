"""A failing game, played again on the interpreter."""

from __future__ import annotations

from dataclasses import dataclass

from ...engine.model import ClauseTrace
from ...language.ruleset import Ruleset
from ...language.tree import YES
from ..oracle.oracle import Judge, Reading
from ..oracle.rulings import RulingSet
from ..oracle.slices import Slice, Slicer, TracedStep, acts, traced
from ..oracle.transcript import Judged
from .symptoms import BIG_HAND, Symptom, symptom

_STEPS_TRACED = 14  # of a game that could not be shrunk


@dataclass(frozen=True)
class Traced:
    game: Judged
    symptom: Symptom
    rulings: RulingSet  # just one combination
    steps: list[TracedStep]  # its last ones
    slice: Slice

    def index(self, place: int) -> int:
        """Of one of `steps`, among the actions of the game."""
        return len(self.game.plan.actions) - len(self.steps) + place

    @property
    def shuffles(self) -> bool:
        fired = [each.clause for step in self.steps[-1:] for each in step.trace if each.fired]
        return any(effect.op == "shuffle" for clause in fired for effect in clause.effects)

    @property
    def leading_up(self) -> set[str]:
        """The rules that permit the steps before the last, or act in them only under some condition."""
        before = [clause for step in self.steps[:-1] for clause in step.trace if clause.held and acts(clause)]
        return {each.clause.rule for each in before if each.clause.kind == "allow" or each.clause.condition.bare != YES}

    def starts_idle(self, ruleset: Ruleset) -> bool:
        """The first of several steps changes nothing that the fault depends on, as far as the rules go."""
        slots = [ruleset.variables[name].slot for name in self.slice.unseen & ruleset.variables.keys()]
        first = self.steps[:-1][:1]
        return any(all(s.before.variables[n] == s.outcome.state.variables[n] for n in slots) for s in first)

    def readers(self, names: frozenset[str]) -> list[str]:
        """The rules that read these variables at the last step."""
        return [clause.clause.rule for clause in self.slice.clauses[-1] if any(r.name in names for r in clause.reads)]

    @property
    def has_big_hand(self) -> bool:
        """The seat that acts last, and not just because the piles are short and the cards have to be somewhere."""
        before, seat = self.steps[-1].before, self.steps[-1].action[1]
        return BIG_HAND <= len(before.hands[seat]) <= len(before.draw_pile) + len(before.play_pile)

    @property
    def clauses(self) -> list[ClauseTrace]:
        return [clause for step in self.slice.clauses for clause in step]


def trace(judge: Judge, slicer: Slicer, game: Judged, part: str, found: RulingSet) -> Traced:
    """Under the rulings that the engine's other games show, as far as this one allows."""
    assert game.fault
    rulings = judge.every.where((game.fault.rulings & found or game.fault.rulings).likeliest)
    oracle = judge.follow(game, rulings, history=True)
    fault, steps, wrong = oracle.fault or game.fault, list[TracedStep](), symptom(game, part)
    assert wrong
    reading = Reading(fault.before, rulings, fault.way, oracle.readings[0])
    while reading.earlier and len(steps) < _STEPS_TRACED:
        if reading.way and reading.way.action:
            steps.insert(0, traced(judge.ruleset, reading.earlier.state, reading.way))
        reading = reading.earlier
    return Traced(game, wrong, rulings, steps, slicer.of(game, steps, part))


def parts_in_order(ruleset: Ruleset, game: Judged) -> list[str]:
    """The wrong parts of the table as the rules finish with them, since a later one may only follow from an earlier."""
    fault = game.fault
    assert fault
    if len(fault.parts) == 1 or not (fault.way and fault.way.action):
        return fault.parts
    effects = [c for c in traced(ruleset, fault.before, fault.way).trace if c.clause.kind == "when"]
    used = [a.name for c in effects for a in (*c.reads, *c.writes) if a.kind == "variable"]
    settled = {name: place for place, name in enumerate(used)}
    # The cards come first: other parts are worked out from them.
    places = {key: settled.get(variable.name, len(used)) for key, variable in ruleset.shown.items()}
    return sorted(fault.parts, key=lambda part: places.get(part, -1))
