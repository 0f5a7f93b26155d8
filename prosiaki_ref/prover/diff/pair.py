"""Plays one game under two rulesets, and sees where they part."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from ...engine.chance import Pool, Recorded, Redeal
from ...engine.compiled.machine import Machine, watching
from ...engine.model import Outcome, Rulings, State, Visit
from ...engine.replay import START, before_start, dealer_for, held_to
from ...language.actions import Action
from ...language.ruleset import DEAL, Ruleset
from ...language.scenario import Scenario
from ...language.tables import PILES, Table
from ...language.tree import Type, Value
from ..extensions import EXTENSION
from ..games import Games
from .outline import common_fields, common_keys

LOADS, OVER = "loads this table", "game over"
_REDEALT = "no card may open the pile"
_UNSPECIFIED = "unspecified"
_SILENT: dict[str, Value] = {"require": True} | dict.fromkeys(
    ("effect", "when", "allow", "unspecified", EXTENSION), False
)


@dataclass(frozen=True)
class Parting:
    game: Scenario  # up to the step at which they part, in the first side's words
    outcomes: tuple[Table, Table]  # what differs
    visits: tuple[list[list[Visit]], list[list[Visit]]]  # for each side, step by step
    as_dealt: bool  # The first side's deal leaves the cards as the game says.

    @property
    def played(self) -> bool:
        """Whether the first side can start this game at all."""
        undealt = not self.game.moves and self.outcomes[0].get("result") in (_REDEALT, _UNSPECIFIED)
        return bool(self.outcomes[0].get(LOADS, True)) and not undealt


@dataclass
class _Side:
    """One side's way through a game."""

    machine: Machine
    rulings: Rulings
    silenced: str | None
    state: State
    result: str = "accepted"
    visits: list[list[Visit]] = field(default_factory=list)

    def step(self, action: Action, dealer: Recorded) -> None:
        ruleset, visits = self.machine.ruleset, list[Visit]()

        def watch(index: int, value: Value) -> Value:
            visits.append(Visit(index, value))
            if (site := ruleset.sites[index]).rule != self.silenced:
                return value
            return _SILENT.get(site.kind, False if site.clause < 0 and site.kind == "condition" else value)

        self.visits.append(visits)
        try:
            self.state, refusal = outcome = self.machine.step(self.state, action, self.rulings, dealer, watch)
            self.result = _UNSPECIFIED if outcome.unspecified else "refused" if refusal else "accepted"
        except Redeal:
            self.result = _REDEALT


class Pair:
    """A game names the rulings that both sides keep to. Under the others, each side keeps its own default."""

    def __init__(self, one: Ruleset, other: Ruleset) -> None:
        self.sides, self.machines = (one, other), (watching(one), watching(other))
        self.keys = common_keys(one, other)
        shared = {
            name: common_fields(a, other.actions[name]) for name, a in one.actions.items() if name in other.actions
        }
        self.actions = {name: fields for name, fields in shared.items() if fields is not None}
        self.rulings = {
            name: tuple(value for value in ruling.values if value in other.rulings[name].values)
            for name, ruling in one.rulings.items()
            if name in other.rulings
        }

    @cached_property
    def games(self) -> Games:
        return Games(self.sides[0], self.rulings)

    def sample(self, count: int) -> Iterator[Scenario]:
        """The first side's games, without what the second cannot be asked."""
        for game in self.games.sample(count):
            # Where the defaults differ, some games keep them.
            rulings = {name: value for name, value in game.rulings.items() if self.games.random.random() < 0.8}
            moves = tuple(move for move in game.moves if self.translated(move.action))
            yield replace(game, moves=moves, rulings=rulings)

    def _given_to_both(self, game: Scenario) -> Scenario:
        given = [key for key, each in self.keys.items() if (each.carried if game.deal else each.loaded)]
        return replace(game, table={key: each for key, each in game.table.items() if key in ("hands", *PILES, *given)})

    def _fits(self, kind: Type, value: Value) -> bool:
        if value is None:
            return kind.optional
        return value in self.sides[1].cards if kind.kind == "card" else kind.kind != "choice" or value in kind.values

    def translated(self, action: Action) -> Action | None:
        """The same action of the second side, if it has it."""
        if (shared := self.actions.get(action[0])) is None:
            return None
        mine, theirs = (side.actions[action[0]].fields for side in self.sides)
        given = dict(zip((each.key for each in mine), action[1:], strict=True))
        for each in mine:
            value = given[each.key]
            if not (self._fits(shared[each.key], value) if each.key in shared else value is each.type.default):
                return None
        return (action[0], *(given[each.key] if each.key in shared else each.type.default for each in theirs))

    def parting(self, game: Scenario, silenced: str | None = None, forced: Mapping[str, str] = {}) -> Parting | None:
        """To see what a parting is due to, one rule can be `silenced` on both sides, or a ruling `forced` on both."""
        game = self._given_to_both(game)
        stored = [
            (v.type, each) for key, v in self.keys.items() if key in game.table for each in _each(game.table[key])
        ]
        if not all(self._fits(kind, value) for kind, value in stored):
            return None
        one, other = (
            _Side(machine, machine.defaults | game.rulings | dict(forced), silenced, before_start(machine, game))
            for machine in self.machines
        )
        for length, seen in enumerate(self._steps(game, one, other)):
            if not length:
                as_dealt = not held_to(one.machine, game, START, Outcome(one.state, None), ())[1]
            if keys := [key for key in seen[0] if key in seen[1] and seen[0][key] != seen[1][key]]:
                first, second = ({key: side[key] for key in keys} for side in seen)
                so_far = replace(game, moves=game.moves[:length])
                return Parting(so_far, (first, second), (one.visits, other.visits), as_dealt)
        return None

    def _steps(self, game: Scenario, one: _Side, other: _Side) -> Iterator[tuple[Table, Table]]:
        if game.deal:
            for side in (one, other):
                side.step((DEAL, game.deal.starter), dealer_for(side.state, game, START, False))
            if one.result == other.result != "accepted":
                return
        elif not all(loads := [side.machine.loadable(side.state, side.rulings) for side in (one, other)]):
            yield {LOADS: loads[0]}, {LOADS: loads[1]}
            return
        yield self._seen(one, other), self._seen(other, one)
        for move in game.moves:
            if not (translated := self.translated(move.action)):
                return
            one.step(move.action, dealer := Recorded(move.gets))
            other.step(translated, Recorded(dealer.dealt))
            if one.result == other.result == _UNSPECIFIED:
                return
            yield self._seen(one, other), self._seen(other, one)

    def _seen(self, side: _Side, other: _Side) -> Table:
        over, table = side.machine.over(side.state, side.rulings), side.machine.table(side.state)
        if Pool in (type(side.state.draw_pile), type(other.state.draw_pile)):
            table["draw_pile"].sort()
        keys = ["hands", *PILES, *(key for key, variable in self.keys.items() if variable.final or not over)]
        return {"result": side.result, **{key: table[key] for key in keys}, OVER: over}


def _each(stored: Value | list[Value]) -> list[Value]:
    return stored if isinstance(stored, list) else [stored]
