"""A checked expression as Python source.

Every name and word of the ruleset becomes a generated identifier, so none of its text reaches the compiler.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from ..language.ruleset import Ruleset
from ..language.tree import Node

HANDS, DRAW_PILE, PLAY_PILE, SEED, FIRST_VARIABLE = range(5)

State = tuple[Any, ...]
"""Sorted hands, the two piles (top first), the seed of the next shuffle, then the ruleset's variables."""


@dataclass(frozen=True)
class Frame:
    names: dict[str, str] = field(default_factory=dict)
    state: str = ""  # the tuple to read; none where the state is unpacked into s0, s1, ...


class Writer:
    def __init__(self, ruleset: Ruleset, watched: Collection[int] = ()) -> None:
        self.ruleset, self.watched = ruleset, watched
        self.slots = {name: i for i, name in enumerate((*ruleset.variables, *ruleset.history), FIRST_VARIABLE)}
        self.size = FIRST_VARIABLE + len(ruleset.variables)
        self.count = 0
        self.globals: dict[str, Any] = {
            "COLOUR": {name: card.colour for name, card in ruleset.cards.items()} | {None: None},
            "VALUE": {name: card.value for name, card in ruleset.cards.items()} | {None: None},
            "DECK": tuple(card for card, copies in ruleset.deck.items() for _ in range(copies)),
            "KINDS": tuple(ruleset.deck),
            "CARDS": tuple(ruleset.cards),
        }

    def fresh(self) -> str:
        self.count += 1
        return f"t{self.count}"

    def constant(self, value: Any) -> str:
        if value is None or isinstance(value, int):
            return repr(value)
        self.globals[name := self.fresh()] = value
        return name

    def define(self, source: str) -> Any:
        exec(compile(source, "<ruleset>", "exec"), self.globals)
        return self.globals.pop("made")

    def function(self, node: Node, *locals_: str) -> Any:
        """`node` as a function of the state, the rulings and the named locals."""
        names = {name: self.fresh() for name in locals_}
        return self.define(f"made = lambda S, R, {', '.join(names.values())}: {self.source(node, Frame(names, 'S'))}")

    def source(self, node: Node, frame: Frame) -> str:
        op, value = node.op, node.value

        def slot(index: int) -> str:
            return f"{frame.state}[{index}]" if frame.state else f"s{index}"

        seats = f"len({slot(HANDS)})" if frame.state else "seats"
        if op == "some":
            bound, body, *zone = node.args
            name, over = self.fresh(), f"range({seats})" if bound.type.kind == "seat" else "CARDS"
            inner = self.source(body, replace(frame, names=frame.names | {bound.value: name}))
            return f"any({inner} for {name} in {self.source(zone[0], frame) if zone else over})"
        if op in ("old", "new"):
            return self.source(node.args[0], replace(frame, state=op))
        args = [self.source(arg, frame) for arg in node.args]

        def of_seat(template: str, otherwise: str) -> str:
            plain = template.format(args[0])
            return f"({otherwise} if {args[0]} is None else {plain})" if node.args[0].type.optional else plain

        match op:
            case "const":
                return self.constant(value)
            case "site":
                return f"watch({value}, {args[0]})" if value in self.watched else args[0]
            case "local":
                return frame.names[value]
            case "variable":
                read = slot(self.slots[value])
                return of_seat(read + "[{}]", self.constant(node.type.default)) if args else read
            case "ruling":
                return f"R[{list(self.ruleset.rulings).index(value)}]"
            case "players":
                return seats
            case "seat":
                return f"({value} if {value} < {seats} else None)"
            case "top":
                return f"({slot(PLAY_PILE)}[0] if {slot(PLAY_PILE)} else None)"
            case "last_dealt" | "accepted":
                return op
            case "unchanged":
                return f"(old[:{self.size}] == new[:{self.size}])"
            case "not":
                return f"(not {args[0]})"
            case "if":
                return f"({args[1]} if {args[0]} else {args[2]})"
            case "left" | "right":
                return of_seat(f"(({{}} {'+' if op == 'left' else '-'} 1) % {seats})", "None")
            case "number":
                return of_seat("{}", "-1")
            case "colour" | "value":
                return f"{op.upper()}[{args[0]}]"
            case "hand":
                return of_seat(slot(HANDS) + "[{}]", "()")
            case "zone":
                piles = {"draw_pile": slot(DRAW_PILE), "play_pile": slot(PLAY_PILE), "deck": "DECK"}
                return piles.get(value, f"sum({slot(HANDS)}, ())")
            case "size":
                return f"len({args[0]})"
            case "count":
                return f"{args[1]}.count({args[0]})"
            case "holds":
                return f"({args[0]} in {args[1]})"
            case "==" if "None" in args:
                return f"({args[0]} is {args[1]})"
            case "or" if args[0] == "False" and args[1:]:
                args = args[1:]
            case "may":
                return f"may({frame.state}[:{self.size}], ({self.constant(value)}, {', '.join(args)}), R)"
        return "(" + f" {op} ".join(args) + ")"
