"""A test of a card that reads little else, as the set of the cards that pass it."""

from __future__ import annotations

from collections.abc import Collection
from functools import cache
from math import prod

from ...language.cost import Meter
from ...language.ruleset import Field
from ...language.tree import Node
from .expressions import Frame, Writer
from .guards import reads, replaced

MAX_KEPT = 200_000  # cards, in all the sets of one test
_PLAIN = ("and", "or", "not", "if", "==", "colour", "value")


def sieve(writer: Writer, guard: Node, field: Field, unbound: Collection[str], frame: Frame) -> str | None:
    """The source of the set, if the guard has several ways to hold and its sets are few enough to keep."""
    inputs = _inputs(guard, field, unbound) if guard.op == "or" else None
    if inputs is None or any(each.type.kind in ("number", "zone") for each in inputs):
        return None
    names, meter = {each: writer.fresh() for each in inputs}, Meter(writer.ruleset)
    if prod(meter.options(each.type) for each in names) * len(writer.ruleset.cards) > MAX_KEPT:
        return None
    test = replaced(guard, {each: Node("local", each.type, value=f"#{name}") for each, name in names.items()})
    source = writer.source(test, Frame({field.name: "card"} | {f"#{name}": name for name in names.values()}))
    passing = writer.define(
        f"made = lambda {', '.join(names.values())}: {{card for card in (*CARDS, None) if {source}}}"
    )
    return f"{writer.constant(cache(passing))}({', '.join(writer.source(each, frame) for each in names)})"


def _inputs(node: Node, field: Field, unbound: Collection[str]) -> list[Node] | None:
    """The largest parts that are the same for every card. None if the rest reads more than the card."""
    if node.op == "const" or (node.op, node.value) == ("local", field.name):
        return []
    if not reads(node, unbound):
        return [node]
    parts = [_inputs(arg, field, unbound) for arg in node.args]
    return [each for part in parts for each in part or ()] if node.op in _PLAIN and None not in parts else None
