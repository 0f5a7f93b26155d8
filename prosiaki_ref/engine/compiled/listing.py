"""The legal actions as one Python function, with each guard tested in the outermost loop that can decide it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import product

from ...language.actions import Action
from ...language.ruleset import Field, Procedure
from ...language.tree import LOOPS, YES, Node, Value
from .expressions import TOP, Frame, Writer, block
from .folding import NO
from .guards import cut, equal_to, guards_of, holder, necessary, reads, replaced
from .sieves import sieve


def compile_listing(writer: Writer) -> Callable[..., list[Action]]:
    """Takes a state, and the rulings unless the writer has them all settled."""
    lines = [*writer.unpack, f"top = {TOP.format('play_pile')}", "found = []"]
    for action in writer.ruleset.actions.values():
        guards = guards_of(action)
        frame = Frame({field.name: writer.fresh() for field in action.fields}, ready={TOP.format("play_pile"): "top"})
        lines += _Loops(writer, action, frame, guards).tested(action.fields, cut(guards, writer.folder), frozenset())
    return writer.define("\n".join(block("def made(S, R=None)", [*lines, "return found"])))


@dataclass(frozen=True)
class _Loops:
    """Each method takes the fields that have no value yet, the guards that are left, and what is known to hold."""

    writer: Writer
    action: Procedure
    frame: Frame
    as_written: list[Node]  # These guards alone choose between a zone's order and the deck's, which is public.
    may_split: bool = True  # Once, since each split doubles the code.

    def source(self, node: Node) -> str:
        return self.writer.source(node, self.frame)

    def tested(self, fields: tuple[Field, ...], guards: list[Node], known: frozenset[Node]) -> list[str]:
        unbound = {field.name for field in fields}
        if NO in guards:
            return []
        if self.may_split and (case := _case(guards, fields)):
            inner = replace(self, may_split=False)
            yes, no = (
                inner.tested(fields, cut((replaced(g, {case: value}) for g in guards), self.writer.folder), known)
                for value in (YES, NO)
            )
            return block(f"if {self.source(case)}", yes or ["pass"]) + block("else", no)
        zones = {field: (held := holder(guards, field, unbound)) and held.args[1] for field in fields}
        needed = cut((necessary(guard, unbound, zones) for guard in guards), self.writer.folder)
        tests = sorted((test for test in needed if test not in known), key=_order)
        left = [guard for guard in guards if reads(guard, unbound)]
        return block(f"if {' and '.join(map(self.source, tests)) or True}", self.bound(fields, left, known | {*tests}))

    def bound(self, fields: tuple[Field, ...], guards: list[Node], known: frozenset[Node]) -> list[str]:
        """Gives the first field each value that is worth trying."""
        given = self.action.fields[: len(self.action.fields) - len(fields)]
        if not fields:
            return [f"found.append({self.action_of(given)})"]
        if not guards and not given and not any(field.offered or field.type.kind == "card" for field in fields):
            return [f"found += {self.writer.constant(_all_actions(self.action))}(seats)"]
        field, unbound = fields[0], {each.name for each in fields}
        name, held = self.frame.names[field.name], holder(self.as_written, field, unbound)
        held = held and self.writer.folder.folded(held)
        zone = held.args[1] if held else None
        options = self.options(field, zone)
        guards = guards if field.offered else [guard for guard in guards if guard != held]
        for guard in guards:
            if only := equal_to(guard, field, unbound):
                rest = self.tested(fields[1:], [each for each in guards if each != guard], known)
                sure = _is_an_option(only, field, zone, known)
                return [f"{name} = {self.source(only)}", *block(f"if {sure or f'{name} in {options}'}", rest)]
        if field.type.kind == "card":
            return self.each_card(fields, guards, known, zone)
        return block(f"for {name} in {options}", self.tested(fields[1:], guards, known))

    def each_card(
        self, fields: tuple[Field, ...], guards: list[Node], known: frozenset[Node], zone: Node | None
    ) -> list[str]:
        name, unbound = self.frame.names[fields[0].name], {field.name for field in fields}
        lines, tests = [], []
        for guard in sorted(guards, key=_order):
            if passing := sieve(self.writer, guard, fields[0], unbound, self.frame):
                lines.append(f"{(local := self.writer.fresh())} = {passing}")
                tests.append(f"{name} in {local}")
                guards = [each for each in guards if each != guard]
                break  # Few cards get past the first.
        ahead = {self.source(part): self.writer.fresh() for guard in guards for part in _invariant(guard, unbound)}
        lines += [f"{local} = {source}" for source, local in ahead.items()]
        inner = replace(self, frame=replace(self.frame, ready=self.frame.ready | ahead))
        body, options = inner.tested(fields[1:], guards, known), self.options(fields[0], zone)
        if zone and zone.op == "hand" and not fields[0].offered:
            # A hand is sorted, so a card's copies follow it.
            lines.append(f"{(last := self.writer.fresh())} = None")
            tests, body = [*tests, f"{name} != {last}"], [f"{last} = {name}", *body]
        elif zone:
            options = f"dict.fromkeys({options})"
        return lines + block(f"for {name} in {options}", block(f"if {' and '.join(tests) or True}", body))

    def options(self, field: Field, zone: Node | None) -> str:
        kind = field.type
        if zone:
            every = self.source(zone)
        elif kind.kind == "seat":
            every = "(*range(seats), None)" if kind.optional else "range(seats)"
        else:
            cards = (*self.writer.ruleset.deck, *[None] * kind.optional)
            every = self.writer.constant(cards if kind.kind == "card" else _values(field, 0))
        if not field.offered:
            return every
        return f"({every} if {self.source(field.offered)} else {self.writer.constant((kind.default,))})"

    def action_of(self, fields: tuple[Field, ...]) -> str:
        return f"({self.writer.constant(self.action.name)}, {', '.join(self.frame.names[f.name] for f in fields)})"


def _values(field: Field, seats: int) -> tuple[Value, ...]:
    kind = field.type
    every = range(seats) if kind.kind == "seat" else (False, True) if kind.kind == "flag" else kind.values
    return (*every, *[None] * kind.optional)


def _all_actions(action: Procedure) -> Callable[[int], list[Action]]:
    """Where no guard reads a field, they depend only on the number of seats."""
    return cache(lambda seats: list(product([action.name], *(_values(field, seats) for field in action.fields))))


def _is_an_option(value: Node, field: Field, zone: Node | None, known: frozenset[Node]) -> bool:
    """Whether the one value that a guard leaves needs no further test. `necessary` has ruled out none."""
    if field.offered:
        return False
    return Node("holds", YES.type, (value, zone)) in known if zone else field.type.kind != "card"


def _case(guards: list[Node], fields: tuple[Field, ...]) -> Node | None:
    """A comparison that several guards make of the fields so far. Either outcome makes a loop over cards simpler."""
    if not fields or fields[0].type.kind != "card":
        return None
    unbound = {field.name for field in fields}
    made = Counter(
        part
        for guard in guards
        for part in dict.fromkeys(_outside_loops(guard))
        if part.op == "==" and any(arg.op == "local" for arg in part.args) and not reads(part, unbound)
    )
    return next((part for part, count in made.most_common(1) if count > 1), None)


def _outside_loops(node: Node) -> list[Node]:
    return [] if node.op in LOOPS else [node, *(part for arg in node.args for part in _outside_loops(arg))]


def _invariant(node: Node, unbound: set[str]) -> list[Node]:
    """The largest parts that read none of these fields, and so can be worked out before their loops."""
    if node.op in LOOPS or not node.args:
        return []
    return [part for arg in node.args for part in _invariant(arg, unbound)] if reads(node, unbound) else [node]


def _order(test: Node) -> tuple[bool, int]:
    """A search comes last. A test with many ways to hold, such as whether a card fits, is the one that most fail."""
    return any(part.op in ("holds", *LOOPS) for part in test.walk()), -len(test.args) * (test.op == "or")
