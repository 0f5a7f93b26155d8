"""What to tell someone who has written an effect that the language does not have."""

from __future__ import annotations

import re
from difflib import SequenceMatcher

from .errors import Place, SpecError, closest, plain, quoted
from .ruleset import Ruleset

# Each form, with the words that people try for it.
_FORMS = {
    "move CARD from ZONE to ZONE": "move give pass put return discard steal transfer",
    "move all from ZONE to ZONE": "move swap exchange rotate trade",
    "deal NUMBER to SEAT": "deal draw take give",
    "deal to SEAT until DEFINITION": "until repeat while",
    "lay CARD from SEAT": "lay play discard put",
    "set VARIABLE to VALUE": "set make let change reset clear skip reverse",
    "add NUMBER to VARIABLE": "add increase decrease subtract",
    "shuffle play_pile into draw_pile": "shuffle",
    "for every seat s, EFFECT": "each every everyone everybody all",
    "turn up a card": "flip reveal",
    "when: CONDITION": "if when unless",
}
_SHOWN = 3


def unknown_effect(ruleset: Ruleset, text: str, place: Place | None, event: str = "") -> SpecError:
    """`event` is the word that stands where an event's name would."""
    words, forms = re.findall(r"\w+", plain(text[:200]))[:8], {form: hints.split() for form, hints in _FORMS.items()}
    if close := closest(event, ruleset.events, 0.7):
        return SpecError(place, f"unknown effect, or unknown event {quoted(event)}; did you mean {quoted(close)}?")
    for name, each in ruleset.events.items():
        first, *others = (field.name.upper() for field in each.fields)
        forms[f"{first} {name} {', '.join(others)}".strip()] = [name, *re.findall(r"\w{4,}", each.means.en[:200])]

    def likeness(form: str) -> float:
        """The best match of one word, and a little for each word of the form itself that is written."""
        ratios = (SequenceMatcher(None, word, hint).ratio() for word in words for hint in forms[form])
        return max(ratios, default=0) + len({*words} & {*form.split()} - {"seat"}) / 4

    nearest = ", ".join(map(quoted, sorted(forms, key=likeness, reverse=True)[:_SHOWN]))
    return SpecError(place, f"unknown effect {quoted(' '.join(text.split()))}; did you mean one of {nearest}?")
