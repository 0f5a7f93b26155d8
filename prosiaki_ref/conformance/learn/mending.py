"""Which changes to the rules, at which step of a game, would give the engine's replies."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from itertools import islice
from typing import NamedTuple

from ...engine.chance import Redeal
from ...engine.tables import table_of
from ...generate.play import Avoided
from ...language.tree import Value
from ..conditions.steps import Followed, Games, Step
from ..conditions.terms import LOAD
from ..oracle.oracle import Oracle
from ..oracle.slices import shown_keys
from ..oracle.transcript import Fault, Reply
from .changes import Change, Changes, Kind

_EARLIER_STEPS = 8  # before a wrong one, at which something unseen may have gone wrong
_MOST_CHANGES = 3  # at one step
_MOST_WAYS = 20_000  # of a shuffle, under all the changes to one step. A step that takes more has little to learn from.
_NEAREST = 5  # sets of changes that leave the least wrong, and are tried with one more

Mend = tuple[Change, ...]


class Origin(NamedTuple):
    """A step at which some changes let a game go past its wrong reply."""

    step: Step
    kept: int  # replies that then agree


def resumed(changes: Changes, mend: Mend, step: Step, until: float = math.inf) -> Oracle | None:
    """Returns the oracle after the game, with the changes at this one step, and at most `until` replies judged.

    Returns None as soon as the changes have left no trace.
    """
    oracle, steps = copy(step.oracle), step.game.steps
    oracle.judge = changes.judge  # The step may have been judged before the latest patch, which did not touch it.
    for number, (action, reply) in islice(enumerate(step.game.played.exchanges()), step.number, None):
        if number >= until or not oracle.see(action, reply, changes.altered(mend) if number == step.number else None):
            break
        if number + 1 < len(steps) and _states(oracle) == _states(steps[number + 1].oracle):
            return None
    return oracle


def _states(oracle: Oracle) -> list[object]:
    return [reading.state for reading in oracle.readings]


def spoils(changes: Changes, mend: Mend, step: Step) -> bool:
    """Returns whether the changes at this step would object to a reply that agreed."""
    oracle = resumed(changes, mend, step, step.game.kept)
    return bool(oracle and oracle.kept < step.game.kept)


def origins(changes: Changes, mend: Mend, game: Followed) -> list[Origin]:
    """Returns the steps of a failing game at which the changes, made there alone, mend its wrong reply."""
    found = []
    for step in game.steps[-1 - _EARLIER_STEPS * _unseen(mend, game) :]:
        if step.name == mend[0].procedure or (mend[0].procedure in changes.ruleset.events and step.name != LOAD):
            oracle = resumed(changes, mend, step, game.kept + _EARLIER_STEPS)
            # An action that is rightly accepted may go on to something for which an earlier patch gives no answer.
            if oracle and (oracle.kept > game.kept or (oracle.unspecified and mend[0].kind is Kind.ACCEPTS)):
                found.append(Origin(step, oracle.kept))
    return found


def _unseen(mend: Mend, game: Followed) -> bool:
    """Returns whether the changes could be made at a step without showing in that step's table."""
    ruleset, shown = game.steps[0].oracle.judge.ruleset, shown_keys(game.played)
    if any(change.kind in (Kind.ACCEPTS, Kind.REFUSES) for change in mend):
        return False
    return all(c.sets is None or any(ruleset.variables[name].key not in shown for name in c.sets) for c in mend)


def mends(changes: Changes, games: Games, game: Followed) -> list[Mend]:
    """Returns the single changes that mend the game, and if none at its wrong step does, small sets of them there."""
    *earlier, last = game.steps
    if last.name == LOAD:
        return []
    found = list(_at_the_wrong_step(changes, games, last))
    for step in earlier[-_EARLIER_STEPS:]:
        if step.name != LOAD and not step.unsupported:
            for change in changes.at(visited(changes, games, step, ()), (-1, 1)):
                oracle = resumed(changes, (change,), step, game.kept + 1) if _unseen((change,), game) else None
                found += [(change,)] if oracle and oracle.kept > game.kept else []
    return list(dict.fromkeys(found))


def _at_the_wrong_step(changes: Changes, games: Games, step: Step) -> Iterator[Mend]:
    fault = step.game.fault
    assert fault
    nearest: list[tuple[Mend, Fault]] = [((), fault)]
    enough = changes.judge.shuffles.tried + _MOST_WAYS
    for _ in range(_MOST_CHANGES):
        nearer, done = dict[frozenset[Change], tuple[Mend, Fault]](), False
        for start, left in nearest:
            for change in _changes_for(changes, games, step, start, left):
                if changes.judge.shuffles.tried > enough:
                    return
                oracle = resumed(changes, (*start, change), step, step.number + 1)
                if oracle and oracle.kept > step.number:
                    done = True
                    yield (*start, change)
                elif oracle and oracle.fault and _distance(oracle.fault, step.reply) < _distance(left, step.reply):
                    nearer.setdefault(frozenset((*start, change)), ((*start, change), oracle.fault))
        if done:
            return
        ranked = sorted(nearer.values(), key=lambda each: (_distance(each[1], step.reply), each[0][-1].kind))
        nearest = list({fault.expected: (mend, fault) for mend, fault in reversed(ranked)}.values())[::-1]
        nearest = sorted(nearest, key=lambda each: _distance(each[1], step.reply))[:_NEAREST]


def _changes_for(changes: Changes, games: Games, step: Step, start: Mend, fault: Fault) -> Iterator[Change]:
    if fault.kind == "refused":
        yield changes.refusing(step.name)
    elif fault.kind == "accepted" and fault.refusal:
        yield from dict.fromkeys((changes.accepting(step.name, [fault.refusal]), changes.accepting(step.name)))
    elif fault.kind == "table":
        taken = {site for change in start for site in change.sites}
        possible = changes.at(visited(changes, games, step, start), sorted(offsets(step, fault)))
        yield from (change for change in possible if taken.isdisjoint(change.sites))


def visited(changes: Changes, games: Games, step: Step, mend: Sequence[Change]) -> dict[int, Value]:
    """Returns the last value of each site that the step comes to, with these changes."""
    with suppress(Avoided, Redeal):
        rulings = games.rulings_at(step)
        return changes.visited(lambda altered: altered[0].step(*step.request, rulings, step.dealer, altered[1]), mend)
    return {}


def offsets(step: Step, fault: Fault) -> set[int]:
    """Returns by how much each hand's size, and each number on the table, exceeds what the rules give."""
    assert fault.expected and isinstance(step.reply, dict)
    shown = step.oracle.judge.machine.shown
    ours, theirs = table_of(shown, fault.expected), step.reply["table"]
    pairs = list(zip(map(len, ours["hands"]), map(len, theirs["hands"]), strict=True))
    for key, variable in shown.items():
        if variable.type.kind == "number" and theirs.get(key) is not None:
            pairs += zip(ours[key], theirs[key], strict=True) if variable.each_seat else [(ours[key], theirs[key])]
    return {own - right for right, own in pairs if type(own) is int and own != right}


def _distance(fault: Fault, reply: Reply) -> float:
    """Returns how much of a reply is wrong: a wrong result is more than any number of wrong keys and hands."""
    if fault.kind != "table" or not fault.expected or not isinstance(reply, dict):
        return math.inf
    hands = zip(fault.expected.hands, reply["table"]["hands"], strict=True)
    return len(fault.keys) + sum(list(ours) != sorted(theirs) for ours, theirs in hands)
