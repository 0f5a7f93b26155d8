"""Checks the clauses of the rules, and files each under the action or event that it joins."""

from __future__ import annotations

from dataclasses import replace

from .checker import Checker, negated
from .effects import read_effects
from .errors import Place, SpecError, Word, place_of, unknown
from .replacing import replace_effects
from .ruleset import DEAL, MAX_CLAUSES, OLD, REFUSED, Clause, Procedure, Ruleset
from .scope import Owner, Scope
from .shapes import ClauseShape, RuleShape
from .tree import FLAG, YES, Node

IN_A_STEP = ("last_dealt", "may", "old")


def scope_of(procedure: Procedure, *extras: str) -> Scope:
    names = {field.name: Node("local", field.type, value=field.name) for field in procedure.fields}
    fixed = {name: node for name, node in procedure.fixed.items() if not name.startswith(OLD)}
    names |= {name: Node("local", node.type, value=name) for name, node in fixed.items()}
    return Scope(names, None, frozenset(extras), fixed=fixed)


def named_actions(ruleset: Ruleset, names: list[Word], *more: str) -> list[str]:
    for name in names:
        if name not in (*ruleset.actions, "every", *more):
            raise unknown("action", name, [*ruleset.actions, "every", *more])
    return list(dict.fromkeys(str(a) for name in names for a in (ruleset.actions if name == "every" else [name])))


def add_clause(checker: Checker, rule: RuleShape, index: int, shape: ClauseShape, known_rules: set[str]) -> None:
    ruleset = checker.ruleset
    written = (*shape.action, shape.event, shape.extend, shape.when, shape.allow, shape.require, *shape.then, rule.id)
    place = next(each.place for each in written if each)
    if shape.extend or shape.also:
        _check_extension(ruleset, shape, place)
        return
    kind = _kind(shape, place)
    _check_references(ruleset, shape, known_rules)
    if shape.waive:
        return  # It is read once the conditions that it lifts are known.
    for name in [shape.event] if shape.event else named_actions(ruleset, shape.action, DEAL):
        procedure = ruleset.procedures[name]
        step = _step(ruleset, procedure, kind, shape, place)
        scope = scope_of(procedure, *IN_A_STEP) if step else scope_of(procedure)
        scope = replace(scope, owner=Owner(str(rule.id), index, str(name)))
        condition = _condition(checker, kind, shape, scope)
        effects = read_effects(checker, shape.then, scope, procedure)
        instead_of, after = tuple(map(str, shape.instead_of)), tuple(shape.after)
        if len(procedure.clauses) >= MAX_CLAUSES:
            raise SpecError(place, f"{name} has more than the limit of {MAX_CLAUSES} clauses")
        clause = Clause(str(rule.id), kind, step, condition, effects, instead_of, after)
        if shape.only:
            replace_effects(ruleset, procedure, clause, shape.only)
        else:
            procedure.clauses.append(clause)


def put_in_order(ruleset: Ruleset, procedure: Procedure) -> None:
    """Moves each clause with `after` to the end, behind the clauses of the rules that it names."""
    waiting = [clause for clause in procedure.clauses if clause.after]
    procedure.clauses = [clause for clause in procedure.clauses if not clause.after]
    for clause in waiting:
        in_step = [each for each in (*procedure.of_kind("when", clause.step), *waiting) if each.step == clause.step]
        acting = {rule for each in in_step for rule in ruleset.rules_of(each)}
        for other in clause.after:
            if other in ruleset.rules and other not in acting and ruleset.owns(other):
                cause = f"{other} has no effect in the step {clause.step} of {procedure.name}, so nothing runs after it"
                raise SpecError(place_of(other), cause)
    while waiting:
        first = next((each for each in waiting if not any(follows(ruleset, each, e) for e in waiting)), None)
        if first is None:
            raise SpecError(place_of(waiting[0].after[0]), "these rules would each run after another, in a circle")
        waiting.remove(first)
        procedure.clauses.append(replace(first, after=tuple(map(str, first.after))))


