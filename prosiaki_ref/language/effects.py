"""Gives every effect its meaning."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from .checker import Checker
from .effect_syntax import EffectParser
from .errors import SpecError, Word, quoted, unknown
from .ruleset import DEAL, Procedure
from .scope import Scope
from .syntax import Syntax
from .tree import CARD, FLAG, NUMBER, SEAT, YES, ZONE, Effect, Node, Route, Type, in_batches
from .unknown_effects import unknown_effect

_NOBODY, _ANY_SEAT = Node("const", SEAT.or_none()), Node("const", SEAT, value=0)


def read_effects(checker: Checker, sources: Iterable[Word], scope: Scope, procedure: Procedure) -> tuple[Effect, ...]:
    effects = []
    for source in sources:
        tree = parsed_effect(checker, source)
        each = tree.op == "each"
        checked = list(_for_every_seat(checker, tree, scope)) if each else [checked_effect(checker, tree, scope)]
        if procedure.name != DEAL and checked[0].op in ("turn_up", "deal_everyone"):
            raise tree.error("this effect belongs to the deal alone")
        site = checker.site("effect", scope, tree.text, id(source)) if scope.owner else None
        effects += [replace(effect, site=site) for effect in checked]
    return in_batches(effects)


def parsed_effect(checker: Checker, source: Word) -> Syntax:
    if id(source) not in checker.parsed_effects:
        parser = EffectParser(source, checker.ruleset.colours)
        known = parser.has_verb or any(_raised(checker, token.text) for token in parser.tokens[1:])
        try:
            checker.parsed_effects[id(source)] = parser.whole(parser.effect)
        except SpecError as error:
            raise error if known and parser.index else unknown_effect(checker.ruleset, source, source.place) from None
    return checker.parsed_effects[id(source)]


def checked_effect(checker: Checker, tree: Syntax, scope: Scope) -> Effect:
    args = tree.args
    checker.spend(tree, 1)
    match tree.op:
        case "set" | "add":
            return _assignment(checker, tree, scope)
        case "deal":
            count = _argument(checker, tree, args[0], scope, NUMBER)
            if args[1].name == "everyone":
                return Effect("deal_everyone", (count,))
            return Effect("deal", (count, checker.check(args[1], scope, SEAT)))
        case "deal_until":
            return Effect("deal_until", (checker.check(args[0], scope, SEAT), *_test(checker, args[1:], scope)))
        case "lay":
            return Effect("lay", (checker.check(args[0], scope, CARD), checker.check(args[1], scope, SEAT)))
        case "move" | "move_all":
            return _move(checker, tree, scope)
        case "shuffle":
            if [arg.text for arg in args] != ["play_pile", "draw_pile"]:
                raise tree.error("did you mean 'shuffle play_pile into draw_pile'?")
            return Effect("shuffle", ())
        case "turn_up":
            return Effect("turn_up", _test(checker, args, Scope()))
        case "each":
            raise tree.error("one `for every seat` cannot hold another; did you mean to raise an event with the first?")
        case _:
            return _raise_event(checker, tree, scope)


def _for_every_seat(checker: Checker, tree: Syntax, scope: Scope) -> Iterator[Effect]:
    """Written out for the largest table. An effect is given nobody for a seat that is absent or passed over."""
    (inner, name, *rest), (fewest, most) = tree.args, checker.ruleset.players
    for index in range(most):
        seat, tests = Node("const", SEAT, value=index), list[Node]()
        if index >= fewest:
            tests.append(Node("<", FLAG, (Node("const", NUMBER, value=index), Node("players", NUMBER))))
        for order in (each for each in rest if each.op != "where"):
            start = checker.check(order.args[0], scope, SEAT)
            seat = Node(order.name, start.type, (start,), index + 1)
            tests += [Node("not", FLAG, (Node("==", FLAG, (start, _NOBODY)),))] * start.type.optional
        inside = replace(scope, names=scope.names | {name.name: seat})
        tests += [checker.check(each.args[0], inside, FLAG) for each in rest if each.op == "where"]
        yield _only_if(checker, inner, checked_effect(checker, inner, inside), Node("and", FLAG, (*tests,) or (YES,)))


def _only_if(checker: Checker, tree: Syntax, effect: Effect, test: Node) -> Effect:
    place = _place_of_seat(checker, effect)
    if place is None:
        cure = "; did you mean `sum of`?" if tree.op == "add" else ""
        raise tree.error(f"an effect for every seat has to act on a seat, and this one does not{cure}")
    args = list(effect.args)
    # The test comes before every value, since none of them makes sense for a seat that is absent.
    for index, arg in enumerate(effect.values):
        otherwise = _NOBODY if index == place else Node("const", arg.type.or_none(False), value=arg.type.default)
        kind = arg.type.or_none(arg.type.optional or otherwise.value is None or index == place)
        args[index] = Node("if", kind, (test, arg, otherwise))
    return replace(effect, args=tuple(args))


def _place_of_seat(checker: Checker, effect: Effect) -> int | None:
    """Of the value that has to be a seat for the effect to do anything."""
    if effect.route:
        return next((place for place in (0, 1) if effect.route[place] == "hand"), None)
    if effect.op == "raise":
        fields = checker.ruleset.procedures[effect.target].fields
        return next((place for place, field in enumerate(fields) if field.type == SEAT), None)
    return 0 if effect.op == "deal_until" else 1 if effect.values[1:] else None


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


def _test(checker: Checker, written: tuple[Syntax, ...], scope: Scope) -> tuple[Node, Node]:
    """It has no sites: the dealer may try it on any cards."""
    card = Node("local", CARD, value="#turned")
    if not written:
        return card, YES
    name, *condition = written
    if condition:
        return card, checker.check(condition[0], Scope(scope.names | {name.name: card}, fixed=scope.fixed), FLAG)
    definition = checker.ruleset.definitions.get(name.name)
    if definition and any(checker.type(kind).kind != "card" for kind in definition.of.values()):
        raise name.error(f"{quoted(name.name)} is not about a card; did you mean 'until a card c where ...'?")
    test = checker.equal(name, replace(name, name="#turned"), name, Scope({"#turned": card}))
    checker.weigh(name, test)
    return card, test


def _move(checker: Checker, tree: Syntax, scope: Scope) -> Effect:
    ends, seats = [], []
    for written in tree.args[:2]:
        zone = checker.check(written, scope, ZONE)
        if zone.value in ("hands", "deck"):
            raise written.error("cards move between `hand of SEAT`, `draw_pile` and `play_pile`")
        ends.append(zone.value or "hand")
        seats.append(zone.args[0] if zone.args else _ANY_SEAT)
    card = [checker.check(each, scope, CARD) for each in tree.args[2:]]
    return Effect(tree.op, (*seats, *card), route=Route(ends[0], ends[1]))


def _raised(checker: Checker, word: str) -> Procedure | None:
    """An event, or an action by its name or its verb."""
    ruleset = checker.ruleset
    by_verb = next((action for action in ruleset.actions.values() if action.verb.en == word), None)
    return ruleset.events.get(word) or ruleset.actions.get(word) or by_verb


def _raise_event(checker: Checker, tree: Syntax, scope: Scope) -> Effect:
    ruleset, (name, *values) = checker.ruleset, tree.args
    event = _raised(checker, name.name)
    if not event or (event.name in ruleset.actions and len(values) > len(event.fields)):
        raise unknown_effect(ruleset, tree.text, name.source.at(name.start), name.name)
    missing = event.fields[len(values) :]
    needed = [field for field in missing if event.name in ruleset.events or not field.can_be_left_out]
    if needed or len(values) > len(event.fields):
        raise name.error(f"{name.name} needs {', '.join(field.name for field in event.fields)}")
    pairs = zip(values, event.fields, strict=False)
    given = [_argument(checker, tree, value, scope, field.type) for value, field in pairs]
    return Effect("raise", (*given, *(Node("const", f.type, value=f.type.default) for f in missing)), event.name)
