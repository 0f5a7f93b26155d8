"""Things to find a game for, each said twice: as a test on the engine, and as a term for the solver."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from ..language.ruleset import Claim, Theorem
from ..language.tree import Node
from .induction import premise, violation
from .moments import Moment, Observer
from .script import Term
from .transition import Transition, written
from .translation import Translation, View
from .world import Picture


@dataclass(frozen=True)
class Goal:
    test: Callable[[Moment], bool]
    term: Callable[[Translation, Picture, Transition | None], Term]  # of a state, and the step that led to it


def reaching(observer: Observer, condition: Node) -> Goal:
    holds = observer.reading(condition)
    return Goal(lambda moment: bool(holds(moment)), lambda rules, state, _: rules.value(condition, View(state)))


def breaking(observer: Observer, theorem: Theorem) -> Goal:
    always = observer.reading(theorem.always) if theorem.always else None
    claims = [(observer.premise(claim), observer.reading(claim.then, claim.action)) for claim in theorem.claims]

    def test(moment: Moment) -> bool:
        broken = any(applies(moment) and not then(moment) for applies, then in claims)
        return broken or (always is not None and not always(moment))

    return Goal(test, lambda rules, state, step: violation(rules, theorem, state, step))


def meeting(observer: Observer, claims: list[Claim]) -> Goal:
    """The premise of a theorem about a step."""
    tests = [observer.premise(claim) for claim in claims]
    return Goal(
        lambda moment: any(test(moment) for test in tests),
        lambda rules, _, step: rules.script.any([premise(step, c) for c in claims if step and c.action == step.name]),
    )


def deciding(observer: Observer, rule: str) -> Goal:
    """A rule permits, refuses, has an effect, or makes a definition true."""
    ruleset = observer.ruleset
    sites = [site for site in ruleset.sites if site.rule == rule]
    wanted = {(s.index, s.kind != "require") for s in sites if s.kind in ("allow", "require", "effect")}
    wanted = wanted or {(site.index, True) for site in sites if site.kind == "condition"}

    def term(rules: Translation, _: Picture, step: Transition | None) -> Term:
        script = rules.script
        passed = [
            (site, reached, value)
            for site, reached, value in (step.sites if step else ())
            if (site, True) in wanted or (site, False) in wanted
        ]
        return script.any([script.both(at, script.equal(value, (site, True) in wanted)) for site, at, value in passed])

    return Goal(lambda moment: not wanted.isdisjoint(moment.visits), term)


def clashing(observer: Observer) -> Goal:
    ruleset = observer.ruleset
    pairs = [
        {(one.effects[0].site, True), (other.effects[0].site, True)} - {(None, True)}
        for procedure in ruleset.procedures.values()
        for one, other in combinations(procedure.clauses, 2)
        if one.step == other.step
        and written(ruleset, one.effects) & written(ruleset, other.effects)
        and one.rule not in other.instead_of
        and other.rule not in one.instead_of
    ]
    return Goal(
        lambda moment: any(pair <= set(moment.visits) for pair in pairs),
        lambda rules, _, step: rules.script.any(step.clashes if step else ()),
    )