def follows(ruleset: Ruleset, clause: Clause, other: Clause) -> bool:
    """Returns whether the clause's `after` names the other one."""
    apart = other.condition.value != clause.condition.value  # The cases that `only` makes of one clause share a site.
    return apart and other.step == clause.step and not ruleset.rules_of(other).isdisjoint(clause.after)


def _check_extension(ruleset: Ruleset, shape: ClauseShape, place: Place | None) -> None:
    """Its condition is checked later, wherever the definition is written out."""
    if shape.model_fields_set != {"extend", "also"}:
        raise SpecError(place, "a clause that extends a definition has just `extend` and `with`")
    if shape.extend not in ruleset.definitions:
        raise unknown("definition", shape.extend, ruleset.definitions)


def _kind(shape: ClauseShape, place: Place | None) -> str:
    kinds = {"allow": shape.allow, "require": shape.require, "when": shape.then, "waive": shape.waive}
    kinds |= {"concerns": shape.concerns, "unspecified": shape.unspecified}
    chosen = [kind for kind, value in kinds.items() if value] or ["when"] * bool(shape.instead_of)
    if len(chosen) != 1 or bool(shape.action) == bool(shape.event):
        keys = "`allow`, `require`, `then`, `waive`, `concerns` and `unspecified`"
        raise SpecError(place, f"a clause has `action` or `event`, and one of {keys}")
    if shape.waive and (shape.event or shape.step or shape.instead_of):
        raise SpecError(place, "`waive` reads the state before an action: it takes no event, step or instead_of")
    if shape.only and (shape.after or len(shape.instead_of) != 1):
        raise SpecError(
            shape.only[0].place, "`only` names effects of the one rule under `instead_of`; it takes no `after`"
        )
    if shape.after and not shape.then:
        raise SpecError(shape.after[0].place, "`after` orders effects: it goes only with `then`")
    if shape.instead_of and (shape.unspecified or (shape.only and chosen != ["when"])):
        raise SpecError(shape.instead_of[0].place, "`instead_of` replaces effects: it goes with `then`, or alone")
    return chosen[0]


def _check_references(ruleset: Ruleset, shape: ClauseShape, known_rules: set[str]) -> None:
    if shape.event and shape.event not in ruleset.events:
        raise unknown("event", shape.event, ruleset.events)
    for other in (*shape.instead_of, *shape.after, *shape.waive):
        if other not in known_rules and other not in ruleset.procedures:
            raise unknown("rule", other, known_rules)


def _step(ruleset: Ruleset, procedure: Procedure, kind: str, shape: ClauseShape, place: Place | None) -> str | None:
    """The step that the clause joins; None if it reads the state before the first."""
    name, is_action = procedure.name, procedure.name in ruleset.actions
    if kind in ("allow", "require") and (not is_action or shape.step or shape.instead_of):
        raise SpecError(place, f"`{kind}` reads the state before an action: it takes no event, step or instead_of")
    steps = (*procedure.steps, REFUSED) if is_action else procedure.steps
    if shape.step:
        if shape.step not in steps:
            raise unknown(f"step of {name}", shape.step, steps)
        return str(shape.step)
    if kind != "when":
        return None
    if len(procedure.steps) != 1:
        raise SpecError(place, f"say in which `step` of {name} this happens: {', '.join(steps)}")
    return procedure.steps[0]


def _condition(checker: Checker, kind: str, shape: ClauseShape, scope: Scope) -> Node:
    source = shape.allow or shape.require or shape.concerns or shape.unspecified
    inner = replace(scope, owner=None) if kind in ("concerns", "unspecified") else scope
    when = checker.read(shape.when, inner, FLAG) if shape.when else YES
    node = checker.read(source, inner, FLAG) if source else when
    if source and shape.when:
        node = Node("or", FLAG, (negated(when), node)) if kind == "require" else Node("and", FLAG, (when, node))
    return Node(
        "site", FLAG, (node,), checker.site(kind, scope, source or shape.when or [*shape.then, *shape.instead_of][0])
    )
