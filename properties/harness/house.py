"""Where a ruleset departs from the games that the properties were written for."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from prosiaki_ref.language.files import is_shipped, shipped
from prosiaki_ref.language.layers import Layers, laid
from prosiaki_ref.language.loader import read_layers
from prosiaki_ref.language.ruleset import Ruleset
from prosiaki_ref.language.shapes import RuleShape
from prosiaki_ref.language.tree import Node

from .names import Names

_WRITTEN_FOR = ("prosiaki", "prosiaki-120", "svintus")
_SVINTUS_RULES = ("turn.wrong_move", "score.round", "score.match")  # Another game may mean other things by these ids.
_SECTIONS = ("cards", "choices", "variables", "definitions", "actions", "events")


@dataclass(frozen=True)
class House:
    altered: dict[str, str]  # Prosiaki's ids of rules, each with what the ruleset did to that rule
    touched: frozenset[str]  # Prosiaki's names of the card values that a new or replaced rule singles out
    changes: tuple[str, ...]  # all that the ruleset changes, apart from names, numbers and settled rulings


def read_house(ruleset: Ruleset, names: Names) -> House:
    """Returns how the ruleset differs from the nearest game below it that the properties were written for."""
    chain, paths = ruleset.chain, [shipped()[name] for name in _WRITTEN_FOR]
    # The files of a chain have been renamed already, so a new name is no difference.
    below = [parts for parts in chain.rulesets if parts[0].path.resolve() in paths]
    own = laid(chain, adding=False)
    base = laid(replace(chain, rulesets=below), adding=False) if below else read_layers("prosiaki")
    changes = _changes(own, base)
    if changes and not below:
        return House(dict.fromkeys(base.rules, "is another game: it extends no shipped ruleset"), frozenset(), changes)
    altered, touched = _altered(ruleset, own, base)
    for name in names.own(_SVINTUS_RULES):
        if name in own.rules and name not in base.rules:
            altered[name] = f"has its own rule {name}"
    return House({names.usual(name): how for name, how in altered.items()}, names.usual(frozenset(touched)), changes)


def _altered(ruleset: Ruleset, own: Layers, base: Layers) -> tuple[dict[str, str], set[str]]:
    """Returns the altered rules and the touched card values, in the ruleset's own names."""
    known: dict[str, RuleShape] = {str(name): rule for name, rule in base.rules.items()}
    altered, touched = {name: f"has no rule {name}" for name in known if name not in own.rules}, set[str]()
    for name, rule in own.rules.items():
        old = known.get(name)
        if _same(rule, old):
            continue
        # Shipped rulesets replace a rule to fit it to other cards, as `uno` does, and most of it stays true.
        if old and not (rule.id.place and is_shipped(rule.id.place.file)):
            altered[name] = f"replaces {name}"
        if not rule.card:  # What a card's own rule overrides still holds while that card is left unplayed.
            for other in _overridden(rule) - _overridden(old):
                altered.setdefault(other, f"overrides {other} with {name}")
        values = _values(ruleset, rule) if old is None else {rule.card, old.card} - {None}
        touched |= set(map(str, values))
        for other in (each for each in known.values() if each.card in values):
            altered.setdefault(other.id, f"touches the {other.card} cards with {name}")
    touched |= {str(known[name].card) for name in altered if name in known and known[name].card}
    return altered, touched


def _same(rule: RuleShape | None, other: RuleShape | None) -> bool:
    """Returns whether two rules do the same, whatever their words and examples."""
    return rule is not None and other is not None and (rule.clauses, rule.law) == (other.clauses, other.law)


def _overridden(rule: RuleShape | None) -> set[str]:
    clauses = rule.clauses if rule else []
    return {name for clause in clauses for name in (*clause.instead_of, *clause.after, *clause.waive)}


def _values(ruleset: Ruleset, rule: RuleShape) -> set[str]:
    """Returns the values that the rule is about, or that it compares the card being laid with."""
    clauses = [clause for clause in ruleset.clauses if rule.id in ruleset.rules_of(clause)]
    named = {value for clause in clauses for value in _compared_with_the_card(clause.condition)}
    return {str(value) for value in (*named, rule.card) if value}


def _compared_with_the_card(condition: Node) -> Iterator[object]:
    for node in condition.walk():
        values = [arg.value for arg in node.args if arg.op == "const" and arg.type.name == "value"]
        if values and any(part.op != "const" and part.value == "card" for part in node.walk()):
            yield from values


def _changes(own: Layers, base: Layers) -> tuple[str, ...]:
    names = [name for name in {**base.rules, **own.rules} if not _same(own.rules.get(name), base.rules.get(name))]
    for section in _SECTIONS:
        names += [name for name, entry in getattr(own, section).items() if entry != getattr(base, section).get(name)]
    names += [
        name for name, old in base.rulings.items() if name in own.rulings and own.rulings[name].values != old.values
    ]
    names += [key for key in ("deal", "over", "loadable") if getattr(own, key) != getattr(base, key)]
    return tuple(map(str, names))
