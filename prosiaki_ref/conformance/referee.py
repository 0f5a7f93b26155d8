"""Judges a recorded game: legal under some rulings, or the first action that breaks a rule."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..engine.expressions import State
from ..engine.machine import Machine, unchanged
from ..engine.replay import advance, begin, departure
from ..language.errors import SpecError
from ..language.scenario import Scenario
from .judge.rulings import Asking, Combinations


def with_rulings(machine: Machine, scenario: Scenario, held: dict[str, str]) -> tuple[Scenario, dict[str, str]]:
    """The scenario under the rulings that carry it furthest, and those of them that it depends on."""
    space = Combinations(machine.ruleset)
    readings: dict[State, int] = {(): space.only(scenario.rulings | held)}

    def step(state: State, index: int, combinations: int) -> Iterator[tuple[State, int]]:
        pending = [combinations]
        while pending:
            asking = Asking(space, pending.pop())
            if index < 0:
                try:
                    after, problem = begin(machine, scenario, asking, unchanged)
                except SpecError as error:  # Under these rulings the deal could not have come out so.
                    after, problem = (), error.cause
            else:
                after, _, problem = advance(machine, state, scenario, index, asking, unchanged, look_ahead=True)
            pending += asking.forks
            if problem is None:
                yield after, asking.combinations

    for index in range(-1, len(scenario.moves)):
        following: dict[State, int] = {}
        for state, combinations in readings.items():
            for after, left in step(state, index, combinations):
                following[after] = following.get(after, 0) | left
        if not following:
            break
        readings = following
    else:
        readings = {s: c for s, c in readings.items() if not departure(machine, s, scenario.expect)} or readings
    left = 0
    for combinations in readings.values():
        left |= combinations
    return replace(scenario, rulings=dict(zip(space.names, space.likeliest(left), strict=True))), space.known(left)
