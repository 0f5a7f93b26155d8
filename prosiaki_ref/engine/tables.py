"""A state as it lies on the table."""

from __future__ import annotations

from collections.abc import Mapping

from ..language.ruleset import Variable
from ..language.tables import PILES, Table
from .chance import without
from .model import Cards, State


def table_of(shown: Mapping[str, Variable], state: State) -> Table:
    table: Table = {
        "hands": list(map(list, state.hands)),
        "draw_pile": list(state.draw_pile),
        "play_pile": list(state.play_pile),
    }
    for key, variable in shown.items():
        stored = state.variables[variable.slot]
        table[key] = list(stored) if isinstance(stored, tuple) else stored
    return table


def loaded_table(shown: Mapping[str, Variable], state: State) -> Table:
    """The table that `load` takes to start from this state."""
    return table_of({key: variable for key, variable in shown.items() if variable.loaded}, state)


def measured(table: Table) -> Table:
    """The table with the further keys that an expectation may name."""
    sizes = {f"{pile}_size": len(table[pile]) for pile in PILES}
    return table | sizes | {"top": next(iter(table["play_pile"]), None), "hand_sizes": list(map(len, table["hands"]))}


def gained(before: State, after: State) -> Cards:
    """The cards that have come to the hands, seat by seat."""
    return tuple(card for old, new in zip(before.hands, after.hands, strict=True) for card in without(new, old))
