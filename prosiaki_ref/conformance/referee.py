"""Judges a recorded game: legal under some rulings, or the first action that breaks a rule."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from ..engine.chance import Recorded
from ..engine.compiled.machine import Machine
from ..engine.model import State
from ..engine.replay import START, Played, before_start, dealer_for, departure, held_to, replay
from ..language.ruleset import DEAL
from ..language.scenario import Scenario
from .oracle.rulings import RulingSet
from .oracle.shuffles import Seen, Shuffles, Way, Ways


@dataclass(frozen=True)
class Refereed:
    steps: Iterator[Played]  # under the rulings and shuffles that carry the game furthest
    needed: dict[str, str]  # the rulings that it depends on
    complete: bool  # Every shuffle was tried and had an answer, so a step that does not fit breaks the rules.


class _Reading(NamedTuple):
    state: State
    rulings: RulingSet
    dealers: Mapping[int, Callable[[], Recorded]]  # for the steps at which the likeliest shuffle would not do


def referee(machine: Machine, scenario: Scenario, held: Mapping[str, str]) -> Refereed:
    shuffles, possible = Shuffles(machine.ruleset), RulingSet.every(machine.ruleset).where({**scenario.rulings, **held})
    readings, complete = [_Reading(before_start(machine, scenario), possible, {})], True
    unspecified: list[_Reading] = []  # the latest that came to a step for which the rules give no answer
    for index in range(START if scenario.deal else 0, len(scenario.moves)):
        following: dict[State, _Reading] = {}
        for old in readings:
            ways = _ways(machine, shuffles, scenario, index, old)
            complete &= ways.complete
            stopped = [_after(old, index, way, old.state) for way in ways.found if way.outcome.unspecified]
            unspecified = stopped[:1] or unspecified
            for new in _advanced(machine, scenario, index, old, ways):
                first = following.setdefault(new.state, new)
                following[new.state] = first if first is new else first._replace(rulings=first.rulings | new.rulings)
        readings = list(following.values()) or unspecified or readings
        if not following:
            break
    else:
        fitting = [each for each in readings if not departure(machine, each.state, scenario.expect)]
        readings = fitting or unspecified or readings
    complete &= readings is not unspecified
    left = reduce(or_, [each.rulings for each in readings])
    dealers = next(each.dealers for each in readings if each.rulings.where(left.likeliest))
    return Refereed(replay(machine, replace(scenario, rulings=left.likeliest), True, dealers), left.known, complete)


def _ways(machine: Machine, shuffles: Shuffles, scenario: Scenario, index: int, old: _Reading) -> Ways:
    action = (DEAL, scenario.deal.starter) if index == START and scenario.deal else scenario.moves[index].action
    said = dealer_for(old.state, scenario, index, look_ahead=True)
    return shuffles.ways(machine, old.state, action, old.rulings, Seen(said.hands, said.opening, said.undrawn))


def _advanced(machine: Machine, scenario: Scenario, index: int, old: _Reading, ways: Ways) -> Iterator[_Reading]:
    for way in ways.found:
        state, problem = held_to(machine, scenario, index, way.outcome, way.dealer.dealt)
        if problem is None:
            yield _after(old, index, way, state)


def _after(old: _Reading, index: int, way: Way, state: State) -> _Reading:
    return _Reading(state, way.rulings, {**old.dealers, index: way.dealer.again} if way.dealer.told else old.dealers)
