"""Guesses at an engine's constants, from how far its numbers are off in the steps that read them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ...engine.tables import table_of
from ...language.ruleset import Ruleset
from ..diagnose.steps import steps_of
from ..diagnose.symptoms import shown_table
from ..oracle.transcript import Judged
from .trials import Trial

_GUESSES = 4  # for each constant; each costs a ruleset
_ROUND = (10, 15, 20, 25, 30, 40, 50, 60, 75, 100, 150, 200, 250, 300, 400, 500, 600, 750, 1000)


def guesses(trial: Trial, games: Iterable[Judged]) -> dict[str, list[int]]:
    """Other values for the constants that these failing games read last. None is 0: that is a rule left out."""
    votes: dict[str, Counter[int]] = {}
    limits: set[str] = set()
    for game in games:
        if not game.fault or game.fault.kind != "table":
            continue
        steps = steps_of(trial.judge, game, trial.judge.every.where(game.fault.rulings.likeliest))
        sites = [trial.ruleset.sites[visit.site] for step in steps[-1:] for visit in sorted(step.visits)]
        offs = sorted(_offs(trial.ruleset, game))
        for name in _read(trial.ruleset, (site.text for site in sites if site.kind == "number")):
            now = trial.ruleset.constants[name]
            values = [now + off // times for off in offs for times in range(1, abs(off) + 1) if off % times == 0]
            votes.setdefault(name, Counter()).update(dict.fromkeys((value for value in values if value > 0), 1))
            # A limit, such as the score that wins a match, moves no number: it only shows as something said or not.
            limits |= {name} if not offs and now >= _ROUND[0] else set()
    found = {name: [value for value, _ in counts.most_common(_GUESSES)] for name, counts in votes.items()}
    return found | {name: [*found[name], *(n for n in _ROUND if n != trial.ruleset.constants[name])] for name in limits}


def _offs(ruleset: Ruleset, game: Judged) -> set[int]:
    """By how much each hand's size, and each number on the table, exceeds what the rules give."""
    assert game.fault and game.fault.expected
    ours, theirs = table_of(ruleset.shown, game.fault.expected), shown_table(game)
    pairs = list(zip(map(len, ours["hands"]), map(len, theirs["hands"]), strict=True))
    for key, variable in ruleset.shown.items():
        if variable.type.kind == "number" and theirs.get(key) is not None:
            pairs += zip(ours[key], theirs[key], strict=True) if variable.each_seat else [(ours[key], theirs[key])]
    return {shown - right for right, shown in pairs if type(right) is int and 0 < abs(shown - right) <= _ROUND[-1]}


def _read(ruleset: Ruleset, texts: Iterable[str]) -> Iterator[str]:
    """The constants that these pieces of the rules name, themselves or through definitions."""
    waiting, seen = list(texts), set[str]()
    while waiting:
        for word in re.findall(r"\w+", waiting.pop()):
            if word not in seen:
                seen.add(word)
                waiting += [ruleset.definitions[word].body] if word in ruleset.definitions else []
                yield from [word] if word in ruleset.constants else []
