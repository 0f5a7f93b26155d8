"""An action or the deal as one Python function: its guards, then its steps, with events written out in place."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from ..language.ruleset import REFUSED, Procedure
from ..language.tree import Effect
from .expressions import Frame, State, Writer

Step = Callable[[State, tuple[Any, ...], Any, Any, Any], tuple[int, State]]
"""(state, action, rulings, dealer, watcher) to (refusal, state).

The refusal is 0 for none. Bit 0 says that nothing allows the action; bit n, that its nth requirement fails.
"""


def compile_procedure(writer: Writer, procedure: Procedure, guarded: bool) -> Step:
    state = ", ".join(f"s{index}" for index in range(writer.size))
    frame = Frame({field.name: writer.fresh() for field in procedure.fields})
    lines = [f"{state} = S", f"_, {', '.join(frame.names.values())} = A", "seats = len(s0)", "last_dealt = None"]
    lines += _opening(writer, procedure, frame)
    if guarded:
        allowed = " or ".join(writer.source(clause.condition, frame) for clause in procedure.of_kind("allow"))
        lines.append(f"refusal = 0 if {allowed or False} else 1")
        for bit, clause in enumerate(procedure.of_kind("require"), 1):
            lines.append(f"if not {writer.source(clause.condition, frame)}: refusal |= {1 << bit}")
        penalty = list(_step(writer, procedure, REFUSED, frame))
        lines += _block("if refusal", [*penalty, f"return refusal, {f'({state})' if penalty else 'S'}"])
    for step in procedure.steps:
        lines += _step(writer, procedure, step, frame)
    made: Step = writer.define("\n".join(_block("def made(S, A, R, dealer, watch)", [*lines, f"return 0, ({state})"])))
    return made


def _block(head: str, lines: list[str]) -> list[str]:
    return lines if head == "if True" else [f"{head}:", *(f" {line}" for line in lines)] if lines else []


def _opening(writer: Writer, procedure: Procedure, frame: Frame) -> Iterator[str]:
    for name, node in procedure.fixed.items():
        source = writer.source(node, frame)
        frame.names[name] = writer.fresh()
        yield f"{frame.names[name]} = {source}"
    yield from _concerns(writer, procedure, None, frame)


def _concerns(writer: Writer, procedure: Procedure, step: str | None, frame: Frame) -> Iterator[str]:
    for clause in procedure.of_kind("concerns", step):
        if clause.condition.value in writer.watched:
            yield writer.source(clause.condition, frame)


def _step(writer: Writer, procedure: Procedure, step: str, frame: Frame) -> Iterator[str]:
    """Everything is read first, so the order of the rules means nothing. Variables change before cards move."""
    yield from _concerns(writer, procedure, step, frame)
    clauses, holds = procedure.of_kind("when", step), []
    for clause in clauses:
        source = writer.source(clause.condition, frame)
        holds.append(source if source == "True" else writer.fresh())
        yield from [f"{holds[-1]} = {source}"] * (source != "True")
    sets: list[str] = []
    moves: list[str] = []
    for clause, condition in zip(clauses, holds, strict=True):
        overrides = [
            f"not {held}" for other, held in zip(clauses, holds, strict=True) if clause.rule in other.instead_of
        ]
        fires = "if " + " and ".join([condition, *overrides])
        reads: list[str] = []
        for effect in clause.effects:
            values = [_held(writer, writer.source(arg, frame), reads) for arg in effect.args if effect.op != "turn_up"]
            lines = _effect(writer, effect, values, frame)
            if effect.site in writer.watched:
                lines = _block(f"if watch({effect.site}, True)", lines)
            (sets if effect.op == "set" else moves).extend(_block(fires, lines))
        yield from _block(fires, reads)
    yield from sets + moves


def _held(writer: Writer, source: str, reads: list[str]) -> str:
    if source.isidentifier() and source.startswith("t"):
        return source
    reads.append(f"{(name := writer.fresh())} = {source}")
    return name


def _effect(writer: Writer, effect: Effect, values: list[str], frame: Frame) -> list[str]:
    """An effect that needs a seat or a card, and is given none, does nothing."""
    may_be_none = [False] * len(values)
    match effect.op:
        case "set":
            slot = f"s{writer.slots[effect.target]}"
            may_be_none[0] = writer.ruleset.variables[effect.target].type.optional
            lines = [f"{slot} = {_with(slot, values[1], values[0]) if values[1:] else values[0]}"]
        case "deal":
            lines = _deal(*values)
        case "deal_everyone":
            lines = _block("for each in range(seats)", _deal(values[0], "each"))
        case "lay":
            card, seat = values
            lines = [f"hand = s0[{seat}]", f"s2 = ({card},) + s2", f"if {card} in hand:", f" at = hand.index({card})"]
            lines.append(f" s0 = {_with('s0', seat, 'hand[:at] + hand[at + 1:]')}")
        case "shuffle":
            lines = ["if s2[1:]:", " s1, s3 = dealer.shuffle(s1 + s2[1:], s3)", " s2 = s2[:1]"]
        case "turn_up":
            test = writer.source(effect.args[1], Frame(frame.names | {effect.args[0].value: "turned"}))
            lines = [f"cards, s1 = dealer.turn_up(s1, lambda turned: {test})", "s2 = cards + s2"]
        case _:
            event = writer.ruleset.events[effect.target]
            may_be_none = [field.type.optional for field in event.fields]
            inner = Frame({field.name: value for field, value in zip(event.fields, values, strict=True)})
            lines = list(_opening(writer, event, inner))
            lines += [line for step in event.steps for line in _step(writer, event, step, inner)]
    given = zip(effect.args, values, may_be_none, strict=False)
    needed = [f"{value} is not None" for arg, value, free in given if arg.type.optional and not free]
    return _block("if " + (" and ".join(needed) or "True"), lines)


def _with(row: str, index: str, value: str) -> str:
    return f"{row}[:{index}] + ({value},) + {row}[{index} + 1:]"


def _deal(count: str, seat: str) -> list[str]:
    take = f"cards, s1 = dealer.take(s1, {count}, {seat}, s0[{seat}])"
    keep = f"s0 = {_with('s0', seat, f'tuple(sorted(s0[{seat}] + cards))')}"
    return _block(f"if {count} > 0 and s1", [take, keep, "last_dealt = cards[-1]"])
