"""A checked expression as text again, which reads back as the same condition."""

from __future__ import annotations

from collections.abc import Mapping

from .checker import negated
from .tree import Node

_COMPARISONS = {"==": "is", "<": "<", "<=": "<=", ">": ">", ">=": ">="}


def as_text(node: Node, bound: Mapping[str, str] = {}) -> str:
    """Of a condition on one state, with no `may`. `bound` has the word for each name that a `for` binds."""
    node = node.bare
    match node.op, node.args:
        case "or" | "and", parts:
            return f" {node.op} ".join(_part(part, bound) for part in parts)
        case "not", [part]:
            return _negation(part.bare, bound)
        case "some", [_, body, *_]:
            return _quantified("some", node, body, bound)
        case "if", parts:
            return "if {} then {} else {}".format(*(_part(part, bound) for part in parts))
        case "holds", [card, hand]:
            return f"{_term(hand.args[0], bound)} holds {_term(card, bound)}"
        case "==" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*", [one, other]:
            return f"{_term(one, bound)} {_COMPARISONS.get(node.op, node.op)} {_term(other, bound)}"
    return _term(node, bound)


def _negation(node: Node, bound: Mapping[str, str]) -> str:
    if node.op == "some":
        return _quantified("every", node, negated(node.args[1].bare), bound)
    if node.op == "==":
        return " is not ".join(_term(side, bound) for side in node.args)
    if opposite := {"<": ">=", "<=": ">", ">": "<=", ">=": "<"}.get(node.op):
        return f" {opposite} ".join(_term(side, bound) for side in node.args)
    return f"not {_term(node, bound)}"


def _quantified(word: str, node: Node, body: Node, bound: Mapping[str, str]) -> str:
    return f"for {word} {_range(node, bound)}, {as_text(body, _binding(node, bound))}"


def _binding(loop: Node, bound: Mapping[str, str]) -> Mapping[str, str]:
    name = loop.args[0]
    return {**bound, name.value: name.type.kind[0] + (str(len(bound) + 1) if bound else "")}


def _range(loop: Node, bound: Mapping[str, str]) -> str:
    name, _, *more = loop.args
    link = f"{loop.value} of" if loop.op == "first" else "in"
    return " ".join([name.type.kind, _binding(loop, bound)[name.value], *(f"{link} {_term(n, bound)}" for n in more)])


def _part(node: Node, bound: Mapping[str, str]) -> str:
    text = as_text(node, bound)
    return f"({text})" if node.bare.op in ("and", "or", "if") or text.startswith("for ") else text


def _term(node: Node, bound: Mapping[str, str]) -> str:
    node = node.bare
    match node.op, node.args:
        case "const" | "seat", _:
            return _constant(node)
        case "local", _:
            return bound[node.value]
        case "variable" | "ruling" | "zone", seat:
            # A theorem's own history is kept under the theorem's id.
            return " of ".join([node.value.rpartition(":")[2], *(_term(each, bound) for each in seat)])
        case "players" | "top", _:
            return node.op
        case "count", [card, zone]:
            return f"count of {_term(card, bound)} in {_term(zone, bound)}"
        case "size" | "hand" | "colour" | "value" | "left" | "right" | "number", [part]:
            return f"{node.op} of " * (node.value or 1) + _term(part, bound)
        case "sum", [_, body, *_]:
            return f"(sum of {_term(body, _binding(node, bound))} for every {_range(node, bound)})"
        case "first", [_, body, _]:
            return f"(first {_range(node, bound)} where {as_text(body, _binding(node, bound))})"
        case "or" | "and" | "not" | "some" | "if" | "holds" | "==" | "<" | "<=" | ">" | ">=" | "+" | "-" | "*", _:
            return f"({as_text(node, bound)})"
    raise ValueError(f"`{node.op}` is not about one state")


def _constant(node: Node) -> str:
    if node.value is None:
        return "nobody" if node.type.kind == "seat" else "none"
    if isinstance(node.value, bool):
        return "yes" if node.value else "no"
    return f"(0 - {-node.value})" if isinstance(node.value, int) and node.value < 0 else str(node.value)
