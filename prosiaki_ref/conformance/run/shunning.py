"""Learns which kind of step makes an engine crash or hang, so that the run can stop sending it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...engine.expressions import HANDS
from ...explore.curiosity import Curiosity, Tried
from ...explore.plans import Plan
from ..judge.evidence import Evidence
from ..judge.following import START, Game

Facts = frozenset[Any]


class Shunning:
    def __init__(self, explorer: Curiosity, evidence: Evidence) -> None:
        self.explorer, self.evidence = explorer, evidence
        self.shunned: list[Facts] = []
        self._harmless: set[Facts] = set()
        self._merged: Counter[int] = Counter()
        self._read = 0

    def learn(self, game: Game, rulings: Any) -> None:
        """What two breakdowns have in common is shunned, unless a step with all of that has gone well."""
        for passed in self.evidence.games[self._read :]:
            self._harmless.update(self._facts(passed.plan.until(passed.judged - 1), rulings))
        self._read, fault = len(self.evidence.games), game.fault
        assert fault
        facts = self._start(game.plan)
        if fault.step != START:
            tried = self.explorer.attempt(fault.before or (), game.plan.actions[fault.step], rulings)
            if not tried:
                return
            facts = self.of_step(tried)
        for index, old in enumerate(self.shunned):
            common = old & facts
            if any(fact[0] == "type" for fact in common) and not any(common <= each for each in self._harmless):
                self._merged[index] += 1
                # Each hang costs a wait, so the third of a kind settles it.
                self.shunned[index] = (
                    self._least(common) if fault.kind == "hang" and self._merged[index] > 1 else common
                )
                return
        self.shunned.append(facts)

    def _least(self, facts: Facts) -> Facts:
        """As few of the facts as still set them apart from every step that has gone well."""
        for fact in sorted(facts, key=repr):
            if fact[0] != "type" and not any(facts - {fact} <= each for each in self._harmless):
                facts -= {fact}
        return facts

    def shuns(self, facts: Facts) -> bool:
        return any(shunned <= facts for shunned in self.shunned)

    def safe_part(self, plan: Plan, rulings: Any) -> Plan | None:
        for step, facts in enumerate(self._facts(plan, rulings) if self.shunned else (), START):
            if self.shuns(facts):
                return plan.until(step) if step > 0 else None
        return plan

    def _facts(self, plan: Plan, rulings: Any) -> Iterator[Facts]:
        yield self._start(plan)
        yield from () if plan.deal else map(self.of_step, self.explorer.game(rulings, 0, plan)[1])

    def _start(self, plan: Plan) -> Facts:
        facts: set[Any] = {("type", "deal" if plan.deal else "load"), ("seats", plan.seats)}
        if not plan.deal:
            facts |= {("top", self._value(plan.table["play_pile"][0])), ("to draw", bool(plan.table["draw_pile"]))}
        return frozenset(facts)

    def of_step(self, step: Tried) -> Facts:
        name, refusal, effects = step.shape
        facts: set[Any] = {("type", name), ("refused", bool(refusal)), ("seats", len(step.before[HANDS]))}
        facts |= {("effect", site) for site in effects} | {
            ("bit", b) for b in range(refusal.bit_length()) if refusal >> b & 1
        }
        return frozenset(facts | {("field", index, self._value(each)) for index, each in enumerate(step.action[1:])})

    def _value(self, field: Any) -> Any:
        card = self.explorer.machine.ruleset.cards.get(field)
        return card.value if card else field
