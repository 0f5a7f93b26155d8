"""`old` in a step: a value as the action or event began. Each becomes a fixed name, so the engine never meets one."""

from __future__ import annotations

from dataclasses import replace

from .ruleset import OLD, Clause, Procedure
from .tree import Node


def fix_old_values(procedure: Procedure) -> None:
    """Puts a new fixed name of the procedure in the place of each `old` in its clauses."""
    names: dict[Node, str] = {}

    def node(each: Node) -> Node:
        if each.op == "old":
            return Node(
                "local", each.type, value=names.setdefault(each.args[0], f"{OLD}{len(procedure.fixed) + len(names)}")
            )
        args = tuple(map(node, each.args))
        return each if all(new is arg for new, arg in zip(args, each.args, strict=True)) else replace(each, args=args)

    def clause(each: Clause) -> Clause:
        effects = tuple(replace(effect, args=tuple(map(node, effect.args))) for effect in each.effects)
        return replace(each, condition=node(each.condition), effects=effects)

    procedure.clauses = list(map(clause, procedure.clauses))
    procedure.fixed |= {name: value for value, name in names.items()}
