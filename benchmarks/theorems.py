"""Random theorems about `prosiaki`, made of conditions that a designer might write. Most are false."""

from __future__ import annotations

from random import Random
from typing import Any

Theorem = dict[str, Any]
_SEATS = ("turn", "left of turn", "laid_by", "forgetful", "silencer", "winner")
_CARDS = ("top", "drawn")
_FORMS = (
    "{flag}",
    "{seat} is nobody",
    "{seat} is {other}",
    "size of hand of {seat} {sign} {number}",
    "{seat} may {move}",
    "{seat} may catch {other}",
    "{seat} may play {card}",
    "{seat} holds {card}",
    "{card} is none",
    "{card} is matching",
    "{card} is numbered",
    "value of {card} is {special}",
    "colour of {card} is colour",
    "attack is {attack}",
    "attack_size {sign} {number}",
    "size of {pile} {sign} {number}",
    "players {sign} 2 + {number}",
    "direction is clockwise",
    "colour is none",
)
_FIELDS = {"play": (("seat",), ("card",)), "catch": (("seat", "target"), ())}
_ACTIONS = ("play", "draw", "pass", "accept", "catch", "slap", "speak", "break_rule")


def _condition(random: Random, seats: tuple[str, ...], cards: tuple[str, ...]) -> str:
    pick, (seat, other) = random.choice, random.sample([*_SEATS, *seats], 2)
    text = pick(_FORMS).format(
        flag=pick(("has_drawn", "just_played", "slap_due", "rule_invented")),
        seat=seat,
        other=other,
        card=pick((*_CARDS, *cards)),
        move=pick(("draw", "pass", "accept", "slap", "speak")),
        special=pick(("zarlok", "chrapek", "baleryna", "milczek", "stompek", "bystrzak", "barwnik")),
        attack=pick(("none", "zarlok", "chrapek")),
        pile=pick(("draw_pile", "play_pile")),
        sign=pick(("is", "<=", ">=")),
        number=pick((0, 1, 2)),
    )
    return pick((f"({text})", f"not ({text})"))


def random_theorem(random: Random) -> Theorem:
    action = random.choice(_ACTIONS) if random.random() < 0.5 else None
    fields = _FIELDS.get(action, (("seat",), ())) if action else ((), ())
    *given, then = (_condition(random, *fields) for _ in range(random.choice((2, 2, 3))))
    if action:
        return {"steps": [{"after": action, "given": " and ".join(given), "then": then}]}
    return {"always": f"{' and '.join(given)} implies {then}"}
