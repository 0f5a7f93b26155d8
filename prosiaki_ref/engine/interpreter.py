"""The meaning of the rule language: a plain walk of the checked tree, in the order of `docs/language.md`.

The checker has already written out constants, definitions, `implies`, `for every`, `is not`, `is one of`, `add`,
`waive`, an effect for every seat, and `may` in a rule.
`compiled/` and the prover have no meaning of their own, and are tested against this file.
"""

from __future__ import annotations

import operator
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Literal, NamedTuple, TypeVar, cast

from ..language.actions import Action
from ..language.ruleset import DEAL, REFUSED, Card, Clause, Procedure, Ruleset
from ..language.tables import Table
from ..language.tree import YES, Effect, Node, Value, batches
from .chance import Dealer, Fits
from .model import Access, Cards, ClauseTrace, Kind, Outcome, Reasons, Rulings, State, Stored, Trace, Visit
from .moves import CardMove, moved

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
Read = TypeVar("Read", bound=Stored)


def run(
    ruleset: Ruleset, state: State, action: Action, rulings: Rulings, dealer: Dealer, trace: Trace | None = None
) -> Outcome:
    """One action, or the deal. What each clause reads and writes is added to `trace`."""
    return _Run(ruleset, state, rulings, dealer, [] if trace is None else trace).action(action)


def start(ruleset: Ruleset, table: Table, seed: int = 0) -> State:
    """The state of a whole table. A variable that the table does not give takes its `start`."""
    hands = tuple(tuple(sorted(hand)) for hand in table["hands"])
    state = State(hands, tuple(table["draw_pile"]), tuple(table["play_pile"]), seed, ())
    for variable in ruleset.variables.values():
        if variable.loaded and variable.key in table:
            stored = tuple(table[variable.key]) if variable.each_seat else table[variable.key]
        else:
            value = Reader(ruleset, state).value(variable.start) if variable.start else variable.type.default
            stored = (value,) * len(hands) if variable.each_seat else value
        state = state._replace(variables=(*state.variables, stored))
    return state


def legal_actions(ruleset: Ruleset, state: State, rulings: Rulings) -> Iterator[Action]:
    """The accepted actions, but for those that fill in a field where it is not `offered`."""
    every: dict[str, Sequence[Value]] = {
        "seat": range(len(state.hands)),
        "card": [*ruleset.deck],
        "flag": (False, True),
    }
    for name, action in ruleset.actions.items():
        options = [[*every.get(f.type.kind, f.type.values), *[None] * f.type.optional] for f in action.fields]
        for values in product(*options):
            reader = Reader(ruleset, state, rulings, _named(action, values))
            filled = [f for f, value in zip(action.fields, values, strict=True) if value != f.type.default]
            if all(reader.value(f.offered or YES) for f in filled) and reader.may(name, values):
                yield (name, *values)


def reasons(ruleset: Ruleset, action: Procedure, allowed: bool, unmet: Sequence[Clause]) -> Reasons:
    """A refusal names the rules of the clauses in its way, that with the shortest condition first."""
    clauses = [*unmet, *([] if allowed else action.of_kind("allow"))]
    clauses.sort(key=lambda clause: sum(node.op != "site" for node in clause.condition.walk()))
    rules = tuple(dict.fromkeys(clause.rule for clause in clauses)) or (ruleset.law("refusal") or action.name,)
    return Reasons(allowed, tuple(clause.condition.value for clause in unmet), rules)


def no_answer(clause: Clause) -> Reasons:
    """Returns what stands in for a refusal where this `unspecified` holds."""
    return Reasons(True, (clause.condition.value,), (clause.rule,), unspecified=True)


class _Unspecified(Exception):
    """Ends an action at once. Its argument is the `unspecified` clause that holds."""


def _named(procedure: Procedure, values: Sequence[Value]) -> dict[str, Value]:
    return {each.name: value for each, value in zip(procedure.fields, values, strict=True)}


