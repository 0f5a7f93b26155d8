"""`instead_of` with `only`: some effects of another rule give way, and the rest of that rule stays as it is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from .checker import negated
from .errors import Word, unknown
from .ruleset import Clause, Procedure, Ruleset
from .tree import FLAG, Effect, Node


def replace_effects(ruleset: Ruleset, procedure: Procedure, new: Clause, only: Sequence[Word]) -> None:
    """Cuts each clause with such an effect into parts, so that the engine and the prover meet only plain clauses."""
    [rule] = new.instead_of
    sites = [
        ruleset.sites[e.site] for c in procedure.of_kind("when", new.step) for e in c.effects if e.site is not None
    ]
    own = {site.index: site.text for site in sites if site.rule == rule}
    named = [" ".join(text.split()) for text in only]
    for text, written in zip(named, only, strict=True):
        if text not in own.values() and rule in (*ruleset.rules, *ruleset.procedures):
            raise unknown(f"effect of {rule} in the step {new.step}", text, own.values(), written.place)
    replaced = {index for index, text in own.items() if text in named}
    procedure.clauses = [part for old in procedure.clauses for part in _parts(old, new, replaced)]


def _parts(old: Clause, new: Clause, replaced: set[int]) -> Iterator[Clause]:
    """Yields the old clause's effects in their order, with the new ones in place of the first that they replace."""
    runs = [(goes, tuple(run)) for goes, run in groupby(old.effects, lambda effect: effect.site in replaced)]
    if not any(goes for goes, _ in runs):
        yield old
        return

    def part(effects: tuple[Effect, ...], *tests: Node) -> Clause:
        condition = replace(old.condition, args=(Node("and", FLAG, (*old.condition.args, *tests)),))
        return replace(old, condition=condition if tests else old.condition, effects=effects)

    waiting = True
    for goes, run in runs:
        yield part(run, negated(new.condition)) if goes else part(run)
        if goes and waiting:
            yield part(new.effects, new.condition)
            waiting = False
