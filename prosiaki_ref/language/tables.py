"""A table as people write it, to the whole table of the wire."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any

from .actions import read_value
from .deck import spelled
from .errors import Place, SpecError, place_of, plain, quoted, unknown
from .ruleset import Ruleset
from .tree import CARD, NUMBER, SEAT

Table = dict[str, Any]
PILES = ("draw_pile", "play_pile")
SIZES = ("hand_sizes", "draw_pile_size", "play_pile_size")


def read_list(value: Any, what: str, place: Place | None) -> list[Any]:
    if not isinstance(value, list | tuple):
        raise SpecError(place_of(value) or place, f"{what} should be a list; did you mean to put it in [ ]?")
    return list(value)


def read_fields(ruleset: Ruleset, written: Any, seats: int | None, *more: str) -> Table:
    """The keys that are written, each checked. Serves a starting table and an expectation alike."""
    place = place_of(written)
    if not isinstance(written, Mapping):
        raise SpecError(place, "a table has keys such as `hands` and `top`")
    variables = {variable.key: variable for variable in ruleset.variables.values() if variable.key}
    keys = ["hands", "top", *PILES, *variables, *more]
    for key in written:
        if key not in keys:
            raise unknown("key", key, keys)
    if seats is None:
        if "hands" not in written:
            raise SpecError(place, "the key 'hands' is missing")
        seats = len(read_list(written["hands"], "`hands`", place))
        if not ruleset.players[0] <= seats <= ruleset.players[1]:
            cause = f"{seats} hands, but the game is for {ruleset.players[0]} to {ruleset.players[1]} players"
            raise SpecError(place_of(written["hands"]), cause)

    def cards(value: Any, what: str) -> list[str]:
        return [read_value(ruleset, CARD, card, 0, place) for card in read_list(value, what, place)]

    table: Table = {}
    for key, value in written.items():
        here = place_of(key) or place
        per_seat = key in ("hands", "hand_sizes") or (key in variables and variables[key].each_seat)
        if per_seat and len(read_list(value, f"`{key}`", here)) != seats:
            raise SpecError(here, f"`{key}` needs one entry for each of the {seats} seats")
        if key == "hands":
            table["hands"] = [cards(hand, "a hand") for hand in value]
        elif key in PILES:
            table[str(key)] = cards(value, f"`{key}`")
        elif key == "rest":
            pile = isinstance(value, str) and value[:1].isalpha()
            table["rest"] = (
                spelled("pile", value, PILES, place_of(value) or here)
                if pile
                else read_value(ruleset, SEAT, value, seats, here)
            )
        else:
            kind = variables[key].type if key in variables else CARD if key == "top" else NUMBER
            read = [read_value(ruleset, kind, each, seats, here) for each in (value if per_seat else [value])]
            table[str(key)] = read if per_seat else read[0]
    if "top" in table and table.get("play_pile", [table["top"]])[:1] != [table["top"]]:
        raise SpecError(place, "`top` is not the first card of `play_pile`")
    return table


def left_out(ruleset: Ruleset, table: Table, place: Place | None, source: Any = None) -> list[str]:
    """The cards of the deck that the table does not name. `source` is the table as written, with its places."""
    written = Counter(card for hand in table.get("hands", []) for card in hand)
    written.update(table.get("draw_pile", []) + table.get("play_pile", [table["top"]] if "top" in table else []))
    for card, copies in written.items():
        if copies > ruleset.deck.get(card, 0):
            cause = f"the table has {copies} of {quoted(card)}, and the deck {ruleset.deck.get(card, 0)}"
            raise SpecError(_last(card, source) or place, cause)
    return list((Counter(ruleset.deck) - written).elements())


def _last(card: str, written: Any) -> Place | None:
    if isinstance(written, str):
        return place_of(written) if plain(written) == card else None
    parts = list(written.values()) if isinstance(written, dict) else written if isinstance(written, list) else []
    return next(filter(None, (_last(card, part) for part in reversed(parts))), None)


def read_table(ruleset: Ruleset, written: Any) -> Table:
    """A table to start from. Cards that it leaves out go under the draw pile, or where `rest` says."""
    table, place = read_fields(ruleset, written, None, "rest"), place_of(written)
    rest = left_out(ruleset, table, place, written)
    table.setdefault("play_pile", [table["top"]] if "top" in table else [])
    table.setdefault("draw_pile", [])
    table.pop("top", None)
    if not table["play_pile"]:
        raise SpecError(place, "the table needs a `top` card or a `play_pile`")
    where = table.pop("rest", "draw_pile")
    (table[where] if where in PILES else table["hands"][where]).extend(rest)
    if not all(table["hands"]):
        raise SpecError(place, "a game cannot start with an empty hand")
    for variable in ruleset.variables.values():
        default = [variable.type.default] * len(table["hands"]) if variable.each_seat else variable.type.default
        if variable.key and not variable.loaded and table.pop(variable.key, None) not in (None, default):
            raise SpecError(place, f"a game cannot start with `{variable.key}` set")
    return table


def shortened(ruleset: Ruleset, table: Table) -> Table:
    """The same table as people would write it: without the cards that `rest` puts back in the same order."""
    order = {card: index for index, card in enumerate(ruleset.deck)}
    zones: dict[Any, list[str]] = {"draw_pile": table["draw_pile"], "play_pile": table["play_pile"]}
    zones |= enumerate(table["hands"])
    kept: dict[Any, list[str]] = {}
    for where, cards in zones.items():
        start = len(cards)
        while start > (where != "draw_pile") and (
            start == len(cards) or where not in PILES or order[cards[start - 1]] <= order[cards[start]]
        ):
            start -= 1
        kept[where] = list(cards[:start])
    where = max(zones, key=lambda zone: (len(zones[zone]) - len(kept[zone])) * (zone in PILES or len(zones[zone]) > 20))
    zones = {zone: kept[zone] if zone == where else list(cards) for zone, cards in zones.items()}
    pile = zones["play_pile"]
    short: Table = {"top": pile[0]} if len(pile) == 1 else {"play_pile": pile}
    short["hands"] = [zones[seat] for seat in range(len(table["hands"]))]
    short |= {"draw_pile": zones["draw_pile"]} if zones["draw_pile"] else {}
    short |= {"rest": where} if where != "draw_pile" else {}
    return short | {key: value for key, value in table.items() if key not in ("hands", *PILES)}
