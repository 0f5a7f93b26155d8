"""A checked expression as a solver term. It mirrors `engine/interpreter.py`, and a test holds the two together."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..language.ruleset import Procedure, Ruleset
from ..language.tree import SEAT, Node
from .script import NONE, Term
from .sums import any_sum, sum_over
from .world import Picture, Terms, World, Zone, per_seat, single


class Tenses(NamedTuple):
    """What a theorem about a step can read of it."""

    old: Picture
    new: Picture
    accepted: Term
    same_order: Callable[[], Term]  # if the counts of the cards are as they were, so are the piles

    def state(self, tense: str) -> Picture:
        return self.old if tense == "old" else self.new


class SiteValue(NamedTuple):
    site: int
    reached: Term  # when the engine would evaluate it
    value: Term


@dataclass(frozen=True)
class View:
    state: Picture
    names: dict[str, Term] = field(default_factory=dict)
    tenses: Tenses | None = None
    last_dealt: Callable[[], Term] = lambda: NONE
    notes_sites: bool = False
    reached: Term = True  # when the engine would evaluate this; kept up only where sites are noted


def _is_a_card(node: Node) -> bool:
    return node.op == "const" and node.type.kind == "card" and node.value is not None


class Translation:
    def __init__(self, world: World, ruleset: Ruleset, rulings: Mapping[str, Term]) -> None:
        self.world, self.script, self.ruleset, self.rulings = world, world.script, ruleset, rulings
        self.sites: list[SiteValue] = []
        self.avoided: frozenset[int] = frozenset()  # `concerns` are translated only for these
        # Loosely, whatever untracked cards may add to a `for` is left open. Then it needs no witness, and UNSAT holds.
        self.loosely, self.loosened = False, False
        self._witnessed: set[Term] = set()
        self._permitted: dict[tuple[object, ...], Term] = {}

    def holds(self, node: Node, view: View, wanted: bool = True) -> Term:
        """For a condition that is only ever assumed to be `wanted`: then a universal claim needs no witness."""
        script = self.script
        if node.op == "not":
            return self.holds(node.args[0], view, not wanted)
        if node.op in ("and", "or"):
            parts = [self.holds(arg, view, wanted) for arg in node.args]
            return script.all(parts) if (node.op == "and") == wanted else script.any(parts)
        if node.op == "if":
            return script.choose(self.value(node.args[0], view), *(self.holds(n, view, wanted) for n in node.args[1:]))
        if node.op in ("old", "new") and view.tenses:
            return self.holds(node.args[0], replace(view, state=view.tenses.state(node.op)), wanted)
        if node.op == "some" and not wanted:
            return script.all(
                [
                    script.implies(there, self.holds(node.args[1], each, False))
                    for there, each in self._range(node, view)
                ]
            )
        if node.op == "some" and node.args[0].type.kind == "seat":
            # The solver picks the seat, which spares a copy of the condition for each.
            picked = {node.args[0].value: self.world.anything(SEAT)}
            return self.holds(node.args[1], replace(view, names=view.names | picked))
        return self.value(node, view) if wanted else script.no(self.value(node, view))

    def _range(self, node: Node, view: View) -> list[tuple[Term, View]]:
        world, (bound, _, *zone) = self.world, node.args
        if bound.type.kind == "seat":
            present = [world.seated(seat) for seat in range(world.seats)]
        else:
            counts = self._zone(zone[0], view)[1:] if zone else ()
            present = [self.script.at_most(1, count) for count in counts] if zone else world.known(self.ruleset)
        inner = [
            self._only(replace(view, names=view.names | {bound.value: i}), there) for i, there in enumerate(present)
        ]
        return [(there, each) for there, each in zip(present, inner, strict=True) if there is not False]

    def _only(self, view: View, condition: Term) -> View:
        return replace(view, reached=self.script.both(view.reached, condition)) if view.notes_sites else view

    def value(self, node: Node, view: View) -> Term:
        match node.op:
            case "some":
                return self._some(node, view)
            case "sum" | "first":
                return self._sum(node, view) if node.op == "sum" else self._first(node, view)
            case "and" | "or":
                return self._short_circuit(node, view)
            case "if":
                return self._conditional(node, view)
            case "old" | "new" | "accepted" | "unchanged":
                return self._about_step(node, view)
            case "site":
                return self._site(node, view)
            case "variable":
                return self._variable(node, view)
            case "size" | "count" | "holds":
                return self._counted(node, view)
            case "may":
                return self._may(node, view)
            case "==" if any(map(_is_a_card, node.args)):
                return self._is_named(node, view)
        if not node.args:
            return self._leaf(node, view)
        args = [self.value(arg, view) for arg in node.args]
        return self._unary(node, *args) if len(args) == 1 else self._binary(node.op, *args)

    def _is_named(self, node: Node, view: View) -> Term:
        other, named = sorted(node.args, key=_is_a_card)
        return self.world.is_card(self.value(other, view), named.value)

    def _leaf(self, node: Node, view: View) -> Term:
        world = self.world
        match node.op:
            case "const":
                return world.constant(node.type, node.value)
            case "local":
                return view.names[node.value]
            case "ruling":
                return self.rulings[node.value]
            case "players":
                return world.players
            case "seat":
                return self.script.choose(world.seated(node.value), node.value, NONE)
            case "top":
                return view.state.top
            case "last_dealt":
                return view.last_dealt()
        raise NotImplementedError(node.op)

    def _unary(self, node: Node, arg: Term) -> Term:
        match node.op:
            case "not":
                return self.script.no(arg)
            case "left" | "right":
                return self._neighbour(node, arg)
            case "number":
                return arg
            case "colour":
                return self.script.pick(arg, self.world.colours, NONE)
            case "value":
                return self.script.pick(arg, self.world.values, NONE)
        raise NotImplementedError(node.op)

    def _binary(self, op: str, left: Term, right: Term) -> Term:
        script = self.script
        match op:
            case "==":
                return script.equal(left, right)
            case "<":
                return script.below(left, right)
            case ">":
                return script.below(right, left)
            case "<=":
                return script.at_most(left, right)
            case ">=":
                return script.at_most(right, left)
            case "+":
                return script.sum((left, right))
            case "-":
                return script.minus(left, right)
            case "*":
                return script.times(left, right)
        raise NotImplementedError(op)

    def _some(self, node: Node, view: View) -> Term:
        script = self.script
        found = script.any(
            [script.both(there, self.value(node.args[1], each)) for there, each in self._range(node, view)]
        )
        if node.args[0].type.kind == "card" and self._loosens():
            return script.any((found, script.flag()))
        if node.args[0].type.kind == "card" and (found not in self._witnessed or not isinstance(found, str)):
            self._witnessed.add(found)
            self.world.witnesses += 1
        return found

    def _sum(self, node: Node, view: View) -> Term:
        bound, body, *zone = node.args
        if not zone:
            parts = [self.script.choose(there, self.value(body, each), 0) for there, each in self._range(node, view)]
            return self.script.sum(parts)
        cards, values = self._zone(zone[0], view), []
        for index, count in enumerate(cards[1:]):
            inner = replace(view, names=view.names | {bound.value: index})
            values.append(self.value(body, self._only(inner, self.script.at_most(1, count))))
        if self._loosens():
            return any_sum(self.world, cards[0], body)
        return sum_over(self.world, cards, tuple(values), body)

    def _loosens(self) -> bool:
        self.loosened |= self.loosely and not self.world.exact
        return self.loosened

    def _first(self, node: Node, view: View) -> Term:
        """The nearest seat before the order wraps round, or else the first one after."""
        script, world, (bound, body, origin) = self.script, self.world, node.args
        start, seats = self.value(origin, view), range(world.seats)[:: 1 if node.value == "left" else -1]
        beyond = [script.below(start, seat) if node.value == "left" else script.below(seat, start) for seat in seats]
        there = script.no(script.equal(start, NONE))
        turns = [*zip(seats, beyond, strict=True), *zip(seats, map(script.no, beyond), strict=True)]
        hits: list[tuple[int, Term]] = []
        for seat, its_turn in turns:
            asked = script.both(there, world.seated(seat), its_turn)
            inner = self._only(replace(view, names=view.names | {bound.value: seat}), asked)
            hits.append((seat, script.both(asked, self.value(body, inner))))
            view = self._only(view, script.no(hits[-1][1]))
        result: Term = NONE
        for seat, hit in reversed(hits):
            result = script.choose(hit, seat, result)
        return result

    def _short_circuit(self, node: Node, view: View) -> Term:
        """The engine reaches a part only if those before it have not settled the answer."""
        script, parts = self.script, list[Term]()
        for arg in node.args:
            parts.append(self.value(arg, view))
            view = self._only(view, parts[-1] if node.op == "and" else script.no(parts[-1]))
        return script.all(parts) if node.op == "and" else script.any(parts)

    def _conditional(self, node: Node, view: View) -> Term:
        test = self.value(node.args[0], view)
        branches = zip(node.args[1:], (test, self.script.no(test)), strict=True)
        return self.script.choose(test, *(self.value(arg, self._only(view, taken)) for arg, taken in branches))

    def _about_step(self, node: Node, view: View) -> Term:
        tenses = view.tenses
        assert tenses
        if node.op == "accepted":
            return tenses.accepted
        if node.op == "unchanged":
            same = self.world.same(self.parts(tenses.old), self.parts(tenses.new))
            self.world.witnesses += same is not True  # for a card that has changed places
            return self.script.both(same, tenses.same_order())
        return self.value(node.args[0], replace(view, state=tenses.state(node.op)))

    def _site(self, node: Node, view: View) -> Term:
        value = self.value(node.args[0], view)
        if view.notes_sites:
            self.sites.append(SiteValue(node.value, view.reached, value))
        return value

    def _variable(self, node: Node, view: View) -> Term:
        value = view.state.variables[node.value]
        if not node.args:
            return single(value)
        seat = self.value(node.args[0], view)
        return self.script.pick(seat, per_seat(value), self.world.constant(node.type, node.type.default))

    def _neighbour(self, node: Node, seat: Term) -> Term:
        script = self.script
        last = script.minus(self.world.players, 1)
        edge, wrapped, step = (last, 0, 1) if node.op == "left" else (0, last, -1)
        if node.value:  # By so many seats, and no more than the table has.
            moved = script.sum((seat, step * node.value))
            outside = script.below(last, moved) if node.op == "left" else script.below(moved, 0)
            moved = script.choose(outside, script.minus(moved, script.times(step, self.world.players)), moved)
        else:
            moved = script.choose(script.equal(seat, edge), wrapped, script.sum((seat, step)))
        return script.choose(node.type.optional and script.equal(seat, NONE), NONE, moved)

    def _zone(self, node: Node, view: View) -> Zone:
        state = view.state
        if node.op == "hand":
            seat = self.value(node.args[0], view)
            return tuple(self.script.pick(seat, column, 0) for column in zip(*state.hands, strict=True))
        zones = {"draw_pile": state.draw_pile, "play_pile": state.play_pile, "deck": self.world.deck}
        return zones.get(node.value, state.held)

    def _counted(self, node: Node, view: View) -> Term:
        if node.op == "size":
            return self._zone(node.args[0], view)[0]
        card, zone = self.value(node.args[0], view), self._zone(node.args[1], view)
        count = self.script.pick(card, zone[1:], 0)
        return count if node.op == "count" else self.script.at_most(1, count)

    def _may(self, node: Node, view: View) -> Term:
        script, action = self.script, self.ruleset.actions[node.value]
        values = [self.value(arg, view) for arg in node.args]
        given = [
            script.no(script.equal(value, NONE))
            for value, field, arg in zip(values, action.fields, node.args, strict=True)
            if arg.type.optional and not field.type.optional
        ]
        return script.both(*given, self.may(action, values, view.state))

    def may(self, action: Procedure, values: list[Term], state: Picture) -> Term:
        key = (action.name, *values, repr(self.parts(state)))
        if key not in self._permitted:
            permitted = self.permits(action, self.opening(action, values, View(state)))
            self._permitted[key] = self.script.both(permitted, self.script.no(self.unspecified(action, values, state)))
        return self._permitted[key]

    def unspecified(self, action: Procedure, values: list[Term], state: Picture) -> Term:
        """Returns whether an `unspecified` with no step holds for the action."""
        if not (clauses := action.of_kind("unspecified")):
            return False
        view = self.opening(action, values, View(state))
        return self.script.any([self.value(clause.condition, view) for clause in clauses])

    def parts(self, state: Picture) -> list[Terms]:
        variables = [state.variables[name] for name in self.ruleset.variables]
        return [state.hands, state.draw_pile, state.play_pile, state.top, *variables]

    def opening(self, procedure: Procedure, values: list[Term], view: View) -> View:
        view = replace(view, names={field.name: value for field, value in zip(procedure.fields, values, strict=True)})
        for name, node in procedure.fixed.items():
            view.names[name] = self.value(node, view)
        return view

    def permits(self, action: Procedure, view: View) -> Term:
        allowed = self.value(
            Node("or", action.fields[0].type, tuple(c.condition for c in action.of_kind("allow"))), view
        )
        return self.script.both(allowed, *[self.value(clause.condition, view) for clause in action.of_kind("require")])
