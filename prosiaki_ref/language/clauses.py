"""Checks the clauses of the rules, and files each under the action or event that it joins."""

from __future__ import annotations

from dataclasses import replace

from .checker import Checker, negated
from .errors import Place, SpecError, Word, quoted, unknown
from .ruleset import DEAL, REFUSED, Clause, Procedure, Ruleset
from .scope import Owner, Scope
from .shapes import ClauseShape, RuleShape
from .syntax import Parser, Syntax
from .tree import CARD, FLAG, NUMBER, SEAT, YES, Effect, Node, Type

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
    if shape.extend or shape.also:
        _check_extension(ruleset, shape, place)
        return
    kind = _kind(shape, place)
    _check_references(ruleset, shape, known_rules)
    for name in [shape.event] if shape.event else named_actions(ruleset, shape.action, DEAL):
        procedure = ruleset.procedures[name]
        step = _step(ruleset, procedure, kind, shape, place)
        scope = scope_of(procedure, "last_dealt") if step else scope_of(procedure)
        scope = replace(scope, owner=Owner(str(rule.id), index, str(name)))
        condition = _condition(checker, kind, shape, scope)
        effects = tuple(read_effect(checker, source, scope, procedure) for source in shape.then)
        instead_of = tuple(map(str, shape.instead_of))
        if len(procedure.clauses) >= MAX_CLAUSES:
            raise SpecError(place, f"{name} has more than the limit of {MAX_CLAUSES} clauses")
        procedure.clauses.append(Clause(str(rule.id), kind, step, condition, effects, instead_of))


def _check_extension(ruleset: Ruleset, shape: ClauseShape, place: Place | None) -> None:
    """Its condition is checked later, wherever the definition is written out."""
    if shape.model_fields_set != {"extend", "also"}:
        raise SpecError(place, "a clause that extends a definition has just `extend` and `with`")
    if shape.extend not in ruleset.definitions:
        raise unknown("definition", shape.extend, ruleset.definitions)


def _kind(shape: ClauseShape, place: Place | None) -> str:
    kinds = {"allow": shape.allow, "require": shape.require, "when": shape.then, "concerns": shape.concerns}
    chosen = [kind for kind, value in kinds.items() if value]
    if len(chosen) != 1 or bool(shape.action) == bool(shape.event):
        raise SpecError(place, "a clause has `action` or `event`, and one of `allow`, `require`, `then` and `concerns`")
    return chosen[0]


def _check_references(ruleset: Ruleset, shape: ClauseShape, known_rules: set[str]) -> None:
    if shape.event and shape.event not in ruleset.events:
        raise unknown("event", shape.event, ruleset.events)
    for other in shape.instead_of:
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
    args = tree.args
    match tree.op:
        case "set" | "add":
            return _assignment(checker, tree, scope)
        case "deal":
            count = _argument(checker, tree, args[0], scope, NUMBER)
            if args[1].name == "everyone":
                return Effect("deal_everyone", (count,))
            return Effect("deal", (count, checker.check(args[1], scope, SEAT)))
        case "lay":
            return Effect("lay", (checker.check(args[0], scope, CARD), checker.check(args[1], scope, SEAT)))
        case "shuffle":
            if [arg.text for arg in args] != ["play_pile", "draw_pile"]:
                raise tree.error("did you mean 'shuffle play_pile into draw_pile'?")
            return Effect("shuffle", ())
        case "turn_up":
            return _turn_up(checker, tree)
        case _:
            return _raise_event(checker, tree, scope)


def _argument(checker: Checker, effect: Syntax, argument: Syntax, scope: Scope, expected: Type) -> Node:
    """A number that an effect takes is a site of its own."""
    node = checker.check(argument, scope, expected)
    return checker.watched("number", node, effect, scope) if expected == NUMBER else node


def _assignment(checker: Checker, tree: Syntax, scope: Scope) -> Effect:
    variables = checker.ruleset.variables
    target, value = tree.args if tree.op == "set" else reversed(tree.args)
    if target.op not in ("name", "of") or target.name not in variables:
        raise unknown("variable", target.name or target.text, variables, target.source.at(target.start))
    now = checker.call(target, target.name, target.args[0] if target.args else None, scope)
    if tree.op == "add" and now.type != NUMBER:
        raise target.error(f"{quoted(target.text)} is {now.type}, but a number is needed here")
    new = _argument(checker, tree, value, scope, now.type)
    return Effect("set", (Node("+", NUMBER, (now, new)) if tree.op == "add" else new, *now.args), target.name)


def _turn_up(checker: Checker, tree: Syntax) -> Effect:
    card = Node("local", CARD, value="#turned")
    if not tree.args:
        return Effect("turn_up", (card, YES))
    (until,) = tree.args
    test = checker.equal(until, replace(until, name="#turned"), until, Scope({"#turned": card}))
    checker.weigh(tree, test)
    return Effect("turn_up", (card, test))


def _raise_event(checker: Checker, tree: Syntax, scope: Scope) -> Effect:
    events, (name, *values) = checker.ruleset.events, tree.args
    if name.name not in events:
        raise unknown("event", name.name, events, name.source.at(name.start))
    fields = events[name.name].fields
    if len(values) != len(fields):
        raise name.error(f"{name.name} needs {', '.join(field.name for field in fields)}")
    pairs = zip(values, fields, strict=True)
    given = tuple(_argument(checker, tree, value, scope, field.type) for value, field in pairs)
    return Effect("raise", given, name.name)
