"""Theorems on the real engine, so that whatever the solver claims to have found is replayed before it is believed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from ..engine.expressions import HANDS, Frame, State, Writer
from ..engine.machine import unchanged
from ..engine.replay import replay, watching
from ..explore.plans import IN_ORDER
from ..language.actions import Action
from ..language.ruleset import DEAL, REFUSED, Claim, Ruleset
from ..language.scenario import Scenario
from ..language.tree import Node


class Moment(NamedTuple):
    """A step of a game. Both states carry the history variables too."""

    old: State
    new: State
    rulings: tuple[str, ...]
    accepted: bool
    action: Action  # empty for a loaded table
    trace: tuple[tuple[int, Any], ...]


Reading = Callable[..., Any]


class Observer:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.machine, self.writer = ruleset, watching(ruleset), Writer(ruleset)
        self.writer.globals["may"] = self._may
        self._updates = {
            (name, key): self.reading(node, DEAL if key == REFUSED else key)
            for name, after in ruleset.history_after.items()
            for key, node in after.items()
        }

    def _may(self, state: State, action: Action, rulings: Any) -> bool:
        fields = self.ruleset.actions[action[0]].fields
        if any(value is None and not field.type.optional for field, value in zip(fields, action[1:], strict=True)):
            return False
        return not self.machine.steps[action[0]](state, action, rulings, IN_ORDER, unchanged)[0]

    def reading(self, node: Node, action: str | None = None, tense: str = "new") -> Reading:
        """An expression as a function of a moment's first five fields."""
        fields = self.ruleset.procedures[action].fields if action else ()
        names = {field.name: f"A[{place}]" for place, field in enumerate(fields, 1)} | {"#who": "who"}
        source = self.writer.source(node, Frame(names, tense))
        made: Reading = self.writer.define(f"made = lambda old, new, R, accepted, A, who=None: {source}")
        return made

    def premise(self, claim: Claim) -> Callable[[Moment], bool]:
        given = self.reading(claim.given, claim.action, "old")
        outcomes = {"accepted": (True,), "refused": (False,)}.get(claim.outcome, (True, False))
        return lambda moment: (
            moment.action[:1] == (claim.action,) and moment.accepted in outcomes and given(*moment[:5])
        )

    def moments(self, scenario: Scenario) -> Iterator[Moment]:
        rulings, old = self.machine.rulings(scenario.rulings), None
        for played in replay(self.machine, scenario):
            seats, action = len(played.state[HANDS]), played.move.action if played.move else ()
            if old is None:
                start = self.machine.undealt(seats, scenario.table, IN_ORDER) if scenario.deal else played.state
                usual = [
                    (v.type.default,) * seats if v.each_seat else v.type.default for v in self.ruleset.history.values()
                ]
                old, action = (*start, *usual), (DEAL, scenario.deal[1]) if scenario.deal else ()
            new, history = played.state + old[self.writer.size :], []
            key = REFUSED if played.refused_by else action[0] if action else ""
            for name, variable in self.ruleset.history.items():
                update, now = self._updates.get((name, key)), (old, new, rulings, not played.refused_by, action)
                if update is None:
                    history.append(old[self.writer.slots[name]])
                else:
                    history.append(
                        tuple(update(*now, who) for who in range(seats)) if variable.each_seat else update(*now)
                    )
            moment = Moment(old, (*played.state, *history), rulings, not played.refused_by, action, played.trace)
            yield moment
            old = moment.new
