"""What can be settled only once every `allow` and `require` is known: `waive`, and `may` in a rule."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from .checker import Checker, negated
from .clauses import named_actions, scope_of
from .cost import MAX_DEPTH, MAX_NODES
from .errors import Place, SpecError
from .ruleset import Clause, Procedure
from .scope import Owner
from .shapes import ClauseShape
from .tree import FLAG, YES, Node


def add_waiver(checker: Checker, rule: str, index: int, shape: ClauseShape) -> None:
    """Each `require` that it lifts gets a second way to hold."""
    ruleset = checker.ruleset
    for name in named_actions(ruleset, shape.action):
        action = ruleset.actions[name]
        scope = replace(scope_of(action), owner=Owner(rule, index, name))
        for at, clause in enumerate(action.clauses):
            if clause.kind == "require" and clause.rule in shape.waive:
                when = checker.read(shape.when, scope, FLAG) if shape.when else YES
                waiver = Node("site", FLAG, (when,), checker.site("allow", scope, shape.when or shape.waive[0]))
                either = Node("or", FLAG, (*clause.condition.args, waiver))
                action.clauses[at] = replace(clause, condition=replace(clause.condition, args=(either,)))
    guarding = {
        c.rule for name in named_actions(ruleset, shape.action) for c in ruleset.actions[name].of_kind("require")
    }
    for other in shape.waive:
        if other in ruleset.rules and other not in guarding and ruleset.owns(other):
            raise SpecError(other.place, f"{other} has no `require` for this action, so there is nothing to waive")


def write_out_may(checker: Checker, place: Place) -> None:
    """So that the engine meets `may` in theorems alone."""

    def node(old: Node, where: Place) -> Node:
        if not any(part.op == "may" for part in old.walk()):
            return old
        new = replace(old, args=tuple(node(arg, where) for arg in old.args))
        if old.op == "may":
            new = _accepts(checker.ruleset.actions[old.value], new.args)
        if (cost := checker.meter.of(new)).depth > MAX_DEPTH or cost.terms > MAX_NODES:
            raise SpecError(where, f"with `may` written out, this passes the limit of {MAX_DEPTH} levels or of terms")
        return new

    def clause(old: Clause) -> Clause:
        rule = checker.ruleset.rules.get(old.rule)
        where = (rule and rule.id.place) or place
        effects = tuple(replace(each, args=tuple(node(arg, where) for arg in each.args)) for each in old.effects)
        return replace(old, condition=node(old.condition, where), effects=effects)

    for procedure in checker.ruleset.procedures.values():
        procedure.clauses = [clause(each) if each.step else each for each in procedure.clauses]


def _accepts(action: Procedure, values: tuple[Node, ...]) -> Node:
    names = {field.name: value for field, value in zip(action.fields, values, strict=True)}
    for name, node in action.fixed.items():
        names[name] = _filled(node, names)
    given = [
        negated(Node("==", FLAG, (names[field.name], Node("const", field.type.or_none()))))
        for field in action.fields
        if names[field.name].type.optional and not field.type.optional
    ]
    allowed = tuple(_filled(clause.condition, names) for clause in action.of_kind("allow"))
    required = [_filled(clause.condition, names) for clause in action.of_kind("require")]
    required += [negated(_filled(clause.condition, names)) for clause in action.of_kind("unspecified")]
    return Node("and", FLAG, (*given, Node("or", FLAG, allowed or (negated(YES),)), *required))


def _filled(node: Node, names: Mapping[str, Node]) -> Node:
    """Also without its sites: the action is only asked about, so they decide nothing here."""
    node = node.bare
    if node.op == "local":
        return names.get(node.value, node)
    return replace(node, args=tuple(_filled(arg, names) for arg in node.args))
