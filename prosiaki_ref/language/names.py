"""Gives every name in an expression its meaning."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import NamedTuple

from .errors import Word, quoted, unknown
from .ruleset import Ruleset
from .scope import CheckerState, Owner, Scope
from .shapes import MAX_NUMBER
from .syntax import Syntax
from .tree import CARD, FLAG, NUMBER, SEAT, ZONE, Node, Type, Ways

ZONES = ("draw_pile", "play_pile", "hands", "deck")
WORDS = {"yes": True, "true": True, "no": False, "false": False}
NAMES = {"players": NUMBER, "top": CARD.or_none(), "last_dealt": CARD.or_none(), "accepted": FLAG, "unchanged": FLAG}
FUNCTIONS = ("left", "right", "number", "hand", "size", "count", "colour", "value")
_NEEDED_EXTRA = {"last_dealt": "last_dealt", "accepted": "tenses", "unchanged": "tenses"}


class Extension(NamedTuple):
    """A clause that adds another way for a definition to be true."""

    rule: str
    clause: int
    source: Word


class Resolver(CheckerState, ABC):
    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(ruleset)
        self.extensions: dict[str, list[Extension]] = {}
        for rule in sorted(ruleset.rules.values(), key=lambda rule: rule.id):
            for index, clause in enumerate(rule.clauses):
                if clause.extend and clause.also:
                    self.extensions.setdefault(clause.extend, []).append(Extension(str(rule.id), index, clause.also))

    @abstractmethod
    def read(self, source: Word, scope: Scope, expected: Type | None) -> Node: ...

    @abstractmethod
    def check(self, tree: Syntax, scope: Scope, expected: Type | None) -> Node: ...

    def name(self, tree: Syntax, scope: Scope, expected: Type | None) -> Node:
        name = tree.name
        if expected and name in expected.values:
            return Node("const", expected.or_none(False), value=name)
        if name in scope.names:
            if scope.names[name].value in scope.fixed:
                self.meter.stands_for(scope.names[name], scope.fixed[name])
            return scope.names[name]
        if name in scope.history:
            return self.call(tree, name, None, scope)
        if name.isascii() and name.isdigit():
            return self._numeral(tree, expected)
        node = _built_in(tree, scope, expected) or self._declared(tree, scope)
        if node is None:
            raise unknown("name", name, self._suggestions(name, scope, expected), tree.source.at(tree.start))
        return node

    def _numeral(self, tree: Syntax, expected: Type | None) -> Node:
        if len(tree.name) > 9 or (number := int(tree.name)) > MAX_NUMBER:
            raise tree.error(f"this number is above the limit of {MAX_NUMBER}")
        if expected and expected.kind == "seat":
            return Node("seat", SEAT.or_none(number >= self.ruleset.players[0]), value=number)
        return Node("const", NUMBER, value=number)

    def _declared(self, tree: Syntax, scope: Scope) -> Node | None:
        """A name that the ruleset gives."""
        name, rules = tree.name, self.ruleset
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
            if name in kind.values:
                return Node("const", kind, value=name)
        return None

    def _suggestions(self, name: str, scope: Scope, expected: Type | None) -> list[str]:
        rules = self.ruleset
        known = [*scope.names, *NAMES, *ZONES, *rules.constants, *rules.rulings, *rules.variables, *rules.definitions]
        known += [*scope.history, *filter(str.isidentifier, rules.history)] if "theorem" in scope.extras else []
        known += expected.values if expected else ()
        known += rules.cards if expected == CARD or "-" in name else ()
        return known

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
        stored = scope.history.get(name, name)
        variable = rules.variables.get(stored) or (rules.history.get(stored) if "theorem" in scope.extras else None)
        definition = rules.definitions.get(name)
        if name in rules.history and not variable:
            raise tree.error(f"{quoted(name)} is history, which only theorems can read")
        if not variable and not definition:
            raise unknown("name", name, [*FUNCTIONS, *rules.definitions, *rules.variables], tree.source.at(tree.start))
        if (argument is not None) != bool(variable.each_seat if variable else definition and definition.of):
            cause, cure = ("takes no `of`", name) if argument else ("needs an `of`", f"{name} of ...")
            raise tree.error(f"{quoted(name)} {cause}; did you mean {quoted(cure)}?")
        if variable:
            return Node("variable", variable.type, (self.check(argument, scope, SEAT),) if argument else (), stored)
        assert definition
        if name in scope.inside:
            raise tree.error(f"the definition is recursive: {' uses '.join((*scope.inside, name))}")
        names = {str(k): self.check(argument, scope, self.type(kind)) for k, kind in definition.of.items() if argument}

        def part(source: Word, rule: str | None, clause: int, expected: Type | None) -> Node:
            owner = Owner(str(rule), clause, name) if scope.owner and rule in rules.rules else None
            return self.read(
                source, Scope(names, owner, scope.extras - {"tenses", "old"}, (*scope.inside, name)), expected
            )

        ways = self.extensions.get(name, [])
        more = tuple(part(each.source, each.rule, each.clause, FLAG) for each in ways)
        body = part(definition.body, definition.rule, -1, FLAG if more else None)
        authors = Ways(tuple(each.rule for each in ways), tuple(each.clause for each in ways))
        return Node("or", FLAG, (body, *more), authors) if more else body


def _built_in(tree: Syntax, scope: Scope, expected: Type | None) -> Node | None:
    """A name that the language itself gives."""
    name = tree.name
    if name in ("none", "nobody") and expected and expected.kind in ("seat", "card", "choice"):
        return Node("const", expected.or_none())
    if name in WORDS:
        return Node("const", FLAG, value=WORDS[name])
    if name in ZONES:
        return Node("zone", ZONE, value=name)
    if name in _NEEDED_EXTRA and _NEEDED_EXTRA[name] not in scope.extras:
        raise tree.error(f"{quoted(name)} has no meaning here")
    return Node(name, NAMES[name]) if name in NAMES else None
