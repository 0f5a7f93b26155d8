"""The ways in which an engine can leave the rules at one step, and whether one of them gives its replies."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...engine.model import State, Stored, Visit
from ...engine.tables import gained
from ...generate.mutations import Mutation, touched
from ...language.ruleset import Variable
from ..oracle.oracle import Judge
from ..oracle.rulings import RulingSet
from ..oracle.slices import shown_keys
from ..oracle.transcript import CARDS, Judged
from .steps import Step, steps_of
from .symptoms import Symptom, symptom

LATE_STEPS = 14  # of a long game, which are searched for its cause


class WrongMemory(NamedTuple):
    """After the step the engine remembers something else than the rules do."""

    variable: str
    forgotten: bool


class WrongReply(NamedTuple):
    """The step goes wrong in a way that the rules have no words for."""

    symptom: Symptom
    refused: bool  # by the rules


Deviation = Mutation | WrongMemory | WrongReply


@dataclass(eq=False)
class Failing:
    """One wrong part of a game that diverged."""

    judge: Judge
    game: Judged
    symptom: Symptom
    rulings: RulingSet  # just one combination

    @classmethod
    def of(cls, judge: Judge, game: Judged, part: str, found: RulingSet) -> Failing:
        """Under the rulings that the engine's other games show, as far as this one allows."""
        wrong = symptom(game, part)
        assert game.fault and wrong
        return cls(judge, game, wrong, judge.every.where(game.fault.rulings.preferring(found).likeliest))

    @cached_property
    def steps(self) -> list[Step]:
        return steps_of(self.judge, self.game, self.rulings)

    @cached_property
    def at_work(self) -> set[str]:
        """The rules that permit the last step or do something in it."""
        sites = [self.judge.ruleset.sites[site] for site, value in self.steps[-1].visits if value is True]
        return {site.rule for site in sites if site.kind in ("allow", "effect")}

    @cached_property
    def _origins(self) -> dict[Deviation, list[Step]]:
        return {}

    def origins(self, deviation: Deviation) -> list[Step]:
        """The steps at which it would give the engine's replies: each alone, or else all together."""
        if isinstance(deviation, WrongReply):
            return self.steps[-1:] * (deviation == (self.symptom, self.steps[-1].refused))
        if deviation not in self._origins:
            possible = [step for step in self.steps if applies(deviation, step)]
            alone = [step for step in possible[-LATE_STEPS:] if self.follows(deviation, [step])]
            together = not alone and possible[1:] and self.follows(deviation, possible)
            self._origins[deviation] = possible if together else alone
        return self._origins[deviation]

    def follows(self, deviation: Deviation, at: Sequence[Step]) -> bool:
        """The deviation gives the wrong result, or else this part of the table and no further wrong part."""
        assert self.game.fault
        wrong = self.game.fault.parts if self.symptom.part else [CARDS, *self.judge.ruleset.shown]
        excused = {*wrong} - {self.symptom.part}
        return _goes_wrong(deviation, at, self.steps[self.steps.index(at[0]) :], excused) is False

    def says_too_little(self, deviation: Deviation) -> bool:
        """Under conditions of one's choosing, any guard can refuse an action and any clause can be set off."""
        if not isinstance(deviation, Mutation):
            return False
        refuses = self.symptom.kind == "refused" and self.origins(deviation) == self.steps[-1:]
        return refuses or self.judge.ruleset.sites[deviation.site].kind == "when"

    def deviations(self) -> Iterator[Deviation]:
        """All that give the engine's replies. The last is the wrong reply itself."""
        ruleset, late = self.judge.ruleset, self.steps[-LATE_STEPS:]
        shown = shown_keys(self.game)
        memory = [v for v in ruleset.variables.values() if v.key not in shown and not v.each_seat]
        tried: list[Deviation] = [*touched(ruleset, sorted({visit for step in late for visit in step.visits}))]
        tried += [WrongMemory(variable.name, forgotten) for variable in memory for forgotten in (True, False)]
        return filter(self.origins, [*tried, WrongReply(self.symptom, late[-1].refused)])


def applies(deviation: Deviation, step: Step) -> bool:
    if isinstance(deviation, WrongReply):
        return step.refused == deviation.refused and (step.action is None) == deviation.symptom.at_start
    if isinstance(deviation, WrongMemory):
        return step.name != "load" and bool(_other_values(deviation, step, step.after))
    if deviation.way in ("more", "less"):
        return deviation.site in _visited(step.visits)
    return (deviation.site, deviation.way == "false") in step.visits


def contradicts(deviation: Deviation, steps: Sequence[Step]) -> bool:
    """An engine that deviated at the first of these right steps would have replied otherwise."""
    return isinstance(deviation, WrongReply) or bool(_goes_wrong(deviation, steps[:1], steps, set()))


def _goes_wrong(deviation: Deviation, at: Collection[Step], steps: Sequence[Step], excused: set[str]) -> bool | None:
    """Whether the replies break the rules so changed. None once the change has left no trace before the last step."""
    oracle = copy(steps[0].oracle)
    for step in steps:
        watch = deviation.watch if step in at and isinstance(deviation, Mutation) else None
        if not oracle.see(step.action, step.reply, watch):
            fault = oracle.fault
            return not (fault and step is steps[-1] and excused.issuperset(fault.parts))
        if step in at and isinstance(deviation, WrongMemory):
            slot = _variable(deviation, step).slot
            oracle.readings = [
                reading._replace(state=reading.state.with_variable(slot, value))
                for reading in oracle.readings
                for value in _other_values(deviation, step, reading.state) or [reading.state.variables[slot]]
            ]
        if len(at) == 1 and step is not steps[-1] and [reading.state for reading in oracle.readings] == [step.after]:
            return None
    return False


def _variable(memory: WrongMemory, step: Step) -> Variable:
    return step.oracle.judge.ruleset.variables[memory.variable]


def _other_values(memory: WrongMemory, step: Step, after: State) -> list[Stored]:
    """Where the step changes the memory, what goes wrong is a mutation. A part of the table may get any value."""
    variable, before, judge = _variable(memory, step), step.before, step.oracle.judge
    kind, now = variable.type, after.variables[variable.slot]
    if variable.key and kind.values and not memory.forgotten:
        return [value for value in kind.values if value != now]
    if step.after.variables[variable.slot] != before.variables[variable.slot]:
        return []
    values: Sequence[Stored] = [kind.default]
    if not memory.forgotten:
        seats = step.action[1:2] if step.action else range(len(before.hands))
        cards = gained(before, step.after) if kind.kind == "card" else ()
        values = {"seat": seats, "card": cards, "flag": [True]}.get(kind.kind) or _constants(judge, variable.name)
        values = [now + 1] if kind.kind == "number" and isinstance(now, int) else values
    return [value for value in values if value != now]


@lru_cache(256)
def _constants(judge: Judge, variable: str) -> list[Stored]:
    """Those that some rule gives to the variable, apart from its default."""
    effects = [effect for clause in judge.ruleset.clauses for effect in clause.effects]
    given = [effect.args[0].bare for effect in effects if (effect.op, effect.target) == ("set", variable)]
    default = judge.ruleset.variables[variable].type.default
    return list(dict.fromkeys(node.value for node in given if node.op == "const" and node.value != default))


@lru_cache(4096)
def _visited(visits: frozenset[Visit]) -> set[int]:
    return {visit.site for visit in visits}
