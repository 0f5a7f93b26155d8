"""The cause of a failing game: a deviation that gives its replies, and the conditions under which the engine has it.

Of all such pairs, the one chosen accounts for the most failing games, less the right games that contradict it.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from heapq import heappop, heappush
from itertools import count, islice
from typing import NamedTuple

from ...generate.mutations import Mutation
from ..oracle.oracle import Judge
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged
from .deviations import Deviation, Failing, WrongReply, applies, contradicts
from .facts import RULES, Condition, setting_apart
from .steps import Step, Steps, steps_of

_MOST_CONDITIONS = 2
_MOST_TRIED = 5000  # causes, for one game


@dataclass(frozen=True)
class Cause:
    deviation: Deviation
    conditions: tuple[Condition, ...]
    step: Step = field(compare=False)  # at which it acts in the game that it was found for
    games: Sequence[Failing] = field(default=(), compare=False)  # that it accounts for
    contradicted: bool = False

    @property
    def exact(self) -> bool:
        """For all that the games show, the engine is the rules with this one mutation."""
        return isinstance(self.deviation, Mutation) and not self.conditions and not self.contradicted

    @property
    def established(self) -> bool:
        """Some conditions fit any one game, and the game that it was shrunk from."""
        return self.exact or (len(self.games) > 2 and not self.contradicted)

    def holds(self, step: Step) -> bool:
        return step.meets(self.conditions)

    def _acting_at(self, steps: Sequence[Step]) -> list[Step]:
        return [step for step in steps if applies(self.deviation, step) and self.holds(step)]

    def explains(self, game: Failing) -> bool:
        if isinstance(self.deviation, WrongReply):
            return any(map(self.holds, game.origins(self.deviation)))
        at = self._acting_at(game.steps)
        if not at or game.follows(self.deviation, at):
            return bool(at)
        return not self.exact and bool(at[1:]) and any(map(self.holds, game.origins(self.deviation)))

    def spoils(self, game: Failing) -> bool:
        """The game has a step that should have shown this cause, and so was right only by coincidence."""
        return self.established and any(contradicts(self.deviation, [s]) for s in self._acting_at(game.steps[:-1]))


class RightSteps(Steps):
    """The steps that the engine got right. Whether one contradicts a deviation is worked out only when asked."""

    def __init__(self, judge: Judge, rulings: RulingSet, games: Iterable[Judged]) -> None:
        super().__init__()
        self.judge, self.rulings, self._waiting = judge, rulings, list(games)
        self._tried: dict[Deviation, int] = {}
        self._against: dict[Deviation, int] = {}

    def note(self, games: Iterable[Judged]) -> None:
        self._waiting += games

    def open_to(self, deviation: Deviation, conditions: Iterable[Condition] = ()) -> int:
        while self._waiting:
            game = self._waiting.pop()
            rulings = self.judge.every.where(game.rulings.preferring(self.rulings).likeliest)
            self.add(steps_of(self.judge, game, rulings))
        found = self.by(deviation, partial(applies, deviation))[True]
        for condition in conditions:
            found &= self.meeting(condition)
        return found

    def against(self, deviation: Deviation, conditions: Iterable[Condition], most: int) -> int:
        """The steps that contradict a cause. Past `most` of them, no more are looked for."""
        meeting = self.open_to(deviation, conditions)
        if isinstance(deviation, WrongReply):
            return meeting
        found, tried = self._against.get(deviation, 0), self._tried.get(deviation, 0)
        while (found & meeting).bit_count() < most and (left := meeting & ~tried):
            tried |= 1 << (number := left.bit_length() - 1)
            found |= contradicts(deviation, self.from_step(number)) << number
        self._against[deviation], self._tried[deviation] = found, tried
        return found & meeting


class _Candidate(NamedTuple):
    """Sorts with the best first."""

    unexplained: int  # games
    size: int
    distance: int  # of its conditions from the step
    number: int
    origins: _Origins
    step: Step
    conditions: tuple[Condition, ...]
    meeting: int  # the origins that meet them

    def cause(self, contradicted: bool) -> Cause:
        games = self.origins.games_of(self.meeting)
        return Cause(self.origins.deviation, self.conditions, self.step, games, contradicted)


class _Origins(Steps):
    """The steps of the failing games at which one deviation would give the engine's replies."""

    def __init__(self, deviation: Deviation, games: Iterable[Failing]) -> None:
        super().__init__()
        self.deviation, self._of_game, self._having = deviation, dict[Failing, int](), dict[int, list[Failing]]()
        for game in games:
            if origins := game.origins(deviation):
                self._of_game[game] = ((1 << len(origins)) - 1) << len(self.steps)
                self.add(origins)

    def games_of(self, steps: int) -> list[Failing]:
        if steps not in self._having:
            self._having[steps] = [game for game, own in self._of_game.items() if own & steps]
        return self._having[steps]


