"""The cases as static data: each step with its expected result, each vector with the rulings that it needs."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from ..engine.compiled.machine import Machine
from ..engine.model import Rulings
from ..language.actions import to_wire
from ..language.ruleset import DEAL, Ruleset
from ..language.source import FORMAT
from ..language.tables import PILES
from .cases.library import Case, library
from .expected_results import Expected, agrees, expected_results
from .oracle.profile import plain_profile
from .oracle.rulings import RulingSet, branches

Vector = dict[str, Any]


class Reading(NamedTuple):
    """The rulings that one play of a case read, and what it showed."""

    read: Rulings
    results: list[Expected]


_SAID_BY = {"hand_sizes": "hands", "draw_pile_size": "draw_pile", "play_pile_size": "play_pile", "top": "play_pile"}


def all_vectors(ruleset: Ruleset, rules: Collection[str] | None = None) -> Iterator[Vector]:
    """Those of the default cases, then those that cases aimed at each other value of a ruling add."""
    machine, profile, seen = Machine(ruleset), plain_profile(ruleset), set[str]()
    every = RulingSet.every(ruleset)
    in_play = {site.ruling for site in ruleset.sites if site.procedure != DEAL}
    aims = [{name: value} for name, each in ruleset.rulings.items() if name in in_play for value in each.values[1:]]
    for aim in ({}, *aims):
        for case in library(profile, machine.rulings(aim), only_rulings=bool(aim)).cases:
            for vector in case_vectors(machine, every, case, aim) if rules is None or case.rule in rules else ():
                content = json.dumps([case.rule, case.table, case.actions, vector["rulings"]], sort_keys=True)
                if content not in seen or not aim:
                    seen.add(content)
                    yield vector


def case_vectors(machine: Machine, every: RulingSet, case: Case, aim: dict[str, str]) -> Iterator[Vector]:
    """One vector for each way that the case can go. With an aim, only those that need it."""
    played = branches(every, lambda rulings: expected_results(machine, case.table, case.actions, rulings))
    readings, tags = [Reading(part.known, results) for results, part in played], []
    for read, results in readings:
        needed = _needed(read, results, readings)
        if results and needed not in tags and aim.items() <= needed.items():
            tags.append(needed)
            pairs = zip(case.actions, results, strict=False)
            steps = [
                _step(to_wire(machine.ruleset, action), expected, expected is results[-1]) for action, expected in pairs
            ]
            name = case.id + "".join(f"@{ruling}={value}" for ruling, value in aim.items())
            name += "".join(f"[{ruling}={value}]" for ruling, value in needed.items() if ruling not in aim)
            yield {"id": name, "rule": case.rule, "rulings": needed, "table": case.table, "steps": steps}


def _needed(read: Rulings, results: list[Expected], readings: list[Reading]) -> dict[str, str]:
    """A ruling that was read need not matter. Drop each whose other values show the same."""
    against = [other for other, shown in readings if len(shown) < len(results) or not all(map(agrees, shown, results))]
    needed = dict(sorted(read.items()))
    for name in list(needed):
        fewer = {ruling: value for ruling, value in needed.items() if ruling != name}
        if all(any(other.get(ruling, value) != value for ruling, value in fewer.items()) for other in against):
            needed = fewer
    return needed


def _step(action: dict[str, Any], expected: Expected, last: bool) -> dict[str, Any]:
    """The piles are most of a table, so only the last step spells them out."""
    expected = {key: value for key, value in expected.items() if last or key not in PILES}
    expect = {key: value for key, value in expected.items() if key != "result" and _SAID_BY.get(key) not in expected}
    return {"action": action, "result": expected["result"], "expect": expect}


def dump_vectors(ruleset: Ruleset, vectors: list[Vector]) -> str:
    """JSON with one vector a line, which keeps it small and its differences readable."""
    header = {
        "format": FORMAT,
        "ruleset": ruleset.name,
        "base": ruleset.base,
        "constants": ruleset.constants,
        "deck": ruleset.deck,
        "rulings": {name: ruling.values for name, ruling in ruleset.rulings.items()},
    }
    lines = ",\n".join(json.dumps(vector, separators=(",", ":")) for vector in vectors)
    return f'{json.dumps(header)[:-1]}, "vectors": [\n{lines}\n]}}\n'
