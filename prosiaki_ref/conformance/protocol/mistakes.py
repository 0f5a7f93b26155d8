"""Naming what is wrong with the shape of a reply. Whether its table keeps the rules is for the judge."""

import difflib
import unicodedata
from collections.abc import Collection
from typing import Any

from .messages import RESULTS
from .text import quoted

_DIRECTIONS = ("clockwise", "counterclockwise", None)
_SEAT = "must be a seat, as an integer from 0"


def reply_problem(request: dict[str, Any], reply: dict[str, Any], cards: Collection[str], seats: int) -> str | None:
    """The first field of the reply that has the wrong shape, and the cure. Fastest when `cards` is a set."""
    if not isinstance(reply, dict):
        return f"the reply must be an object, not {quoted(reply)}"
    result = reply.get("result")
    if result not in RESULTS:
        found = f"is {quoted(result)}" if "result" in reply else "is missing"
        return f'result {found}: it must be "ok", "refused", "unsupported" or "error"'
    if result in ("unsupported", "error"):
        return None
    table = reply.get("table")
    if table is None:
        return (
            f'table is missing: a reply of "{result}" to {quoted(request.get("op"))} must show the table as it is now'
        )
    if not isinstance(table, dict):
        return f"table must be an object, not {quoted(table)}"
    known = cards if isinstance(cards, set | frozenset) else frozenset(cards)
    problem = _cards_problem(table, known, seats) or _seats_problem(table) or _words_problem(table)
    # Where the kit sent no scores, these keys are the engine's own and may hold anything.
    sent = request.get("table", request)
    return problem or (_scores_problem(table, seats) if isinstance(sent, dict) and "scores" in sent else None)


def _cards_problem(table: dict[str, Any], cards: set[str] | frozenset[str], seats: int) -> str | None:
    hands = table.get("hands")
    if not isinstance(hands, list):
        return _wrong(table, "hands", "must be a list with a list of cards for each seat")
    if len(hands) != seats:
        return f"table.hands has {len(hands)} entries for {seats} seats: give one list of cards for each seat"
    for seat, hand in enumerate(hands):
        if problem := _pile_problem(hand, cards):
            return f"table.hands[{seat}]{problem}"
    for key in ("play_pile", "draw_pile"):
        if table.get(key) is not None and (problem := _pile_problem(table[key], cards)):
            return f"table.{key}{problem}"
    if table.get("play_pile") is None and "top" not in table:
        return 'table.play_pile is missing: list it top card first, or give the top card alone as "top"'
    if table.get("top") is not None and (problem := _card_problem(table["top"], cards)):
        return f"table.top{problem}"
    return None


def _pile_problem(pile: object, cards: set[str] | frozenset[str]) -> str | None:
    if not isinstance(pile, list):
        return f" must be a list of cards, not {quoted(pile)}" + (": an empty one is []" if pile is None else "")
    try:
        if cards.issuperset(pile):
            return None
    except TypeError:  # A list or an object among the cards.
        pass
    return next(f"[{place}]{problem}" for place, card in enumerate(pile) if (problem := _card_problem(card, cards)))


def _card_problem(card: object, cards: Collection[str]) -> str | None:
    if isinstance(card, str) and card in cards:
        return None
    example = quoted("green-7" if "green-7" in cards else min(cards, default="green-7"))
    if not isinstance(card, str):
        return f" must be a card's name, such as {example}, not {quoted(card)}"
    names = {_letters(name): name for name in sorted(cards)}
    unknown, letters = f" is {quoted(card)}, which is no card of this deck", _letters(card[:60])
    for plain, name in names.items():
        if letters in (plain, _letters("".join(reversed(name.split("-"))))):
            return f"{unknown}: write {quoted(name)}"
    close = difflib.get_close_matches(letters, names, n=1, cutoff=0.7)
    guess = f"did you mean {quoted(names[close[0]])}? Write" if close else "write"
    return f'{unknown}: {guess} cards like {example}, and declare another deck as "deck" in hello'


def _letters(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name.lower().replace("ł", "l"))
    return "".join(filter(str.isalnum, plain))


def _seats_problem(table: dict[str, Any]) -> str | None:
    winner = table.get("winner", ...)
    if winner is not None and type(winner) is not int:
        return _wrong(table, "winner", f"{_SEAT}, or null while nobody has won")
    turn = table.get("turn", ...)
    if type(turn) is not int and (turn is not None or winner is None):  # After a win nobody need be the mover.
        return _wrong(table, "turn", _SEAT)
    return None


def _scores_problem(table: dict[str, Any], seats: int) -> str | None:
    if table.get("match_winner") is not None and type(table["match_winner"]) is not int:
        return _wrong(table, "match_winner", f"{_SEAT}, or null")
    scores = table.get("scores")
    if scores is not None and not (isinstance(scores, list) and list(map(type, scores)) == [int] * seats):
        return f"table.scores must be a list of {seats} integers, one for each seat"
    return None


def _words_problem(table: dict[str, Any]) -> str | None:
    if table.get("direction") not in _DIRECTIONS:
        return _wrong(table, "direction", 'must be "clockwise" or "counterclockwise"')
    colour = table.get("colour")
    if colour is not None and not isinstance(colour, str):
        return _wrong(table, "colour", 'must be a colour\'s name, such as "green", or null')
    return None


def _wrong(table: dict[str, Any], key: str, demand: str) -> str:
    return f"table.{key} {demand}, not {quoted(table[key])}" if key in table else f"table.{key} is missing: it {demand}"


def load_mistake(sent_table: dict[str, Any], shown_table: dict[str, Any]) -> str | None:
    """The habit that explains why a table just loaded is shown differently, and its cure."""
    sent, shown = sent_table.get("turn"), shown_table.get("turn")
    # The adapter adds one on the way in and not out, or subtracts one on the way out and not in.
    if type(sent) is int and type(shown) is int and abs(shown - sent) == 1:
        return (
            f"turn {sent} was loaded and {shown} is shown, so the engine seems to count seats from 1: "
            "on the wire they count from 0, so convert them both ways"
        )
    for key, first in (("play_pile", "its top card"), ("draw_pile", "the next card to be drawn")):
        pile, seen = _listed(sent_table.get(key)), _listed(shown_table.get(key))
        if seen != pile and seen == pile[::-1]:
            return f"{key} is shown bottom first: list it starting with {first}, and read it so in load"
    pile, top = _listed(sent_table.get("play_pile")), shown_table.get("top")
    if pile and shown_table.get("play_pile") is None and top == pile[-1] != pile[0]:
        return "top shows the last card of the loaded play_pile, as if it were bottom first: its first card is the top"
    return None


def _listed(value: object) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else []
