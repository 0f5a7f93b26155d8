"""A game to be played: a start and some actions, and what the reference engine makes of it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..engine.chance import Follower
from ..engine.expressions import HANDS, State
from ..engine.machine import Machine, unchanged
from ..engine.replay import gained
from ..language.actions import Action
from ..language.scenario import Move, Scenario
from ..language.tables import Table

IN_ORDER = Follower()
"""Shuffles nothing, as a scenario with no `gets` does, so that a plan replays exactly."""


@dataclass(frozen=True)
class Plan:
    table: Table  # whole; for a deal, only what is carried into it
    actions: tuple[Action, ...] = ()
    deal: tuple[int, int] | None = None  # players and starter

    @property
    def seats(self) -> int:
        return self.deal[0] if self.deal else len(self.table["hands"])

    def until(self, steps: int) -> Plan:
        return Plan(self.table, self.actions[:steps], self.deal)


class Step(NamedTuple):
    before: State
    action: Action
    refusal: int
    after: State


def walk(machine: Machine, plan: Plan, rulings: Any, watch: Any = unchanged) -> Iterator[Step]:
    state = machine.start(plan.table)
    for action in plan.actions:
        refusal, after = machine.steps[action[0]](state, action, rulings, IN_ORDER, watch)
        yield Step(state, action, refusal, after)
        state = after


def visible(machine: Machine, state: State, rulings: Any) -> tuple[Any, ...]:
    """What a camera would see of a state."""
    over = machine.over(state, rulings)
    return (*state[:3], *[state[slot] for _, slot, variable in machine.shown if variable.final or not over])


def as_scenario(machine: Machine, plan: Plan, rulings: tuple[str, ...]) -> Scenario:
    """The plan with its refusals marked and its drawn cards named."""
    moves = []
    for step in walk(machine, plan, rulings):
        refused = machine.refusing(step.action[0], step.refusal)[0] if step.refusal else False
        moves.append(Move(step.action, refused, gained(step.before[HANDS], step.after[HANDS])))
    return Scenario(plan.table, tuple(moves), rulings=machine.unusual(rulings))
