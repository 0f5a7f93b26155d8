"""A ruleset, compiled once: its actions as functions, and its states to and from tables."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from functools import cached_property, lru_cache
from typing import Any

from ..language.actions import Action
from ..language.errors import SpecError
from ..language.ruleset import DEAL, Ruleset
from ..language.scenario import read_rulings
from ..language.tables import Table
from .chance import Dealer, Redeal
from .expressions import DRAW_PILE, HANDS, PLAY_PILE, State, Writer
from .listing import compile_listing
from .procedures import compile_procedure

Rulings = tuple[str, ...]
"""A value for each ruling, in the ruleset's order."""

MAX_REDEALS = 1000


def unchanged(site: int, value: Any) -> Any:
    return value


class Machine:
    def __init__(self, ruleset: Ruleset, watched: Collection[int] = ()) -> None:
        """At each watched site the functions call `watch(site, value)`, and go on with what it returns."""
        self.ruleset = ruleset
        self.writer = writer = Writer(ruleset, watched)
        self.steps = {name: compile_procedure(writer, action, True) for name, action in ruleset.actions.items()}
        self.steps[DEAL] = compile_procedure(writer, ruleset.deal, False)
        self.cards: tuple[str, ...] = writer.globals["DECK"]
        self.shown = [(v.key, writer.slots[v.name], v) for v in ruleset.variables.values() if v.key]
        quiet = Writer(ruleset)
        self.over = quiet.function(ruleset.over)
        self.loadable = quiet.function(ruleset.loadable)
        self._starts = [(v, quiet.function(v.start) if v.start else None) for v in ruleset.variables.values()]
        self.defaults = self.rulings({})
        self.refusing = lru_cache(4096)(self._refusing)

    @cached_property
    def legal(self) -> Callable[[State, Any], list[Action]]:
        return compile_listing(Writer(self.ruleset))

    def rulings(self, chosen: Mapping[str, str]) -> Rulings:
        chosen = read_rulings(self.ruleset, dict(chosen))
        return tuple(chosen.get(name, ruling.values[0]) for name, ruling in self.ruleset.rulings.items())

    def unusual(self, rulings: Rulings) -> dict[str, str]:
        """The rulings that are not at their defaults, as a scenario names them."""
        chosen = zip(self.ruleset.rulings, rulings, self.defaults, strict=True)
        return {name: value for name, value, usual in chosen if value != usual}

    def start(self, table: Mapping[str, Any], seed: int = 0) -> State:
        """The state of a whole table, with nothing waiting."""
        hands = tuple([tuple(sorted(hand)) for hand in table["hands"]])
        state = [hands, tuple(table["draw_pile"]), tuple(table["play_pile"]), seed]
        for variable, start in self._starts:
            if variable.loaded and variable.key and variable.key in table:
                value = table[variable.key]
                state.append(tuple(value) if variable.each_seat else value)
            else:
                value = start(state, self.defaults) if start else variable.type.default
                state.append((value,) * len(hands) if variable.each_seat else value)
        return tuple(state)

    def undealt(self, players: int, carried: Mapping[str, Any], dealer: Dealer, seed: int = 0) -> State:
        pile, seed = dealer.shuffle(self.cards, seed)
        kept = {key: carried[key] for key, _, variable in self.shown if variable.carried and key in carried}
        state = self.start({**kept, "hands": [()] * players, "draw_pile": (), "play_pile": ()}, seed)
        return (state[HANDS], pile, *state[PLAY_PILE:])

    def deal(
        self, players: int, starter: int, rulings: Any, dealer: Dealer, carried: Mapping[str, Any], seed: int = 0
    ) -> State:
        for attempt in range(MAX_REDEALS):
            try:
                state = self.undealt(players, carried, dealer, seed + (attempt << 64))
                return self.steps[DEAL](state, (DEAL, starter), rulings, dealer, unchanged)[1]
            except Redeal:
                continue
        raise SpecError(None, f"in {MAX_REDEALS} deals for {players} players no card could open the play pile")

    def table(self, state: State) -> Table:
        table = {
            "hands": list(map(list, state[HANDS])),
            "draw_pile": [*state[DRAW_PILE]],
            "play_pile": [*state[PLAY_PILE]],
        }
        return table | {key: list(state[slot]) if v.each_seat else state[slot] for key, slot, v in self.shown}

    def loaded_table(self, state: State) -> Table:
        """The table that `load` takes to start from this state."""
        unloaded = {key for key, _, variable in self.shown if not variable.loaded}
        return {key: value for key, value in self.table(state).items() if key not in unloaded}

    def _refusing(self, action: str, refusal: int) -> tuple[str, ...]:
        """The rules behind a refusal, the plainest first."""
        procedure = self.ruleset.actions[action]
        clauses = [clause for bit, clause in enumerate(procedure.of_kind("require"), 1) if refusal >> bit & 1]
        clauses += procedure.of_kind("allow") if refusal & 1 else []
        clauses.sort(key=lambda clause: sum(node.op != "site" for node in clause.condition.walk()))
        return tuple(dict.fromkeys(clause.rule for clause in clauses)) or (self.ruleset.law("refusal") or action,)
