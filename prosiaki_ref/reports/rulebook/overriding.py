"""Which inherited rules a house rule's own rule overrides, in whole or in part."""

from __future__ import annotations

from collections.abc import Iterable

from ...language.ruleset import REFUSED, Clause, Ruleset
from ...language.shapes import ClauseShape, RuleShape
from ...language.tree import Effect, Node
from .as_yaml import names_in

_GUARDS = ("allow", "require")


def live_clauses(ruleset: Ruleset, rule: RuleShape) -> list[ClauseShape]:
    """Without those that act only under some other ruling than the default, of which no sentence speaks."""
    dead = set()
    for clause in (each for each in ruleset.clauses if each.rule == rule.id and each.kind == "when"):
        for part in _own_conjuncts(ruleset, clause.condition.bare):
            match part:
                case Node("==", _, [Node("ruling", _, _, name), Node("const", _, _, value)]):
                    dead |= (
                        {ruleset.sites[clause.condition.value].clause}
                        if value != ruleset.default_rulings[name]
                        else set()
                    )
    return [clause for index, clause in enumerate(rule.clauses) if index not in dead and not clause.concerns]


def _own_conjuncts(ruleset: Ruleset, node: Node) -> list[Node]:
    """Returns the parts that all have to hold, without the `when` that another rule has put in with `only`."""
    if node.op == "site":
        return [] if ruleset.sites[node.value].kind == "when" else _own_conjuncts(ruleset, node.args[0])
    return [part for arg in node.args for part in _own_conjuncts(ruleset, arg)] if node.op == "and" else [node]


def named_as_overridden(ruleset: Ruleset, own: RuleShape) -> set[str]:
    """By `instead_of`, `after` or `waive`, by another way for a definition they test, or by punishing a refusal."""
    found = {str(name) for clause in own.clauses for name in (*clause.instead_of, *clause.after, *clause.waive)}
    extended = {clause.extend for clause in own.clauses}
    punishes = any(clause.step == REFUSED and clause.then for clause in own.clauses)
    for name, rule in ruleset.rules.items():
        # A rule that only adds a way to a definition is not changed by another way.
        tested = names_in([[c.when, c.allow, c.require, c.then] for c in live_clauses(ruleset, rule)])
        if extended & tested or (punishes and rule.law == "refusal"):
            found.add(name)
    return found


def deciding_the_same(ruleset: Ruleset, own: RuleShape) -> set[str]:
    """Those that govern the same action, card or effect. It may name one whose sentence is still true."""
    found = set()
    for procedure in ruleset.procedures.values():
        for clause in (each for each in procedure.clauses if each.rule == own.id and each.kind != "concerns"):
            values = _confined_to(clause)
            found |= {name for name, rule in ruleset.rules.items() if rule.card in values}
            if not values or clause.kind == "allow":
                found |= {other.rule for other in procedure.clauses if _meet(ruleset, clause, other)}
    return found


def _confined_to(clause: Clause) -> set[str]:
    """The kinds of card that its condition names."""
    return {n.value for n in clause.condition.walk() if n.op == "const" and n.type.name == "value" and n.value}


def _meet(ruleset: Ruleset, own: Clause, other: Clause) -> bool:
    if own.kind in _GUARDS:
        remembered = _memory(ruleset, [own.condition]) & _memory(ruleset, [other.condition])
        return other.kind == "allow" or (other.kind == "require" and bool(remembered))
    return bool({*map(_changed, own.effects)} & {*map(_changed, other.effects)})


def _memory(ruleset: Ruleset, conditions: Iterable[Node]) -> set[str]:
    read = {node.value for condition in conditions for node in condition.walk() if node.op == "variable"}
    return {name for name in read if not ruleset.variables[name].key}


def _changed(effect: Effect) -> str:
    return effect.target or effect.op.partition("_")[0]
