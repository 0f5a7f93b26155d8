"""Proves two rulesets the same game: finds a relation between their states that every action keeps."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import NamedTuple

from ..language.ruleset import DEAL, Ruleset, Theorem
from ..language.tree import Node
from . import starts
from .find import invariants
from .induction import LOAD, cases_of, induct
from .script import Term
from .solver import SAT, UNSAT, Solver
from .transition import Transition
from .translation import Translation, View
from .world import Picture, Value, World, per_seat, single, with_enough_cards

_ALWAYS = "#always"


class Link(NamedTuple):
    """A variable that both sides agree on while another is set, or unset."""

    variable: str
    guard: str  # the other variable; empty for until the game is over, or _ALWAYS for after it too
    is_set: bool


@dataclass(frozen=True)
class Obligation:
    """The constants by which the solver is asked about one action, or one way to start."""

    tables_differ: str
    before: dict[Link, str]  # the link holds before the step
    after: dict[Link, str]  # and after it
    dropped: dict[Link, str]  # it need not hold
    broken: str  # the tables differ, or a link that is not dropped fails


@dataclass(frozen=True)
class Side:
    ruleset: Ruleset
    rulings: Mapping[str, str]


def seen_alike(one: Translation, other: Translation, first: Picture, second: Picture) -> Term:
    world, script = one.world, one.script
    over = one.value(one.ruleset.over, View(first))
    alike = [world.same(one.parts(first)[:4], other.parts(second)[:4])]
    alike.append(script.equal(over, other.value(other.ruleset.over, View(second))))
    names = {variable.key: variable.name for variable in other.ruleset.variables.values()}
    for variable in (v for v in one.ruleset.variables.values() if v.key):
        same = _agree(world, first.variables[variable.name], second.variables[names[variable.key]])
        alike.append(same if variable.final else script.any((over, same)))
    return script.all(alike)


def _agree(world: World, one: Value, other: Value) -> Term:
    if not isinstance(one, list):
        return world.same(one, other)
    other = per_seat(other)
    return world.script.all(
        world.script.implies(world.seated(s), world.same(one[s], other[s])) for s in range(world.seats)
    )


def share_chance(first: Transition, second: Transition) -> None:
    """The same number of cards from the same pile are the same cards."""
    world, script = first.world, first.script
    for one, other in product(first.draws, second.draws):
        if (one.test and _bare(one.test)) == (other.test and _bare(other.test)):
            alike = script.both(world.same(one.pile, other.pile), script.equal(one.taken[0], other.taken[0]))
            script.assume(script.implies(alike, world.same(one.taken, other.taken)))


def _bare(node: Node) -> Node:
    return replace(node.bare, args=tuple(_bare(arg) for arg in node.bare.args))


def proved_the_same(one: Side, other: Side, seconds: float, quickly: bool = False) -> str | None:
    """None when it is proved; otherwise where the proof stops. `quickly` tries only equality of the states."""
    pairs = [(v, other.ruleset.variables.get(v.name)) for v in one.ruleset.variables.values()]
    shared = [v.name for v, w in pairs if w and v.type == w.type and v.each_seat == w.each_seat]
    plain = {Link(name, guard, True) for name in shared for guard in ("", _ALWAYS)}
    if quickly:
        return _related(one, other, plain, (), seconds)
    known = []
    for side in (one, other):
        gaps = induct(side.ruleset, invariants(side.ruleset), side.rulings, seconds)
        known.append({name: theorem for name, theorem in invariants(side.ruleset).items() if name not in gaps})
    guards = [v.name for v in one.ruleset.variables.values() if not v.key and not v.each_seat]
    links = plain | {Link(*each) for each in product(shared, guards, (True, False))}
    return _related(one, other, links, tuple(known), seconds)


def _related(
    one: Side, other: Side, links: set[Link], known: tuple[dict[str, Theorem], ...], seconds: float
) -> str | None:
    """Drops each link that some step breaks, until the rest are kept by all steps or the tables can differ.

    With no invariants `known`, the two sides start from one state and no link may be dropped.
    """
    cases = []
    for name in reversed(cases_of(one.ruleset)):
        build = partial(_case, one=one, other=other, name=name, links=sorted(links), known=known)
        world, obligation = with_enough_cards(partial(World, one.ruleset), build)
        cases.append((name.strip("#"), Solver(world.script, seconds), obligation))
    while True:
        size = len(links)
        for name, solver, obligation in cases:
            while True:
                assumed = [constant for link, constant in obligation.before.items() if link in links]
                dropped = [constant for link, constant in obligation.dropped.items() if link not in links]
                answer = solver.ask([*assumed, obligation.broken, *dropped])
                if answer == UNSAT:
                    break
                if answer != SAT:
                    return f"the solver gave up on `{name}`"
                if solver.value(obligation.tables_differ) or not known:
                    return f"after `{name}` the tables can differ, from a state that may be unreachable"
                links = {link for link in links if solver.value(obligation.after[link])}
        if len(links) == size:
            return None


def _case(
    world: World, one: Side, other: Side, name: str, links: list[Link], known: tuple[dict[str, Theorem], ...]
) -> Obligation:
    script = world.script
    first, second = (
        Translation(world, side.ruleset, world.rulings(side.ruleset, side.rulings)) for side in (one, other)
    )

    def linked(a: Picture, b: Picture) -> dict[Link, str]:
        over, terms = first.value(one.ruleset.over, View(a)), {}
        for link in links:
            holds = link.guard == _ALWAYS or script.no(over)
            if guard := one.ruleset.variables.get(link.guard):
                unset = script.equal(single(a.variables[guard.name]), world.constant(guard.type, guard.type.default))
                holds = script.both(holds, script.no(unset) if link.is_set else unset)
            agree = _agree(world, a.variables[link.variable], b.variables[link.variable])
            terms[link] = script.named(script.implies(holds, agree))
        return terms

    before: dict[Link, str] = {}
    if name in (LOAD, DEAL):
        a = starts.loaded_table(first) if name == LOAD else starts.undealt(first)
        b = starts.alongside(first, second, a)
    else:
        a = starts.any_state(first)
        b = starts.any_state(second, a)
        if not known:
            b.variables |= {link.variable: a.variables[link.variable] for link in links}
        before = linked(a, b)
        script.assume(seen_alike(first, second, a, b))
        for rules, state, theorems in zip((first, second), (a, b), known, strict=False):
            script.assume(
                *(rules.holds(theorem.always, View(state)) for theorem in theorems.values() if theorem.always)
            )
    agreed: Term = True
    if name != LOAD:
        values = [world.anything(field.type) for field in one.ruleset.procedures[name].fields]
        steps = Transition(first, name, a, values), Transition(second, name, b, values)
        share_chance(*steps)
        a, b, agreed = steps[0].after, steps[1].after, script.equal(steps[0].accepted, steps[1].accepted)
    tables_differ = script.named(script.no(script.both(agreed, seen_alike(first, second, a, b))))
    after = linked(a, b)
    dropped = {link: script.flag() for link in links}
    failing = [script.both(script.no(after[link]), script.no(dropped[link])) for link in links]
    return Obligation(tables_differ, before, after, dropped, script.named(script.any([tables_differ, *failing])))
