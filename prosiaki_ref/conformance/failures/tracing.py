"""A failing game, played again on the interpreter."""

from __future__ import annotations

from dataclasses import dataclass

from ...language.ruleset import Ruleset
from ..oracle.oracle import Judge, Reading
from ..oracle.slices import Slicer, TracedStep, traced
from ..oracle.transcript import Judged

_LAST_STEPS = 14  # of a long game: a report shows no more


@dataclass(frozen=True)
class Traced:
    game: Judged
    part: str  # of the table, that goes wrong first
    steps: list[TracedStep]  # its last ones


def trace(judge: Judge, game: Judged) -> Traced:
    """Raises KitBug if the interpreter disagrees with the compiled engine."""
    assert game.fault
    rulings, steps = judge.held_to(game.fault.rulings.likeliest), list[TracedStep]()
    oracle = judge.follow(game, rulings, history=True)
    fault = oracle.fault or game.fault
    reading = Reading(fault.before, rulings, fault.way, oracle.readings[0])
    while reading.earlier and len(steps) < _LAST_STEPS:
        if reading.way and reading.way.action:
            steps.insert(0, traced(judge.ruleset, reading.earlier.state, reading.way))
        reading = reading.earlier
    return Traced(game, parts_in_order(judge.ruleset, game)[0], steps)


def taking_part(slicer: Slicer, game: Judged) -> frozenset[str]:
    """Returns the rules that may be at fault in the game's wrong step."""
    fault = game.fault
    assert fault
    steps = [traced(slicer.ruleset, fault.before, fault.way)] if fault.way and fault.way.action else []
    return frozenset().union(*(slicer.of(game, steps, part).rules for part in fault.parts))


def parts_in_order(ruleset: Ruleset, game: Judged) -> list[str]:
    """The wrong parts of the table as the rules finish with them, since a later one may only follow from an earlier."""
    fault = game.fault
    assert fault
    if len(fault.parts) == 1 or not (fault.way and fault.way.action):
        return fault.parts
    effects = [c for c in traced(ruleset, fault.before, fault.way).trace if c.clause.kind == "when"]
    used = [a.name for c in effects for a in (*c.reads, *c.writes) if a.kind == "variable"]
    settled = {name: place for place, name in enumerate(used)}
    # The cards come first: other parts are worked out from them. Once a game has ended, the rest is void.
    places = {key: -0.5 if v.final else settled.get(v.name, len(used)) for key, v in ruleset.shown.items()}
    return sorted(fault.parts, key=lambda part: places.get(part, -1))
