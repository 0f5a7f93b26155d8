"""Theorems on the real engine, so that whatever the solver claims to have found is replayed before it is believed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..engine.compiled.expressions import Frame, Writer
from ..engine.compiled.machine import watching
from ..engine.model import Rulings, State, Stored, Visit
from ..engine.replay import before_start, replay
from ..generate.plans import IN_ORDER
from ..language.actions import Action
from ..language.ruleset import DEAL, REFUSED, Claim, Ruleset, Variable
from ..language.scenario import Scenario
from ..language.tree import Node, Value


class Moment(NamedTuple):
    """A step of a game. Both states carry the history variables too."""

    old: State
    new: State
    rulings: Rulings
    accepted: bool
    action: Action  # empty for a loaded table
    visits: tuple[Visit, ...]


Reading = Callable[..., Value]
"""Of a moment, and for a history that each seat has, of a seat too."""


class Observer:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.machine, self.writer = ruleset, watching(ruleset), Writer(ruleset)
        self.history = list(ruleset.history.values())
        self.writer.globals["may"] = self._may
        self._updates = {
            (name, key): self.reading(node, DEAL if key == REFUSED else key)
            for name, after in ruleset.history_after.items()
            for key, node in after.items()
        }

    def _may(self, state: State, action: Action, rulings: Rulings) -> bool:
        fields = self.ruleset.actions[action[0]].fields
        if any(value is None and not field.type.optional for field, value in zip(fields, action[1:], strict=True)):
            return False
        return not self.machine.step(state, action, rulings, IN_ORDER).refusal

    def reading(self, node: Node, action: str | None = None, tense: str = "new") -> Reading:
        fields = self.ruleset.procedures[action].fields if action else ()
        names = {field.name: f"A[{place}]" for place, field in enumerate(fields, 1)} | {"#who": "who"}
        source = self.writer.source(node, Frame(names, tense))
        return self.writer.define(
            f"def made(moment, who=None):\n old, new, R, accepted, A, _ = moment\n return {source}"
        )

    def premise(self, claim: Claim) -> Callable[[Moment], bool]:
        given = self.reading(claim.given, claim.action, "old")
        outcomes = {"accepted": (True,), "refused": (False,)}.get(claim.outcome, (True, False))
        return lambda moment: (
            moment.action[:1] == (claim.action,) and moment.accepted in outcomes and bool(given(moment))
        )

    def moments(self, scenario: Scenario) -> Iterator[Moment]:
        rulings, count = self.machine.rulings(scenario.rulings), len(self.ruleset.variables)
        old = before_start(self.machine, scenario)
        usual = [(v.type.default,) * len(old.hands) if v.each_seat else v.type.default for v in self.history]
        old = _with_history(old, usual)
        for played in replay(self.machine, scenario):
            action = played.move.action if played.move else (DEAL, scenario.deal.starter) if scenario.deal else ()
            new = _with_history(played.state, old.variables[count:])
            moment = Moment(old, new, rulings, not played.refused_by, action, played.visits)
            old = _with_history(played.state, [self._remembered(variable, moment) for variable in self.history])
            yield moment._replace(new=old)

    def _remembered(self, variable: Variable, moment: Moment) -> Stored:
        after = REFUSED if not moment.accepted else moment.action[0] if moment.action else ""
        if (update := self._updates.get((variable.name, after))) is None:
            return moment.old.variables[variable.slot]
        return (
            tuple(update(moment, who) for who in range(len(moment.old.hands))) if variable.each_seat else update(moment)
        )


def _with_history(state: State, history: Sequence[Stored]) -> State:
    return State(state.hands, state.draw_pile, state.play_pile, state.seed, (*state.variables, *history))
