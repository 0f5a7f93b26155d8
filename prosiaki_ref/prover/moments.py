"""Theorems on the real engine, so that whatever the solver claims is held against games before it is believed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..engine.chance import Redeal
from ..engine.compiled.expressions import Frame, Writer
from ..engine.compiled.machine import Machine
from ..engine.compiled.procedures import compile_guards
from ..engine.model import Rulings, State, Stored, Visit
from ..engine.replay import START, before_start, dealer_for, held_to
from ..generate.mutations import tracer
from ..language.actions import Action
from ..language.ruleset import DEAL, REFUSED, Ruleset, Variable
from ..language.scenario import Scenario
from ..language.tree import Node, Value


class Moment(NamedTuple):
    """A step of a game. Both states carry the history variables too."""

    old: State
    new: State
    rulings: Rulings
    accepted: bool
    action: Action  # empty for a loaded table
    visits: Sequence[Visit]


Reading = Callable[..., Value]
"""Of a moment, and for a history that each seat has, of a seat too."""


class Observer:
    def __init__(self, ruleset: Ruleset) -> None:
        watched = [
            site.index for site in ruleset.sites if site.kind not in ("condition", "number", "concerns", "unspecified")
        ]
        self.ruleset, self.machine, self.writer = ruleset, Machine(ruleset, set(watched)), Writer(ruleset)
        self.history = list(ruleset.history.values())
        guards = {name: compile_guards(self.writer, action) for name, action in ruleset.actions.items()}
        self.may: Callable[[State, Action, Rulings], bool] = lambda S, A, R: guards[A[0]](S, A, R)
        self.writer.globals["may"] = self.may
        self._updates: dict[str, list[tuple[Variable, Reading]]] = {}
        for name, after in ruleset.history_after.items():
            for key, node in after.items():
                update = self.reading(node, DEAL if key == REFUSED else key)
                self._updates.setdefault(key, []).append((ruleset.history[name], update))

    def reading(self, node: Node, action: str | None = None, tense: str = "new") -> Reading:
        fields = self.ruleset.procedures[action].fields if action else ()
        names = {field.name: f"A[{place}]" for place, field in enumerate(fields, 1)} | {"#who": "who"}
        source = self.writer.source(node, Frame(names, tense))
        return self.writer.define(
            f"def made(moment, who=None):\n old, new, R, accepted, A, _ = moment\n return {source}"
        )

    def moments(self, scenario: Scenario) -> Iterator[Moment]:
        """Yields each step that comes before any unspecified one. A start that the rules do not allow has none."""
        machine, rulings = self.machine, self.machine.rulings(scenario.rulings)
        state = before_start(machine, scenario)
        past = [(v.type.default,) * len(state.hands) if v.each_seat else v.type.default for v in self.history]
        old = _with_history(state, past)
        if not scenario.deal:
            if not machine.loadable(state, rulings):
                return
            yield Moment(old, old, rulings, True, (), ())
        actions = [(DEAL, scenario.deal.starter)] if scenario.deal else []
        actions += [move.action for move in scenario.moves]
        for index, action in enumerate(actions, START if scenario.deal else 0):
            visits: list[Visit] = []
            dealer = dealer_for(state, scenario, index, False)
            try:
                outcome = machine.step(state, action, rulings, dealer, tracer(visits))
            except Redeal:
                return
            if outcome.unspecified:
                return
            state = held_to(machine, scenario, index, outcome, ())[0] if index == START else outcome.state
            moment = Moment(old, _with_history(state, past), rulings, not outcome.refusal, action, visits)
            past = self._remembered(moment, past)
            old = _with_history(state, past)
            yield moment._replace(new=old)

    def _remembered(self, moment: Moment, past: list[Stored]) -> list[Stored]:
        past, first = list(past), len(self.ruleset.variables)
        for variable, update in self._updates.get(moment.action[0] if moment.accepted else REFUSED, ()):
            seats = range(len(moment.old.hands))
            past[variable.slot - first] = (
                tuple(update(moment, who) for who in seats) if variable.each_seat else update(moment)
            )
        return past


def _with_history(state: State, history: Sequence[Stored]) -> State:
    return State(state.hands, state.draw_pile, state.play_pile, state.seed, (*state.variables, *history))
