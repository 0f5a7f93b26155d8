"""Compares a state with the table that an engine shows."""

from __future__ import annotations

from typing import Any

from ...engine.chance import Pool, without
from ...engine.expressions import DRAW_PILE, HANDS, PLAY_PILE, State
from ...engine.machine import Machine


def differences(machine: Machine, state: State, table: dict[str, Any], rulings: Any) -> list[str]:
    """The keys that differ. What the engine leaves out is not compared. May raise on a table of the wrong shape."""
    found = []
    if [tuple(sorted(hand)) for hand in table["hands"]] != list(state[HANDS]):
        found.append("hands")
    pile, draw = table.get("play_pile"), table.get("draw_pile")
    if (pile is None or table.get("top")) and table["top"] != (state[PLAY_PILE] or (None,))[0]:
        found.append("top")
    if pile is not None and (type(pile) is not list or tuple(pile) != state[PLAY_PILE]):
        found.append("play_pile")
    if draw is not None:
        ours = state[DRAW_PILE]
        if type(draw) is not list or (sorted(draw) != sorted(ours) if type(ours) is Pool else tuple(draw) != ours):
            found.append("draw_pile")
    for key, slot, variable in machine.shown:
        shown, value = table.get(key, ...), state[slot]
        if (shown is value) or shown is ... or (type(shown) is type(value) and shown == value):
            continue
        if variable.each_seat and type(shown) is list and tuple(shown) == value:
            continue
        left_out = shown is None and not variable.type.optional and key != "turn"
        if not left_out and (variable.final or not machine.over(state, rulings)):
            found.append(key)
    return found


def play_pile_of(machine: Machine, table: dict[str, Any]) -> list[str]:
    """The play pile as far as the table gives it away: with the draw pile shown, it is whatever is nowhere else."""
    if table.get("play_pile") is not None:
        return list(table["play_pile"])
    top = [table["top"]] if table.get("top") else []
    if table.get("draw_pile") is None:
        return top
    return top + without(machine.cards, [*top, *table["draw_pile"], *(c for hand in table["hands"] for c in hand)])


def breaks_conservation(machine: Machine, table: dict[str, Any]) -> bool:
    pile = table.get("play_pile")
    cards = [card for hand in table["hands"] for card in hand] + (table.get("draw_pile") or [])
    cards += pile if pile is not None else [table["top"]] * bool(table.get("top"))
    whole = pile is not None and table.get("draw_pile") is not None
    return bool(without(cards, machine.cards)) or (whole and len(cards) != len(machine.cards))
