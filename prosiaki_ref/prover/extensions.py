"""Sites for the clauses that extend a definition. The engine needs none, but the prover asks what each rule does."""

from __future__ import annotations

from copy import copy
from dataclasses import replace

from ..language.ruleset import Clause, Procedure, Ruleset
from ..language.tree import FLAG, Effect, Node, Site, Ways

EXTENSION = "extension"


def with_extension_sites(ruleset: Ruleset) -> Ruleset:
    """The same game, with one more site for each clause that extends a definition."""
    changed, sites = copy(ruleset), dict[tuple[str, int], int]()
    changed.sites = list(ruleset.sites)

    def marked(rule: str, clause: int, part: Node) -> Node:
        if (rule, clause) not in sites:
            sites[rule, clause] = len(changed.sites)
            changed.sites.append(Site(len(changed.sites), EXTENSION, rule, clause, "", ""))
        return Node("site", FLAG, (part,), sites[rule, clause])

    def node(old: Node) -> Node:
        args = tuple(map(node, old.args))
        if isinstance(old.value, Ways):
            args = (args[0], *map(marked, old.value.rules, old.value.clauses, args[1:]))
        return replace(old, args=args) if args else old

    def effect(old: Effect) -> Effect:
        return replace(old, args=(*map(node, old.values), *old.test))

    def clause(old: Clause) -> Clause:
        return replace(old, condition=node(old.condition), effects=tuple(map(effect, old.effects)))

    def procedure(old: Procedure) -> Procedure:
        clauses = [each if each.kind == "concerns" else clause(each) for each in old.clauses]
        return replace(old, clauses=clauses, fixed={name: node(each) for name, each in old.fixed.items()})

    changed.actions = {name: procedure(each) for name, each in ruleset.actions.items()}
    changed.events = {name: procedure(each) for name, each in ruleset.events.items()}
    changed.deal = procedure(ruleset.deal)
    return changed


def read_apart(ruleset: Ruleset) -> set[tuple[str, int]]:
    """Returns the rule and clause of each extension that is also read outside the steps, where no site shows it."""
    nodes = [ruleset.over, ruleset.loadable, *(variable.start for variable in ruleset.variables.values())]
    nodes += [field.offered for action in ruleset.actions.values() for field in action.fields]
    nodes += [part for clause in ruleset.clauses for each in clause.effects for part in each.test]
    ways = [part.value for node in nodes if node for part in node.walk() if isinstance(part.value, Ways)]
    return {pair for each in ways for pair in zip(each.rules, each.clauses, strict=True)}
