"""Gives every expression its type."""

from __future__ import annotations

import operator
from dataclasses import replace

from .errors import Word, quoted, unknown
from .names import NAMES, Resolver
from .ruleset import Ruleset
from .scope import Scope
from .shapes import MAX_NUMBER
from .syntax import Parser, Syntax
from .tree import CARD, FLAG, IMPLIES, LOOPS, NUMBER, SEAT, ZONE, Node, Type

__all__ = ["Checker", "Scope", "negated"]

_CONNECTIVES = ("not", "and", "or", "implies", "if")
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}


class Checker(Resolver):
    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(ruleset)
        self.parsed: dict[int, Syntax] = {}
        self.parsed_effects: dict[int, Syntax] = {}

    def read(self, source: Word, scope: Scope, expected: Type | None) -> Node:
        if id(source) not in self.parsed:
            parser = Parser(source, self.ruleset.colours)
            self.parsed[id(source)] = parser.whole(parser.expression)
        return self.check(self.parsed[id(source)], scope, expected)

    def check(self, tree: Syntax, scope: Scope, expected: Type | None) -> Node:
        self.depth += 1
        try:
            self.spend(tree, 1)
            node = self.infer(tree, scope, expected)
        finally:
            self.depth -= 1
        if expected and not node.type.fits(expected):
            raise tree.error(f"{quoted(tree.text)} is {node.type}, but {expected} is needed here")
        if node.type == FLAG and tree.op not in _CONNECTIVES and node.op != "const":
            node = self.watched("condition", node, tree, scope)
        self.weigh(tree, node)
        return node

    def infer(self, tree: Syntax, scope: Scope, expected: Type | None) -> Node:
        match tree.op:
            case "name":
                return self.name(tree, scope, expected)
            case "of":
                return self.function(tree, scope)
            case "not" | "and" | "or" | "implies":
                return self.connective(tree, scope)
            case "if":
                return self.conditional(tree, scope, expected)
            case "is" | "one_of":
                return self.one_of(tree, scope)
            case "<" | "<=" | ">" | ">=" | "+" | "-" | "*":
                return self.numeric(tree, scope)
            case "holds":
                hand = Node("hand", ZONE, (self.check(tree.args[0], scope, SEAT),))
                return Node("holds", FLAG, (self.check(tree.args[1], scope, CARD), hand))
            case "some" | "every" | "sum" | "how_many" | "first":
                return self.loop(tree, scope)
            case "may":
                return self.may(tree, scope)
            case _:
                return self.tense(tree, scope, expected)

    def connective(self, tree: Syntax, scope: Scope) -> Node:
        parts = tuple(self.check(arg, scope, FLAG) for arg in tree.args)
        if tree.op == "implies":
            return Node("or", FLAG, (negated(parts[0]), parts[1]), IMPLIES)
        return Node(tree.op, FLAG, parts)

    def conditional(self, tree: Syntax, scope: Scope, expected: Type | None) -> Node:
        condition = self.check(tree.args[0], scope, FLAG)
        yes, no = self.pair(tree.args[1], tree.args[2], scope, expected)
        if yes.type == ZONE:
            raise tree.error("`if` cannot choose between zones; did you mean to put it round `size of`?")
        return Node("if", yes.type.or_none(yes.type.optional or no.type.optional), (condition, yes, no))

    def one_of(self, tree: Syntax, scope: Scope) -> Node:
        """A plain `is` has a single option."""
        tests = tuple(self.equal(tree, tree.args[0], option, scope) for option in tree.args[1:])
        test = tests[0] if len(tests) == 1 else Node("or", FLAG, tests)
        return negated(test) if tree.name else test

    def numeric(self, tree: Syntax, scope: Scope) -> Node:
        left, right = (self.check(arg, scope, NUMBER) for arg in tree.args)
        if tree.op in _ARITHMETIC:
            return _arithmetic(tree, left, right)
        return Node(tree.op, FLAG, (self.watched("number", left, tree, scope), right))

    def tense(self, tree: Syntax, scope: Scope, expected: Type | None) -> Node:
        """`old` or `new`."""
        if "tenses" in scope.extras:
            inner = self.check(tree.args[0], scope, expected)
        elif tree.op in scope.extras:
            inner = self.check(tree.args[0], _at_the_start(tree, scope), expected)
        else:
            where = "in theorems about steps" + ", and in clauses with a `step`" * (tree.op == "old")
            raise tree.error(f"`{tree.op}` has no meaning here: it belongs {where}")
        if inner.type == ZONE:
            raise tree.error(f"`{tree.op}` goes before `size of` or `count of`, not before the zone")
        return Node(tree.op, inner.type, (inner,))

    def pair(self, left: Syntax, right: Syntax, scope: Scope, expected: Type | None) -> tuple[Node, Node]:
        """Two expressions of one type. A bare word such as `none` or `7` takes its meaning from the other."""
        rules = self.ruleset
        known = (scope.names, scope.history, rules.variables, rules.history, rules.definitions, rules.rulings, NAMES)
        bare = [side.op == "name" and not any(side.name in names for names in known) for side in (left, right)]
        swap = not expected and bare == [True, False]
        first = self.check(right if swap else left, scope, expected)
        second = self.check(left if swap else right, scope, first.type)
        return (second, first) if swap else (first, second)

    def equal(self, tree: Syntax, left: Syntax, right: Syntax, scope: Scope) -> Node:
        definition = self.ruleset.definitions.get(right.name) if right.op == "name" else None
        if definition and definition.of:
            test = self.call(right, right.name, left, scope)
            if test.type != FLAG:
                raise right.error(f"{quoted(right.name)} gives {test.type}; did you mean '{right.name} of ...'?")
            return test
        one, other = self.pair(left, right, scope, None)
        if one.type == ZONE:
            raise left.error("zones cannot be compared; did you mean `size of`?")
        # A seat that is not at the table equals nothing, not even `nobody`.
        one, other = (replace(each, op="const") if each.op == "seat" else each for each in (one, other))
        return Node("==", FLAG, (self.watched("number", one, tree, scope) if one.type == NUMBER else one, other))

    def loop(self, tree: Syntax, scope: Scope) -> Node:
        read = {"sum": self.total, "how_many": self.total, "first": self.first_seat}.get(tree.op, self.quantifier)
        node = read(tree, scope)
        if _loops(node) > 3:
            raise tree.error("`for` can be nested at most three deep")
        return node

    def bound(self, name: Syntax, kind: Type, scope: Scope) -> tuple[Node, Scope]:
        local = Node("local", kind, value=f"#{self.nodes}")
        return local, replace(scope, names=scope.names | {name.name: local})

    def quantifier(self, tree: Syntax, scope: Scope) -> Node:
        kind, name, body, *zone = tree.args
        if kind.name not in ("seat", "card") or (zone and kind.name == "seat"):
            raise kind.error("expected 'seat NAME', 'card NAME' or 'card NAME in ZONE'")
        where = tuple(self.check(each, scope, ZONE) for each in zone)
        local, inside = self.bound(name, SEAT if kind.name == "seat" else CARD, scope)
        inner = self.check(body, inside, FLAG)
        # `every` is `some` between two negations, so that the engine and the prover need only one.
        some = Node("some", FLAG, (local, negated(inner) if tree.op == "every" else inner, *where))
        return negated(some) if tree.op == "every" else some

    def total(self, tree: Syntax, scope: Scope) -> Node:
        """A count is a sum of ones."""
        (kind, name, *rest), amount = tree.args[0].args, tree.args[1:]
        parts, word = {each.op: each.args[0] for each in rest}, kind.name if amount else kind.name.removesuffix("s")
        if word != ("card" if "in" in parts else "seat"):
            raise kind.error("expected 'seat NAME' or 'card NAME in ZONE'")
        zone = (self.check(parts["in"], scope, ZONE),) if "in" in parts else ()
        local, inside = self.bound(name, CARD if zone else SEAT, scope)
        body = self.check(amount[0], inside, NUMBER) if amount else Node("const", NUMBER, value=1)
        if "where" in parts:
            body = Node("if", NUMBER, (self.check(parts["where"], inside, FLAG), body, Node("const", NUMBER, value=0)))
        return Node("sum", NUMBER, (local, body, *zone))

    def first_seat(self, tree: Syntax, scope: Scope) -> Node:
        name, order, test = tree.args
        start = self.check(order.args[0], scope, SEAT)
        local, inside = self.bound(name, SEAT, scope)
        return Node("first", SEAT.or_none(), (local, self.check(test, inside, FLAG), start), order.name)

    def may(self, tree: Syntax, scope: Scope) -> Node:
        if "may" not in scope.extras:
            raise tree.error("`may` has no meaning here: it belongs in theorems, and in the steps of an action")
        seat, name, *rest = tree.args
        if name.name not in self.ruleset.actions:
            raise unknown("action", name.name, self.ruleset.actions, name.source.at(name.start))
        fields, given = self.ruleset.actions[name.name].fields, [seat, *rest]
        missing = fields[len(given) :]
        if len(given) > len(fields) or not all(each.can_be_left_out for each in missing):
            raise name.error(f"{name.name} takes {', '.join(each.name for each in fields[1:]) or 'nothing more'}")
        parts = [self.check(value, scope, each.type) for each, value in zip(fields, given, strict=False)]
        return Node("may", FLAG, (*parts, *(Node("const", f.type, value=f.type.default) for f in missing)), name.name)


def negated(node: Node) -> Node:
    return node.args[0] if node.op == "not" else Node("not", FLAG, (node,))


def _at_the_start(tree: Syntax, scope: Scope) -> Scope:
    """Returns the scope of an `old` in a step. As the action begins, no card is dealt and no loop has bound a name."""
    bound = {name for name, node in scope.names.items() if node.op != "local" or node.value != name}
    for part in tree.walk():
        if part.op == "name" and part.name in bound:
            raise part.error(f"`old` cannot read {quoted(part.name)}, which has no value as the action begins")
    return Scope(scope.names, fixed=scope.fixed)


def _loops(node: Node) -> int:
    return (node.op in LOOPS) + max(map(_loops, node.args), default=0)


def _arithmetic(tree: Syntax, left: Node, right: Node) -> Node:
    if left.op == right.op == "const":
        value = _ARITHMETIC[tree.op](left.value, right.value)
        if abs(value) > MAX_NUMBER:
            raise tree.error(f"this number is above the limit of {MAX_NUMBER}")
        return Node("const", NUMBER, value=value)
    if tree.op == "*" and "const" not in (left.op, right.op):
        raise tree.error("one side of `*` must be a number or a constant")
    return Node(tree.op, NUMBER, (left, right))
