"""What two rulesets have in common, and the differences that show before any rule of play applies."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...language.deck import with_deck
from ...language.ruleset import Field, Procedure, Ruleset, Variable
from ...language.scenario import Deal, Scenario
from ...language.tables import Table
from ...language.tree import FLAG, Type


@dataclass(frozen=True)
class Difference:
    subject: str  # the rule that differs, or else the part of the ruleset
    reason: str = ""
    game: Scenario | None = None
    played_by: Ruleset | None = None  # a side for which the game is legal as written
    outcomes: tuple[Table, Table] = ({}, {})  # for each side, what differs


def common_type(one: Type, other: Type) -> Type | None:
    """The values that both take, if there are any."""
    values = tuple(value for value in one.values if value in other.values)
    kind = replace(one, values=values, optional=one.optional and other.optional)
    return kind if one.kind == other.kind and (values or kind.optional or kind.kind != "choice") else None


def common_fields(one: Procedure, other: Procedure) -> dict[str, Type] | None:
    """By their keys. None if one side needs a field that the other cannot be given."""
    pairs = [(a.key, common_type(a.type, b.type)) for a in one.fields for b in other.fields if a.key == b.key]
    shared = {key: kind for key, kind in pairs if kind}
    rest = [each for each in (*one.fields, *other.fields) if each.key not in shared]
    return shared if all(each.type.optional or each.type == FLAG for each in rest) else None


def common_keys(one: Ruleset, other: Ruleset) -> dict[str, Variable]:
    """Each is `loaded` if both load it, and `carried` or `final` if either side says so."""
    found = {}
    for key, a in one.shown.items():
        if (b := other.shown.get(key)) and a.each_seat == b.each_seat and (kind := common_type(a.type, b.type)):
            loaded, carried, final = a.loaded and b.loaded, a.carried or b.carried, a.final or b.final
            found[key] = replace(a, type=kind, loaded=loaded, carried=carried and loaded, final=final)
    return found


def narrowed(one: Ruleset, other: Ruleset) -> tuple[Ruleset, Ruleset] | None:
    """Both with just the cards and the seat counts that both have, if those make a game."""
    deck = {card: min(copies, other.deck[card]) for card, copies in one.deck.items() if card in other.deck}
    fewest, most = max(one.players[0], other.players[0]), min(one.players[1], other.players[1], sum(deck.values()) - 1)
    first, second = with_deck(one, deck), with_deck(other, deck)
    first.players = second.players = (fewest, most)
    return (first, second) if fewest <= most else None


def differences(one: Ruleset, other: Ruleset) -> Iterator[Difference]:
    law = one.law("deck") or other.law("deck")
    cards = [card for card in {**one.deck, **other.deck} if one.deck.get(card) != other.deck.get(card)]
    if cards or one.players != other.players:
        first, second = (_box(each, cards, one.players != other.players) for each in (one, other))
        deal = Scenario({}, deal=Deal(one.players[0], 0))
        yield Difference(law or ("the deck" if cards else "the players"), "", deal, one, (first, second))
    for name in {**one.actions, **other.actions}:
        a, b = (each.actions[name].fields if name in each.actions else None for each in (one, other))
        if a is None or b is None or _fields(a, bool(cards)) != _fields(b, bool(cards)):
            first, second = ({"fields": _told(each)} if each else {"result": "no such action"} for each in (a, b))
            yield Difference(f"the action {name}", "They do not have the same actions.", outcomes=(first, second))
    for key in {**one.shown, **other.shown}:
        if _key(one.shown.get(key), bool(cards)) != _key(other.shown.get(key), bool(cards)):
            first, second = ({"result": _key(each.shown.get(key), False)} for each in (one, other))
            yield Difference(f"the key {key}", "They do not have the same table keys.", outcomes=(first, second))


def _box(ruleset: Ruleset, cards: list[str], seats: bool) -> Table:
    box: Table = {"cards in the deck": sum(ruleset.deck.values())} if cards else {}
    box |= {f"copies of {card}": ruleset.deck.get(card, 0) for card in cards[:1]}
    return box | ({"players": "{} to {}".format(*ruleset.players)} if seats else {})


def _type(kind: Type, other_deck: bool) -> str:
    """Colours and values that come with another deck are part of that difference."""
    told = kind.name if other_deck and kind.name in ("colour", "value") else "/".join(sorted(kind.values))
    return (told or kind.kind) + " or none" * kind.optional


def _fields(fields: tuple[Field, ...], other_deck: bool) -> dict[str, str]:
    return {each.key: _type(each.type, other_deck) for each in fields}


def _told(fields: tuple[Field, ...]) -> str:
    return ", ".join(f"{key} ({kind})" for key, kind in _fields(fields, False).items())


def _key(variable: Variable | None, other_deck: bool) -> str:
    if variable is None:
        return "no such key"
    return (
        _type(variable.type, other_deck)
        + " for each seat" * variable.each_seat
        + ", not loaded" * (not variable.loaded)
    )
