"""Checks the clauses of the rules, and files each under the action or event that it joins."""

from __future__ import annotations

from dataclasses import replace

from .checker import Checker, Scope, negated
from .errors import SpecError, Word, quoted, unknown
from .events import MAX_EFFECTS as MAX_EFFECTS
from .events import MAX_EVENT_DEPTH as MAX_EVENT_DEPTH
from .events import check_events as check_events
from .ruleset import DEAL, REFUSED, Clause, Procedure, Ruleset
from .shapes import ClauseShape, RuleShape
from .syntax import Parser, Syntax
from .tree import CARD, FLAG, NUMBER, SEAT, YES, Effect, Node

MAX_CLAUSES = 1000


def scope_of(procedure: Procedure, *extras: str) -> Scope:
    names = {field.name: Node("local", field.type, value=field.name) for field in procedure.fields}
    names |= {name: Node("local", node.type, value=name) for name, node in procedure.fixed.items()}
    return Scope(names, None, frozenset(extras), fixed=dict(procedure.fixed))


def named_actions(ruleset: Ruleset, names: list[Word], *more: str) -> list[str]:
    for name in names:
        if name not in (*ruleset.actions, "every", *more):
            raise unknown("action", name, [*ruleset.actions, "every", *more])
    return list(dict.fromkeys(str(a) for name in names for a in (ruleset.actions if name == "every" else [name])))


def add_clause(checker: Checker, rule: RuleShape, index: int, shape: ClauseShape, known_rules: set[str]) -> None:
    ruleset = checker.ruleset
    written = (*shape.action, shape.event, shape.extend, shape.when, shape.allow, shape.require, *shape.then, rule.id)
    place = next(each.place for each in written if each)
    kinds = {"allow": shape.allow, "require": shape.require, "when": shape.then, "concerns": shape.concerns}
    chosen = [kind for kind, value in kinds.items() if value]
    if shape.extend or shape.also:
        if shape.model_fields_set != {"extend", "also"}:
            raise SpecError(place, "a clause that extends a definition has just `extend` and `with`")
        if shape.extend not in ruleset.definitions:
            raise unknown("definition", shape.extend, ruleset.definitions)
        return
    if len(chosen) != 1 or bool(shape.action) == bool(shape.event):
        raise SpecError(place, "a clause has `action` or `event`, and one of `allow`, `require`, `then` and `concerns`")
    if shape.event and shape.event not in ruleset.events:
        raise unknown("event", shape.event, ruleset.events)
    for other in shape.instead_of:
        if other not in known_rules and other not in ruleset.procedures:
            raise unknown("rule", other, known_rules)
    kind = chosen[0]
    for name in [shape.event] if shape.event else named_actions(ruleset, shape.action, DEAL):
        procedure = ruleset.procedures[name]
        if kind in ("allow", "require") and (name not in ruleset.actions or shape.step or shape.instead_of):
            raise SpecError(place, f"`{kind}` reads the state before an action: it takes no event, step or instead_of")
        step = shape.step or (procedure.steps[0] if kind == "when" and len(procedure.steps) == 1 else None)
        steps = procedure.steps + (REFUSED,) * (name in ruleset.actions)
        if step is None and kind == "when":
            raise SpecError(place, f"say in which `step` of {name} this happens: {', '.join(steps)}")
        if step is not None and step not in steps:
            raise unknown(f"step of {name}", step, steps)
        scope = scope_of(procedure, "last_dealt") if step else scope_of(procedure)
        condition = _condition(checker, kind, shape, replace(scope, owner=(str(rule.id), index, str(name))))
        scope = replace(scope, owner=(str(rule.id), index, str(name)))
        effects = tuple(read_effect(checker, source, scope, procedure) for source in shape.then)
        instead_of = tuple(map(str, shape.instead_of))
        if len(procedure.clauses) >= MAX_CLAUSES:
            raise SpecError(place, f"{name} has more than the limit of {MAX_CLAUSES} clauses")
        procedure.clauses.append(Clause(str(rule.id), kind, step and str(step), condition, effects, instead_of))


def _condition(checker: Checker, kind: str, shape: ClauseShape, scope: Scope) -> Node:
    source = shape.allow or shape.require or shape.concerns
    inner = replace(scope, owner=None) if kind == "concerns" else scope
    when = checker.read(shape.when, inner, FLAG) if shape.when else YES
    node = checker.read(source, inner, FLAG) if source else when
    if source and shape.when:
        node = Node("or", FLAG, (negated(when), node)) if kind == "require" else Node("and", FLAG, (when, node))
    return Node("site", FLAG, (node,), checker.site(kind, scope, source or shape.when or shape.then[0]))


def read_effect(checker: Checker, source: Word, scope: Scope, procedure: Procedure) -> Effect:
    if id(source) not in checker.parsed_effects:
        parser = Parser(source, checker.ruleset.colours)
        checker.parsed_effects[id(source)] = parser.whole(parser.effect)
    tree = checker.parsed_effects[id(source)]
    checker.spend(tree, 1)
    if procedure.name != DEAL and (tree.op == "turn_up" or (tree.op == "deal" and tree.args[1].name == "everyone")):
        raise tree.error("this effect belongs to the deal alone")
    effect = _effect(checker, tree, scope)
    return replace(effect, site=checker.site("effect", scope, tree.text, id(source))) if scope.owner else effect


def _effect(checker: Checker, tree: Syntax, scope: Scope) -> Effect:
    rules, args = checker.ruleset, tree.args

    def amount(part: Syntax) -> Node:
        return checker.watched("number", checker.check(part, scope, NUMBER), tree, scope)

    if tree.op in ("set", "add"):
        target, value = args if tree.op == "set" else reversed(args)
        if target.op not in ("name", "of") or target.name not in rules.variables:
            raise unknown("variable", target.name or target.text, rules.variables, target.source.at(target.start))
        now = checker.call(target, target.name, target.args[0] if target.args else None, scope)
        if tree.op == "add" and now.type != NUMBER:
            raise target.error(f"{quoted(target.text)} is {now.type}, but a number is needed here")
        new = amount(value) if now.type == NUMBER else checker.check(value, scope, now.type)
        return Effect("set", (Node("+", NUMBER, (now, new)) if tree.op == "add" else new, *now.args), target.name)
    if tree.op == "deal":
        if args[1].name == "everyone":
            return Effect("deal_everyone", (amount(args[0]),))
        return Effect("deal", (amount(args[0]), checker.check(args[1], scope, SEAT)))
    if tree.op == "lay":
        return Effect("lay", (checker.check(args[0], scope, CARD), checker.check(args[1], scope, SEAT)))
    if tree.op == "shuffle":
        if [arg.text for arg in args] != ["play_pile", "draw_pile"]:
            raise tree.error("did you mean 'shuffle play_pile into draw_pile'?")
        return Effect("shuffle", ())
    if tree.op == "turn_up":
        card = Node("local", CARD, value="#turned")
        if not args:
            return Effect("turn_up", (card, YES))
        test = checker.equal(args[0], replace(args[0], name="#turned"), args[0], Scope({"#turned": card}))
        checker.weigh(tree, test)
        return Effect("turn_up", (card, test))
    name, *values = args
    if name.name not in rules.events:
        raise unknown("event", name.name, rules.events, name.source.at(name.start))
    fields = rules.events[name.name].fields
    if len(values) != len(fields):
        raise name.error(f"{name.name} needs {', '.join(field.name for field in fields)}")
    pairs = zip(values, fields, strict=True)
    given = tuple(amount(v) if field.type == NUMBER else checker.check(v, scope, field.type) for v, field in pairs)
    return Effect("raise", given, name.name)
