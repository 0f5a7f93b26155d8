"""Checked trees that keep the shape in which they were written, to be put into words."""

from __future__ import annotations

from typing import NamedTuple

from .checker import Checker
from .effects import checked_effect, parsed_effect
from .errors import Word
from .scope import Scope
from .syntax import Syntax
from .tree import FLAG, SEAT, Effect, Node


class ForEverySeat(NamedTuple):
    seat: Node  # the name that it binds
    start: Node | None  # the neighbour that it starts with
    where: Node | None
    effect: Effect


class AsWritten(Checker):
    """For a ruleset that has loaded. A definition stays one node, with the op `definition`, and a loop stays a loop."""

    def call(self, tree: Syntax, name: str, argument: Syntax | None, scope: Scope) -> Node:
        node = super().call(tree, name, argument, scope)
        if name not in self.ruleset.definitions:
            return node
        kinds = self.ruleset.definitions[name].of.values()
        given = tuple(self.check(argument, scope, self.type(kind)) for kind in kinds if argument)
        return Node("definition", node.type, given, name)

    def spend(self, tree: Syntax, nodes: int) -> None:
        """The limits were met when the ruleset loaded."""
        self.nodes += nodes

    def weigh(self, tree: Syntax, node: Node) -> None:
        pass

    def effect(self, source: Word, scope: Scope) -> Effect | ForEverySeat:
        tree = parsed_effect(self, source)
        if tree.op != "each":
            return checked_effect(self, tree, scope)
        inner, name, *rest = tree.args
        self.nodes += 1
        seat, inside = self.bound(name, SEAT, scope)
        start = next((self.check(each, scope, SEAT) for each in rest if each.op != "where"), None)
        where = next((self.check(each.args[0], inside, FLAG) for each in rest if each.op == "where"), None)
        return ForEverySeat(seat, start, where, checked_effect(self, inner, inside))
