"""What an expression costs once it is written out, so that no ruleset can stall the engine or overflow its compiler."""

from __future__ import annotations

from typing import NamedTuple

from .ruleset import Ruleset
from .tree import LOOPS, ZONE, Node, Type

MAX_NODES = 200_000
MAX_DEPTH = 50
MAX_WORK = 20_000_000
_OF_A_SEAT = ("left", "right", "number", "hand", "variable")


class Cost(NamedTuple):
    terms: int
    depth: int
    work: int  # terms evaluated, with every `for` at its longest


class Meter:
    """Definitions share their arguments, so a small graph can be a huge tree. Each node is measured once."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.deck_size = ruleset, sum(ruleset.deck.values())
        self.known: dict[int, Cost] = {}
        self.held: list[Node] = []  # holding a node keeps its id from being reused

    def stands_for(self, local: Node, value: Node) -> None:
        self.known[id(local)] = self.of(value)
        self.held.append(local)

    def options(self, kind: Type) -> int:
        sizes = {"seat": self.ruleset.players[1], "card": len(self.ruleset.deck), "flag": 2}
        return sizes.get(kind.kind, len(kind.values)) + kind.optional

    def _rounds(self, loop: Node) -> int:
        return self.deck_size if loop.args[-1].type == ZONE else self.options(loop.args[0].type)

    def of(self, node: Node) -> Cost:
        if id(node) not in self.known:
            parts = [self.of(arg) for arg in node.args]
            # A seat that may be nobody is written twice: to test it, and to use it.
            copies = 2 if node.op in _OF_A_SEAT and node.args and node.args[0].type.optional else 1
            rounds = self._rounds(node) if node.op in LOOPS else 1
            terms = 1 + copies * sum(part.terms for part in parts)
            work = 1 + copies * rounds * sum(part.work for part in parts)
            self.known[id(node)] = Cost(terms, 1 + max((part.depth for part in parts), default=0), work)
            self.held.append(node)
        return self.known[id(node)]
