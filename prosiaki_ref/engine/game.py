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
from .expressions import HANDS, State
from .machine import Machine


@dataclass(frozen=True)
class Refusal:
    rule: str
    rules: tuple[str, ...]  # every rule that stands in the way
    state: State  # as it was, unless the ruleset punishes wrong actions


def _whole(seed: object) -> int:
    if not isinstance(seed, int):
        raise SpecError(None, f"a seed is a whole number, not {quoted(seed)}")
    return seed


class Game:
    """A ruleset under one choice of rulings. States are immutable, so one Game serves any number of games."""

    def __init__(self, ruleset: Ruleset, rulings: Mapping[str, str] | None = None) -> None:
        if not isinstance(ruleset, Ruleset) or not isinstance(rulings, Mapping | None):
            raise SpecError(None, "a Game takes what load_ruleset returns, and a mapping of rulings to values")
        self.ruleset = ruleset
        self._machine = Machine(ruleset)
        self._rulings = self._machine.rulings(rulings or {})
        self._dealer = Dealer()
        self.rulings = dict(zip(ruleset.rulings, self._rulings, strict=True))

    def deal(self, players: int, starter: int = 0, seed: int = 0, **carried: Any) -> State:
        fewest, most = self.ruleset.players
        if type(players) is not int or not fewest <= players <= most:
            raise SpecError(None, f"the game is for {fewest} to {most} players, not {quoted(players)}")
        starter = read_value(self.ruleset, SEAT, starter, players)
        keys = [key for key, _, variable in self._machine.shown if variable.carried]
        for key in carried.keys() - keys:
            raise unknown("argument", key, ["starter", "seed", *keys])
        kept = read_fields(self.ruleset, carried, players)
        return self._machine.deal(players, starter, self._rulings, self._dealer, kept, _whole(seed))

    def load(self, table: Mapping[str, Any], seed: int = 0) -> State:
        return self._machine.start(read_table(self.ruleset, table), _whole(seed))

    def legal_actions(self, state: State) -> list[Action]:
        return self._machine.legal(state, self._rulings)

    def apply(self, state: State, action: Action | str | Mapping[str, Any]) -> State | Refusal:
        """Takes one of `legal_actions`, a sentence such as '0 draws', or an action as on the wire."""
        if not isinstance(action, tuple):
            action = read_action(self.ruleset, action, len(state[HANDS]))
        refusal, after = self._machine.steps[action[0]](state, action, self._rulings, self._dealer, None)
        if not refusal:
            return after
        rules = self._machine.refusing(action[0], refusal)
        return Refusal(rules[0], rules, after)

    def table(self, state: State) -> Table:
        return self._machine.table(state)

    def describe(self, action: Action) -> str:
        return to_words(self.ruleset, action)

    def wire(self, action: Action) -> dict[str, Any]:
        return to_wire(self.ruleset, action)
