"""The legal actions as one Python function, with each guard tested in the outermost loop that can decide it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ..language.actions import Action
from ..language.ruleset import Field, Procedure
from ..language.tree import FLAG, YES, Node
from .expressions import Frame, State, Writer


def compile_listing(writer: Writer) -> Callable[[State, Any], list[Action]]:
    lines = [", ".join(f"s{index}" for index in range(writer.size)) + " = S", "seats = len(s0)", "found = []"]
    for action in writer.ruleset.actions.values():
        lines += _loops(writer, action)
    made: Callable[[State, Any], list[Action]] = writer.define("\n ".join(["def made(S, R):", *lines, "return found"]))
    return made


def _loops(writer: Writer, action: Procedure) -> Iterator[str]:
    allowed = [_plain(clause.condition, action) for clause in action.of_kind("allow")]
    if not allowed:
        return
    guards = [*_parts(Node("or", FLAG, tuple(allowed)))]
    guards += [part for clause in action.of_kind("require") for part in _parts(_plain(clause.condition, action))]
    holds = {guard.args[0]: guard.args[1] for guard in guards if guard.op == "holds"}
    frame, indent, tested = Frame(), "", set[Node]()
    unbound = {field.name for field in action.fields}
    for field in (None, *action.fields):
        if field:
            local = Node("local", field.type, value=field.name)
            only = next((v for g in guards if (v := _equals(g, local)) and not _reads(v, unbound)), None)
            zone = holds.get(local)
            if only and not field.type.optional and only.op != "const":
                options = f"() if {writer.source(only, frame)} is None else ({writer.source(only, frame)},)"
            elif zone and not _reads(zone, unbound):
                options = f"dict.fromkeys({writer.source(zone, frame)})"
            else:
                options = _options(writer, field, frame)
            frame.names[field.name] = writer.fresh()
            unbound.remove(field.name)
            yield f"{indent}for {frame.names[field.name]} in ({options}):"
            indent += " "
        known = {card: zone for card, zone in holds.items() if not _reads(zone, unbound)}
        tests = [test for guard in guards if (test := _necessary(guard, unbound, known)) not in (YES, *tested)]
        tested |= set(tests)
        if tests:
            yield f"{indent}if {' and '.join(writer.source(test, frame) for test in tests)}:"
            indent += " "
    yield f"{indent}found.append(({writer.constant(action.name)}, {', '.join(frame.names.values())}))"


def _options(writer: Writer, field: Field, frame: Frame) -> str:
    kind = field.type
    every = {"seat": "tuple(range(seats))", "card": "KINDS", "flag": "(False, True)"}.get(kind.kind)
    every = (every or writer.constant(kind.values)) + " + (None,)" * kind.optional
    if not field.offered:
        return every
    return f"{every} if {writer.source(field.offered, frame)} else ({writer.constant(kind.default)},)"


def _plain(node: Node, action: Procedure) -> Node:
    if node.op == "site" or (node.op == "local" and node.value in action.fixed):
        return _plain(node.args[0] if node.args else action.fixed[node.value], action)
    return replace(node, args=tuple(_plain(arg, action) for arg in node.args))


def _parts(node: Node) -> Iterator[Node]:
    if node.op == "and" or (node.op == "or" and len(node.args) == 1):
        for arg in node.args:
            yield from _parts(arg)
    else:
        yield node


def _reads(node: Node, names: set[str]) -> bool:
    return any(each.op == "local" and each.value in names for each in node.walk())


def _equals(node: Node, local: Node) -> Node | None:
    return node.args[1] if node.op == "==" and node.args[0] == local else None


def _necessary(node: Node, unbound: set[str], holds: dict[Node, Node]) -> Node:
    """What must be true already, for `node` to hold for some value of the fields still unbound."""
    if not _reads(node, unbound):
        return node
    if node.op in ("and", "or"):
        parts = [_necessary(arg, unbound, holds) for arg in node.args]
        kept = tuple(part for part in parts if part != YES)
        return YES if not kept or (node.op == "or" and YES in parts) else Node(node.op, FLAG, kept)
    for card, zone in holds.items():
        if (other := _equals(node, card)) and not _reads(other, unbound):
            return Node("holds", FLAG, (other, zone))
    return YES
