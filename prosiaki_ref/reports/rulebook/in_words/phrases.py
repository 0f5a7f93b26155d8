"""Fills in the kit's own forms of words, and the phrases that a ruleset gives its names."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ....language.shapes import Translated
from ....language.texts import BLANK
from ..voice import Voice, read_words

_FORMS = Path(__file__).with_name("forms.yaml")


class Noun(NamedTuple):
    nominative: str
    genitive: str
    accusative: str
    cards: str = ""  # of a number: that many cards

    @classmethod
    def of(cls, *forms: str) -> Noun:
        """The last form that is given stands for those after it."""
        return cls(*(*forms, forms[-1], forms[-1])[:3])


Blanks = Mapping[str, Noun | str]


def _filled(text: str, blanks: Blanks) -> Noun:
    def form(name: str, case: str | None) -> str:
        given = blanks[name]
        return given if isinstance(given, str) else getattr(given, case or "nominative") or given.nominative

    return Noun.of(*(BLANK.sub(lambda blank: form(blank[1], blank[2]), each) for each in text.split("|")))


class Phrases:
    def __init__(self, voice: Voice, written: Mapping[str, Translated]) -> None:
        self.voice, self.language, self.written = voice, voice.language, written

    def has_form(self, key: str) -> bool:
        return key in read_words(_FORMS)

    def noun(self, key: str, *parts: Noun | str) -> Noun:
        """One of the kit's own forms, whose blanks are x, y and z."""
        return _filled(read_words(_FORMS)[key].say(self.language), dict(zip("xyz", parts, strict=False)))

    def form(self, key: str, *parts: Noun | str) -> str:
        return self.noun(key, *parts).nominative

    def phrase(self, key: str, blanks: Blanks) -> Noun | None:
        """The ruleset's own, unless it has none that these blanks can fill."""
        return _filled(self.written[key].say(self.language), blanks) if self.blanks(key) <= blanks.keys() else None

    def blanks(self, key: str) -> set[str | None]:
        text = self.written.get(key)
        return {blank[1] for blank in BLANK.finditer(text.say(self.language))} if text else {None}

    def listed(self, parts: Sequence[str], link: str = "and") -> str:
        """`a, b and c`."""
        return f" {self.form(link)} ".join(filter(None, (", ".join(parts[:-1]), parts[-1])))
