"""What a shrunk game gives away by needing something that the rules do not: an action, a word or an earlier game."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce

from ...engine.model import State, Stored
from ...engine.replay import START
from ...generate.plans import IN_ORDER, visible
from ...language.actions import Action
from ...language.ruleset import REFUSED, Clause
from ..oracle.oracle import Judge
from ..oracle.transcript import Judged
from .steps import Step, steps_of
from .suspects import BYSTANDER, CERTAIN, Suspect


class Clues:
    def __init__(self, judge: Judge, clause_of: dict[int | None, Clause]) -> None:
        self.judge, self.ruleset, self.clause_of = judge, judge.ruleset, clause_of

    def stands_alone(self, step: Step) -> bool:
        machine = self.judge.machine
        assert step.action
        fresh = machine.start(machine.loaded_table(step.before))
        return self._outcome(fresh, step.action, step) == self._outcome(step.before, step.action, step)

    def _outcome(self, state: State, action: Action, step: Step) -> object:
        rulings = step.readings[0].rulings.likeliest
        after, refusal = self.judge.machine.step(state, action, rulings, IN_ORDER)
        return refusal, visible(self.judge.machine, after, rulings)

    def needless_words(self, step: Step) -> Iterator[Suspect]:
        """A field that the fault needs, although by the rules it could be left out."""
        action, rulings = step.action or (), step.readings[0].rulings.likeliest
        for place, field in enumerate(self.ruleset.actions[action[0]].fields, 1) if action else ():
            if field.offered and action[place] != field.type.default:
                plain = (*action[:place], field.type.default, *action[place + 1 :])
                one, other = (self.judge.machine.step(step.before, each, rulings, IN_ORDER) for each in (action, plain))
                if one == other and not one.refusal:
                    yield from (Suspect(BYSTANDER, rule) for rule in sorted(self._readers(step, field.name)))

    def _readers(self, step: Step, field: str) -> set[str]:
        clauses = self.ruleset.actions[step.action[0]].clauses if step.action else []
        return {
            clause.rule
            for clause in clauses
            for part in (clause.condition, *(arg for effect in clause.effects for arg in effect.args))
            if clause.kind != "concerns" and any(node.op == "local" and node.value == field for node in part.walk())
        }

    def bystanders(self, steps: list[Step], game: Judged) -> Iterator[Suspect]:
        """An action that the fault needs, although by the rules it has no bearing on it."""
        ruleset, law = self.ruleset, self.ruleset.law("refusal")
        for step, following in zip(steps, steps[1:], strict=False):
            reply = game.replies[step.index + 1]
            if step.action is None or not isinstance(reply, dict):
                continue
            action = ruleset.actions[step.action[0]]
            punished = action.of_kind("when", REFUSED) and following.before != step.before
            if reply.get("result") == "refused" and law and not punished:
                yield Suspect(CERTAIN, law)
            elif reply.get("result") == "ok" and (forgotten := self._forgets(step, following)):
                yield from (Suspect(BYSTANDER, clause.rule) for clause in action.of_kind("allow")[:1])
                writers = self._writers(steps[: steps.index(step)])
                yield from (Suspect(BYSTANDER + 0.2, writers[name]) for name in forgotten if name in writers)

    def _forgets(self, step: Step, following: Step) -> list[str]:
        """The variables that the engine has lost after a report, which is an action that anyone may make."""
        assert step.action
        ruleset = self.ruleset
        action = ruleset.actions[step.action[0]]
        nodes = [
            node for part in (*action.fixed.values(), *(c.condition for c in action.clauses)) for node in part.walk()
        ]
        if any(node.op == "variable" and ruleset.variables[node.value].loaded for node in nodes):
            return []
        kept = [
            v for v in ruleset.variables.values() if following.before.variables[v.slot] == step.before.variables[v.slot]
        ]
        return self._enough(following, {v.name: v.type.default for v in kept if not v.key and not v.each_seat})

    def _writers(self, steps: list[Step]) -> dict[str, str]:
        """For each variable, the rule that set it last."""
        ran = [(s, e) for step in steps for s in step.effects for e in self.clause_of[s].effects if e.site == s]
        return {effect.target: self.ruleset.sites[site].rule for site, effect in ran if effect.op == "set"}

    def state_leaks(self, steps: list[Step], before: Judged) -> Iterator[Suspect]:
        """Something that the game before should have taken with it."""
        earlier = steps_of(self.judge, before, before.rulings)
        left, writers = earlier[-1].after if earlier else None, self._writers(earlier)
        if len(steps) > 1 and left and steps[0].index == START:
            kept = [v for v in self.ruleset.variables.values() if v.name in writers and not v.loaded]
            values = {v.name: left.variables[v.slot] for v in kept}
            yield from (Suspect(CERTAIN, writers[name], leaked=name) for name in self._enough(steps[1], values))

    def _enough(self, step: Step, values: dict[str, Stored]) -> list[str]:
        """The variables whose change before this step, alone or with one more, accounts for the rest of the game."""

        def changed(state: State, name: str) -> State:
            return state.with_variable(self.ruleset.variables[name].slot, values[name])

        def fits(*names: str) -> bool:
            return step.mutated(change=lambda state: reduce(changed, names, state)) is None

        return [name for name in values if fits(name)] or [
            name for name in values if any(fits(name, o) for o in values)
        ]
