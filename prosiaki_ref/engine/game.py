"""The public face of the engine."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..language.actions import Action, read_action, read_value, to_wire, to_words
from ..language.errors import SpecError, quoted, unknown
from ..language.ruleset import Ruleset
from ..language.tables import Table, read_fields, read_table
from ..language.tree import SEAT
from .chance import Dealer
from .compiled.expressions import Writer
from .compiled.listing import compile_listing
from .compiled.machine import Machine
from .compiled.procedures import compile_settled
from .model import Reasons, Rulings, State


@dataclass(frozen=True)
class Refusal:
    rule: str
    rules: tuple[str, ...]  # every rule that stands in the way
    state: State  # as it was, unless the ruleset punishes wrong actions
    unspecified: bool = False  # The action is not forbidden: `rule` says that the rules give no answer for it.


def _refusal(state: State, reasons: Reasons) -> Refusal:
    return Refusal(reasons.rules[0], reasons.rules, state, reasons.unspecified)


def _whole(seed: object) -> int:
    if not isinstance(seed, int):
        raise SpecError(None, f"a seed is a whole number, not {quoted(seed)}")
    return seed


def check_players(ruleset: Ruleset, players: object) -> None:
    fewest, most = ruleset.players
    if type(players) is not int or not fewest <= players <= most:
        raise SpecError(None, f"the game is for {fewest} to {most} players, not {quoted(players)}")


def dealt(machine: Machine, rulings: Rulings, players: int, starter: int, seed: int, carried: Table) -> State:
    """A new game, from arguments that nobody has checked yet."""
    ruleset = machine.ruleset
    check_players(ruleset, players)
    starter = read_value(ruleset, SEAT, starter, players)
    keys = [key for key, variable in machine.shown.items() if variable.carried]
    for key in carried.keys() - keys:
        raise unknown("argument", key, ["starter", "seed", *keys])
    return machine.deal(players, starter, rulings, Dealer(), read_fields(ruleset, carried, players), _whole(seed))


class Game:
    """A ruleset under one choice of rulings. States are immutable, so one Game serves any number of games."""

    def __init__(self, ruleset: Ruleset, rulings: Mapping[str, str] | None = None) -> None:
        if not isinstance(ruleset, Ruleset) or not isinstance(rulings, Mapping | None):
            raise SpecError(None, "a Game takes what load_ruleset returns, and a mapping of rulings to values")
        self.ruleset = ruleset
        self._machine = Machine(ruleset)
        self._rulings = self._machine.rulings(rulings or {})
        self.rulings = dict(self._rulings)
        # The machine serves any rulings. Play is quicker on code that has these compiled in.
        writer = Writer(ruleset, settled=self._rulings)
        self._legal = compile_listing(writer)
        self._steps = {name: compile_settled(writer, action, _refusal) for name, action in ruleset.actions.items()}

    def deal(self, players: int, starter: int = 0, seed: int = 0, **carried: object) -> State:
        return dealt(self._machine, self._rulings, players, starter, seed, carried)

    def load(self, table: Mapping[str, object], seed: int = 0) -> State:
        return self._machine.start(read_table(self.ruleset, table), _whole(seed))

    def legal_actions(self, state: State) -> list[Action]:
        return self._legal(state)

    def apply(self, state: State, action: Action | str | Mapping[str, object]) -> State | Refusal:
        """Takes one of `legal_actions`, a sentence such as '0 draws', or an action as on the wire."""
        if not isinstance(action, tuple):
            action = read_action(self.ruleset, action, len(state.hands))
        return self._steps[action[0]](state, action)

    def table(self, state: State) -> Table:
        return self._machine.table(state)

    def describe(self, action: Action | str | Mapping[str, object]) -> str:
        return to_words(self.ruleset, self._action(action))

    def wire(self, action: Action | str | Mapping[str, object]) -> dict[str, Any]:
        return to_wire(self.ruleset, self._action(action))

    def _action(self, action: Action | str | Mapping[str, object]) -> Action:
        """Returns the action as a tuple. With no table to go by, it may name any seat that a game can have."""
        return action if isinstance(action, tuple) else read_action(self.ruleset, action, self.ruleset.players[1])
