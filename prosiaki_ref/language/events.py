"""Events are written out in place, so they must not recurse or multiply without bound."""

from __future__ import annotations

from .cost import MAX_NODES, MAX_WORK, Meter
from .errors import Place, SpecError, Word, place_of
from .ruleset import Procedure, Ruleset

MAX_EFFECTS = 5000
MAX_EVENT_DEPTH = 12
MAX_TOTAL_WORK = 5 * MAX_WORK


def check_events(ruleset: Ruleset, names: dict[str, Word]) -> None:
    meter, effects, terms, work = Meter(ruleset), 0, 0, 0
    authors = names | {name: rule.id for name, rule in ruleset.rules.items()}

    def visit(procedure: Procedure, path: tuple[str, ...], place: Place | None) -> None:
        """`place` is the user's own latest line on the way here, if there is one."""
        nonlocal effects, terms, work
        blamed = place or place_of(names.get(procedure.name))
        if procedure.name in path:
            loop = (*path[path.index(procedure.name) :], procedure.name)
            raise SpecError(blamed, f"the event is recursive: {' raises '.join(loop)}")
        own = [(clause, effect) for clause in procedure.clauses for effect in clause.effects]
        parts = [*procedure.fixed.values(), *(clause.condition for clause in procedure.clauses)]
        costs = [meter.of(part) for part in (*parts, *(arg for _, effect in own for arg in effect.args))]
        effects += len(own)
        terms += len(procedure.steps) + sum(cost.terms for cost in costs)
        work += sum(cost.work for cost in costs)
        for found, limit, what in (
            (len(path), MAX_EVENT_DEPTH, "events within events"),
            (effects, MAX_EFFECTS, "effects"),
            (terms, MAX_NODES, "terms"),
            (work, MAX_TOTAL_WORK, "terms with every `for` run to its end"),
        ):
            if found > limit:
                raise SpecError(blamed, f"with events written out, the ruleset passes the limit of {limit} {what}")
        for clause, effect in own:
            if effect.op == "raise":
                author = authors.get(clause.rule)
                inner = place_of(author) if ruleset.owns(author) else place
                visit(ruleset.procedures[effect.target], (*path, procedure.name), inner)

    for procedure in ruleset.procedures.values():
        visit(procedure, (), None)
