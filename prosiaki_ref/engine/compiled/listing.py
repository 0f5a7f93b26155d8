"""The legal actions as one Python function, with each guard tested in the outermost loop that can decide it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from ...language.actions import Action
from ...language.ruleset import Field, Procedure
from ...language.tree import FLAG, LOOPS, YES, Node
from ..model import Rulings, State
from .expressions import Frame, Writer


def compile_listing(writer: Writer) -> Callable[[State, Rulings], list[Action]]:
    lines = ["def made(S, R):", *writer.unpack, "found = []"]
    for action in writer.ruleset.actions.values():
        lines += _loops(writer, action) if action.of_kind("allow") else ()
    return writer.define("\n ".join([*lines, "return found"]))


def _guards(action: Procedure) -> list[Node]:
    """Conditions that all have to hold, as small as they can be cut."""
    allowed = Node("or", FLAG, tuple(_plain(clause.condition, action) for clause in action.of_kind("allow")))
    required = [_plain(clause.condition, action) for clause in action.of_kind("require")]
    return [part for guard in (allowed, *required) for part in _parts(guard)]


def _loops(writer: Writer, action: Procedure) -> Iterator[str]:
    guards = _guards(action)
    holds = {guard.args[0]: guard.args[1] for guard in guards if guard.op == "holds"}
    frame, indent, tested = Frame(), "", {YES}
    unbound = {field.name for field in action.fields}
    for field in (None, *action.fields):
        options = _options(writer, field, frame, guards, unbound) if field else ""
        unbound -= {field.name} if field else set()
        known = {card: zone for card, zone in holds.items() if not _reads(zone, unbound)}
        tests = [test for guard in guards if (test := _necessary(guard, unbound, known)) not in tested]
        tested |= set(tests)
        if field and field.type.kind == "card":
            ahead: dict[Node, Node] = {}
            tests = [_hoisted(test, field.name, ahead, writer) for test in tests]
            # A test with many ways to hold, such as whether a card fits, is also the one that most cards fail.
            tests.sort(key=lambda test: -len(test.args))
            for node, local in ahead.items():
                frame.names[local.value] = local.value
                yield f"{indent}{local.value} = {writer.source(node, frame)}"
        if field:
            frame.names[field.name] = writer.fresh()
            yield f"{indent}for {frame.names[field.name]} in ({options}):"
            indent += " "
        if tests:
            yield f"{indent}if {' and '.join(writer.source(test, frame) for test in tests)}:"
            indent += " "
    fields = ", ".join(frame.names[field.name] for field in action.fields)
    yield f"{indent}found.append(({writer.constant(action.name)}, {fields}))"


def _hoisted(node: Node, field: str, ahead: dict[Node, Node], writer: Writer) -> Node:
    """The node with each part that does not read the field replaced by a name, to be worked out before its loop."""
    if node.op in LOOPS or not node.args:
        return node
    if _reads(node, {field}):
        return replace(node, args=tuple(_hoisted(arg, field, ahead, writer) for arg in node.args))
    return ahead.setdefault(node, Node("local", node.type, value=writer.fresh()))


def _options(writer: Writer, field: Field, frame: Frame, guards: list[Node], unbound: set[str]) -> str:
    """The values worth trying for a field. A guard may leave just one, or just the cards of one hand."""
    local = Node("local", field.type, value=field.name)
    for guard in guards:
        only = _equals(guard, local)
        if only and only.op != "const" and not field.type.optional and not _reads(only, unbound):
            return f"() if {writer.source(only, frame)} is None else ({writer.source(only, frame)},)"
        if guard.op == "holds" and guard.args[0] == local and not _reads(guard.args[1], unbound):
            return f"dict.fromkeys({writer.source(guard.args[1], frame)})"
    kind = field.type
    every = {
        "seat": "(*range(seats),)" if kind.optional else "range(seats)",
        "card": "KINDS",
        "flag": "(False, True)",
    }.get(kind.kind)
    every = (every or writer.constant(kind.values)) + " + (None,)" * kind.optional
    if not field.offered:
        return every
    return f"{every} if {writer.source(field.offered, frame)} else ({writer.constant(kind.default)},)"


def _plain(node: Node, action: Procedure) -> Node:
    if node.op == "site" or (node.op == "local" and node.value in action.fixed):
        return _plain(node.args[0] if node.args else action.fixed[node.value], action)
    args = tuple(_plain(arg, action) for arg in node.args)
    return args[0].args[0] if node.op == "not" and args[0].op == "not" else replace(node, args=args)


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
