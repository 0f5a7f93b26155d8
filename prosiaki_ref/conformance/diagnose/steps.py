"""The steps of an engine's games, each as the oracle saw it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ...engine.model import State, Visit
from ...generate.mutations import tracer
from ...generate.plans import LONG
from ...language.actions import Action
from ...language.ruleset import DEAL
from ..oracle.oracle import Judge, Oracle
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged, Reply
from .facts import PAST, RULES, Condition, Facts, of_action, of_past, of_table, of_variables, of_visits


@dataclass(eq=False)
class Step:
    action: Action | None  # none for the start of the game
    reply: Reply
    oracle: Oracle  # as it stood before the step
    after: State  # by the rules
    refused: bool  # by the rules
    visits: frozenset[Visit]
    previous: Step | None

    @property
    def name(self) -> str:
        return self.action[0] if self.action else DEAL if self.oracle.plan.deal else "load"

    @property
    def before(self) -> State:
        return self.oracle.readings[0].state

    @cached_property
    def facts(self) -> Facts:
        machine, before = self.oracle.judge.machine, self.before if self.action else self.after
        facts: Facts = {(RULES, "action"): self.name, (RULES, "refused"): self.refused}
        facts |= of_visits(machine, self.visits) | of_table(machine, before, self.after)
        facts |= of_variables(machine, before.variables, self.after.variables)
        facts |= of_action(machine, self.action, before) if self.action else {}
        if last := self.previous:
            facts |= last.done | of_past(machine, last.visits, "concerns") | {(PAST, "action"): last.name}
        if self.oracle.kept > LONG:
            facts[PAST, "a long game"] = True
        return facts

    @cached_property
    def done(self) -> Facts:
        """The effects of the game so far, and its flags. An engine may remember them, although the rules do not."""
        flags: Facts = {
            (PAST, self.name, place): True for place, value in enumerate(self.action or ()) if value is True
        }
        return (
            (self.previous.done if self.previous else {})
            | of_past(self.oracle.judge.machine, self.visits, "effect")
            | flags
        )

    def meets(self, conditions: Iterable[Condition]) -> bool:
        return all(condition.admits(self.facts.get(condition.fact)) for condition in conditions)


def steps_of(judge: Judge, game: Judged, rulings: RulingSet) -> list[Step]:
    """Up to the fault, if the game has one. `rulings` are just one combination."""
    oracle, steps = Oracle(judge, game.plan, rulings), list[Step]()
    for action, reply in list(game.exchanges())[: game.kept + bool(game.fault)]:
        before, visits = copy(oracle), list[Visit]()
        if game.fault and game.fault.listed and len(steps) == game.kept and isinstance(reply, dict):
            # The cause of a wrong list is that of an engine which acts as its list says.
            shown = next(each for each in reversed(game.replies) if isinstance(each, dict) and "table" in each)
            reply = shown | {"result": "ok" if game.fault.kind == "accepted" else "refused"}
        going, fault = oracle.see(action, reply, tracer(visits)), oracle.fault
        if fault and not game.fault:
            break
        refused = bool(fault.refusal) if fault else isinstance(reply, dict) and reply.get("result") != "ok"
        after = (fault and fault.expected) or oracle.readings[0].state
        steps.append(
            Step(action, reply, before, after, refused, _shared(frozenset(visits)), steps[-1] if steps else None)
        )
        if len(steps) % LONG == 0:
            _ = steps[-1].done  # Each asks the one before it, which must not go deep.
        if not going:
            break
    return steps


@lru_cache(4096)
def _shared(visits: frozenset[Visit]) -> frozenset[Visit]:
    """Thousands of steps take a few hundred ways through the rules."""
    return visits


class Steps:
    """The steps of many games. A set of them is a number with one bit for each, since the search makes thousands."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._games: list[Sequence[Step]] = []  # that of each step
        self._columns: dict[Hashable, tuple[dict[Hashable, int], int]] = {}  # each with how many steps it covers
        self._meeting: dict[Condition, int] = {}

    def add(self, game: Sequence[Step]) -> None:
        self.steps += game
        self._games += [game] * len(game)
        self._meeting.clear()

    def by(self, key: Hashable, value_of: Callable[[Step], Hashable]) -> dict[Hashable, int]:
        """The steps that have each value. `key` stands for the function, so that no step is looked at twice."""
        column, count = self._columns.get(key) or (defaultdict(int), 0)
        for number in range(count, len(self.steps)):
            column[value_of(self.steps[number])] |= 1 << number
        self._columns[key] = column, len(self.steps)
        return column

    def meeting(self, condition: Condition) -> int:
        if condition not in self._meeting:
            column = self.by(condition.fact, lambda step: step.facts.get(condition.fact))
            self._meeting[condition] = sum(steps for value, steps in column.items() if condition.admits(value))
        return self._meeting[condition]

    def from_step(self, number: int) -> Sequence[Step]:
        game = self._games[number]
        return game[game.index(self.steps[number]) :]
