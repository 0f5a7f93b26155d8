"""Games that cover triples: something to remember, an action, and a circumstance, with a probe of the memory after it.

A probe is found by playing on beside a *stale* game, in which the action has left the memory wrong. The triple is
covered at the step where the two games part, for an engine that shows no more of its table than it has to.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.model import Rulings, State, Stored
from ..engine.tables import gained
from ..language.actions import Action
from ..language.ruleset import Variable
from .novelty_search import NoveltySearch, Path, Tried
from .plans import Plan, by_luck

_LONGEST, _IDLE = 24, 3  # actions of a game, and those in a row that add nothing
_TRIES = 3  # at a triple, before it is taken to have no probe


class Pair(NamedTuple):
    slot: int
    value: Hashable  # roughly
    path: Path


Triples = dict[Pair, int]
"""Each with its circumstances, as the bits of a number."""


class Stale(NamedTuple):
    slot: int
    state: State


@dataclass
class Covering:
    plan: Plan
    steps: list[Tried]
    shows: list[Triples]  # at each step


@dataclass
class _Game:
    state: State
    steps: list[Tried] = field(default_factory=list)
    shows: list[Triples] = field(default_factory=list)
    waiting: dict[Stale, Triples] = field(default_factory=dict)  # for their probe
    came: dict[str, str] = field(default_factory=dict)  # a card, and the action that brought it to a hand


def size(triples: Triples) -> int:
    return sum(map(int.bit_count, triples.values()))


def add(triples: Triples, more: Triples) -> None:
    for pair, bits in more.items():
        triples[pair] = triples.get(pair, 0) | bits


class TripleSearch:
    def __init__(self, explorer: NoveltySearch, rulings: Rulings) -> None:
        self.explorer, self.rulings, self.play, self.machine = explorer, rulings, explorer.play, explorer.machine
        ruleset = self.machine.ruleset
        variables = [v for v in ruleset.variables.values() if not v.each_seat]
        self.required = [v.slot for v in ruleset.variables.values() if v.required]
        self.memory = [v for v in variables if not v.required and not v.final]
        self.settings = [v.slot for v in variables if v.loaded and v.type.kind in ("choice", "flag") and not v.start]
        self.mover, self.values = ruleset.mover, {name: card.value for name, card in ruleset.cards.items()}
        self.covered: Triples = {}
        self._tried: list[Triples] = [{} for _ in range(_TRIES)]  # once, twice, and so on; or covered
        self._bits: defaultdict[Hashable, int] = defaultdict(lambda: 1 << len(self._bits))
        self._probing: dict[tuple[int, Path], bool] = {}  # whether such a step has ever shown that slot

    def games(self, steps: int) -> Iterator[Covering]:
        """Those that cover something new, out of about so many steps of play."""
        while steps > 0 and self.memory and self.play.tables.possible:
            table, known = self.play.tables.make(), False
            game, idle = _Game(self.machine.start(table)), 0
            while len(game.steps) < _LONGEST and idle < _IDLE and (choice := self._choose(game)):
                known |= self._take(game, choice[1])
                idle = 0 if choice[0] >= 1 else idle + 1
                if by_luck(choice[1].before, game.state):  # The engine may hold other cards from here on.
                    idle = max(idle, _IDLE - 1)
            steps -= len(game.steps) + 1
            if known:
                yield Covering(Plan(table, tuple(step.action for step in game.steps)), game.steps, game.shows)

    def _choose(self, game: _Game) -> tuple[float, Tried] | None:
        """The action that starts the most new triples or probes the most waiting ones, and loses the fewest."""
        state, chance, done = game.state, self.play.random.random, self._tried[-1]
        waiting: dict[int, int] = {}
        for stale, triples in game.waiting.items():
            new = sum([(bits & ~self.covered.get(pair, 0)).bit_count() for pair, bits in triples.items()])
            waiting[stale.slot] = waiting.get(stale.slot, 0) + new
        best: tuple[float, Tried] | None = None
        for action in self._candidates(game):
            if not (step := self.explorer.attempt(state, action, self.rulings)):
                continue
            if step.path.refusal and step.path.refusal.number > 1:  # That is the easiest thing to get right.
                continue
            worth: float = sum(
                [(bits & ~done.get(pair, 0)).bit_count() for pair, bits in self._begun(game, step).items()]
            )
            changes = step.after.variables != state.variables
            worth += sum(
                count / 2
                if self._probing.get((slot, step.path), True)
                else -count * (changes and step.after.variables[slot] != state.variables[slot])
                for slot, count in waiting.items()
                if count
            )
            # With nothing to gain, the longer ways through the rules lead to the rarer memories.
            worth += chance() * (0.9 - 0.8 / (1 + len(step.path.effects)))
            if best is None or worth > best[0]:
                best = worth, step
        return best

    def _candidates(self, game: _Game) -> list[Action]:
        """A legal action of each kind, and a few that may not be."""
        state, legal = game.state, self.play.legal(game.state, self.rulings)
        self.play.random.shuffle(legal)
        kinds = {(each[0], *map(self.values.get, each[2:3])): each for each in legal}
        lately = [step.action for step in game.steps[-4:]]
        others = [self.play.choose(state, [], earlier) for earlier in ([], lately, legal) if self.play.types]
        return [*kinds.values()][:7] + others

    def _begun(self, game: _Game, step: Tried) -> Triples:
        state, seat, bits = step.before, step.action[1], self._bits
        remembered = [(v.slot, _roughly(v, state.variables[v.slot], seat)) for v in self._remembered(state)]
        if not remembered:
            return {}
        seats, held = len(state.hands), len(state.hands[seat])
        circumstances = (
            bits["seats", seats if seats < 5 else "most" if seats == self.play.limits.players[1] else "many"]
            | bits["seat", seat == 0, seat == seats - 1]
            | bits["hand", held if held < 3 else "big" if held > 8 else "some"]
            | bits["draw pile", _roughly_many(len(state.draw_pile))]
            | bits["play pile", _roughly_many(len(state.play_pile) - 1)]
            | bits["mover", self.mover and state.variables[self.mover.slot] == seat]
        )
        for slot in self.settings:
            circumstances |= bits["setting", slot, state.variables[slot]]
        for card in filter(self.values.__contains__, step.action[2:]):
            circumstances |= bits["came by", game.came.get(card)]
        return {Pair(slot, value, step.path): circumstances for slot, value in remembered}

    def _remembered(self, state: State) -> list[Variable]:
        """Those that are not as a table just loaded would have them by itself."""
        stored, colourless = state.variables, not state.play_pile or not self.play.tables.colours[state.play_pile[0]]
        return [v for v in self.memory if (colourless if v.start else stored[v.slot] != v.type.default)]

    def _take(self, game: _Game, step: Tried) -> bool:
        """Whether it covers a new triple."""
        shown: Triples = {}
        waiting: dict[Stale, Triples] = {}
        for stale, triples in game.waiting.items():
            other = self.play.step(stale.state, step.action, self.rulings)
            parts = other and (bool(other.refusal) != bool(step.path.refusal) or self._differ(other.state, step.after))
            self._probing[stale.slot, step.path] = bool(parts or self._probing.get((stale.slot, step.path)))
            if parts:
                add(shown, triples)
            elif other and other.state != step.after:
                add(waiting.setdefault(Stale(stale.slot, other.state), {}), triples)
        begun = self._begun(game, step)
        for variable, (pair, bits) in zip(self._remembered(step.before), begun.items(), strict=True):
            wrong = step.after.with_variable(pair.slot, _wrong(variable, step))
            add(waiting.setdefault(Stale(pair.slot, wrong), {}), {pair: bits})
            for tried in self._tried:
                tried[pair], bits = tried.get(pair, 0) | bits, tried.get(pair, 0) & bits
        if step.after.draw_pile is not step.before.draw_pile:
            game.came |= dict.fromkeys(gained(step.before, step.after), step.path.action)
        game.state, game.waiting = step.after, waiting
        game.steps.append(step)
        game.shows.append(shown)
        new = any(bits & ~self.covered.get(pair, 0) for pair, bits in shown.items())
        add(self.covered, shown)
        add(self._tried[-1], shown)
        return new

    def _differ(self, one: State, other: State) -> bool:
        return one.hands != other.hands or any(one.variables[slot] != other.variables[slot] for slot in self.required)


def _wrong(variable: Variable, step: Tried) -> Stored:
    """What the action changes stays as it was, and what it leaves alone is forgotten."""
    old, new = step.before.variables[variable.slot], step.after.variables[variable.slot]
    if new != old:
        return old
    return next((each for each in (variable.type.default, *variable.type.values) if each != new), new)


def _roughly(variable: Variable, value: Stored, seat: int) -> Hashable:
    if variable.type.kind == "seat":
        return value == seat
    if variable.type.kind == "number" and isinstance(value, int):
        return min(value, 3)
    return value is None if variable.type.kind == "card" or variable.start else value


def _roughly_many(cards: int) -> int:
    return cards if cards < 2 else 2 if cards < 8 else 8
