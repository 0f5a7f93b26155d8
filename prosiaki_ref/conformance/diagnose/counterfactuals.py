"""Whether the rules would have given an engine's replies, had one thing been otherwise. No engine is asked."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from ...engine.compiled.machine import Machine
from ...engine.model import Rulings, State, Stored
from ...engine.replay import START
from ...generate.mutations import Mutation
from ...generate.plans import IN_ORDER, Plan
from ..oracle.oracle import Judge, Oracle
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged


class Leak(NamedTuple):
    before: Plan
    variables: frozenset[str]  # that the engine keeps from its end


def with_mutation(judge: Judge, game: Judged, rulings: RulingSet, mutation: Mutation, at: int | None = None) -> Oracle:
    """The oracle after the game, with the rules mutated at every step or at just one."""
    oracle = Oracle(judge, game.plan, rulings)
    for step, (action, reply) in enumerate(game.exchanges(), START):
        if not oracle.see(action, reply, mutation.watch if at in (None, step) else None):
            break
    return oracle


def mends(oracle: Oracle, game: Judged, part: str) -> bool:
    """The oracle has followed the game to its end, where that part of the table is right."""
    if (fault := oracle.fault) is None:
        return oracle.kept == len(game.replies)
    return fault.step == len(game.plan.actions) - 1 and fault.kind == "table" and part not in fault.parts


def with_memory(judge: Judge, game: Judged, rulings: RulingSet, after: int, values: Mapping[str, Stored]) -> bool:
    """Whether the game is right, if the engine remembered these values after that step."""
    oracle = Oracle(judge, game.plan, rulings)
    for step, (action, reply) in enumerate(game.exchanges(), START):
        if not oracle.see(action, reply):
            return False
        if step == after:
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
                if with_memory(judge, game, rulings, START, values):
                    yield Leak(plan, frozenset(some))
