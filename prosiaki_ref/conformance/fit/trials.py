"""The games that an engine has played, judged again under one house rule after another. No engine is asked."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ...language.errors import SpecError
from ...language.ruleset import Ruleset
from ..campaign.clock import Stopped
from ..oracle.moves import LEGAL
from ..oracle.oracle import Judge, Oracle
from ..oracle.profile import read_profile
from ..oracle.rulings import RulingSet, most_agreed
from ..oracle.transcript import Judged, Transcript
from ..oracle.views import VIEWS
from ..protocol.errors import NoVerdict
from ..protocol.messages import Hello
from ..results import Played
from .house_rule import HouseRule

# Each game is judged many times, so one whose shuffle could have fallen in many ways is left to the final check.
_MOST_WAYS = 24


class Game(NamedTuple):
    ruleset: Ruleset  # whose actions these are
    transcript: Transcript


class Trials:
    def __init__(self, hello: Hello, deadline: float = math.inf) -> None:
        # A list that is wrong under one house rule would end games that another needs in order to be told from it.
        self.hello = hello.model_copy(update={"extensions": [e for e in hello.extensions if e not in (LEGAL, VIEWS)]})
        self.games: list[Game] = []
        self._made: dict[HouseRule, Trial | None] = {}
        self._deadline = deadline

    def add(self, played: Played) -> None:
        self.games += [Game(played.profile.ruleset, game) for game in played.games]

    def of(self, rule: HouseRule) -> Trial | None:
        """None for differences that do not go together. Raises Stopped after the deadline."""
        if rule not in self._made:
            if time.monotonic() > self._deadline:
                raise Stopped
            try:
                self._made[rule] = Trial(rule, self)
            except (SpecError, NoVerdict):
                self._made[rule] = None
        return self._made[rule]


class Trial:
    """One house rule, and what it makes of each game. Games are known by their numbers."""

    def __init__(self, rule: HouseRule, trials: Trials) -> None:
        self.rule, self.trials = rule, trials
        self.judge = Judge(read_profile(rule.load(), trials.hello), _MOST_WAYS)
        self.ruleset = self.judge.ruleset
        self._alone: dict[int, Judged] = {}
        self._together: tuple[RulingSet, list[Judged]] = self.judge.declared, []

    def alone(self, number: int) -> Judged:
        """Under whichever rulings suit this game."""
        if number not in self._alone:
            game = _translated(self.trials.games[number], self.ruleset)
            self._alone[number] = self.judge.judge(game, self.judge.declared)
        return self._alone[number]

    def under(self, number: int, rulings: RulingSet) -> Judged:
        game = self.alone(number)
        return game if game.rulings & rulings else self.judge.judge(game, rulings)

    def at_the_fault(self, other: Trial, number: int, rulings: RulingSet) -> Judged:
        """If this one objects to an earlier step, the game is taken up from where the other had come."""
        ours, theirs = self.under(number, rulings), other.results[number]
        if ours.kept >= theirs.kept or not theirs.fault:
            return ours
        oracle, before = Oracle(self.judge, ours.plan, rulings), theirs.fault.before
        state = before._replace(variables=oracle.readings[0].state.variables)
        for name in self.ruleset.variables.keys() & other.ruleset.variables.keys():
            value = before.variables[other.ruleset.variables[name].slot]
            state = state.with_variable(self.ruleset.variables[name].slot, value)
        oracle.resume(state, theirs.kept)
        for action, reply in islice(ours.exchanges(), theirs.kept, theirs.kept + 1):
            oracle.see(action, reply)
        return oracle.judged(ours)

    @property
    def rulings(self) -> RulingSet:
        return self._judged_together()[0]

    @property
    def results(self) -> list[Judged]:
        """Of all the games, under the rulings that most of them agree on."""
        return self._judged_together()[1]

    def _judged_together(self) -> tuple[RulingSet, list[Judged]]:
        numbers = range(len(self.trials.games))
        if len(self._together[1]) != len(numbers):
            found = most_agreed(self.judge.declared, Counter(self.alone(number).rulings for number in numbers))
            self._together = found, [self.under(number, found) for number in numbers]
        return self._together

    @property
    def failing(self) -> list[int]:
        return [number for number, game in enumerate(self.results) if game.fault]

    def like(self, other: Trial) -> RulingSet:
        """The rulings that the engine has under another house rule, as far as this one leaves them open."""
        found = self.judge.declared
        for name, value in other.rulings.known.items():
            if name in self.ruleset.rulings and value in self.ruleset.rulings[name].values:
                found = found.preferring(self.judge.every.where({name: value}))
        return found

    def gain(self, other: Trial, numbers: Iterable[int]) -> int:
        """In how many of these games of the other's it gets further. Only they are judged, so this is quick."""
        alike = self.like(other)
        return sum(
            further(self.alone(n) if other.alone(n).fault else self.under(n, alike), other.results[n]) for n in numbers
        )

    def beats(self, other: Trial) -> bool:
        """It gets further than the other in more games than the other does."""
        # A bad guess has soon lost more games than it could win, even under the rulings that suit each.
        margin = sum(further(self.alone(number), other.results[number]) for number in other.failing)
        for number, theirs in enumerate(other.results):
            if (margin := margin - further(theirs, self.alone(number))) <= 0:
                return False
        pairs = zip(self.results, other.results, strict=True)
        return sum(further(ours, theirs) - further(theirs, ours) for ours, theirs in pairs) > 0


def explains(one: Judged, other: Judged) -> bool:
    """Of one game under two house rules: the first allows the reply that the second objects to."""
    return bool(other.fault) and one.kept > other.kept


def further(one: Judged, other: Judged) -> bool:
    """Or it leaves less of that reply wrong, since a fault may always come with a difference."""
    if one.kept == other.kept and one.fault and other.fault and one.fault.kind == other.fault.kind == "table":
        return set(one.fault.keys) < set(other.fault.keys)
    return explains(one, other)


def _translated(game: Game, ruleset: Ruleset) -> Transcript:
    """A variant may add fields to an action. One that was not sent has its default, as on the wire."""
    actions, theirs, plan = [], game.ruleset.actions, game.transcript.plan
    for action in plan.actions:
        if action[0] not in ruleset.actions:
            break
        sent = {field.key: value for field, value in zip(theirs[action[0]].fields, action[1:], strict=True)}
        actions.append((action[0], *[sent.get(f.key, f.type.default) for f in ruleset.actions[action[0]].fields]))
    return Transcript(replace(plan, actions=tuple(actions)), game.transcript.replies[: len(actions) + 1])
