"""One step of a judged game, kept so that the game can be judged on from there under bent rules."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from ...engine.expressions import HANDS, PLAY_PILE, State
from ...engine.machine import unchanged
from ...explore.bends import Bend, Trace, Watch, touched, tracer
from ...language.actions import Action
from .following import START, Fault, Following, Game, Judge
from .rulings import Asking

Facts = frozenset[tuple[Any, ...]]
_LOOK_AHEAD = 14


@dataclass
class Step:
    judge: Judge
    game: Game
    index: int
    readings: list[tuple[Any, int]]  # the states before it, each with its combinations
    trace: tuple[tuple[int, Any], ...]
    after: State | None
    touched: frozenset[Bend]
    earlier: tuple[int, ...]  # the effects that have run lately in this game

    @property
    def action(self) -> Action | None:
        return self.game.plan.actions[self.index] if self.index != START else None

    @property
    def before(self) -> State:
        return self.readings[0][0]  # type: ignore[no-any-return]

    @property
    def effects(self) -> list[int]:
        return [site for site, _ in self.trace if self.judge.ruleset.sites[site].kind == "effect"]

    @cached_property
    def facts(self) -> Facts:
        """What sets this step apart. A fault that shows only sometimes depends on some of these."""
        ruleset, action, state = self.judge.ruleset, self.action, self.before
        seats = self.game.plan.seats
        facts: set[tuple[Any, ...]] = {("effect", site) for site in self.effects} | {("seats", min(seats, 4))}
        if action is None:
            return frozenset(facts)
        particular = [site for site in self.effects if site in self.judge.particular]
        facts |= {("again", site, min(times, 3)) for site in particular if (times := self.earlier.count(site))}
        facts.add(("type", action[0]))
        hand = len(state[HANDS][action[1]])
        facts |= {("seat", action[1]), ("hand", min(hand, 3) if hand < 12 else 12)}
        facts |= {("top", ruleset.cards[card].value) for card in state[PLAY_PILE][:1]}
        for field, value in zip(ruleset.actions[action[0]].fields[1:], action[2:], strict=True):
            if value is not None and value is not False:
                kind = field.type.kind
                facts.add(
                    (kind, ruleset.cards[value].value if kind == "card" else value if kind == "seat" else field.name)
                )
        facts |= {("on top", index) for index, value in enumerate(action[2:]) if value in state[PLAY_PILE][:1]}
        for variable in ruleset.variables.values():
            value, kind = state[self.judge.machine.writer.slots[variable.name]], variable.type.kind
            if value is not None and kind in ("card", "choice") and value in action[2:]:
                facts.add(("names", variable.name))
            if kind == "seat" and value is not None:
                facts.add(("variable", variable.name, value == action[1]))
            elif value != variable.type.default and not variable.start and not variable.each_seat:
                facts.add(("variable", variable.name, kind == "card" or value))
        return frozenset(facts)

    def bent(self, watch: Watch = unchanged, change: Callable[[State], State] | None = None) -> Fault | None:
        """The first fault from here on, with this one step watched, or its state changed beforehand."""
        judge, game = self.judge, self.game
        following = Following(judge, game.plan, self.readings[0][1], judge.watching)
        following.readings = [(change(s) if change else s, Asking(judge.space, held)) for s, held in self.readings]
        following.judged = self.index + 1
        for index in range(self.index, min(len(game.replies) - 1, self.index + _LOOK_AHEAD)):
            action = game.plan.actions[index] if index != START else None
            if not following.see(action, game.replies[index + 1], watch if index == self.index else unchanged):
                break
        return following.fault


@lru_cache(20_000)
def _touched(judge: Judge, trace: tuple[tuple[int, Any], ...]) -> frozenset[Bend]:
    return frozenset(touched(judge.ruleset, trace))


def steps_of(judge: Judge, game: Game, combinations: int, every: bool = False) -> list[Step]:
    """Of a failing game only the last steps, unless `every` is asked for."""
    following, steps = Following(judge, game.plan, combinations, judge.watching), []
    earlier = tuple[int, ...]()
    for index, reply in enumerate(game.replies, START):
        trace: Trace = []
        readings = [(state, asking.combinations) for state, asking in following.readings]
        going = following.see(game.plan.actions[index] if index != START else None, reply, tracer(trace))
        passed, after = tuple(trace), following.readings[0][0]
        steps.append(Step(judge, game, index, readings, passed, after, _touched(judge, passed), earlier))
        earlier = (*earlier[-200:], *steps[-1].effects)
        if not going:
            break
    return steps[-_LOOK_AHEAD:] if following.fault and not every else steps
