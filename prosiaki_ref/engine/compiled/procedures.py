"""An action or the deal as one Python function: its guards, then its steps, with events written out in place."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache

from ...language.actions import Action
from ...language.ruleset import DEAL, REFUSED, Procedure, Ruleset
from ...language.tree import Effect, Value, batches
from ..chance import Dealer
from ..interpreter import reasons
from ..model import Outcome, Reasons, Rulings, State
from .expressions import Frame, Writer

Watch = Callable[[int, Value], Value]
"""Is told a site and its value, and gives the value to go on with. One compiled ruleset so serves every mutation."""

Step = Callable[[State, Action, Rulings, Dealer, Watch], Outcome]
_MOVE = "hands, draw_pile, play_pile, _, _ = moved(State(hands, draw_pile, play_pile, seed, ()), batch, dealer)[0]"


def compile_procedure(writer: Writer, procedure: Procedure) -> Step:
    frame = Frame({field.name: writer.fresh() for field in procedure.fields})
    lines = [*writer.unpack, f"_, {', '.join(frame.names.values())} = A", "seed, last_dealt = S.seed, None"]
    lines += _opening(writer, procedure, frame)
    if procedure.name != DEAL:
        lines += _guards(writer, procedure, frame)
    for step in procedure.steps:
        lines += _step(writer, procedure, step, frame)
    lines.append(f"return make(Outcome, ({writer.pack}, None))")
    return writer.define("\n".join(_block("def made(S, A, R, dealer, watch)", lines)))


def compile_guards(writer: Writer, action: Procedure) -> Callable[[State, Action, Rulings], bool]:
    """Whether the action would be accepted. The state may have history after its variables."""
    frame = Frame({field.name: writer.fresh() for field in action.fields}, "S")
    tests = [f"{frame.names[field.name]} is not None" for field in action.fields if not field.type.optional]
    lines = [f"_, {', '.join(frame.names.values())} = A", f"if not ({' and '.join(tests)}): return False"]
    lines += _opening(writer, action, frame)
    allowed = " or ".join(writer.source(clause.condition, frame) for clause in action.of_kind("allow"))
    required = [writer.source(clause.condition, frame) for clause in action.of_kind("require")]
    lines.append(f"return {' and '.join([f'({allowed or False})', *required])}")
    return writer.define("\n".join(_block("def made(S, A, R)", lines)))


def _guards(writer: Writer, action: Procedure, frame: Frame) -> Iterator[str]:
    """The guards that fail are gathered as the bits of a number, which stands for their Reasons."""
    allowed = " or ".join(writer.source(clause.condition, frame) for clause in action.of_kind("allow"))
    yield f"failed = 0 if {allowed or False} else 1"
    for bit, clause in enumerate(action.of_kind("require"), 1):
        yield f"if not {writer.source(clause.condition, frame)}: failed |= {1 << bit}"
    penalty = list(_step(writer, action, REFUSED, frame))
    why = f"{writer.constant(_reasons(writer.ruleset, action))}(failed)"
    yield from _block("if failed", [*penalty, f"return make(Outcome, ({writer.pack if penalty else 'S'}, {why}))"])


def _reasons(ruleset: Ruleset, action: Procedure) -> Callable[[int], Reasons]:
    @lru_cache(1024)
    def of_bits(failed: int) -> Reasons:
        unmet = [clause for bit, clause in enumerate(action.of_kind("require"), 1) if failed >> bit & 1]
        return reasons(ruleset, action, not failed & 1, unmet)

    return of_bits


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
        effects = []
        for effect in clause.effects:
            lines = _effect(
                writer, effect, [_held(writer, writer.source(a, frame), reads) for a in effect.values], frame
            )
            if effect.site in writer.watched:
                lines = _block(f"if watch({effect.site}, True)", lines or ["pass"])
            effects.append(lines)
            sets += _block(fires, lines) if effect.op == "set" else []
        for batch in batches(clause.effects):
            lines = [line for place in batch for line in effects[place]]
            moves += _block(fires, ["batch = []", *lines, _MOVE] if clause.effects[batch[0]].route else lines)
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
            slot = frame.variable(writer.variables[effect.target].slot)
            may_be_none[0] = writer.ruleset.variables[effect.target].type.optional
            lines = [f"{slot} = {_with(slot, values[1], values[0]) if values[1:] else values[0]}"]
        case "deal":
            lines = _deal(*values)
        case "deal_until":
            lines = _dealt("draw_pile", f"take_until(draw_pile, {_fits(writer, effect, frame)}", values[0])
        case "move" | "move_all":
            lines = [f"batch.append(CardMove({writer.constant(effect.route)}, {', '.join(values)}))"]
        case "deal_everyone":
            lines = _block("for each in range(seats)", _deal(values[0], "each"))
        case "lay":
            card, seat = values
            remove = [f"at = hand.index({card})", f"hands = {_with('hands', seat, 'hand[:at] + hand[at + 1:]')}"]
            lines = [f"hand = hands[{seat}]", f"play_pile = ({card},) + play_pile"]
            lines += _block(f"if {card} in hand", remove)
        case "shuffle":
            shuffle = "draw_pile, seed = dealer.shuffle(draw_pile + play_pile[1:], seed)"
            lines = _block("if play_pile[1:]", [shuffle, "play_pile = play_pile[:1]"])
        case "turn_up":
            turn_up = f"cards, draw_pile = dealer.turn_up(draw_pile, {_fits(writer, effect, frame)})"
            lines = [turn_up, "play_pile = cards + play_pile"]
        case _:
            event = writer.ruleset.procedures[effect.target]
            may_be_none = [field.type.optional for field in event.fields]
            inner = Frame({field.name: value for field, value in zip(event.fields, values, strict=True)})
            lines = list(_opening(writer, event, inner))
            lines += [line for step in event.steps for line in _step(writer, event, step, inner)]
    given = zip(effect.args, values, may_be_none, strict=False)
    needed = [f"{value} is not None" for arg, value, free in given if arg.type.optional and not free]
    return _block("if " + (" and ".join(needed) or "True"), lines)


def _with(row: str, index: str, value: str) -> str:
    return f"{row}[:{index}] + ({value},) + {row}[{index} + 1:]"


def _fits(writer: Writer, effect: Effect, frame: Frame) -> str:
    card, test = effect.test
    return f"lambda turned: {writer.source(test, Frame(frame.names | {card.value: 'turned'}))}"


def _deal(count: str, seat: str) -> list[str]:
    return _dealt(f"{count} > 0 and draw_pile", f"take(draw_pile, {count}", seat)


def _dealt(condition: str, call: str, seat: str) -> list[str]:
    take = f"cards, draw_pile = dealer.{call}, {seat}, hands[{seat}])"
    keep = f"hands = {_with('hands', seat, f'tuple(sorted(hands[{seat}] + cards))')}"
    return _block(f"if {condition}", [take, keep, "last_dealt = cards[-1]"])