def best_causes(right: RightSteps, game: Failing, others: Sequence[Failing]) -> list[Cause]:
    """Several, where nothing tells them apart. `others` may or may not have the same cause."""
    deviations = list(game.deviations())
    exact = [each for each in deviations if isinstance(each, Mutation) and not right.against(each, (), 1)]
    # With an exact cause at hand, conditions would only serve to take in the games of another fault.
    # A table can be wrong by more than the mutation says, and a result cannot.
    rivals = deviations[-1:] * bool(game.symptom.part)
    deviations = exact + rivals if exact else [each for each in deviations if not game.says_too_little(each)]
    found, contradicted = list[_Candidate](), list[_Candidate]()
    search = _best_first(right, [game, *others], deviations, 0 if exact else _MOST_CONDITIONS)
    for candidate, against in islice(search, _MOST_TRIED):
        if found and candidate[:3] > found[0][:3]:
            break
        (contradicted if against else found).append(candidate)
    # Conditions cannot say everything, so a cause that holds most of the time may be the best there is.
    best, misses = found, found[0].unexplained if found else len(right.steps) + len(others) + 2
    for each in () if exact else contradicted:
        room = misses - each.unexplained
        if room > 1 and (wrong := right.against(each.origins.deviation, each.conditions, room).bit_count()) < room:
            best, misses = [each], each.unexplained + wrong
    return [each.cause(best is not found) for each in best]


def _best_first(
    right: RightSteps, games: list[Failing], deviations: list[Deviation], most: int
) -> Iterator[tuple[_Candidate, int]]:
    """A cause that a right step contradicts is tried again with each condition that leaves that step out."""
    heap, numbers, seen, sites = list[_Candidate](), count(), set[Hashable](), right.judge.ruleset.sites

    def fits(deviation: Deviation, conditions: tuple[Condition, ...]) -> bool:
        if not isinstance(deviation, Mutation):
            # A mutation says by itself where in the rules it is. Any other deviation needs one condition for that.
            return len(conditions) - any(each.fact[0] == RULES for each in conditions) <= most
        # Under enough conditions, any part of a clause can be made to set it off.
        return len(conditions) <= (min(most, 1) if sites[deviation.site].kind == "condition" else most)

    def push(origins: _Origins, step: Step, conditions: tuple[Condition, ...], meeting: int) -> None:
        if fits(origins.deviation, conditions) and (key := (origins, step, frozenset(conditions))) not in seen:
            seen.add(key)
            unexplained, size = len(games) - len(origins.games_of(meeting)), len(conditions)
            size -= isinstance(origins.deviation, WrongReply) and any(each.names_the_action for each in conditions)
            distance = sum([each.distance(step.facts) for each in conditions])
            heappush(heap, _Candidate(unexplained, size, distance, next(numbers), origins, step, conditions, meeting))

    for deviation in deviations:
        origins = _Origins(deviation, games)
        for step in games[0].origins(deviation):
            push(origins, step, (), (1 << len(origins.steps)) - 1)
    while heap:
        *_, origins, step, conditions, meeting = candidate = heappop(heap)
        yield candidate, (against := right.against(origins.deviation, conditions, 1))
        for new in setting_apart(step.facts, right.steps[against.bit_length() - 1].facts) if against else ():
            # A tighter bound takes the place of the one before.
            kept = [each for each in conditions if (each.fact, each.test) != (new.fact, new.test)]
            if len(kept) <= most:
                push(origins, step, (*kept, new), meeting & origins.meeting(new))
