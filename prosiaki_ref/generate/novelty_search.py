"""Play that prefers what it has not tried yet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from enum import Enum
from functools import cached_property
from random import Random
from typing import NamedTuple

from ..engine.compiled.machine import Machine, watching
from ..engine.model import Reasons, Rulings, State, Visit
from ..language.actions import Action
from ..language.ruleset import Ruleset
from ..language.tree import Value
from .mutations import tracer
from .plans import IN_ORDER, Plan
from .play import RandomPlay, stopper
from .tables import Limits

_ACCEPTED_WEIGHT = 2.5  # An accepted action also moves the game on.
_STALE = 0.7  # the novelty below which an aim takes over
_make = tuple.__new__  # A named tuple's own constructor takes twice as long.


class Path(NamedTuple):
    """The way that a step took through the rules."""

    action: str
    refusal: Reasons | None
    effects: tuple[int, ...]  # the sites of those that ran


class Tried(NamedTuple):
    before: State
    action: Action
    path: Path
    after: State


class Aim(Enum):
    """What to do once nothing is new. The last two hurry there from the start, to short hands or thin piles."""

    NONE = "none"
    SHED = "shed"
    HOARD = "hoard"
    SHED_FAST = "shed fast"
    HOARD_FAST = "hoard fast"

    @property
    def hoards(self) -> bool:
        return self in (Aim.HOARD, Aim.HOARD_FAST)


class Option(NamedTuple):
    novelty: float
    features: tuple[Hashable, ...]
    step: Tried


class NoveltySearch:
    def __init__(self, ruleset: Ruleset, limits: Limits, random: Random) -> None:
        effects = frozenset(site.index for site in ruleset.sites if site.kind == "effect")
        self.machine = Machine(ruleset, effects | limits.avoided)
        self.play = RandomPlay(self.machine, limits, random)
        self.visits: Counter[Hashable] = Counter()
        self.memory = [variable for variable in ruleset.variables.values() if not variable.loaded]
        self._ran: list[int] = []
        stop, note = stopper(ruleset, limits.avoided), self._ran.append

        def watch(site: int, value: Value) -> Value:
            if site not in effects:
                return stop(site, value)
            note(site)
            return value

        self._watch = watch
        fields = self.play.fields.items()
        self._aimed = [name for name, each in fields if [f.type.kind for f in each[1:]] == ["seat"]]
        self._carded = {
            name: [f.type.default for f in each[2:]]
            for name, each in fields
            if each[1:] and each[1].type.kind == "card" and all(f.offered for f in each[2:])
        }

    def attempt(self, state: State, action: Action, rulings: Rulings) -> Tried | None:
        """None for an action that the limits rule out."""
        self._ran.clear()
        if (outcome := self.play.step(state, action, rulings, self._watch)) is None:
            return None
        after, refusal = outcome
        return _make(Tried, (state, action, _make(Path, (action[0], refusal, tuple(self._ran))), after))

    def deciding(self, step: Tried, rulings: Rulings) -> set[str]:
        """The rules that permit a step or act in it; for a refused one, those in the way, if that is one thing."""
        ruleset, (_, refusal, effects) = self.machine.ruleset, step.path
        rules = {ruleset.sites[site].rule for site in effects}
        if refusal:
            return rules | set(refusal.rules if refusal.number == 1 else ()) & ruleset.rules.keys()
        visits: list[Visit] = []
        self._watching_permits.step(step.before, step.action, rulings, IN_ORDER, tracer(visits))
        return rules | {ruleset.sites[site].rule for site, value in visits if value is True}

    @cached_property
    def _watching_permits(self) -> Machine:
        ruleset = self.machine.ruleset
        return Machine(
            ruleset, {s.index for s in ruleset.sites if s.kind == "allow" or s.procedure in ruleset.definitions}
        )

    @cached_property
    def watching(self) -> Machine:
        return watching(self.machine.ruleset)

    def choose(self, state: State, rulings: Rulings, past: list[Tried], aim: Aim = Aim.NONE) -> Tried | None:
        """The least tried of a few actions."""
        random, legal = self.play.random, self.play.legal(state, rulings)
        options = self._options(state, rulings, past, legal)
        if not options:
            return None
        best = max(options, key=lambda option: option.novelty)
        far = len(state.draw_pile) + len(state.play_pile) > 9 if aim.hoards else min(map(len, state.hands)) > 2
        hurrying = far and aim in (Aim.SHED_FAST, Aim.HOARD_FAST)
        if not hurrying and not (aim is not Aim.NONE and best.novelty < _STALE and random.random() < 0.8):
            self.visits.update(best.features)
            return best.step

        def progress(step: Tried) -> tuple[int, int]:
            held = sum(map(len, step.after.hands))
            # In a hurry, the cards that do the most are kept for the end of the game.
            return (held, 0) if aim.hoards else (-held, -len(step.path.effects) * hurrying)

        some = random.sample(legal, min(len(legal), 12))
        return max(filter(None, (self.attempt(state, each, rulings) for each in some)), key=progress, default=best.step)

    def _options(self, state: State, rulings: Rulings, past: list[Tried], legal: list[Action]) -> list[Option]:
        done = [step for step in past[-12:] if not step.path.refusal]
        last, paths = done[-1] if done else None, [step.path for step in done]
        before = self.play.legal(last.before, rulings) if last else []
        lapsed = list({action[0]: action for action in before if action not in legal}.values())
        actions = self._random_actions(state, legal, [step.action for step in past[-4:]] + before, 5)
        actions += self._copying(state)
        actions += [*lapsed, *self._against(state, last.action[1])] if last else []
        memory, repeated, options = self._remembered(state), _repeated(paths), []
        seen, chance = self.visits.get, self.play.random.random
        for action in dict.fromkeys(actions):
            if tried := self.attempt(state, action, rulings):
                path, accepted = tried.path, not tried.path.refusal
                features = (
                    (path, memory),
                    (_lead_up(last, action), path.action, accepted, action in lapsed),
                    (path, min(len(state.draw_pile), 8)),
                    (path, "again", paths.count(path)),
                    (repeated, path.action, accepted),
                )
                novelty = sum([1 / (1 + seen(each, 0)) for each in features]) * (_ACCEPTED_WEIGHT if accepted else 1)
                options.append(_make(Option, (novelty * (0.5 + chance()), features, tried)))
        return options

    def _remembered(self, state: State) -> Hashable:
        """The unseen part of a state, with seats and cards reduced to whether there is one."""
        stored = state.variables
        return tuple(
            [
                stored[v.slot] is not None if v.type.kind in ("seat", "card") else stored[v.slot]
                for v in self.memory
                if not v.each_seat
            ]
        )

    def probes(self, state: State, rulings: Rulings) -> list[Action]:
        """One action of each kind that has to be refused here, and so tests the state without leaving it."""
        seat = next((action[1] for action in self.play.legal(state, rulings)), 0)
        actions: list[Action] = [(name, seat) for name, fields in self.play.fields.items() if len(fields) == 1]
        actions += [*self._against(state, seat), *self._copying(state), *self._random_actions(state, [], [], 2)]
        return [action for action in actions if (tried := self.attempt(state, action, rulings)) and tried.path.refusal]

    def _random_actions(self, state: State, legal: list[Action], earlier: list[Action], count: int) -> list[Action]:
        return [self.play.choose(state, legal, earlier) for _ in range(count if self.play.types else 0)]

    def _copying(self, state: State) -> list[Action]:
        """Actions with the top card's twin, by someone who holds it."""
        top = state.play_pile[:1]
        seats = [seat for seat, hand in enumerate(state.hands) if top and top[0] in hand]
        return [(name, seat, *top, *rest) for seat in seats[:1] for name, rest in self._carded.items()]

    def _against(self, state: State, target: int) -> list[Action]:
        """Actions that another seat aims at this one."""
        seat = (target + self.play.random.randrange(1, len(state.hands))) % len(state.hands)
        return [(name, seat, target) for name in self._aimed]

    def game(self, rulings: Rulings, length: int, start: Plan | None = None) -> list[Tried]:
        """The steps of a game from a rare table, or of one that goes on from `start`."""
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
        return past

    def plan(self, rulings: Rulings, length: int, start: Plan | None = None) -> Plan:
        start = start or Plan(self.play.tables.make())
        return Plan(start.table, tuple(step.action for step in self.game(rulings, length, start)))


def _repeated(paths: list[Path]) -> Hashable:
    """A path lately taken for the second time, and how long ago: its effect may show only a few steps later."""
    return next(((path, back) for back, path in enumerate(paths[:-4:-1]) if paths.count(path) > 1), None)


def _lead_up(last: Tried | None, action: Action) -> Hashable:
    """The accepted step before this action; in more detail if the action is aimed at the seat that took it."""
    if last and last.action[1] in action[2:]:
        return last.path, tuple(map(bool, last.action[2:])), min(len(last.after.hands[last.action[1]]), 3)
    return last and last.path
