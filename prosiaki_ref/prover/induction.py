"""Induction over one action, from the deal or any loaded table, with seats, rulings and shuffles left open."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from ..language.ruleset import DEAL, Claim, Ruleset, Theorem
from . import starts
from .models import describe
from .script import Term
from .solver import SAT, UNSAT, Solver
from .transition import Transition
from .translation import Translation, View
from .world import Picture, World, with_enough_cards

LOAD = "#load"
NO_CLASH = "rules.never_clash"


@dataclass
class Gap:
    """An obligation that did not go through."""

    case: str
    answer: str
    state: str = ""


@dataclass
class Case:
    """All the obligations for one action, or for one way to start."""

    name: str
    world: World
    before: Picture
    step: Transition | None
    rules: Translation
    assumed: dict[str, str] = field(default_factory=dict)  # a constant for each invariant before the action
    broken: dict[str, str] = field(default_factory=dict)  # and one for each theorem failing here
    relied: dict[str, set[str]] = field(default_factory=dict)
    solver: Solver | None = None


def premise(step: Transition, claim: Claim) -> Term:
    outcome = {"accepted": step.accepted, "refused": step.script.no(step.accepted)}.get(claim.outcome, True)
    return step.script.both(outcome, step.rules.value(claim.given, step.view("old")))


def violation(rules: Translation, theorem: Theorem, after: Picture, step: Transition | None) -> Term:
    script = rules.script
    ways = [rules.holds(theorem.always, View(after), False)] if theorem.always else []
    for claim in theorem.claims:
        if step and claim.action == step.name:
            ways.append(script.both(premise(step, claim), rules.holds(claim.then, step.view("new"), False)))
    return script.any(ways)


def build_case(ruleset: Ruleset, theorems: Mapping[str, Theorem], name: str, fixed: Mapping[str, str]) -> Case:
    def build(world: World) -> Case:
        rules, script = Translation(world, ruleset, world.rulings(ruleset, fixed)), world.script
        step = None if name == LOAD else starts.deal(rules) if name == DEAL else None
        before = step.before if step else starts.loaded_table(rules) if name == LOAD else starts.any_state(rules)
        if name in ruleset.actions:
            step = starts.any_action(rules, name, before)
        case = Case(name, world, before, step, rules)
        for theorem in theorems.values():
            if theorem.always and name in ruleset.actions:
                case.assumed[theorem.id] = script.named(rules.holds(theorem.always, View(before)))
        shared = most = world.witnesses
        for theorem in theorems.values():
            # Theorems are asked about one at a time, so their witnesses can share a tracked card.
            world.witnesses, own = shared, Translation(world, ruleset, rules.rulings)
            if step:
                step.rules = own
            if (term := violation(own, theorem, step.after if step else before, step)) is not False:
                case.broken[theorem.id] = script.named(term)
            most = max(most, world.witnesses)
        world.witnesses = most
        if step and step.clashes:
            case.broken[NO_CLASH] = script.named(script.any(step.clashes))
        return case

    return with_enough_cards(lambda tracked: World(ruleset, tracked), build)[1]


def cases_of(ruleset: Ruleset) -> list[str]:
    return [*ruleset.actions, DEAL, LOAD]


def induct(
    ruleset: Ruleset,
    theorems: Mapping[str, Theorem],
    fixed: Mapping[str, str] | None = None,
    seconds: float = 60,
    progress: Callable[[str, float], None] | None = None,
) -> dict[str, Gap]:
    """The theorems that are not proved. A failed invariant is no longer assumed, and its users are asked again."""
    gaps: dict[str, Gap] = {}
    cases: dict[str, Case] = {}

    def work(name: str) -> dict[str, Gap]:
        if name not in cases:
            cases[name] = build_case(ruleset, theorems, name, fixed or {})
        return dict(_gaps(cases[name], dropped, seconds))

    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        while True:
            dropped, names = set(gaps), cases_of(ruleset)
            for done, (name, found) in enumerate(zip(names, pool.map(work, names), strict=True), 1):
                gaps = found | gaps
                if progress and not dropped:
                    progress(name.strip("#"), done / len(names))
            if set(gaps) == dropped:
                return gaps


def _gaps(case: Case, dropped: set[str], seconds: float) -> Iterator[tuple[str, Gap]]:
    case.solver = solver = case.solver or Solver(case.world.script, seconds)
    assumed = {constant: name for name, constant in case.assumed.items() if name not in dropped}
    for name, broken in case.broken.items():
        if name in dropped or (name in case.relied and not case.relied[name] & dropped):
            continue
        answer = solver.ask([*assumed, broken])
        if answer == UNSAT:
            case.relied[name] = {assumed[constant] for constant in solver.needed() if constant in assumed}
        else:
            state = describe(solver, case.rules, case.before, case.step) if answer == SAT else ""
            yield name, Gap(case.name.strip("#"), answer, state)


def smtlib(ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    """A script for each case, in which every answer has to be `unsat`."""
    for name in cases_of(ruleset):
        case = build_case(ruleset, ruleset.theorems, name, {})
        lines = ["(set-logic QF_LIA)", case.world.script.text, *(f"(assert {each})" for each in case.assumed.values())]
        for theorem, broken in case.broken.items():
            lines += [f"; {theorem}", f"(check-sat-assuming ({broken}))"]
        yield name.strip("#"), "\n".join(lines) + "\n"
