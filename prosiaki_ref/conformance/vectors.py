"""The cases as static data: each step with its expected result, each vector with the rulings that it needs."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator
from typing import Any

from ..engine.machine import Machine
from ..language.actions import to_wire
from ..language.ruleset import DEAL, Ruleset, Ruling
from ..language.source import FORMAT
from ..language.tables import PILES
from .cases.library import Case, library
from .foresight import Sight, agrees, foresee
from .judge.profile import plain_profile

Vector = dict[str, Any]
Reading = tuple[dict[str, str], list[Sight]]
"""The rulings that one play of a case read, and what it showed."""

_SAID_BY = {"hand_sizes": "hands", "draw_pile_size": "draw_pile", "play_pile_size": "play_pile", "top": "play_pile"}


class _NotedRulings:
    """Stands in for the engine's tuple of rulings. One that was not chosen takes its default, and is noted."""

    def __init__(self, rulings: list[Ruling], chosen: dict[str, str]) -> None:
        self._rulings, self.read = rulings, dict(chosen)

    def __getitem__(self, index: int) -> str:
        ruling = self._rulings[index]
        return self.read.setdefault(ruling.name, ruling.values[0])


def all_vectors(ruleset: Ruleset, rules: Collection[str] | None = None) -> Iterator[Vector]:
    """Those of the default cases, then those that cases aimed at each other value of a ruling add."""
    machine, profile, seen = Machine(ruleset), plain_profile(ruleset), set[str]()
    in_play = {site.ruling for site in ruleset.sites if site.procedure != DEAL}
    aims = [{name: value} for name, each in ruleset.rulings.items() if name in in_play for value in each.values[1:]]
    for aim in ({}, *aims):
        for case in library(profile, machine.rulings(aim), only_rulings=bool(aim)).cases:
            for vector in case_vectors(machine, case, aim) if rules is None or case.rule in rules else ():
                content = json.dumps([case.rule, case.table, case.actions, vector["rulings"]], sort_keys=True)
                if content not in seen or not aim:
                    seen.add(content)
                    yield vector


def case_vectors(machine: Machine, case: Case, aim: dict[str, str]) -> Iterator[Vector]:
    """One vector for each way that the case can go. With an aim, only those that need it."""
    readings, tags = list(_readings(machine, case)), []
    for read, sights in readings:
        needed = _needed(read, sights, readings)
        if sights and needed not in tags and aim.items() <= needed.items():
            tags.append(needed)
            pairs = zip(case.actions, sights, strict=False)
            steps = [_step(to_wire(machine.ruleset, action), sight, sight is sights[-1]) for action, sight in pairs]
            name = case.id + "".join(f"@{ruling}={value}" for ruling, value in aim.items())
            name += "".join(f"[{ruling}={value}]" for ruling, value in needed.items() if ruling not in aim)
            yield {"id": name, "rule": case.rule, "rulings": needed, "table": case.table, "steps": steps}


def _readings(machine: Machine, case: Case) -> Iterator[Reading]:
    """Every combination of rulings fits exactly one of these: the play forks wherever it reads a ruling."""
    rulings, forks = machine.ruleset.rulings, [dict[str, str]()]
    while forks:
        chosen = forks.pop()
        noted = _NotedRulings(list(rulings.values()), chosen)
        sights = foresee(machine, case.table, case.actions, noted)
        yield noted.read, sights
        for name, value in list(noted.read.items())[len(chosen) :]:
            forks += [chosen | {name: other} for other in rulings[name].values[1:]]
            chosen = chosen | {name: value}


def _needed(read: dict[str, str], sights: list[Sight], readings: list[Reading]) -> dict[str, str]:
    """A ruling that was read need not matter. Drop each whose other values show the same."""
    against = [other for other, shown in readings if len(shown) < len(sights) or not all(map(agrees, shown, sights))]
    needed = dict(sorted(read.items()))
    for name in list(needed):
        fewer = {ruling: value for ruling, value in needed.items() if ruling != name}
        if all(any(other.get(ruling, value) != value for ruling, value in fewer.items()) for other in against):
            needed = fewer
    return needed


def _step(action: dict[str, Any], sight: Sight, last: bool) -> dict[str, Any]:
    """The piles are most of a table, so only the last step spells them out."""
    sight = {key: value for key, value in sight.items() if last or key not in PILES}
    expect = {key: value for key, value in sight.items() if key != "result" and _SAID_BY.get(key) not in sight}
    return {"action": action, "result": sight["result"], "expect": expect}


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
