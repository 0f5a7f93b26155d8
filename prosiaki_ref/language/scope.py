"""What checking keeps track of: the names in reach, the sites found, and how much has been written out."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from .cost import MAX_DEPTH, MAX_NODES, MAX_WORK, Meter
from .errors import SpecError, Word, unknown
from .ruleset import Ruleset
from .syntax import Syntax
from .tree import Node, Site, Type


class Owner(NamedTuple):
    """Where a site is written."""

    rule: str
    clause: int  # which of the rule's clauses, or -1 in a definition
    procedure: str  # or the definition


@dataclass(frozen=True)
class Scope:
    names: dict[str, Node] = field(default_factory=dict)
    owner: Owner | None = None  # without one, no sites are made
    extras: frozenset[str] = frozenset()  # of last_dealt, theorem, may, old and tenses
    inside: tuple[str, ...] = ()  # definitions being written out
    fixed: dict[str, Node] = field(default_factory=dict)  # what the fixed names among `names` stand for
    history: dict[str, str] = field(default_factory=dict)  # a theorem's own, and the names that the ruleset keeps it by


class CheckerState:
    """The sites found so far, the constants used, and the terms counted against the limits."""

    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset, self.meter = ruleset, Meter(ruleset)
        self.used: set[str] = set()
        self.known_sites: dict[tuple[str, Owner, object], int] = {}
        self.nodes = self.depth = self.written = 0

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
        where = (tree.source, tree.start, tree.end)
        index = self.known_sites.get((kind, scope.owner, where))
        index = self.site(kind, scope, tree.text, where, ruling) if index is None else index
        return Node("site", node.type, (node,), index)

    def spend(self, tree: Syntax, nodes: int) -> None:
        self.nodes += nodes
        self._within(tree, self.nodes, self.depth)

    def weigh(self, tree: Syntax, node: Node) -> None:
        cost = self.meter.of(node)
        self._within(tree, self.written + cost.terms, cost.depth)
        if cost.work > MAX_WORK:
            raise tree.error(f"with its `for`s run to the end, this passes the limit of {MAX_WORK} terms")
        self.written += cost.terms * (self.depth == 0)

    def _within(self, tree: Syntax, terms: int, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise tree.error(f"with definitions written out, this is deeper than the limit of {MAX_DEPTH}")
        if terms > MAX_NODES:
            raise tree.error(f"with definitions written out, the ruleset passes the limit of {MAX_NODES} terms here")

    def type(self, source: Word) -> Type:
        name, _, rest = " ".join(source.split()).partition(" or ")
        if name not in self.ruleset.types:
            raise unknown("type", name, self.ruleset.types, source.place)
        if rest and (rest not in ("none", "nobody") or name in ("flag", "number")):
            raise SpecError(source.place, "only a seat, a card or a choice can have 'or none' after it")
        kind = self.ruleset.types[name]
        if kind.kind == "choice" and not kind.values and not rest:
            raise SpecError(source.place, f"this ruleset has no {name}; did you mean '{name} or none'?")
        return kind.or_none(bool(rest))
