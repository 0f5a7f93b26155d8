"""What has to happen in some game, for a theorem to say anything."""

from __future__ import annotations

from dataclasses import replace

from ..language.checker import negated
from ..language.ruleset import Theorem
from ..language.tree import FLAG, IMPLIES, YES, Node
from .goals import Goal, reaching, stepping
from .moments import Observer


def premises(observer: Observer, theorem: Theorem) -> dict[str, Goal]:
    """One for each of its `steps`, and one for an `always` that is an implication."""
    found = {}
    for step in dict.fromkeys(claim.written for claim in theorem.claims):
        claims = [claim for claim in theorem.claims if claim.written == step]
        found[_name(theorem, step)] = stepping(observer, claims, lambda claim: premise(claim.then))
    if theorem.always and not unconditional(theorem):
        found[f"{theorem.id}, premise of always"] = reaching(observer, premise(theorem.always))
    return found


def narrowed(theorem: Theorem) -> set[str]:
    """The premises to which an exception has been made."""
    return {_name(theorem, claim.written) for claim in theorem.claims if claim.narrowed}


def _name(theorem: Theorem, step: int) -> str:
    return f"{theorem.id}, premise {step + 1}"


def unconditional(theorem: Theorem) -> bool:
    return theorem.always is not None and premise(theorem.always) == YES


def premise(node: Node) -> Node:
    """Where a condition is not true merely because what stands before an `implies` is false."""
    match node.op:
        case "or" if node.value == IMPLIES:
            return Node("and", FLAG, (negated(node.args[0]), premise(node.args[1])))
        case "and":
            parts = tuple(map(premise, node.args))
            return YES if YES in parts else Node("or", FLAG, parts)
        case "or":
            parts = tuple(part for part in map(premise, node.args) if part != YES)
            return Node("and", FLAG, parts) if len(parts) > 1 else next(iter(parts), YES)
        case "if":
            return _around(node, node.args[:1], node.args[1:])
        case "old" | "new":
            return _around(node, (), node.args)
        case "some":
            bound, body, *zone = node.args
            inner = premise(body)
            return YES if inner == YES else negated(replace(node, args=(bound, negated(inner), *zone)))
        case "not" if (every := node.args[0]).op == "some":
            bound, body, *zone = every.args
            inner = premise(negated(body))
            return YES if inner == YES else replace(every, args=(bound, inner, *zone))
    return YES


def _around(node: Node, kept: tuple[Node, ...], claims: tuple[Node, ...]) -> Node:
    """The same node, with the premise of each claim in its place."""
    parts = tuple(map(premise, claims))
    return YES if all(part == YES for part in parts) else replace(node, args=(*kept, *parts))
