"""Proves two rulesets the same game: finds a relation between their states that every action keeps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from typing import NamedTuple

from ...language.ruleset import DEAL, Ruleset
from ...language.tree import SEAT, Node
from .. import starts
from ..find import invariants
from ..induction import LOAD
from ..prover import Prover
from ..reach import EFFORT
from ..script import Term
from ..solver import SAT, UNKNOWN, UNSAT, Solver
from ..time_limit import TimeLimit
from ..transition import Transition
from ..translation import View
from ..world import FEW_CARDS, Built, Picture, World, single, with_enough_cards
from .pair import Pair
from .search import FailingStep
from .sides import Sides, with_all_cards

_ALWAYS = "#always"
Known = Sequence[Sequence[Node]]
"""For each side, its invariants."""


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


class Failure(NamedTuple):
    """Where a proof stops."""

    reason: str
    step: FailingStep | None = None


def load_the_same(pair: Pair, limit: TimeLimit) -> bool:
    """Whether it is proved that they can start from the same tables."""

    def build(world: World) -> str:
        sides, cards = Sides(world, pair), world.any_cards()
        starts.assume_whole(world, cards)
        given = sides.given(False)
        one, other = (
            rules.value(rules.ruleset.loadable, View(starts.started(rules, cards, given)))
            for rules in (sides.first, sides.second)
        )
        return world.script.named(world.script.no(world.script.equal(one, other)))

    world, differ = _built(pair, build)
    return Solver(world.script, limit, EFFORT).ask([differ]) == UNSAT


def proved_invariants(ruleset: Ruleset, limit: TimeLimit, effort: int | None = None) -> list[Node]:
    prover = Prover(ruleset, limit, effort)
    prover.begin(invariants(prover.observer), {})
    return [invariant for name in prover.proved if (invariant := prover.goals[name].invariant)]


class _Case(NamedTuple):
    """The solver is many times quicker when it knows whether an action is accepted."""

    name: str  # of an action, or of a way to start
    accepted: bool | None = None  # on both sides. For an action, none stands for on one side only.


def proved_the_same(pair: Pair, limit: TimeLimit, known: Known = (), effort: int | None = None) -> Failure | None:
    """Returns None if it is proved, from every deal and every table that both load, or else where the proof stops.

    It drops each link that some step breaks, until the rest are kept by all steps or the tables can differ.
    """
    one, other = pair.sides
    pairs = [(v, other.variables.get(v.name)) for v in one.variables.values()]
    shared = [v.name for v, w in pairs if w and v.type == w.type and v.each_seat == w.each_seat]
    guards = [v.name for v in one.variables.values() if not v.key and not v.each_seat]
    links = {Link(name, guard, True) for name in shared for guard in ("", _ALWAYS)}
    links |= {Link(*each) for each in product(shared, guards, (True, False))}
    cases = [_Case(LOAD), _Case(DEAL), *(_Case(*each) for each in product(reversed(pair.actions), (None, False, True)))]
    left = list(cases)
    while left:
        limit.check()
        # Built anew, since a variable that is always equal is one term, and what both sides share then folds away.
        world, obligation = _built(pair, partial(_case, pair=pair, case=left[0], links=sorted(links), known=known))
        solver, name, before = Solver(world.script, limit, effort), left[0].name.strip("#"), links
        while (answer := _ask(solver, obligation, links)) == SAT:
            if solver.value(obligation.tables_differ):
                step = FailingStep(name, solver.value(world.players)) if left[0].name in pair.actions else None
                return Failure(f"after `{name}` the tables can differ, from a state that may be unreachable", step)
            links = {link for link in links if solver.value(obligation.after[link])}
            if _equal(links) != _equal(before):
                break
        if answer == UNKNOWN:
            return Failure(f"the solver gave up on `{name}`")
        left = left[1:] if links == before else list(dict.fromkeys([*left, *cases[2:]]))
    return None


def _equal(links: Iterable[Link]) -> set[str]:
    return {link.variable for link in links if link.guard == _ALWAYS}


def _ask(solver: Solver, obligation: Obligation, links: set[Link]) -> str:
    assumed = [constant for link, constant in obligation.before.items() if link in links]
    dropped = [constant for link, constant in obligation.dropped.items() if link not in links]
    return solver.ask([*assumed, obligation.broken, *dropped])


def _built(pair: Pair, build: Callable[[World], Built]) -> tuple[World, Built]:
    kinds = len((both := with_all_cards(pair)).cards)
    return with_enough_cards(partial(World, both), build, kinds if kinds <= FEW_CARDS else 1)


def _case(world: World, pair: Pair, case: _Case, links: list[Link], known: Known) -> Obligation:
    sides, script, name = Sides(world, pair), world.script, case.name
    first, second, before = sides.first, sides.second, dict[Link, str]()
    if name == LOAD:
        a, given, _ = starts.loaded_table(first, sides.given(False))
        b = starts.started(second, a, given)
        script.assume(second.holds(second.ruleset.loadable, View(b)))
    elif name == DEAL:
        given = sides.given(True)
        a, b = starts.undealt(first, given), starts.undealt(second, given)
    else:
        a = starts.any_state(first)
        b = starts.any_state(second, a, {variable: a.variables[variable] for variable in _equal(links)})
        before = _linked(sides, links, a, b)
        script.assume(sides.seen_alike(a, b))
        for rules, state, proved in zip((first, second), (a, b), known, strict=False):
            script.assume(*(rules.holds(invariant, View(state)) for invariant in proved))
    agreed: Term = True
    if name != LOAD:
        mine, theirs = [[world.anything(SEAT)]] * 2 if name == DEAL else sides.fields(name)
        one_sided = name != DEAL and case.accepted is None
        # The guards may differ where neither side gives an answer, and only the whole step shows that.
        if one_sided and not any(side.unspecifying for side in pair.sides):
            one, other = (side.actions[name] for side in pair.sides)
            agreed = script.equal(first.may(one, mine, a), second.may(other, theirs, b))
        else:
            step = partial(Transition, name=name, accepted=case.accepted)
            steps = step(first, before=a, values=mine), step(second, before=b, values=theirs)
            a, b, agreed = steps[0].after, steps[1].after, sides.in_step(*steps)
            script.assume(script.no(script.both(steps[0].redealt, steps[1].redealt)))
            script.assume(not one_sided or script.no(script.equal(steps[0].accepted, steps[1].accepted)))
    world.witnesses += 1  # for a card on which they differ
    tables_differ = script.named(script.no(script.both(agreed, sides.seen_alike(a, b))))
    after, dropped = _linked(sides, links, a, b), {link: script.flag() for link in links}
    failing = [script.both(script.no(after[link]), script.no(dropped[link])) for link in links]
    return Obligation(tables_differ, before, after, dropped, script.named(script.any([tables_differ, *failing])))


def _linked(sides: Sides, links: list[Link], a: Picture, b: Picture) -> dict[Link, str]:
    world, script, ruleset = sides.world, sides.script, sides.first.ruleset
    over, terms = sides.first.value(ruleset.over, View(a)), {}
    for link in links:
        holds = link.guard == _ALWAYS or script.no(over)
        if guard := ruleset.variables.get(link.guard):
            unset = script.equal(single(a.variables[guard.name]), world.constant(guard.type, guard.type.default))
            holds = script.both(holds, script.no(unset) if link.is_set else unset)
        terms[link] = script.named(
            script.implies(holds, sides.agree(a.variables[link.variable], b.variables[link.variable]))
        )
    return terms
