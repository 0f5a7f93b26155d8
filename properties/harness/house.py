"""Where a ruleset departs from the game that the oracles were written for."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from prosiaki_ref.language.layers import Layers
from prosiaki_ref.language.loader import load, read_layers
from prosiaki_ref.language.ruleset import Ruleset
from prosiaki_ref.language.shapes import RuleShape

_SECTIONS = ("cards", "choices", "variables", "definitions", "actions", "events")
_shipped = cache(read_layers)


@dataclass(frozen=True)
class House:
    altered: dict[str, str]  # rule ids, each with what the ruleset did to it
    touched: frozenset[str]  # card values that a new or replaced rule singles out
    changes: tuple[str, ...]  # all that it changes in the shipped ruleset below it, numbers and settled rulings apart


def read_house(ruleset: Ruleset, rules: str) -> House:
    own, base = load(rules).layers, _shipped(ruleset.base or "prosiaki")
    known = {**_shipped("prosiaki").rules, **base.rules}
    changes = _changes(own, base)
    if own.renamed:
        return House(dict.fromkeys(known, "is another game: it has other names"), frozenset(), changes or ("rename",))
    if changes and not ruleset.base:
        return House(dict.fromkeys(known, "is another game: it extends no shipped ruleset"), frozenset(), changes)
    altered, touched = {name: f"has no rule {name}" for name in known if name not in own.rules}, set[str]()
    for name, rule in own.rules.items():
        old = known.get(name)
        if _same(rule, old):
            continue
        if old:
            altered[name] = f"replaces {name}"
        for other in _overridden(rule) - _overridden(old):
            altered.setdefault(other, f"overrides {other} with {name}")
        values = _values(ruleset, rule) if old is None else {rule.card, old.card} - {None}
        touched |= set(map(str, values))
        for other in (each for each in known.values() if each.card in values):
            altered.setdefault(other.id, f"touches the {other.card} cards with {name}")
    touched |= {str(known[name].card) for name in altered if name in known and known[name].card}
    return House(altered, frozenset(touched), changes)


def _same(rule: RuleShape | None, other: RuleShape | None) -> bool:
    """New words or examples do not make another rule."""
    return rule is not None and other is not None and (rule.clauses, rule.law) == (other.clauses, other.law)


def _overridden(rule: RuleShape | None) -> set[str]:
    clauses = rule.clauses if rule else []
    return {name for clause in clauses for name in (*clause.instead_of, *clause.after, *clause.waive)}


def _values(ruleset: Ruleset, rule: RuleShape) -> set[str]:
    clauses = [clause for clause in ruleset.clauses if rule.id in ruleset.rules_of(clause)]
    nodes = [node for clause in clauses for node in clause.condition.walk()]
    named = {node.value for node in nodes if node.op == "const" and node.type.name == "value"}
    return {str(value) for value in (*named, rule.card) if value}


def _changes(own: Layers, base: Layers) -> tuple[str, ...]:
    names = [name for name in {**base.rules, **own.rules} if not _same(own.rules.get(name), base.rules.get(name))]
    for section in _SECTIONS:
        names += [name for name, entry in getattr(own, section).items() if entry != getattr(base, section).get(name)]
    names += [
        name for name, old in base.rulings.items() if name in own.rulings and own.rulings[name].values != old.values
    ]
    names += [key for key in ("deal", "over", "loadable") if getattr(own, key) != getattr(base, key)]
    return tuple(map(str, names))
