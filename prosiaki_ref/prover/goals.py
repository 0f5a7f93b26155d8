"""Things that may happen in a game, each said twice: as a test on the engine, and as a term for the solver.

A game that meets a goal is a witness or a counterexample. A proof shows that no game does.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from ..language.checker import negated
from ..language.ruleset import Claim
from ..language.tree import Node
from .moments import Moment, Observer
from .script import Term
from .transition import Transition
from .translation import Translation, View
from .world import Picture

HELPER = "#helper "
"""How the name of a helper invariant begins."""

Terms = Callable[[Translation, Picture, Transition | None], Term]
"""Of a state, and the step that led to it. It is only ever assumed, so it may hold more often than the test."""


@dataclass(frozen=True)
class Goal:
    test: Callable[[Moment], object]
    term: Terms
    actions: Collection[str] | None = None  # the steps that can meet it; none for a goal that is about a state
    invariant: Node | None = None  # what holds of every state if no game meets it
    conditions: Sequence[Node] = ()  # what it reads, from which to guess helper invariants
    rough: Terms | None = None  # a term that is cheaper and holds still more often


def reaching(observer: Observer, condition: Node) -> Goal:
    return Goal(
        observer.reading(condition),
        lambda rules, state, _: rules.holds(condition, View(state)),
        invariant=negated(condition),
        conditions=[condition],
    )


def stepping(observer: Observer, claims: Sequence[Claim], wanted: Callable[[Claim], Node]) -> Goal:
    """A step that meets the premise of one of the claims, and after which what is wanted of that claim holds."""
    ends = [(claim, wanted(claim)) for claim in claims]
    tests: dict[str, list[Callable[[Moment], object]]] = {}
    for claim, end in ends:
        tests.setdefault(claim.action, []).append(_test(observer, claim, end))

    def term(rules: Translation, _: Picture, step: Transition | None) -> Term:
        return rules.script.any([_term(rules, step, *each) for each in ends if step and each[0].action == step.name])

    return Goal(
        lambda moment: any(test(moment) for test in tests[moment.action[0]]),
        term,
        tests.keys(),
        conditions=[node for claim, end in ends for node in (claim.given, end)],
    )


def breaking(observer: Observer, claims: Sequence[Claim]) -> Goal:
    return stepping(observer, claims, lambda claim: negated(claim.then))


def _test(observer: Observer, claim: Claim, end: Node) -> Callable[[Moment], object]:
    given, then = observer.reading(claim.given, claim.action, "old"), observer.reading(end, claim.action)
    outcomes = {"accepted": (True,), "refused": (False,)}.get(claim.outcome, (True, False))
    return lambda moment: moment.accepted in outcomes and given(moment) and then(moment)


def _term(rules: Translation, step: Transition, claim: Claim, end: Node) -> Term:
    outcome = {"accepted": step.accepted, "refused": rules.script.no(step.accepted)}.get(claim.outcome, True)
    return rules.script.both(outcome, rules.holds(claim.given, step.view("old")), rules.holds(end, step.view("new")))