@dataclass
class _Run:
    """One action under way."""

    ruleset: Ruleset
    state: State
    rulings: Rulings
    dealer: Dealer
    trace: Trace
    last_dealt: str | None = None

    # How an action runs

    def action(self, action: Action) -> Outcome:
        procedure, before = self.ruleset.procedures[action[0]], self.state
        try:
            call = self.begin(procedure, action[1:], None)
            refusal = None if procedure.name == DEAL else self.guards(call)
            for step in [REFUSED] if refusal else procedure.steps:
                self.step(call, step)
        except _Unspecified as stop:
            return Outcome(before, no_answer(*stop.args))
        return Outcome(self.state, refusal)

    def begin(self, procedure: Procedure, values: Sequence[Value], raised_by: ClauseTrace | None) -> _Call:
        call = _Call(procedure, _named(procedure, values), raised_by)
        for name, node in procedure.fixed.items():
            traced = self.enter(call, Clause(procedure.name, "fixed", None, node))
            call.names[name] = self.reader(call, traced).value(node)
            traced.writes.append(Access("name", name, None, call.names[name]))
        self.look(call, None)
        return call

    def look(self, call: _Call, step: str | None) -> None:
        """Reads the clauses that only describe a moment: the start of the call, or that of a step."""
        for clause in call.procedure.of_kind("concerns", step):
            self.test(call, clause)
        for clause in call.procedure.of_kind("unspecified", step):
            if self.test(call, clause).held:
                raise _Unspecified(clause)

    def guards(self, call: _Call) -> Reasons | None:
        allowed = any(self.test(call, clause).held for clause in call.procedure.of_kind("allow"))
        unmet = [clause for clause in call.procedure.of_kind("require") if not self.test(call, clause).held]
        return None if allowed and not unmet else reasons(self.ruleset, call.procedure, allowed, unmet)

    def step(self, call: _Call, step: str) -> None:
        """Everything is read first. Then variables are set. Then cards move and events run.

        The clauses with `after` stand last, and each sets its variables only when its turn has come.
        """
        self.look(call, step)
        tested = [self.test(call, clause) for clause in call.procedure.of_kind("when", step)]
        overridden = {rule for traced in tested if traced.held for rule in traced.clause.instead_of}
        due = []
        for traced in tested:
            traced.fired = traced.held and traced.clause.rule not in overridden
            effects = traced.clause.effects if traced.fired else ()
            due.append([_Due(each, list(map(self.reader(call, traced).value, each.values))) for each in effects])
        clauses = list(zip(tested, due, strict=True))
        for traced, own in clauses:
            if not traced.clause.after:
                self.set_all(call, own, traced)
        for traced, own in clauses:
            if traced.clause.after:
                self.set_all(call, own, traced)
            for places in batches([each.effect for each in own]):
                self.at_once(call, [own[place] for place in places], traced)

    def set_all(self, call: _Call, due: list[_Due], traced: ClauseTrace) -> None:
        for each in due:
            if each.effect.op == "set":
                self.at_once(call, [each], traced)

    def at_once(self, call: _Call, batch: list[_Due], traced: ClauseTrace) -> None:
        """Several moves, or one other effect."""
        traced.visits += [Visit(effect.site, True) for effect, _ in batch if effect.site is not None]
        if batch[0].effect.route:
            self.move(batch, traced)
        else:
            self.effect(call, *batch[0], traced)

    def test(self, call: _Call, clause: Clause) -> ClauseTrace:
        traced = self.enter(call, clause)
        traced.held = bool(self.reader(call, traced).value(clause.condition))
        return traced

    def enter(self, call: _Call, clause: Clause) -> ClauseTrace:
        self.trace.append(traced := ClauseTrace(call.procedure.name, clause, call.raised_by))
        return traced

    def reader(self, call: _Call, traced: ClauseTrace) -> Reader:
        return Reader(self.ruleset, self.state, self.rulings, call.names, self.last_dealt, traced.reads, traced.visits)

    # Effects. One that needs a seat or a card, and is given none, matches no case and does nothing.

    def effect(self, call: _Call, effect: Effect, values: list[Value], traced: ClauseTrace) -> None:
        match effect.op, values:
            case "set", [value]:
                self.set(effect.target, None, value, traced)
            case "set", [value, int(seat)]:
                self.set(effect.target, seat, value, traced)
            case "deal", [int(count), int(seat)]:
                self.deal(count, seat, traced)
            case "deal_until", [int(seat)]:
                self.deal_until(self.fits(call, effect, traced), seat, traced)
            case "lay", [str(card), int(seat)]:
                self.lay(card, seat, traced)
            case "shuffle", []:
                self.shuffle(traced)
            case "raise", _:
                self.raise_event(self.ruleset.procedures[effect.target], values, traced)
            case "deal_everyone", [int(count)]:
                for each in range(len(self.state.hands)):
                    self.deal(count, each, traced)
            case "turn_up", []:
                self.turn_up(self.fits(call, effect, traced), traced)

    def set(self, name: str, seat: int | None, value: Value, traced: ClauseTrace) -> None:
        variable = self.ruleset.variables[name]
        if value is not None or variable.type.optional:
            row = cast(tuple[Value, ...], self.state.variables[variable.slot])
            stored = value if seat is None else (*row[:seat], value, *row[seat + 1 :])
            self.state = self.state.with_variable(variable.slot, stored)
            traced.writes.append(Access("variable", name, seat, value))

    def deal(self, count: int, seat: int, traced: ClauseTrace) -> None:
        if count > 0 and self.state.draw_pile:
            self.dealt(*self.dealer.take(self.state.draw_pile, count, seat, self.state.hands[seat]), seat, traced)

    def deal_until(self, fits: Fits, seat: int, traced: ClauseTrace) -> None:
        if self.state.draw_pile:
            self.dealt(*self.dealer.take_until(self.state.draw_pile, fits, seat, self.state.hands[seat]), seat, traced)

    def dealt(self, cards: Cards, left: Cards, seat: int, traced: ClauseTrace) -> None:
        self.state = self.holding(seat, self.state.hands[seat] + cards)._replace(draw_pile=left)
        self.last_dealt = cards[-1]
        traced.writes += [Access("cards", "draw_pile", None, cards), Access("cards", "hand", seat, cards)]
        traced.writes.append(Access("last_dealt", "last_dealt", None, cards[-1]))

    def move(self, batch: list[_Due], traced: ClauseTrace) -> None:
        moves = [CardMove._make((effect.route, *values, None)[:4]) for effect, values in batch if None not in values]
        self.state, lifted = moved(self.state, moves, self.dealer)
        for (route, source, target, _), cards in zip(moves, lifted, strict=True):
            ends = ((route.source, source), (route.target, target)) if cards else ()
            traced.writes += [Access("cards", zone, seat if zone == "hand" else None, cards) for zone, seat in ends]

    def lay(self, card: str, seat: int, traced: ClauseTrace) -> None:
        hand = list(self.state.hands[seat])
        if card in hand:
            hand.remove(card)
        self.state = self.holding(seat, hand)._replace(play_pile=(card, *self.state.play_pile))
        traced.writes += [Access("cards", "hand", seat, (card,)), Access("cards", "play_pile", None, (card,))]

    def shuffle(self, traced: ClauseTrace) -> None:
        if under := self.state.play_pile[1:]:
            pile, seed = self.dealer.shuffle(self.state.draw_pile + under, self.state.seed)
            self.state = self.state._replace(draw_pile=pile, play_pile=self.state.play_pile[:1], seed=seed)
            traced.writes += [Access("cards", "play_pile", None, under), Access("cards", "draw_pile", None, under)]

    def raise_event(self, event: Procedure, values: list[Value], traced: ClauseTrace) -> None:
        if all(value is not None or each.type.optional for each, value in zip(event.fields, values, strict=True)):
            call = self.begin(event, values, traced)
            for step in event.steps:
                self.step(call, step)

    def fits(self, call: _Call, effect: Effect, traced: ClauseTrace) -> Fits:
        (card, test), reader = effect.test, self.reader(call, traced)
        return lambda each: bool(reader.given(card, each).value(test))

    def turn_up(self, fits: Fits, traced: ClauseTrace) -> None:
        """The dealer raises Redeal if no card fits."""
        cards, left = self.dealer.turn_up(self.state.draw_pile, fits)
        self.state = self.state._replace(draw_pile=left, play_pile=cards + self.state.play_pile)
        traced.writes += [Access("cards", "draw_pile", None, cards), Access("cards", "play_pile", None, cards)]

    def holding(self, seat: int, cards: Sequence[str]) -> State:
        hands = self.state.hands
        return self.state._replace(hands=(*hands[:seat], tuple(sorted(cards)), *hands[seat + 1 :]))


