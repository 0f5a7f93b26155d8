"""An action's guards as a list of small conditions, and what they say before all of its fields have a value."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping

from ...language.ruleset import Field, Procedure
from ...language.tree import FLAG, YES, Node
from .folding import Folder, negation


def guards_of(action: Procedure) -> list[Node]:
    """As they are written, whatever the rulings."""
    allowed = Node("or", FLAG, tuple(clause.condition for clause in action.of_kind("allow")))
    required = [clause.condition for clause in action.of_kind("require")]
    required += [Node("not", FLAG, (clause.condition,)) for clause in action.of_kind("unspecified")]
    return [part for guard in (allowed, *required) for part in _parts(_plain(guard, action))]


def cut(guards: Iterable[Node], folder: Folder) -> list[Node]:
    """Conditions that all have to hold, as small as they can be cut."""
    return list(dict.fromkeys(part for guard in guards for part in _parts(folder.folded(guard)) if part != YES))


def _parts(node: Node) -> Iterator[Node]:
    if node.op == "and" or (node.op == "or" and len(node.args) == 1):
        for arg in node.args:
            yield from _parts(arg)
    else:
        yield node


def _plain(node: Node, action: Procedure) -> Node:
    if node.op == "site" or (node.op == "local" and node.value in action.fixed):
        return _plain(node.args[0] if node.args else action.fixed[node.value], action)
    args = tuple(_plain(arg, action) for arg in node.args)
    return args[0].args[0] if node.op == "not" and args[0].op == "not" else Node(node.op, node.type, args, node.value)


def replaced(node: Node, new: Mapping[Node, Node]) -> Node:
    if node in new:
        return new[node]
    return Node(node.op, node.type, tuple(replaced(arg, new) for arg in node.args), node.value)


def reads(node: Node, names: Collection[str]) -> bool:
    return node.value in names if node.op == "local" else any(reads(arg, names) for arg in node.args)


def equal_to(guard: Node, field: Field, unbound: Collection[str]) -> Node | None:
    """The one value that the guard leaves for the field, if that can be worked out already."""
    for one, other in (guard.args, guard.args[::-1]) if guard.op == "==" else ():
        if one.op == "local" and one.value == field.name and not reads(other, unbound):
            return other
    return None


def holder(guards: Iterable[Node], field: Field, unbound: Collection[str]) -> Node | None:
    """The first guard which says that the field is a card of a zone that is known already."""
    local = Node("local", field.type, value=field.name)
    return next((g for g in guards if g.op == "holds" and g.args[0] == local and not reads(g.args[1], unbound)), None)


def necessary(guard: Node, unbound: Collection[str], zones: Mapping[Field, Node | None]) -> Node:
    """What must be true already, for the guard to hold for some value of the unbound fields, each from its zone."""
    if not reads(guard, unbound):
        return guard
    if guard.op in ("and", "or"):
        return Node(guard.op, FLAG, tuple(necessary(arg, unbound, zones) for arg in guard.args))
    for field, zone in zones.items():
        only = equal_to(guard, field, unbound)
        if only and zone:
            return Node("holds", FLAG, (only, zone))
        if only and only.type.optional and not field.type.optional:
            return negation(Node("==", FLAG, (only, Node("const", only.type))))
    return YES
