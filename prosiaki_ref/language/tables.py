"""A table as people write it, to the whole table of the wire."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from typing import Any

from .actions import read_value
from .deck import spelled
from .errors import Place, SpecError, place_of, plain, quoted, unknown
from .ruleset import Ruleset, Variable
from .tree import CARD, NUMBER, SEAT

Table = dict[str, Any]
PILES = ("draw_pile", "play_pile")
SIZES = ("hand_sizes", "draw_pile_size", "play_pile_size")


def read_list(value: object, what: str, place: Place | None) -> list[object]:
    if not isinstance(value, list | tuple):
        raise SpecError(place_of(value) or place, f"{what} should be a list; did you mean to put it in [ ]?")
    return list(value)


def read_fields(ruleset: Ruleset, written: object, seats: int | None, *more: str) -> Table:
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
        seats = _count_seats(ruleset, written, place)
    table: Table = {}
    for key, value in written.items():
        table[str(key)] = _read_field(ruleset, key, variables.get(key), value, seats, place)
    if "top" in table and table.get("play_pile", [table["top"]])[:1] != [table["top"]]:
        raise SpecError(place, "`top` is not the first card of `play_pile`")
    return table


def _count_seats(ruleset: Ruleset, written: Mapping[str, object], place: Place | None) -> int:
    if "hands" not in written:
        raise SpecError(place, "the key 'hands' is missing")
    seats, (fewest, most) = len(read_list(written["hands"], "`hands`", place)), ruleset.players
    if not fewest <= seats <= most:
        raise SpecError(place_of(written["hands"]), f"{seats} hands, but the game is for {fewest} to {most} players")
    return seats


def _read_field(
    ruleset: Ruleset, key: str, variable: Variable | None, value: object, seats: int, place: Place | None
) -> object:
    """`place` is the table's, for a value that has none."""
    here = place_of(key) or place
    if key == "hands":
        return [_read_cards(ruleset, hand, "a hand", place) for hand in _per_seat(key, value, seats, here)]
    if key in PILES:
        return _read_cards(ruleset, value, f"`{key}`", place)
    if key == "rest":
        if isinstance(value, str) and value[:1].isalpha():
            return spelled("pile", value, PILES, place_of(value) or here)
        return read_value(ruleset, SEAT, value, seats, here)
    kind = variable.type if variable else CARD if key == "top" else NUMBER
    if key == "hand_sizes" or (variable and variable.each_seat):
        return [read_value(ruleset, kind, each, seats, here) for each in _per_seat(key, value, seats, here)]
    return read_value(ruleset, kind, value, seats, here)


def _per_seat(key: str, value: object, seats: int, place: Place | None) -> list[object]:
    entries = read_list(value, f"`{key}`", place)
    if len(entries) != seats:
        raise SpecError(place, f"`{key}` needs one entry for each of the {seats} seats")
    return entries


def _read_cards(ruleset: Ruleset, value: object, what: str, place: Place | None) -> list[str]:
    return [read_value(ruleset, CARD, card, 0, place) for card in read_list(value, what, place)]


def left_out(ruleset: Ruleset, table: Table, place: Place | None, source: object = None) -> list[str]:
    """The cards of the deck that the table does not name. `source` is the table as written, with its places."""
    written = Counter(card for hand in table.get("hands", []) for card in hand)
    written.update(table.get("draw_pile", []) + table.get("play_pile", [table["top"]] if "top" in table else []))
    for card, copies in written.items():
        if copies > ruleset.deck.get(card, 0):
            cause = f"the table has {copies} of {quoted(card)}, and the deck {ruleset.deck.get(card, 0)}"
            raise SpecError(_last(card, source) or place, cause)
    return list((Counter(ruleset.deck) - written).elements())


def _last(card: str, written: object) -> Place | None:
    if isinstance(written, str):
        return place_of(written) if plain(written) == card else None
    parts = list(written.values()) if isinstance(written, dict) else written if isinstance(written, list) else []
    return next(filter(None, (_last(card, part) for part in reversed(parts))), None)


def read_table(ruleset: Ruleset, written: object) -> Table:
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
    zones: dict[str | int, list[str]] = {"draw_pile": table["draw_pile"], "play_pile": table["play_pile"]}
    zones |= enumerate(table["hands"])
    kept: dict[str | int, list[str]] = {}
    for where, cards in zones.items():
        start = len(cards)
        while start > (where != "draw_pile") and (
            start == len(cards) or order[cards[start - 1]] <= order[cards[start]]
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
