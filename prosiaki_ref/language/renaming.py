"""`rename`: other words for what a ruleset inherits, in names and in sentences alike."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from copy import copy

from .errors import Word, word
from .shapes import Translated

Names = Mapping[Word, Translated]
_OF_FILES = ("name", "extends", "include", "variants", "contradicts", "rename")


def renamed(data: object, renamings: Sequence[Names]) -> object:
    """A file as it was read, with each renaming in turn."""
    for names in filter(None, renamings) if isinstance(data, dict) else ():
        assert isinstance(data, dict)
        data = copy(data)
        data.update({key: _in(value, names, "en") for key, value in data.items() if key not in _OF_FILES})
    return data


def _in(data: object, names: Names, language: str) -> object:
    if isinstance(data, Word):
        text = re.sub(r"\w+", lambda old: new.say(language) if (new := names.get(Word(old[0]))) else old[0], data)
        return data if text == data else word(text, data.place, data.lines)
    changed = copy(data)  # It keeps its place.
    if isinstance(changed, list):
        changed[:] = [_in(each, names, language) for each in changed]
    elif isinstance(changed, dict):
        entries = [(_in(k, names, "en"), _in(v, names, "pl" if k == "pl" else "en")) for k, v in changed.items()]
        changed.clear()
        changed.update(entries)
    return changed
