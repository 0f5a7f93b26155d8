"""An expression with whatever is known before the game worked out."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field

from ...language.tree import FLAG, YES, Node
from ..model import Rulings

NO = Node("const", FLAG, value=False)


@dataclass(frozen=True)
class Folder:
    watched: Collection[int] = ()
    settled: Rulings = field(default_factory=dict)

    def heard(self, node: Node) -> bool:
        """Whether a caller can tell that a folded node is read, and when: by its watcher, or by a ruling looked up."""
        return node.op in ("site", "ruling") or any(map(self.heard, node.args))

    def folded(self, node: Node) -> Node:
        if node.op == "ruling" and node.value in self.settled:
            return Node("const", node.type, value=self.settled[node.value])
        if not node.args and node.op != "or":  # That of no `allow` at all is false.
            return node
        if node.op == "site" and node.value not in self.watched:
            return self.folded(node.args[0])
        args = tuple(map(self.folded, node.args))
        match node.op:
            case "and" | "or":
                return self._joined(node.op, args)
            case "not":
                return negation(args[0])
            case "if" if args[0].op == "const":
                return args[1] if args[0].value else args[2]
            case "==" if args[0].op == args[1].op == "const":
                return YES if args[0].value == args[1].value else NO
        return Node(node.op, node.type, args, node.value)

    def _joined(self, op: str, args: tuple[Node, ...]) -> Node:
        deciding, kept = op == "or", list[Node]()
        for arg in args:
            if arg.op != "const":
                kept += arg.args if arg.op == op else [arg]
            elif arg.value == deciding:
                kept = [*kept, arg] if any(map(self.heard, kept)) else [arg]
                break
        return Node(op, FLAG, tuple(kept)) if kept[1:] else kept[0] if kept else NO if deciding else YES


def negation(node: Node) -> Node:
    if node.op == "const":
        return NO if node.value else YES
    return node.args[0] if node.op == "not" else Node("not", FLAG, (node,))
