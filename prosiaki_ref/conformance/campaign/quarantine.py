"""Learns which kind of step makes an engine crash, hang or spoil its next game, so that the run can stop sending it."""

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
    def __init__(self, explorer: NoveltySearch) -> None:
        self.explorer = explorer
        self.barred: list[Facts] = []
        self.leaking: set[int] = set()  # the sites of effects that last into the next game
        self._harmless: set[Facts] = set()
        self._merged: Counter[int] = Counter()
        self._read: set[int] = set()

    def learn(self, game: Judged, agreed: Sequence[Judged], rulings: Rulings) -> None:
        """What two breakdowns have in common is barred, unless a step with all of that has gone well."""
        for each in (each for each in agreed if id(each) not in self._read):
            self._read.add(id(each))
            self._harmless.update(self._facts(each.plan, rulings))
        fault = game.fault
        assert fault
        facts = self._start(game.plan)
        if fault.step != START:
            tried = self.explorer.attempt(fault.before, game.plan.actions[fault.step], rulings)
            if not tried:
                return
            past = [] if game.plan.deal else self.explorer.game(rulings, 0, game.plan.until(fault.step))
            facts = self._of_step(tried, past)
        for index, old in enumerate(self.barred):
            if (common := old & facts) and not any(common <= each for each in self._harmless):
                self._merged[index] += 1
                # Each breakdown costs a restart, so the third of a kind settles it.
                self.barred[index] = self._least(common) if self._merged[index] > 1 else common
                return
        self.barred.append(facts)

    def learn_leak(self, game: Judged) -> bool:
        """Whether the game starts with a value that only play sets. Then the effects that set it are barred."""
        ruleset, fault = self.explorer.machine.ruleset, game.fault
        parts = fault.parts if fault and fault.step == START and game.earlier else ()
        names = {variable.name for key, variable in ruleset.shown.items() if key in parts and not variable.loaded}
        clauses = [c for each in (*ruleset.actions.values(), *ruleset.events.values()) for c in each.clauses if names]
        sites = {
            e.site for c in clauses for e in c.effects if e.op == "set" and e.target in names and e.site is not None
        }
        self.barred += [frozenset({Fact("effect", site)}) for site in sorted(sites - self.leaking)]
        self.leaking |= sites
        return bool(sites)

    def leaks(self, plan: Plan, rulings: Rulings) -> bool:
        """Whether the games after this one would start wrong."""
        steps = self.explorer.game(rulings, 0, plan) if self.leaking and not plan.deal else []
        return any(self.leaking.intersection(step.path.effects) for step in steps)

    def _least(self, facts: Facts) -> Facts:
        """As few of the facts as still set them apart from every step that has gone well."""
        for fact in sorted(facts, key=lambda each: (each.name == "after", repr(each))):
            if facts != {fact} and not any(facts - {fact} <= each for each in self._harmless):
                facts -= {fact}
        return facts

    def bars(self, step: Tried, past: Sequence[Tried]) -> bool:
        return bool(self.barred) and (self._bars(self._of_step(step, past)) or self._bars(_after([step])))

    def _bars(self, facts: Facts) -> bool:
        return any(barred <= facts for barred in self.barred)

    def first_barred(self, plan: Plan, rulings: Rulings) -> int | None:
        if self.barred and self._bars(self._start(plan)):
            return START
        past = self.explorer.game(rulings, 0, plan) if self.barred and not plan.deal else []
        return next((index for index, step in enumerate(past) if self.bars(step, past[:index])), None)

    def _facts(self, plan: Plan, rulings: Rulings) -> Iterator[Facts]:
        yield self._start(plan)
        past = [] if plan.deal else self.explorer.game(rulings, 0, plan)
        yield from (self._of_step(step, past[:index]) for index, step in enumerate(past))

    def _start(self, plan: Plan) -> Facts:
        facts = {Fact("type", "deal" if plan.deal else "load"), Fact("seats", plan.seats)}
        if not plan.deal:
            facts |= {
                Fact("top", self._value(plan.table["play_pile"][0])),
                Fact("to draw", bool(plan.table["draw_pile"])),
            }
        return frozenset(facts)

    def _of_step(self, step: Tried, past: Sequence[Tried]) -> Facts:
        name, refusal, effects = step.path
        facts = {Fact("type", name), Fact("refused", bool(refusal)), Fact("seats", len(step.before.hands))}
        facts |= {Fact("effect", site) for site in effects} | _after(past)
        if refusal:
            facts |= {Fact("barred by", site) for site in (*refusal.unmet, *[None] * (not refusal.allowed))}
        return frozenset(facts | {Fact(f"field {at}", self._value(each)) for at, each in enumerate(step.action[1:])})

    def _value(self, field: Hashable) -> Hashable:
        card = self.explorer.machine.ruleset.cards.get(str(field))
        return card.value if card else field


def _after(past: Sequence[Tried]) -> Facts:
    """An engine may answer one step and die of it, so that whatever comes next breaks down."""
    return frozenset(Fact("after", site) for step in past[-1:] for site in step.path.effects)
