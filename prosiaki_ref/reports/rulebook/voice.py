"""Cards, actions and the facts of a table, in English or Polish."""

from __future__ import annotations

from copy import copy
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from ...language.actions import Action
from ...language.ruleset import PLACEHOLDER, Ruleset
from ...language.shapes import Translated
from ...language.tables import PILES, Table
from ...language.tree import Type
from ..cards import LONG_HAND, SUITS, table_word, value_name

# The accusative of a Polish card name, by its ending.
_OBJECT_ENDINGS = {"a": "ę", "ek": "ka", "k": "ka"}


@cache
def own_words() -> dict[str, Translated]:
    written = yaml.safe_load(Path(__file__).with_name("words.yaml").read_text("utf-8"))
    return {key: Translated(**text) for key, text in written.items()}


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


class Voice:
    def __init__(self, ruleset: Ruleset, language: str) -> None:
        self.ruleset = ruleset
        self.language = language

    def word(self, key: str, n: int = 0, **names: object) -> str:
        counting = copy(self.ruleset)
        counting.constants = {"n": n}
        return counting.say(own_words()[key], self.language) % names

    def say(self, text: Translated) -> str:
        """A text of the ruleset. Outside rules and theorems, braces need not name a number."""
        written = text.say(self.language)
        known = all(found[1] in self.ruleset.numbers for found in PLACEHOLDER.finditer(written))
        return self.ruleset.say(text, self.language) if known else written

    def card(self, name: str, as_object: bool = False) -> str:
        card = self.ruleset.cards[name]
        value = value_name(self.ruleset, card.value, self.language) if card.value else name
        colour = table_word(card.colour or "", self.language)
        if self.language != "pl":
            return f"{colour} {value}".strip()
        feminine = value.isdigit() or value.endswith("a")
        ending = next((end for end in _OBJECT_ENDINGS if value.endswith(end) and value.isalpha()), None)
        if as_object and not (ending or value.isdigit()):
            return self.word("card_object", card=self.card(name))
        if as_object and ending:
            value = value.removesuffix(ending) + _OBJECT_ENDINGS[ending]
        if card.colour not in SUITS:
            return f"{value} ({colour})" if colour else value
        if feminine:
            colour = colour[:-1] + ("ą" if as_object else "a")
        elif as_object:
            colour = colour.removesuffix("y") + "ego"
        return f"{colour} {value}"

    def cards(self, cards: list[str]) -> str:
        if len(cards) > LONG_HAND:
            return self.word("many_cards", len(cards))
        return ", ".join(map(self.card, cards)) or table_word("no cards", self.language)

    def value(self, kind: Type, value: Any, as_object: bool = False) -> str:
        if kind.kind == "seat":
            return self.word("nobody" if value is None else "seat_object" if as_object else "seat", seat=value)
        if kind.kind == "card" and value is not None:
            return self.card(value, as_object)
        return table_word(str(value).lower(), self.language)

    def action(self, action: Action) -> str:
        procedure = self.ruleset.actions[action[0]]
        words = [self.word("seat", seat=action[1]), self.say(procedure.verb)]
        for field, value in zip(procedure.fields[1:], action[2:], strict=True):
            if value is not None and value is not False:
                words += [self.say(field.word)] if field.word else [field.key] if value is True else []
                words += [] if value is True else [self.value(field.type, value, as_object=True)]
        return capital(" ".join(words))

    def facts(self, table: Table) -> str:
        """Some keys of a table, as one sentence."""
        variables = {variable.key: variable for variable in self.ruleset.variables.values()}
        facts = []
        for key, value in table.items():
            if key == "hands":
                facts += [f"{self.word('seat', seat=seat)}: {self.cards(hand)}" for seat, hand in enumerate(value)]
                continue
            if key == "top":
                said = self.cards([value] if value else [])
            elif key in PILES:
                said = self.cards(value)
            else:
                values = value if isinstance(value, list) else [value]
                said = ", ".join(self.value(variables[key].type, v) if key in variables else str(v) for v in values)
            own = f"key.{key}" in own_words()
            label = self.word(f"key.{key}") if own else table_word(key.replace("_", " "), self.language)
            facts.append(f"{label}: {said}")
        return "; ".join(facts) + "." if facts else ""
