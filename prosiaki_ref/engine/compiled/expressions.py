"""A checked expression as Python source.

Every name and word of the ruleset becomes a generated identifier, so none of its text reaches the compiler.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from typing import Any

from ...language.ruleset import Ruleset
from ...language.tree import LOOPS, Node
from ..model import Outcome, Rulings, State
from ..moves import CardMove, moved
from .folding import Folder

Function = Callable[..., Any]
"""Made from source, so its type is for the caller to state."""

TOP = "({0}[0] if {0} else None)"


@dataclass(frozen=True)
class Frame:
    names: dict[str, str] = field(default_factory=dict)
    state: str = ""  # the State to read; none where it is unpacked into local variables
    ready: dict[str, str] = field(default_factory=dict)  # source whose value a local variable has already
    stop: str = ""  # what to return where the rules give no answer, with a gap for the Reasons

    def part(self, name: str) -> str:
        return f"{self.state}.{name}" if self.state else name

    def variable(self, slot: int) -> str:
        return f"{self.state}.variables[{slot}]" if self.state else f"v{slot}"

    @property
    def seats(self) -> str:
        return f"len({self.state}.hands)" if self.state else "seats"


def block(head: str, lines: list[str]) -> list[str]:
    if not lines or head == "if False":
        return []
    return lines if head == "if True" else [f"{head}:", *(f" {line}" for line in lines)]


def _going(start: int | None, step: int, seats: int) -> list[int]:
    return [] if start is None else [(start + step * count) % seats for count in range(1, seats + 1)]


class Writer:
    def __init__(self, ruleset: Ruleset, watched: Collection[int] = (), settled: Rulings | None = None) -> None:
        self.ruleset, self.watched, self.folder = ruleset, watched, Folder(watched, settled or {})
        self.variables = ruleset.variables | ruleset.history
        self.count, self.words = 0, dict[str, str]()
        self.globals: dict[str, object] = {
            "COLOUR": {name: card.colour for name, card in ruleset.cards.items()} | {None: None},
            "VALUE": {name: card.value for name, card in ruleset.cards.items()} | {None: None},
            "DECK": tuple(card for card, copies in ruleset.deck.items() for _ in range(copies)),
            "CARDS": tuple(ruleset.cards),
            "State": State,
            "Outcome": Outcome,
            "CardMove": CardMove,
            "moved": moved,
            "going": _going,
            "make": tuple.__new__,  # A named tuple's own constructor takes twice as long.
            "bare": lambda state: state._replace(variables=state.variables[: len(ruleset.variables)]),
        }
        variables = "(" + "".join(f"v{slot}, " for slot in range(len(ruleset.variables))) + ")"
        self.unpack = [f"hands, draw_pile, play_pile, seed, {variables} = S", "seats = len(hands)"]
        self.pack = f"make(State, (hands, draw_pile, play_pile, seed, {variables}))"

    def fresh(self) -> str:
        self.count += 1
        return f"t{self.count}"

    def constant(self, value: object) -> str:
        if value is None or isinstance(value, int):
            return repr(value)
        name = self.words.setdefault(value, self.fresh()) if isinstance(value, str) else self.fresh()
        self.globals[name] = value
        return name

    def define(self, source: str) -> Function:
        exec(compile(source, "<ruleset>", "exec"), self.globals)
        made = self.globals.pop("made")
        assert callable(made)
        return made

    def function(self, node: Node) -> Function:
        """`node` as a function of the state and the rulings."""
        return self.define(f"made = lambda S, R: {self.source(node, Frame({}, 'S'))}")

    def source(self, node: Node, frame: Frame) -> str:
        return self.written(self.folder.folded(node), frame)

    def written(self, node: Node, frame: Frame) -> str:
        """The source of a node that is folded already."""
        source = self._afresh(node, frame)
        return frame.ready.get(source, source)

    def _afresh(self, node: Node, frame: Frame) -> str:
        if node.op in LOOPS:
            return self._loop(node, frame)
        if node.op in ("old", "new"):
            return self.written(node.args[0], replace(frame, state=node.op))
        args = [self.written(arg, frame) for arg in node.args]
        if not args:
            return self._name(node, frame)
        return self._of_seat(node, args[0], frame) or self._operator(node, args, frame)

    def _loop(self, node: Node, frame: Frame) -> str:
        bound, body, *more = node.args
        name, every = self.fresh(), f"range({frame.seats})" if bound.type.kind == "seat" else "CARDS"
        inner = self.written(body, replace(frame, names=frame.names | {bound.value: name}))
        over = self.written(more[0], frame) if more else every
        if node.op == "first":
            step = 1 if node.value == "left" else -1
            return f"next(({name} for {name} in going({over}, {step}, {frame.seats}) if {inner}), None)"
        return f"{'any' if node.op == 'some' else 'sum'}({inner} for {name} in {over})"

    def _name(self, node: Node, frame: Frame) -> str:
        match node.op:
            case "const":
                return self.constant(node.value)
            case "local":
                return frame.names[node.value]
            case "variable":
                return frame.variable(self.variables[node.value].slot)
            case "ruling":
                return f"R[{self.constant(node.value)}]"
            case "players":
                return frame.seats
            case "seat":
                return f"({node.value} if {node.value} < {frame.seats} else None)"
            case "top":
                return TOP.format(frame.part("play_pile"))
            case "zone":
                return {"deck": "DECK", "hands": f"sum({frame.part('hands')}, ())"}.get(node.value) or frame.part(
                    "draw_pile" if node.value == "draw_pile" else "play_pile"
                )
            case "unchanged":
                return "(bare(old) == bare(new))"
        return {"last_dealt": "last_dealt", "accepted": "accepted"}[node.op]

    def _of_seat(self, node: Node, seat: str, frame: Frame) -> str | None:
        match node.op:
            case "variable":
                plain = f"{frame.variable(self.variables[node.value].slot)}[{seat}]"
                of_nobody = self.constant(node.type.default)
            case "left" | "right":
                step = f"{'+' if node.op == 'left' else '-'} {node.value or 1}"
                plain, of_nobody = f"(({seat} {step}) % {frame.seats})", "None"
            case "number":
                plain, of_nobody = seat, "-1"
            case "hand":
                plain, of_nobody = f"{frame.part('hands')}[{seat}]", "()"
            case _:
                return None
        return f"({of_nobody} if {seat} is None else {plain})" if node.args[0].type.optional else plain

    def _operator(self, node: Node, args: list[str], frame: Frame) -> str:
        match node.op:
            case "site":
                return f"watch({node.value}, {args[0]})"
            case "not":
                return f"(not {args[0]})"
            case "if":
                return f"({args[1]} if {args[0]} else {args[2]})"
            case "colour" | "value":
                return f"{node.op.upper()}[{args[0]}]"
            case "size":
                return f"len({args[0]})"
            case "count":
                return f"{args[1]}.count({args[0]})"
            case "holds":
                return f"({args[0]} in {args[1]})"
            case "==" if "None" in args and not any(map(str.isdigit, args)):
                return f"({args[0]} is {args[1]})"
            case "may":
                return f"may({frame.state}, ({self.constant(node.value)}, {', '.join(args)}), R)"
        return "(" + f" {node.op} ".join(args) + ")"
