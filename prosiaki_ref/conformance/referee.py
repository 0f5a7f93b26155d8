"""Judges a recorded game: legal under some rulings, or the first action that breaks a rule."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..engine.expressions import State
from ..engine.machine import Machine, unchanged
from ..engine.replay import advance, begin, departure
from ..language.scenario import Move, Scenario
from .judge.rulings import Asking, Combinations


def with_rulings(machine: Machine, scenario: Scenario, held: dict[str, str]) -> tuple[Scenario, dict[str, str]]:
    """The scenario under the rulings that carry it furthest, and those of them that it depends on."""
    space = Combinations(machine.ruleset)
    readings: dict[State, int] = {(): space.only(scenario.rulings | held)}

    def step(state: State, move: Move | None, combinations: int) -> Iterator[tuple[State, int]]:
        pending = [combinations]
        while pending:
            asking = Asking(space, pending.pop())
            result: Any = (
                advance(machine, state, move, asking, unchanged)
                if move
                else begin(machine, scenario, asking, unchanged)
            )
            pending += asking.forks
            if result[-1] is None:
                yield result[0], asking.combinations

    for move in (None, *scenario.moves):
        following: dict[State, int] = {}
        for state, combinations in readings.items():
            for after, left in step(state, move, combinations):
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
