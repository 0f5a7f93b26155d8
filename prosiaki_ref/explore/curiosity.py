"""Play that prefers what it has not tried yet."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import Any, NamedTuple

from ..engine.expressions import DRAW_PILE, HANDS, PLAY_PILE, State
from ..engine.machine import Machine
from ..language.actions import Action
from ..language.ruleset import Ruleset
from .plans import Plan
from .play import RandomPlay, stopper
from .tables import Limits

Shape = tuple[str, int, tuple[int, ...]]
"""What a step did: its action type, its refusal, and the effects that ran."""


class Tried(NamedTuple):
    before: State
    action: Action
    shape: Shape
    after: State


def effect_sites(ruleset: Ruleset) -> frozenset[int]:
    return frozenset(site.index for site in ruleset.sites if site.kind == "effect")


class Curiosity:
    def __init__(self, ruleset: Ruleset, limits: Limits, random: Random) -> None:
        effects = effect_sites(ruleset)
        self.machine = Machine(ruleset, effects | limits.avoided)
        self.play = RandomPlay(self.machine, limits, random)
        self.visits: Counter[Any] = Counter()
        self.memory = [(self.machine.writer.slots[v.name], v) for v in ruleset.variables.values() if not v.loaded]
        self._ran: list[int] = []
        stop, note = stopper(ruleset, limits.avoided), self._ran.append
        self._watch = lambda site, value: note(site) or value if site in effects else stop(site, value)

    def attempt(self, state: State, action: Action, rulings: Any) -> Tried | None:
        self._ran.clear()
        result = self.play.step(state, action, rulings, self._watch)
        return result and Tried(state, action, (action[0], result[0], tuple(self._ran)), result[1])

    def remembered(self, state: State) -> tuple[Any, ...]:
        """The unseen part of a state, with seats and cards reduced to whether there is one."""
        return tuple(
            [
                state[slot] is not None if v.type.kind in ("seat", "card") else state[slot]
                for slot, v in self.memory
                if not v.each_seat
            ]
        )

    def choose(self, state: State, rulings: Any, past: list[Tried], mood: int = 0) -> Tried | None:
        """The least tried of a few actions.

        Once all are stale, a mood of -1 sheds cards and +1 hoards them. At -2 and +2 it does so from the start, until
        a hand or the piles are nearly empty.
        """
        play, visits, memory, options = self.play, self.visits, self.remembered(state), []
        done = [step for step in past[-12:] if not step.shape[1]]
        last, shapes = done[-1] if done else None, [step.shape for step in done]
        lead = last and (last.shape, *map(bool, last.action[2:]), min(len(last.after[HANDS][last.action[1]]), 3))
        # A second use of a rule may show its effect only a few steps later.
        twice = next(((s, back) for back, s in enumerate(shapes[:-4:-1]) if shapes.count(s) > 1), None)
        legal, before = play.legal(state, rulings), play.legal(last.before, rulings) if last else []
        lapsed = {action[0]: action for action in before if action not in legal}
        earlier = [step.action for step in past[-4:]] + before
        actions = [play.choose(state, legal, earlier) for _ in range(5 if play.types else 0)] + self._copying(state)
        actions += [*lapsed.values(), *self._against(state, last.action[1])] if last else []
        for action in dict.fromkeys(actions):
            if tried := self.attempt(state, action, rulings):
                shape, about = tried.shape, last and last.action[1] in action[2:]
                keys = (
                    (shape, memory),
                    (lead if about else last and last.shape, shape[0], not shape[1], about, action in lapsed.values()),
                    (shape, min(len(state[DRAW_PILE]), 8)),
                    (shape, "again", shapes.count(shape)),
                    (twice, shape[0], not shape[1]),
                )
                novelty = sum([1 / (1 + visits[key]) for key in keys]) * (1 if shape[1] else 2.5)
                options.append((novelty * (0.5 + play.random.random()), keys, tried))
        if not options:
            return None
        novelty, keys, best = max(options, key=lambda option: option[0])
        far = min(map(len, state[HANDS])) > 2 if mood < 0 else len(state[DRAW_PILE]) + len(state[PLAY_PILE]) > 9
        if (abs(mood) > 1 and far) or (mood and novelty < 0.7 and play.random.random() < 0.8):
            some = play.random.sample(legal, min(len(legal), 12))
            steps = [t for action in some if (t := self.attempt(state, action, rulings))]
            # In a hurry, the cards that do the most are kept for the end of the game.
            return max(steps, key=lambda s: (mood * _burden(s), -len(s.shape[2]) * (mood == -2 and far)), default=best)
        visits.update(keys)
        return best

    def probes(self, state: State, rulings: Any) -> list[Action]:
        """One action of each kind that has to be refused here, and so tests the state without leaving it."""
        seat = next((action[1] for action in self.play.legal(state, rulings)), 0)
        actions = [(name, seat) for name, fields in self.play.fields.items() if len(fields) == 1]
        actions += [*self._against(state, seat), *self._copying(state)]
        actions += [self.play.choose(state, [], []) for _ in range(2 if self.play.types else 0)]
        return [action for action in actions if (tried := self.attempt(state, action, rulings)) and tried.shape[1]]

    def _copying(self, state: State) -> list[Action]:
        """Actions with the top card's twin, by someone who holds it."""
        top = state[PLAY_PILE][:1]
        seats = [seat for seat, hand in enumerate(state[HANDS]) if top and top[0] in hand]
        carded = [
            (name, fields) for name, fields in self.play.fields.items() if fields[1:] and fields[1].type.kind == "card"
        ]
        return [
            (name, seat, *top, *(f.type.default for f in fields[2:]))
            for seat in seats[:1]
            for name, fields in carded
            if all(f.offered for f in fields[2:])
        ]

    def _against(self, state: State, target: int) -> list[Action]:
        """Actions that another seat aims at this one."""
        seat = (target + self.play.random.randrange(1, len(state[HANDS]))) % len(state[HANDS])
        aimed = [name for name, fields in self.play.fields.items() if [f.type.kind for f in fields[1:]] == ["seat"]]
        return [(name, seat, target) for name in aimed]

    def game(self, rulings: Any, length: int, start: Plan | None = None) -> tuple[Plan, list[Tried]]:
        """A game from a rare table, or one that goes on from `start`."""
        start = start or Plan(self.play.tables.make())
        state, past, idle = self.machine.start(start.table), list[Tried](), 0
        for index in range(len(start.actions) + length):
            given = start.actions[index : index + 1]
            tried = self.attempt(state, given[0], rulings) if given else self.choose(state, rulings, past)
            idle += tried is None or bool(self.machine.over(state, rulings))
            if idle > 3:
                break
            if tried:
                past.append(tried)
                state = tried.after
        return Plan(start.table, tuple(step.action for step in past)), past


def _burden(step: Tried) -> int:
    return sum(map(len, step.after[HANDS]))
