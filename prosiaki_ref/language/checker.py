"""Gives every name in a condition its meaning and every expression its type."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from .errors import SpecError, Word, quoted, unknown
from .ruleset import Ruleset
from .shapes import MAX_NUMBER
from .syntax import Parser, Syntax
from .tree import CARD, FLAG, NUMBER, SEAT, ZONE, Node, Site, Type

MAX_NODES = 200_000
MAX_DEPTH = 50
ZONES = ("draw_pile", "play_pile", "hands", "deck")
WORDS = {"yes": True, "true": True, "no": False, "false": False}
NAMES = {"players": NUMBER, "top": CARD.or_none(), "last_dealt": CARD.or_none(), "accepted": FLAG, "unchanged": FLAG}
FUNCTIONS = ("left", "right", "number", "hand", "size", "count", "colour", "value")
_CONNECTIVES = ("not", "and", "or", "implies", "if")


@dataclass(frozen=True)
class Scope:
    names: dict[str, Node] = field(default_factory=dict)
    owner: tuple[str, int, str] | None = None  # the rule, clause and procedure that sites here belong to
    extras: frozenset[str] = frozenset()  # of last_dealt, theorem, may and tenses
    inside: tuple[str, ...] = ()  # definitions being written out


class Checker:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.used: set[str] = set()
        self.known_sites: dict[tuple[object, ...], int] = {}
        self.parsed: dict[int, Syntax] = {}
        self.extensions: dict[str, list[tuple[str, int, Word]]] = {}
        for rule in sorted(ruleset.rules.values(), key=lambda rule: rule.id):
            for index, clause in enumerate(rule.clauses):
                if clause.extend and clause.also:
                    self.extensions.setdefault(clause.extend, []).append((str(rule.id), index, clause.also))
        self.nodes = self.depth = 0

    def read(self, source: Word, scope: Scope, expected: Type | None) -> Node:
        if id(source) not in self.parsed:
            parser = Parser(source, self.ruleset.colours)
            self.parsed[id(source)] = parser.whole(parser.expression)
        return self.check(self.parsed[id(source)], scope, expected)

    def site(self, kind: str, scope: Scope, text: str, where: object = None, ruling: str | None = None) -> int:
        assert scope.owner
        key, sites = (kind, scope.owner, where), self.ruleset.sites
        if key not in self.known_sites:
            self.known_sites[key] = len(sites)
            sites.append(Site(len(sites), kind, *scope.owner, " ".join(text.split()), ruling))
        return self.known_sites[key]

    def watched(self, kind: str, node: Node, tree: Syntax, scope: Scope) -> Node:
        if scope.owner is None:
            return node
        test = node.args[0] if node.op == "not" else node
        ruling = next((arg.value for arg in test.args if arg.op == "ruling"), None)
        index = self.site(kind, scope, tree.text, (tree.source, tree.start, tree.end), ruling)
        return Node("site", node.type, (node,), index)

    def spend(self, tree: Syntax, nodes: int) -> None:
        self.nodes += nodes
        if self.nodes > MAX_NODES or self.depth > MAX_DEPTH:
            raise tree.error(f"with definitions written out, this passes {MAX_NODES} terms or a depth of {MAX_DEPTH}")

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
            return self.watched("condition", node, tree, scope)
        return node

    def infer(self, tree: Syntax, scope: Scope, expected: Type | None) -> Node:
        op, args = tree.op, tree.args
        if op == "name":
            return self.name(tree, scope, expected)
        if op == "of":
            return self.function(tree, scope)
        if op in ("not", "and", "or", "implies"):
            parts = tuple(self.check(arg, scope, FLAG) for arg in args)
            return Node("or", FLAG, (negated(parts[0]), parts[1])) if op == "implies" else Node(op, FLAG, parts)
        if op == "if":
            condition, (yes, no) = self.check(args[0], scope, FLAG), self.pair(args[1], args[2], scope, expected)
            if yes.type == ZONE:
                raise tree.error("`if` cannot choose between zones; did you mean to put it round `size of`?")
            return Node("if", yes.type.or_none(yes.type.optional or no.type.optional), (condition, yes, no))
        if op in ("is", "one_of"):
            tests = tuple(self.equal(tree, args[0], option, scope) for option in args[1:])
            test = tests[0] if len(tests) == 1 else Node("or", FLAG, tests)
            return negated(test) if tree.name else test
        if op in ("<", "<=", ">", ">=", "+", "-", "*"):
            left, right = (self.check(arg, scope, NUMBER) for arg in args)
            if op[0] in "<>":
                return Node(op, FLAG, (self.watched("number", left, tree, scope), right))
            if op == "*" and "const" not in (left.op, right.op):
                raise tree.error("one side of `*` must be a number or a constant")
            return Node(op, NUMBER, (left, right))
        if op == "holds":
            hand = Node("hand", ZONE, (self.check(args[0], scope, SEAT),))
            return Node("holds", FLAG, (self.check(args[1], scope, CARD), hand))
        if op in ("some", "every"):
            return self.quantifier(tree, scope)
        if ("may" if op == "may" else "tenses") not in scope.extras:
            raise tree.error(f"`{op}` has no meaning here: it belongs in theorems{' about steps' * (op != 'may')}")
        if op == "may":
            return self.may(tree, scope)
        inner = self.check(args[0], scope, expected)
        if inner.type == ZONE:
            raise tree.error(f"`{op}` goes before `size of` or `count of`, not before the zone")
        return Node(op, inner.type, (inner,))

    def pair(self, left: Syntax, right: Syntax, scope: Scope, expected: Type | None) -> tuple[Node, Node]:
        """Two expressions of one type. A bare word such as `none` or `7` takes its meaning from the other."""
        known = (*scope.names, *self.ruleset.variables, *self.ruleset.rulings, *NAMES)
        swap = not expected and left.op == "name" and left.name not in known
        swap = swap and (right.op != "name" or right.name in known)
        first = self.check(right if swap else left, scope, expected)
        second = self.check(left if swap else right, scope, first.type)
        return (second, first) if swap else (first, second)

    def equal(self, tree: Syntax, left: Syntax, right: Syntax, scope: Scope) -> Node:
        definition = self.ruleset.definitions.get(right.name) if right.op == "name" else None
        if definition and definition.of:
            test = self.call(right, right.name, left, scope)
            if test.type != FLAG:
                raise right.error(f"{quoted(right.name)} is {test.type}; did you mean '{right.name} of ...'?")
            return test
        one, other = self.pair(left, right, scope, None)
        if one.type == ZONE:
            raise left.error("zones cannot be compared; did you mean `size of`?")
        # A seat that is not at the table equals nothing, not even `nobody`.
        one, other = (replace(each, op="const") if each.op == "seat" else each for each in (one, other))
        return Node("==", FLAG, (self.watched("number", one, tree, scope) if one.type == NUMBER else one, other))

    def name(self, tree: Syntax, scope: Scope, expected: Type | None) -> Node:
        name, rules = tree.name, self.ruleset
        if expected and name in expected.values:
            return Node("const", expected.or_none(False), value=name)
        if name in scope.names:
            self.spend(tree, sum(1 for _ in scope.names[name].walk()))
            return scope.names[name]
        if name.isascii() and name.isdigit():
            if len(name) > 9 or int(name) > MAX_NUMBER:
                raise tree.error(f"this number is above the limit of {MAX_NUMBER}")
            seat = expected and expected.kind == "seat"
            return Node("seat", SEAT.or_none(), value=int(name)) if seat else Node("const", NUMBER, value=int(name))
        if name in ("none", "nobody") and expected and expected.kind in ("seat", "card", "choice"):
            return Node("const", expected.or_none())
        if name in WORDS:
            return Node("const", FLAG, value=WORDS[name])
        if name in ZONES:
            return Node("zone", ZONE, value=name)
        if name in NAMES:
            needs = {"last_dealt": "last_dealt", "accepted": "tenses", "unchanged": "tenses"}.get(name)
            if needs and needs not in scope.extras:
                raise tree.error(f"{quoted(name)} has no meaning here")
            return Node(name, NAMES[name])
        if name in rules.constants:
            self.used.add(name)
            return Node("const", NUMBER, value=rules.constants[name])
        if name in rules.rulings:
            return Node("ruling", Type("choice", f"value of {name}", tuple(rules.rulings[name].meanings)), value=name)
        if name in rules.definitions or name in rules.variables or name in rules.history:
            return self.call(tree, name, None, scope)
        if name in rules.cards:
            return Node("const", CARD, value=name)
        for kind in rules.types.values():
            if name in kind.values and not expected:
                return Node("const", kind, value=name)
        known = [*scope.names, *NAMES, *ZONES, *rules.constants, *rules.rulings, *rules.variables, *rules.definitions]
        known += [*(expected.values if expected else ()), *(rules.cards if expected == CARD or "-" in name else ())]
        raise unknown("name", name, known, tree.source.at(tree.start))

    def function(self, tree: Syntax, scope: Scope) -> Node:
        name, argument = tree.name, tree.args[0]
        if name in ("left", "right", "number", "hand"):
            seat = self.check(argument, scope, SEAT)
            return Node(name, {"number": NUMBER, "hand": ZONE}.get(name, seat.type), (seat,))
        if name in ("colour", "value"):
            return Node(name, self.ruleset.types[name].or_none(), (self.check(argument, scope, CARD),))
        if name == "size":
            return Node(name, NUMBER, (self.check(argument, scope, ZONE),))
        if name == "count":
            return Node(name, NUMBER, (self.check(argument, scope, CARD), self.check(tree.args[1], scope, ZONE)))
        return self.call(tree, name, argument, scope)

    def call(self, tree: Syntax, name: str, argument: Syntax | None, scope: Scope) -> Node:
        """A variable, or a definition written out in place."""
        rules = self.ruleset
        variable = rules.variables.get(name) or (rules.history.get(name) if "theorem" in scope.extras else None)
        definition = rules.definitions.get(name)
        if name in rules.history and not variable:
            raise tree.error(f"{quoted(name)} is history, which only theorems can read")
        if not variable and not definition:
            raise unknown("name", name, [*FUNCTIONS, *rules.definitions, *rules.variables], tree.source.at(tree.start))
        if (argument is not None) != bool(variable.each_seat if variable else definition and definition.of):
            raise tree.error(f"did you mean {quoted(name if argument else name + ' of ...')}?")
        if variable:
            return Node("variable", variable.type, (self.check(argument, scope, SEAT),) if argument else (), name)
        assert definition
        if name in scope.inside:
            raise tree.error(f"the definition is recursive: {' uses '.join((*scope.inside, name))}")
        names = {str(k): self.check(argument, scope, self.type(kind)) for k, kind in definition.of.items() if argument}

        def part(source: Word, rule: str | None, clause: int, expected: Type | None) -> Node:
            owner = (str(rule), clause, name) if scope.owner and rule in rules.rules else None
            return self.read(source, Scope(names, owner, scope.extras - {"tenses"}, (*scope.inside, name)), expected)

        more = tuple(part(source, rule, clause, FLAG) for rule, clause, source in self.extensions.get(name, []))
        body = part(definition.body, definition.rule, -1, FLAG if more else None)
        return Node("or", FLAG, (body, *more)) if more else body

    def quantifier(self, tree: Syntax, scope: Scope) -> Node:
        kind, bound, body, *zone = tree.args
        if kind.name not in ("seat", "card") or (zone and kind.name == "seat"):
            raise kind.error("expected 'seat NAME', 'card NAME' or 'card NAME in ZONE'")
        where = tuple(self.check(each, scope, ZONE) for each in zone)
        local = Node("local", SEAT if kind.name == "seat" else CARD, value=f"#{self.nodes}")
        inner = self.check(body, replace(scope, names=scope.names | {bound.name: local}), FLAG)
        if _loops(inner) >= 3:
            raise tree.error("`for` can be nested at most three deep")
        # `every` is `some` between two negations, so that the engine and the prover need only one.
        some = Node("some", FLAG, (local, negated(inner) if tree.op == "every" else inner, *where))
        return negated(some) if tree.op == "every" else some

    def may(self, tree: Syntax, scope: Scope) -> Node:
        seat, name, *rest = tree.args
        if name.name not in self.ruleset.actions:
            raise unknown("action", name.name, self.ruleset.actions, name.source.at(name.start))
        fields, given = self.ruleset.actions[name.name].fields, [seat, *rest]
        missing = fields[len(given) :]
        if len(given) > len(fields) or any(not f.type.optional and f.type != FLAG for f in missing):
            raise name.error(f"{name.name} takes {', '.join(each.name for each in fields[1:]) or 'nothing more'}")
        parts = [self.check(value, scope, each.type) for each, value in zip(fields, given, strict=False)]
        return Node("may", FLAG, (*parts, *(Node("const", f.type, value=f.type.default) for f in missing)), name.name)

    def type(self, source: Word) -> Type:
        name, _, rest = " ".join(source.split()).partition(" or ")
        if name not in self.ruleset.types:
            raise unknown("type", name, self.ruleset.types, source.place)
        if rest and (rest not in ("none", "nobody") or name in ("flag", "number")):
            raise SpecError(source.place, "only a seat, a card or a choice can have 'or none' after it")
        return self.ruleset.types[name].or_none(bool(rest))


def negated(node: Node) -> Node:
    return node.args[0] if node.op == "not" else Node("not", FLAG, (node,))


def _loops(node: Node) -> int:
    return (node.op == "some") + max(map(_loops, node.args), default=0)
