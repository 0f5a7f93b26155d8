"""One step of a judged game, kept so that the game can be judged on from there under mutated rules."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ...engine.compiled.machine import unchanged
from ...engine.compiled.procedures import Watch
from ...engine.model import State, Visit
from ...engine.replay import START
from ...generate.mutations import Mutation, touched, tracer
from ...language.actions import Action
from ...language.ruleset import Ruleset
from ...language.tree import YES
from ..oracle.oracle import Judge, Oracle, Reading
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Fault, Transcript

Fact = tuple[Hashable, ...]
Facts = frozenset[Fact]
_LOOK_AHEAD = 14


def conditional_effects(ruleset: Ruleset) -> set[int | None]:
    return {effect.site for clause in ruleset.clauses if clause.condition.bare != YES for effect in clause.effects}


@dataclass
class Step:
    judge: Judge
    game: Transcript
    index: int
    readings: list[Reading]  # before it
    visits: tuple[Visit, ...]
    after: State
    touched: frozenset[Mutation]
    earlier: tuple[int, ...]  # the effects that have run lately in this game

    @property
    def action(self) -> Action | None:
        return self.game.plan.actions[self.index] if self.index != START else None

    @property
    def before(self) -> State:
        return self.readings[0].state

    @property
    def effects(self) -> list[int]:
        return [site for site, _ in self.visits if self.judge.ruleset.sites[site].kind == "effect"]

    @cached_property
    def facts(self) -> Facts:
        """What sets this step apart. A fault that shows only sometimes depends on some of these."""
        facts: set[Fact] = {("effect", site) for site in self.effects} | {("seats", min(self.game.plan.seats, 4))}
        if self.action is None:
            return frozenset(facts)
        conditional = [site for site in self.effects if site in _conditional(self.judge)]
        facts |= {("again", site, min(times, 3)) for site in conditional if (times := self.earlier.count(site))}
        ruleset = self.judge.ruleset
        facts |= {*_of_action(ruleset, self.before, self.action), *_of_variables(ruleset, self.before, self.action)}
        return frozenset(facts)

    def mutated(self, watch: Watch = unchanged, change: Callable[[State], State] | None = None) -> Fault | None:
        """The first fault from here on, with this one step watched, or its state changed beforehand."""
        game, oracle = self.game, Oracle(self.judge, self.game.plan, self.readings[0].rulings)
        oracle.readings = (
            [each._replace(state=change(each.state)) for each in self.readings] if change else self.readings
        )
        oracle.kept = self.index + 1
        for index in range(self.index, min(len(game.replies) - 1, self.index + _LOOK_AHEAD)):
            action = game.plan.actions[index] if index != START else None
            if not oracle.see(action, game.replies[index + 1], watch if index == self.index else unchanged):
                break
        return oracle.fault


def _of_action(ruleset: Ruleset, state: State, action: Action) -> Iterator[Fact]:
    hand = len(state.hands[action[1]])
    yield from (("type", action[0]), ("seat", action[1]), ("hand", min(hand, 3) if hand < 12 else 12))
    yield from (("top", ruleset.cards[card].value) for card in state.play_pile[:1])
    for index, (field, value) in enumerate(zip(ruleset.actions[action[0]].fields[1:], action[2:], strict=True)):
        if value is not None and value is not False:
            kind = field.type.kind
            yield kind, ruleset.cards[value].value if kind == "card" else value if kind == "seat" else field.name
        if value in state.play_pile[:1]:
            yield "on top", index


def _of_variables(ruleset: Ruleset, state: State, action: Action) -> Iterator[Fact]:
    for variable in ruleset.variables.values():
        value, kind = state.variables[variable.slot], variable.type.kind
        if value is not None and kind in ("card", "choice") and value in action[2:]:
            yield "names", variable.name
        if kind == "seat" and value is not None:
            yield "variable", variable.name, value == action[1]
        elif value != variable.type.default and not variable.start and not variable.each_seat:
            yield "variable", variable.name, kind == "card" or value


@lru_cache(4)
def _conditional(judge: Judge) -> set[int | None]:
    return conditional_effects(judge.ruleset)


@lru_cache(20_000)
def _touched(judge: Judge, visits: tuple[Visit, ...]) -> frozenset[Mutation]:
    return frozenset(touched(judge.ruleset, visits))


def steps_of(judge: Judge, game: Transcript, rulings: RulingSet, every: bool = False) -> list[Step]:
    """Of a failing game only the last steps, unless `every` is asked for."""
    oracle, steps = Oracle(judge, game.plan, rulings), []
    earlier = tuple[int, ...]()
    for index, (action, reply) in enumerate(game.exchanges(), START):
        readings, noted = oracle.readings, list[Visit]()
        going = oracle.see(action, reply, tracer(noted))
        visits, after = tuple(noted), oracle.readings[0].state
        steps.append(Step(judge, game, index, readings, visits, after, _touched(judge, visits), earlier))
        earlier = (*earlier[-200:], *steps[-1].effects)
        if not going:
            break
    return steps[-_LOOK_AHEAD:] if oracle.fault and not every else steps
