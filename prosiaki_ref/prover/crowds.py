"""Keeps the search for games quick where a *crowd* of clauses shares one step.

Conditions cost the solver little, but each clause that may move cards is another state for it to follow.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import copy
from dataclasses import replace

from ..engine.compiled.machine import Machine
from ..engine.model import Visit
from ..generate.plans import Plan
from ..generate.tables import Limits
from ..language.ruleset import Clause, Procedure, Ruleset
from .conditions import EFFORT, plans, short_games
from .script import Term
from .solver import Solver
from .transition import Transition

_CROWD = 20  # More clauses of one kind in one step are a crowd.


def crowds(ruleset: Ruleset) -> list[list[int]]:
    """Each as the sites of its clauses' conditions."""
    groups: dict[tuple[str, str, str | None], list[int]] = {}
    for procedure in (*ruleset.actions.values(), *ruleset.events.values()):
        for clause in procedure.clauses:
            if clause.kind not in ("concerns", "unspecified") and clause.condition.op == "site":
                groups.setdefault((procedure.name, clause.kind, clause.step), []).append(clause.condition.value)
    return [list(dict.fromkeys(group)) for group in groups.values() if len(group) > _CROWD]


def thinned(ruleset: Ruleset, seen: Counter[Visit], spared: Collection[str] = ()) -> Ruleset:
    """The rarer clauses of each crowd only set variables, unless their rules are spared.

    That is another game: its games have to be played under the real rules, and what it rules out is not proved.
    """
    ranked = [sorted(crowd, key=lambda site: -seen[Visit(site, True)]) for crowd in crowds(ruleset)]
    rare = {site for crowd in ranked for site in crowd[_CROWD:]}

    def clause(old: Clause) -> Clause:
        if (
            old.condition.op != "site"
            or old.condition.value not in rare
            or not ruleset.rules_of(old).isdisjoint(spared)
        ):
            return old
        return replace(old, effects=tuple(effect for effect in old.effects if effect.op == "set"))

    def procedure(old: Procedure) -> Procedure:
        return replace(old, clauses=list(map(clause, old.clauses)))

    changed = copy(ruleset)
    changed.actions = {name: procedure(each) for name, each in ruleset.actions.items()}
    changed.events = {name: procedure(each) for name, each in ruleset.events.items()}
    return changed


def deciding_games(
    ruleset: Ruleset, machine: Machine, sites: Iterable[int], rulings: Mapping[str, str], limits: Limits
) -> Iterator[tuple[int, Plan]]:
    """For each clause's site in turn, a game of one action in which the clause permits, holds or alone refuses."""
    unrolling = short_games(ruleset, 1, rulings, limits)
    script, solver = unrolling.script, Solver(unrolling.script, effort=EFFORT)
    for site in sites:
        decides = script.any([_decides(step, site) for step in unrolling.turns[0].options])
        # With small hands there are cards left to draw, so that an effect shows.
        goal = script.demanding(script.both(decides, unrolling.small))
        if plan := next(plans(unrolling, solver, goal, machine), None):
            yield site, plan


def _decides(step: Transition, site: int) -> Term:
    script, sites = step.script, step.rules.ruleset.sites
    kind, own = sites[site].kind, [each for each in step.sites if each.site == site]
    if not own:
        return False
    if kind != "require":
        holds = script.any([script.both(each.reached, each.value) for each in own])
        return script.both(holds, kind != "allow" or step.accepted)
    allowed = script.any([each.value for each in step.sites if sites[each.site].kind == "allow"])
    others = [each.value for each in step.sites if sites[each.site].kind == "require" and each.site != site]
    return script.both(step.active, script.no(own[0].value), allowed, *others)
