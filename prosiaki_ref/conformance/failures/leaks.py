"""State leaks: whether what an earlier game left in an engine's memory would give its replies. No engine is asked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ...engine.compiled.machine import Machine
from ...engine.model import Rulings, State, Stored
from ...engine.replay import START
from ...generate.plans import IN_ORDER, Plan
from ...language.ruleset import Ruleset
from ..oracle.oracle import Judge, Oracle
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged


class Leak(NamedTuple):
    before: Plan
    variables: frozenset[str]  # that the engine keeps from its end


def lasting(ruleset: Ruleset, game: Judged) -> set[str]:
    """Returns the variables that only play sets, and that the game starts with all the same."""
    parts = game.fault.parts if game.fault and game.fault.step == START and game.earlier else ()
    return {variable.name for key, variable in ruleset.shown.items() if key in parts and not variable.loaded}


def shows_leak(judge: Judge, game: Judged, rulings: RulingSet, leaked: frozenset[str]) -> bool:
    """Whether the game is right on an engine that keeps these variables, and perhaps those set along with them."""
    variables = judge.ruleset.variables
    sets = (
        {e.target for e in c.effects if e.op == "set" and not variables[e.target].key} for c in judge.ruleset.clauses
    )
    for names in dict.fromkeys((leaked, leaked.union(*(each for each in sets if each & leaked)))):
        left = left_by(judge.machine, game.earlier, rulings.likeliest, names)
        if left and _starts_with(judge, game, rulings, left):
            return True
    return False


def _starts_with(judge: Judge, game: Judged, rulings: RulingSet, values: Mapping[str, Stored]) -> bool:
    """Whether the game is right, if the engine began it with these values in its memory."""
    oracle = Oracle(judge, game.plan, rulings)
    for action, reply in game.exchanges():
        if not oracle.see(action, reply):
            return False
        if action is None:
            oracle.readings = [r._replace(state=_remembering(judge.machine, r.state, values)) for r in oracle.readings]
    return True


def _remembering(machine: Machine, state: State, values: Mapping[str, Stored]) -> State:
    for name, value in values.items():
        variable, seats = machine.ruleset.variables[name], range(len(state.hands))
        # What was remembered of a larger table may not fit this one.
        if not variable.each_seat and (variable.type.kind != "seat" or value is None or value in seats):
            state = state.with_variable(variable.slot, value)
    return state


def left_by(machine: Machine, games: Sequence[Plan], rulings: Rulings, names: frozenset[str]) -> dict[str, Stored]:
    """What these variables would be after the games, on an engine that keeps them from one game to the next."""
    values: dict[str, Stored] = {}
    for plan in (plan for plan in games if not plan.deal):
        state = _remembering(machine, machine.start(plan.table), values)
        for action in plan.actions:
            state = machine.step(state, action, rulings, IN_ORDER).state
        values = {name: state.variables[machine.ruleset.variables[name].slot] for name in names}
    return values


def leaks(judge: Judge, game: Judged, rulings: RulingSet, earlier: Sequence[Plan]) -> Iterator[Leak]:
    """The earlier games, latest first, that leave one or two variables as this game's replies need them."""
    memory = {name: v for name, v in judge.ruleset.variables.items() if not v.key}
    tried: list[dict[str, Stored]] = []
    for plan in reversed(earlier):
        left = left_by(judge.machine, [plan], rulings.likeliest, frozenset(memory))
        names = [name for name, value in left.items() if value != memory[name].type.default]
        for some in (*combinations(names, 1), *combinations(names, 2)):
            if (values := {name: left[name] for name in some}) not in tried:
                tried.append(values)
                if _starts_with(judge, game, rulings, values):
                    yield Leak(plan, frozenset(some))