class _Due(NamedTuple):
    effect: Effect
    values: list[Value]


@dataclass(frozen=True)
class _Call:
    """An action or event, with the values of its fields and fixed names."""

    procedure: Procedure
    names: dict[str, Value]
    raised_by: ClauseTrace | None


@dataclass
class Reader:
    """Reads expressions in one state."""

    ruleset: Ruleset
    state: State
    rulings: Rulings = field(default_factory=dict)
    names: Mapping[str, Value] = field(default_factory=dict)
    last_dealt: str | None = None
    reads: list[Access] = field(default_factory=list)
    visits: list[Visit] = field(default_factory=list)
    step: tuple[State, Outcome] | None = None  # for a theorem: the state before an action, and what came of it

    # Expressions

    def value(self, node: Node) -> Value:
        match node.op, node.args:
            case "or", parts:
                return any(self.value(part) for part in parts)
            case "and", parts:
                return all(self.value(part) for part in parts)
            case "not", [part]:
                return not self.value(part)
            case "if", [condition, yes, no]:
                return self.value(yes if self.value(condition) else no)
            case "some" | "sum" | "first", [bound, body, *over]:
                return self.loop(node, bound, body, over)
            case "==", [one, other]:
                return self.value(one) == self.value(other)
            case "<" | "<=" | ">" | ">=", [one, other]:
                return bool(_ORDER[node.op](self.number(one), self.number(other)))
            case "holds", [card, hand]:
                return self.value(card) in self.zone(hand)
            case "+" | "-" | "*", [one, other]:
                return int(_ARITHMETIC[node.op](self.number(one), self.number(other)))
            case "site", [part]:  # Marks a spot where a rule decides, and changes nothing.
                self.visits.append(visit := Visit(node.value, self.value(part)))
                return visit.value
        return self.built_in(node)

    def loop(self, node: Node, bound: Node, body: Node, over: list[Node]) -> Value:
        players = len(self.state.hands)
        if node.op == "first":
            start, step = self.seat(*over), 1 if node.value == "left" else -1
            seats = () if start is None else ((start + step * count) % players for count in range(1, players + 1))
            return next((seat for seat in seats if self.given(bound, seat).value(body)), None)
        every = self.zone(over[0]) if over else range(players) if bound.type.kind == "seat" else self.ruleset.cards
        values = (self.given(bound, each).number(body) for each in every)
        return any(values) if node.op == "some" else sum(values)

    def built_in(self, node: Node) -> Value:
        players = len(self.state.hands)
        match node.op, node.args:
            case "const", _:
                return cast(Value, node.value)
            case "seat", _:  # A seat by its number: nobody, if the table is too small for it.
                return int(node.value) if node.value < players else None
            case "players", _:
                return players
            case "top", _:
                return self.read("top", "play_pile", None, next(iter(self.state.play_pile), None))
            case "last_dealt", _:
                return self.read("last_dealt", "last_dealt", None, self.last_dealt)
            case "size", [zone]:
                return len(self.zone(zone, "size"))
            case "count", [card, zone]:
                wanted = self.value(card)
                return sum(each == wanted for each in self.zone(zone))
            case "colour" | "value", [card]:
                known = self.ruleset.cards[name] if isinstance(name := self.value(card), str) else Card(None, None)
                return known.colour if node.op == "colour" else known.value
            case "left" | "right", [who]:
                seat, count = self.seat(who), node.value or 1
                return None if seat is None else (seat + (count if node.op == "left" else -count)) % players
            case "number", [who]:
                return -1 if (seat := self.seat(who)) is None else seat
        return self.declared(node)

    def zone(self, node: Node, kind: Literal["cards", "size"] = "cards") -> Cards:
        seat, name = (self.seat(*node.args), "hand") if node.op == "hand" else (None, node.value)
        match name:
            case "hand":
                cards = () if seat is None else self.state.hands[seat]
            case "hands":
                cards = sum(self.state.hands, ())
            case "draw_pile":
                cards = self.state.draw_pile
            case "play_pile":
                cards = self.state.play_pile
            case _:
                cards = tuple(card for card, copies in self.ruleset.deck.items() for _ in range(copies))
        self.read(kind, name, seat, cards if kind == "cards" else len(cards))
        return cards

    def declared(self, node: Node) -> Value:
        match node.op:
            case "local":
                return self.read("name", node.value, None, self.names[node.value])
            case "ruling":
                return self.read("ruling", node.value, None, self.rulings[node.value])
            case "variable":
                variable = self.ruleset.variables.get(node.value) or self.ruleset.history[node.value]
                stored, seat = self.state.variables[variable.slot], self.seat(*node.args) if node.args else None
                if isinstance(stored, tuple):
                    stored = variable.type.default if seat is None else stored[seat]
                return self.read("variable", node.value, seat, stored)
        return self.in_theorem(node)

    # Only in theorems and history

    def in_theorem(self, node: Node) -> Value:
        if node.op == "may":
            return self.may(node.value, [self.value(arg) for arg in node.args])
        assert self.step, f"{node.op} needs a step"
        old, (new, refusal) = self.step
        match node.op:
            case "old" | "new":
                return replace(self, state=old if node.op == "old" else new).value(*node.args)
            case "accepted":
                return refusal is None
            case "unchanged":
                count = len(self.ruleset.variables)  # History follows the variables, and is no part of the game.
                return old._replace(variables=old.variables[:count]) == new._replace(variables=new.variables[:count])
        raise AssertionError(f"the checker made an unknown form: {node.op}")

    def may(self, name: str, values: Sequence[Value]) -> bool:
        action, attempt = self.ruleset.actions[name], _Run(self.ruleset, self.state, self.rulings, Dealer(), [])
        whole = all(value is not None or each.type.optional for each, value in zip(action.fields, values, strict=True))
        try:
            return whole and attempt.guards(attempt.begin(action, values, None)) is None
        except _Unspecified:
            return False

    # The checker has seen to the types.

    def number(self, node: Node) -> int:
        return cast(int, self.value(node))

    def seat(self, node: Node) -> int | None:
        return cast(int | None, self.value(node))

    def given(self, bound: Node, value: Value) -> Reader:
        return replace(self, names={**self.names, bound.value: value})

    def read(self, kind: Kind, name: str, seat: int | None, value: Read) -> Read:
        self.reads.append(Access(kind, name, seat, value))
        return value
