"""What is true of one step, in terms that any ruleset has. An engine's fault may hang on any of it."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from ...engine.compiled.machine import Machine
from ...engine.model import State, Stored, Visit
from ...language.actions import Action

RULES, ACTION, TABLE, PAST = range(4)
"""What a fact is about, from the nearest to the step to the furthest."""

Fact = tuple[int, str, *tuple[Hashable, ...]]
"""What it is about, its name, then whatever else tells it from others."""

Facts = dict[Fact, Hashable]


class Condition(NamedTuple):
    fact: Fact
    value: Hashable
    test: Literal["is", "at least", "at most"] = "is"

    def distance(self, facts: Facts) -> int:
        """From the step with these facts. What the step leaves as it was is a part of the table."""
        untouched = self.fact[1] == "leaves set" and not facts[(ACTION, "changes", *self.fact[2:])]
        return max(self.fact[0] - ACTION, untouched)

    @property
    def names_the_action(self) -> bool:
        return self.fact == (RULES, "action")

    def admits(self, value: Hashable) -> bool:
        if self.test == "is" or type(value) is not int or type(self.value) is not int:
            return value == self.value
        return value >= self.value if self.test == "at least" else value <= self.value


def setting_apart(facts: Facts, other: Facts) -> Iterator[Condition]:
    """The widest conditions that one step meets and the other does not."""
    for fact, value in facts.items():
        if (its := other.get(fact)) == value:
            continue
        if type(value) is not int:
            yield Condition(fact, value)
        elif type(its) is int:
            yield Condition(fact, its + 1, "at least") if value > its else Condition(fact, its - 1, "at most")
        else:
            yield Condition(fact, min(value, 0), "at least")


@lru_cache(4096)
def of_visits(machine: Machine, visits: frozenset[Visit]) -> Facts:
    """By their words, which clauses of several actions may share."""
    sites = machine.ruleset.sites
    return {(RULES if v is True else ACTION, sites[site].text, type(v) is bool): v for site, v in sorted(visits)}


@lru_cache(4096)
def of_past(machine: Machine, visits: frozenset[Visit], kind: str) -> Facts:
    sites = [machine.ruleset.sites[site] for site, value in sorted(visits) if value]
    return {(PAST, site.text): True for site in sites if site.kind == kind}


@lru_cache(4096)
def of_variables(machine: Machine, before: tuple[Stored, ...], after: tuple[Stored, ...]) -> Facts:
    facts: Facts = {}
    for name, variable in machine.ruleset.variables.items():
        old = before[variable.slot]
        facts[TABLE, name] = old is not None if variable.type.kind in ("seat", "card") else old
        facts[ACTION, "changes", name] = old != after[variable.slot]
        facts[ACTION, "leaves set", name] = after[variable.slot] != variable.type.default
    return facts


def of_table(machine: Machine, state: State, after: State) -> Facts:
    facts: Facts = {(TABLE, "seats"): len(state.hands), (TABLE, "to draw"): len(state.draw_pile)}
    facts[TABLE, "played"] = len(state.play_pile)
    changed = [(old, new) for old, new in zip(state.hands, after.hands, strict=True) if len(new) > len(old)]
    facts[ACTION, "gains a copy"] = any(len(set(new)) - len(set(old)) < len(new) - len(old) for old, new in changed)
    facts[TABLE, "top"] = next((machine.ruleset.cards[top].value for top in state.play_pile), None)
    return facts


def of_action(machine: Machine, action: Action, state: State) -> Facts:
    """What it names, by itself and against the top card and the variables of the same type."""
    facts: Facts = {}
    for field, value in zip(machine.ruleset.actions[action[0]].fields, action[1:], strict=True):
        name, kind = field.name, field.type
        if isinstance(value, str) and kind.kind == "card":
            card, tops = machine.ruleset.cards[value], [machine.ruleset.cards[top] for top in state.play_pile[:1]]
            facts[ACTION, name, "copies"] = state.hands[action[1]].count(value)
            facts[ACTION, name, "value"], facts[ACTION, name, "colour"] = card.value, card.colour
            held = [machine.ruleset.cards[each] for each in state.hands[action[1]] if each != value]
            facts[ACTION, name, "value held"] = any(each.value == card.value for each in held)
            facts[ACTION, name, "is top"] = card in tops
            facts[ACTION, name, "value of top"] = any(top.value == card.value for top in tops)
        else:
            facts[ACTION, name], facts[ACTION, name, "given"] = value, value is not None
        if isinstance(value, int) and kind.kind == "seat":
            facts[TABLE, name, "hand"] = len(state.hands[value])
            facts[ACTION, name, "is last"] = value == len(state.hands) - 1
        for other, slot in _comparable(machine, kind.kind, kind.name):
            if (stored := state.variables[slot]) is not None:
                facts[ACTION, name, "is", other] = value == stored
                facts[ACTION, name, "below", other] = (
                    isinstance(value, int) and isinstance(stored, int) and value < stored
                )
    return facts


@lru_cache(64)
def _comparable(machine: Machine, kind: str, name: str) -> list[tuple[str, int]]:
    alike = [
        v for v in machine.ruleset.variables.values() if (v.type.kind, v.type.name) == (kind, name) and kind != "flag"
    ]
    return [(variable.name, variable.slot) for variable in alike if not variable.each_seat]
