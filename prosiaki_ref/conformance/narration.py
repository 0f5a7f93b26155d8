"""A game in words, for failures, the referee, proofs and properties alike. It reads tables as they are on the wire."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..engine.chance import without
from ..language.actions import Action, to_words
from ..language.ruleset import Ruleset
from ..language.scenario import Deal
from ..language.tables import PILES, Table
from .protocol.text import quoted

_PHRASES = {"turn": "seat {} to move", "top": "{} on top", "winner": "seat {} wins"}
_LISTED = 12


def top_of(table: Table) -> object:
    pile = table.get("play_pile")
    return pile[0] if isinstance(pile, list) and pile else table.get("top")


def setting(seats: int, deal: Deal | None, facts: Iterable[str]) -> str:
    start = f"a deal for {seats} players, seat {deal.starter} to start" if deal else f"{seats} players"
    return ", ".join([start, *facts])


def fact(key: str, value: object) -> str:
    """One key of a table. The usual keys have phrases of their own."""
    if value is None:
        return "nobody wins" if key == "winner" else "nothing on top" if key == "top" else f"{key} none"
    text = (
        str(list(value) if isinstance(value, tuple) else value)
        if isinstance(value, str | list | tuple)
        else quoted(value)
    )[:60]
    fits = key == "top" or type(value) is int
    return _PHRASES[key].format(text) if key in _PHRASES and fits else f"{key} {text}"


def layout(table: Table) -> list[str]:
    """A line for each hand and each pile that is shown."""
    zones = {f"seat {seat}": hand for seat, hand in enumerate(table["hands"])}
    zones |= {pile: table[pile] for pile in PILES if table.get(pile) is not None}
    return [f"{name}: {listed(cards, _LISTED, ' ') or 'empty'}" for name, cards in zones.items()]


def step(ruleset: Ruleset, action: Action, notes: Sequence[str] = ()) -> str:
    return f"seat {to_words(ruleset, action)}" + (f": {', '.join(notes)}" if notes else "")


def changes(ruleset: Ruleset, old: Table, new: Table) -> list[str]:
    """What an action did to the table, beside laying a card."""
    hands = enumerate(zip(old["hands"], new["hands"], strict=True))
    found = [f"seat {seat} {gaining(ruleset)} {len(got)}" for seat, (had, has) in hands if (got := without(has, had))]
    found += ["the piles are reshuffled"] * (len(new.get("play_pile") or ()) < len(old.get("play_pile") or ()))
    return found + [f"{key} {new[key]}" for key in ruleset.shown if key in new and old.get(key) != new[key]]


def gaining(ruleset: Ruleset) -> str:
    """Where the rules move cards to a hand, two tables do not show that a new card was drawn."""
    effects = (effect for each in ruleset.procedures.values() for clause in each.clauses for effect in clause.effects)
    return "gets" if any(effect.route and effect.route.target == "hand" for effect in effects) else "draws"


def hand_change(seat: int, old: Sequence[str], new: Sequence[str], named: bool, verb: str) -> str:
    got, lost = without(new, old), without(old, new)
    parts = [f"loses {listed(lost)}"] * bool(lost) + [f"{verb} {listed(got) if named else len(got)}"] * bool(got)
    return f"seat {seat} " + (" and ".join(parts) or "keeps the same hand")


def contrast(subject: str, one: Sequence[str], other: Sequence[str]) -> tuple[str, str]:
    """How two different lists of cards differ, from each side."""
    if len(one) != len(other):
        return f"{subject} {counted(one)}", f"{subject} {counted(other)}"
    if missing := without(one, other):
        return f"{subject} {listed(missing)}", f"{subject} {listed(without(other, one))} instead"
    at = next(index for index, card in enumerate(one) if card != other[index])
    return f"{subject} {one[at]} at place {at + 1}", f"{subject} {other[at]} there"


def counted(cards: Sequence[str]) -> str:
    return "1 card" if len(cards) == 1 else f"{len(cards)} cards"


def listed(cards: Sequence[str], most: int = 3, between: str = ", ") -> str:
    return between.join(cards[:most]) + (f" and {len(cards) - most} more" if cards[most:] else "")
