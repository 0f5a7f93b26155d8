"""Learns which kind of step makes an engine crash or hang, so that the run can stop sending it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ...engine.model import Rulings
from ...engine.replay import START
from ...generate.novelty_search import NoveltySearch, Tried
from ...generate.plans import Plan
from ..oracle.transcript import Judged


class Fact(NamedTuple):
    """One thing that is true of a step."""

    name: str
    value: Hashable


Facts = frozenset[Fact]


class Quarantine:
    def __init__(self, explorer: NoveltySearch, passed: Sequence[Judged]) -> None:
        """`passed` grows as the campaign goes on."""
        self.explorer, self.passed = explorer, passed
        self.barred: list[Facts] = []
        self._harmless: set[Facts] = set()
        self._merged: Counter[int] = Counter()
        self._read = 0

    def learn(self, game: Judged, rulings: Rulings) -> None:
        """What two breakdowns have in common is barred, unless a step with all of that has gone well."""
        for passed in self.passed[self._read :]:
            self._harmless.update(self._facts(passed.plan.until(passed.kept - 1), rulings))
        self._read, fault = len(self.passed), game.fault
        assert fault
        facts = self._start(game.plan)
        if fault.before:
            tried = self.explorer.attempt(fault.before, game.plan.actions[fault.step], rulings)
            if not tried:
                return
            facts = self._of_step(tried)
        for index, old in enumerate(self.barred):
            common = old & facts
            if any(fact.name == "type" for fact in common) and not any(common <= each for each in self._harmless):
                self._merged[index] += 1
                # Each hang costs a wait, so the third of a kind settles it.
                self.barred[index] = self._least(common) if fault.kind == "hang" and self._merged[index] > 1 else common
                return
        self.barred.append(facts)

    def _least(self, facts: Facts) -> Facts:
        """As few of the facts as still set them apart from every step that has gone well."""
        for fact in sorted(facts, key=repr):
            if fact.name != "type" and not any(facts - {fact} <= each for each in self._harmless):
                facts -= {fact}
        return facts

    def bars(self, step: Tried) -> bool:
        return bool(self.barred) and self._bars(self._of_step(step))

    def _bars(self, facts: Facts) -> bool:
        return any(barred <= facts for barred in self.barred)

    def safe_part(self, plan: Plan, rulings: Rulings) -> Plan | None:
        for step, facts in enumerate(self._facts(plan, rulings) if self.barred else (), START):
            if self._bars(facts):
                return plan.until(step) if step > 0 else None
        return plan

    def _facts(self, plan: Plan, rulings: Rulings) -> Iterator[Facts]:
        yield self._start(plan)
        yield from () if plan.deal else map(self._of_step, self.explorer.game(rulings, 0, plan))

    def _start(self, plan: Plan) -> Facts:
        facts = {Fact("type", "deal" if plan.deal else "load"), Fact("seats", plan.seats)}
        if not plan.deal:
            facts |= {
                Fact("top", self._value(plan.table["play_pile"][0])),
                Fact("to draw", bool(plan.table["draw_pile"])),
            }
        return frozenset(facts)

    def _of_step(self, step: Tried) -> Facts:
        name, refusal, effects = step.path
        facts = {Fact("type", name), Fact("refused", bool(refusal)), Fact("seats", len(step.before.hands))}
        facts |= {Fact("effect", site) for site in effects}
        if refusal:
            facts |= {Fact("barred by", site) for site in (*refusal.unmet, *[None] * (not refusal.allowed))}
        return frozenset(facts | {Fact(f"field {at}", self._value(each)) for at, each in enumerate(step.action[1:])})

    def _value(self, field: Hashable) -> Hashable:
        card = self.explorer.machine.ruleset.cards.get(str(field))
        return card.value if card else field
