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
from .oracle.shuffles import Seen, Shuffles, Ways


@dataclass(frozen=True)
class Refereed:
    steps: Iterator[Played]  # under the rulings and shuffles that carry the game furthest
    needed: dict[str, str]  # the rulings that it depends on
    complete: bool  # Every shuffle was tried, so a step that does not fit breaks the rules.


class _Reading(NamedTuple):
    state: State
    rulings: RulingSet
    dealers: Mapping[int, Callable[[], Recorded]]  # for the steps at which the likeliest shuffle would not do


def referee(machine: Machine, scenario: Scenario, held: Mapping[str, str]) -> Refereed:
    shuffles, possible = Shuffles(machine.ruleset), RulingSet.every(machine.ruleset).where({**scenario.rulings, **held})
    readings, complete = [_Reading(before_start(machine, scenario), possible, {})], True
    for index in range(START if scenario.deal else 0, len(scenario.moves)):
        following: dict[State, _Reading] = {}
        for old in readings:
            ways = _ways(machine, shuffles, scenario, index, old)
            complete &= ways.complete
            for new in _advanced(machine, scenario, index, old, ways):
                first = following.setdefault(new.state, new)
                following[new.state] = first if first is new else first._replace(rulings=first.rulings | new.rulings)
        if not following:
            break
        readings = list(following.values())
    else:
        readings = [each for each in readings if not departure(machine, each.state, scenario.expect)] or readings
    left = reduce(or_, [each.rulings for each in readings])
    dealers = next(each.dealers for each in readings if each.rulings.where(left.likeliest))
    return Refereed(replay(machine, replace(scenario, rulings=left.likeliest), True, dealers), left.known, complete)


def _ways(machine: Machine, shuffles: Shuffles, scenario: Scenario, index: int, old: _Reading) -> Ways:
    action = (DEAL, scenario.deal.starter) if index == START and scenario.deal else scenario.moves[index].action
    said = dealer_for(old.state, scenario, index, look_ahead=True)
    return shuffles.ways(machine, old.state, action, old.rulings, Seen(said.hands, said.opening, said.undrawn))


def _advanced(machine: Machine, scenario: Scenario, index: int, old: _Reading, ways: Ways) -> Iterator[_Reading]:
    for _, outcome, rulings, dealer in ways.found:
        state, problem = held_to(machine, scenario, index, outcome, dealer.dealt)
        if problem is None:
            again = {index: dealer.again} if dealer.told else {}
            yield _Reading(state, rulings, {**old.dealers, **again} if again else old.dealers)
