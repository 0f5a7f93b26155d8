"""Looks for games in which two rulesets part, and where it finds none, for a proof that they never do."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ...language.ruleset import Ruleset
from ...language.scenario import Scenario
from ..disagreement import Disagreement
from ..extensions import with_extension_sites
from ..games import recorded
from ..prover import TRIAL
from ..reach import EFFORT, searches
from ..time_limit import OutOfTime, TimeLimit
from ..unrolling import Bounds
from . import outline, search
from .causes import LOADABLE, Cause, Causes
from .outline import Difference
from .pair import LOADS, Pair, Parting
from .sameness import Failure, Known, load_the_same, proved_invariants, proved_the_same

_FIRST_LOOK, _MORE_LOOKS = 250, 3  # games of each side, and how many times as many where those settle nothing
_LONGEST_TO_A_STEP = 3  # actions, in a game that ends with the step at which the proof fails
_PARTED = "a proof cannot go past a rule that differs"


@dataclass(frozen=True)
class Comparison:
    differences: list[Difference]
    doubt: str | None  # why it is not proved that there are no others
    left_out: list[str]  # what was not compared

    @property
    def status(self) -> Literal["same", "different", "unknown"]:
        return "different" if self.differences else "unknown" if self.doubt else "same"


def diff(one: Ruleset, other: Ruleset, seconds: float = 30, timeout: float | None = None) -> Comparison:
    """Returns where the two differ. Raises Disagreement if a random game goes against a proof.

    The solver has `seconds` for each question. After `timeout` the differences found so far are returned, with a doubt.
    """
    differences = list(outline.differences(one, other))
    if not (sides := outline.narrowed(one, other)):
        return Comparison(differences, "they have too few cards or no number of seats in common", [])
    limit = TimeLimit(seconds, timeout)
    comparer = _Comparer(with_extension_sites(sides[0]), with_extension_sites(sides[1]), limit)
    try:
        doubt = limit.run(comparer.run)
    except OutOfTime:
        doubt = "the time ran out"
    return Comparison(differences + comparer.differences, doubt, list(_left_out(one, other, comparer.pairs[0])))


def proved_alike(one: Ruleset, others: Sequence[Ruleset]) -> list[bool]:
    """Returns for each other ruleset, which has the same names, whether it is proved to play as the first does.

    The effort is counted, and no clock is read.
    """
    limit = TimeLimit()

    def prove() -> list[bool]:
        known = [proved_invariants(one, limit, EFFORT)] if others else []
        return [
            not any(map(pair.parting, pair.sample(TRIAL))) and not proved_the_same(pair, limit, known, EFFORT)
            for pair in (Pair(one, other) for other in others)
        ]

    return limit.run(prove)


def _left_out(one: Ruleset, other: Ruleset, pair: Pair) -> Iterator[str]:
    common = pair.sides[0]
    if one.deck != other.deck:
        yield f"any deck but the {sum(common.deck.values())} cards that both have"
    if one.players != other.players or common.players != one.players:
        yield "any seats but {} to {}".format(*common.players)
    yield from (f"the action {name}" for name in {**one.actions, **other.actions} if name not in pair.actions)
    yield from (f"the key {key}" for key in {**one.shown, **other.shown} if key not in pair.keys)
    for name in {**one.rulings, **other.rulings}:
        allowed = [side.rulings[name].values for side in (one, other) if name in side.rulings]
        values = {value: None for each in allowed for value in each[1:] if value not in pair.rulings.get(name, ())}
        yield from (f"{name}: {value}, which only one side allows" for value in values)


def _plainness(parting: Parting) -> tuple[bool, int, int]:
    game = parting.game
    return not parting.as_dealt, len(game.moves), len(game.table["play_pile"]) if game.deal else 0


class _Comparer:
    """Each side has deals and tables of its own, so everything is asked both ways round."""

    def __init__(self, one: Ruleset, other: Ruleset, limit: TimeLimit) -> None:
        self.pairs, self.limit = (Pair(one, other), Pair(other, one)), limit
        self.causes = [Causes(pair) for pair in self.pairs]
        self.found: dict[str, Cause] = {}
        self.differences: list[Difference] = []
        self._searched_for: set[search.FailingStep] = set()
        self._searched: set[tuple[int, Bounds, int]] = set()

    def run(self) -> str | None:
        """Why the differences that it has found may not be all."""
        self._play(_FIRST_LOOK)
        doubt = self._tables()
        stop = Failure(_PARTED) if self._in_play else self._proof()
        self._search(0 if stop else -1)
        for _ in range(_MORE_LOOKS if stop else 0):
            self._play(_FIRST_LOOK * self._suspects)
        self._search(2 if stop else -1)
        self._search_for(stop)
        if stop and not self._in_play:
            known = [proved_invariants(side, self.limit) for side in self.pairs[0].sides]
            failure = self._proof(known)
            stop = failure and proved_the_same(self.pairs[1], self.limit, known[::-1])
            self._search_for(stop and failure)
            self._search(4 if stop else -1)
        if not stop:
            self._try()
        return _PARTED if self._in_play else stop.reason if stop else doubt

    @property
    def _in_play(self) -> bool:
        """Whether they part where the proof would look."""
        return any(cause.subject != LOADABLE and not cause.carried for cause in self.found.values())

    @property
    def _suspects(self) -> bool:
        """Whether anything is written differently that no game has shown to matter yet."""
        causes, named = self.causes[0], {cause.subject.split()[-1] for cause in self.found.values()} | set(self.found)
        one, other = (side.default_rulings for side in self.pairs[0].sides)
        rulings = [name for name in self.pairs[0].rulings if one[name] != other[name]]
        return not self._in_play or not named.issuperset([*causes.rewritten, *causes.changed, *causes.starts, *rulings])

    def _proof(self, known: Known = ()) -> Failure | None:
        return proved_the_same(self.pairs[0], self.limit, known)

    def _tables(self) -> str | None:
        if LOADABLE in self.found or load_the_same(self.pairs[0], self.limit):
            return None
        self._note((side, game) for side, pair in enumerate(self.pairs) for game in search.tables(pair, self.limit))
        return None if LOADABLE in self.found else "it is not proved that they load the same tables"

    def _play(self, games: int) -> None:
        self._note((side, game) for side, pair in enumerate(self.pairs) for game in pair.sample(games))

    def _search(self, depth: int) -> None:
        for bounds in searches(self.pairs[0].sides[0], depth if self.pairs[0].actions else min(depth, 0)):
            # From a table the question is the same both ways round.
            for side in range(1 + bounds.dealt):
                while self._suspects and (side, bounds, len(self.found)) not in self._searched:
                    self._searched.add((side, bounds, len(self.found)))
                    idle = {cause.subject for cause in self.found.values()}
                    self._note((side, game) for game in search.candidates(self.pairs[side], bounds, idle, self.limit))

    def _search_for(self, failure: Failure | None) -> None:
        """Looks for a game that ends with the step at which the proof fails. That is a far smaller question."""
        if not failure or not (step := failure.step) or step in self._searched_for:
            return
        self._searched_for.add(step)
        for actions in range(1, _LONGEST_TO_A_STEP + 1):
            if not self._in_play:
                games = search.candidates(self.pairs[0], Bounds(actions, step.seats, False), (), self.limit, step)
                self._note((0, game) for game in games)

    def _try(self) -> None:
        for pair in self.pairs:
            for parting in filter(None, (self._parting(pair, game) for game in pair.sample(TRIAL))):
                if LOADS not in parting.outcomes[0] or load_the_same(pair, self.limit):
                    raise Disagreement("that they play alike", pair.sides[0], recorded(pair.machines[0], parting.game))

    def _note(self, games: Iterable[tuple[int, Scenario]]) -> None:
        """Each game comes with the side whose game it is."""
        played = [(side, self._parting(self.pairs[side], game)) for side, game in games]
        partings = [(side, found) for side, found in played if found and found.played]
        for side, parting in sorted(partings, key=lambda each: _plainness(each[1])):
            self.limit.check()
            if self._is_new(cause := self.causes[side].of(parting)):
                self._add(side, self._shortest(side, parting, cause), cause)

    def _parting(self, pair: Pair, game: Scenario) -> Parting | None:
        self.limit.check()
        return pair.parting(game)

    def _is_new(self, cause: Cause) -> bool:
        return cause.key not in self.found and not any(each.subject in cause.rivals for each in self.found.values())

    def _shortest(self, side: int, parting: Parting, cause: Cause) -> Parting:
        pair, causes = self.pairs[side], self.causes[side]

        def cut(game: Scenario) -> Scenario | None:
            found = self._parting(pair, game)
            fits = found and found.played and found.as_dealt >= parting.as_dealt
            return found.game if found and fits and causes.of(found).key == cause.key else None

        try:
            game = pair.games.shortened(parting.game, cut)
            return (cut(game) and pair.parting(game)) or parting
        except OutOfTime:
            return parting

    def _add(self, side: int, parting: Parting, cause: Cause) -> None:
        pair, (first, second) = self.pairs[side], parting.outcomes[:: -1 if side else 1]
        game = recorded(pair.machines[0], parting.game)
        self.found[cause.key] = cause
        self.differences.append(Difference(cause.subject, cause.reason, game, pair.sides[0], (first, second)))
        if key := cause.carried:
            for each in self.pairs:
                each.keys[key] = replace(each.keys[key], carried=False)
