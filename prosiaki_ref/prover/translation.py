"""A checked expression as a solver term. It mirrors `engine/expressions.py`, and a test holds the two together."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..language.ruleset import Procedure, Ruleset
from ..language.tree import Node
from .script import NONE, Term
from .world import Picture, World


@dataclass(frozen=True)
class View:
    state: Picture
    names: dict[str, Term] = field(default_factory=dict)
    tenses: dict[str, Any] = field(default_factory=dict)  # old, new and accepted
    last_dealt: Callable[[], Term] = lambda: NONE
    reached: Term = None  # when the engine would evaluate this; None where sites are not noted


class Translation:
    def __init__(self, world: World, ruleset: Ruleset, rulings: Mapping[str, Term]) -> None:
        self.world, self.script, self.ruleset, self.rulings = world, world.script, ruleset, rulings
        self.sites: list[tuple[int, Term, Term]] = []  # a site, when it is evaluated, and its value
        self.avoided: frozenset[int] = frozenset()  # `concerns` are translated only for these
        self._witnessed: set[Term] = set()

    def holds(self, node: Node, view: View, wanted: bool = True) -> Term:
        """For a condition that is only ever assumed to be `wanted`: then a universal claim needs no witness."""
        script = self.script
        if node.op == "not":
            return self.holds(node.args[0], view, not wanted)
        if node.op in ("and", "or"):
            parts = [self.holds(arg, view, wanted) for arg in node.args]
            return script.all(parts) if (node.op == "and") == wanted else script.any(parts)
        if node.op == "some" and not wanted:
            return script.all(
                [
                    script.implies(there, self.holds(node.args[1], each, False))
                    for there, each in self._range(node, view)
                ]
            )
        return self.value(node, view) if wanted else script.no(self.value(node, view))

    def _range(self, node: Node, view: View) -> list[tuple[Term, View]]:
        world, (bound, _, *zone) = self.world, node.args
        if bound.type.kind == "seat":
            present = [world.seated(seat) for seat in range(world.seats)]
        else:
            counts = self.value(zone[0], view)[1:] if zone else [1] * world.tracked
            present = [self.script.at_most(1, count) for count in counts]
        inner = [
            self._only(replace(view, names=view.names | {bound.value: i}), there) for i, there in enumerate(present)
        ]
        return [(there, each) for there, each in zip(present, inner, strict=True) if there is not False]

    def _only(self, view: View, condition: Term) -> View:
        return view if view.reached is None else replace(view, reached=self.script.both(view.reached, condition))

    def value(self, node: Node, view: View) -> Any:
        world, script, op, state = self.world, self.script, node.op, view.state
        if op == "some":
            found = script.any(
                [script.both(there, self.value(node.args[1], each)) for there, each in self._range(node, view)]
            )
            if node.args[0].type.kind == "card" and (found not in self._witnessed or not isinstance(found, str)):
                self._witnessed.add(found)
                world.witnesses += 1
            return found
        if op in ("old", "new"):
            return self.value(node.args[0], replace(view, state=view.tenses[op]))
        if op in ("and", "or"):
            parts = []
            for arg in node.args:
                parts.append(self.value(arg, view))
                view = self._only(view, parts[-1] if op == "and" else script.no(parts[-1]))
            return script.all(parts) if op == "and" else script.any(parts)
        if op == "if":
            test = self.value(node.args[0], view)
            branches = zip(node.args[1:], (test, script.no(test)), strict=True)
            return script.choose(test, *(self.value(arg, self._only(view, taken)) for arg, taken in branches))
        args = [self.value(arg, view) for arg in node.args]
        last = script.minus(world.players, 1)
        match op:
            case "const":
                return world.constant(node.type, node.value)
            case "site":
                if view.reached is not None:
                    self.sites.append((node.value, view.reached, args[0]))
                return args[0]
            case "local":
                return view.names[node.value]
            case "variable":
                read = state.variables[node.value]
                return script.pick(args[0], read, world.constant(node.type, node.type.default)) if args else read
            case "ruling":
                return self.rulings[node.value]
            case "players":
                return world.players
            case "seat":
                return script.choose(world.seated(node.value), node.value, NONE)
            case "top":
                return state.top
            case "last_dealt":
                return view.last_dealt()
            case "accepted":
                return view.tenses[op]
            case "unchanged":
                return world.same(*(self.parts(view.tenses[tense]) for tense in ("old", "new")))
            case "not":
                return script.no(args[0])
            case "left" | "right":
                edge, wrapped, step = (last, 0, 1) if op == "left" else (0, last, -1)
                moved = script.choose(script.equal(args[0], edge), wrapped, script.sum((args[0], step)))
                return script.choose(node.type.optional and script.equal(args[0], NONE), NONE, moved)
            case "number":
                return args[0]
            case "colour" | "value":
                return script.pick(args[0], world.colours if op == "colour" else world.values, NONE)
            case "hand":
                return tuple(script.pick(args[0], column, 0) for column in zip(*state.hands, strict=True))
            case "zone":
                zones = {"draw_pile": state.draw_pile, "play_pile": state.play_pile, "deck": world.deck}
                return zones.get(node.value, state.held)
            case "size":
                return args[0][0]
            case "count" | "holds":
                count = script.pick(args[0], args[1][1:], 0)
                return count if op == "count" else script.at_most(1, count)
            case "may":
                action = self.ruleset.actions[node.value]
                given = [
                    script.no(script.equal(arg, NONE))
                    for arg, f, n in zip(args, action.fields, node.args, strict=True)
                    if n.type.optional and not f.type.optional
                ]
                return script.both(*given, self.permits(action, self.opening(action, args, View(state))))
            case "==":
                return script.equal(*args)
            case "<" | ">":
                return script.below(*args[:: 1 if op == "<" else -1])
            case "<=" | ">=":
                return script.at_most(*args[:: 1 if op == "<=" else -1])
        return script.sum(args) if op == "+" else script.minus(*args) if op == "-" else script.times(*args)

    def parts(self, state: Picture) -> list[Any]:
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
