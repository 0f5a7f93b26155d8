"""Mistakes in a user's file, and the places where they stand."""

from __future__ import annotations

import difflib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache


@dataclass(frozen=True)
class Place:
    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class SpecError(ValueError):
    """A ruleset, scenario, table or action that cannot be read. Its text names the place and the cause."""

    def __init__(self, place: Place | None, cause: str) -> None:
        super().__init__(f"{place}: {cause}" if place else cause)
        self.place = place
        self.cause = cause


class Word(str):
    """A scalar of a file, which remembers where it was written."""

    place: Place | None = None
    lines: tuple[str, ...] = ()

    def at(self, offset: int) -> Place | None:
        """The place of one character, also where YAML has folded or quoted the text."""
        if self.place is None or self.place.line > len(self.lines):
            return self.place
        wanted = "".join(self[: offset + 1].split())
        row, column, found = self.place.line - 1, self.place.column - 1, 0
        if self.lines[row][column : column + 1] in (">", "|"):
            row, column = row + 1, 0
        while wanted and row < len(self.lines):
            column = self.lines[row].find(wanted[found], column) + 1
            if not column:
                row += 1
            elif (found := found + 1) == len(wanted):
                return Place(self.place.file, row + 1, column)
        return self.place


def word(text: str, place: Place | None, lines: tuple[str, ...] = ()) -> Word:
    made = Word(text)
    made.place, made.lines = place, lines
    return made


def place_of(value: object) -> Place | None:
    place = getattr(value, "place", None)
    return place if isinstance(place, Place) else None


def _shown(text: object) -> str:
    # Python refuses to print a number with thousands of digits.
    return "an enormous number" if isinstance(text, int) and abs(text) > 10**60 else str(text)


def quoted(text: object) -> str:
    shown = _shown(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Lower case, without diacritics: `Żółw` becomes `zolw`."""
    letters = unicodedata.normalize("NFKD", text.strip().lower().replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def closest(name: object, known: Iterable[str], cutoff: float = 0.5) -> str | None:
    return next(iter(difflib.get_close_matches(plain(_shown(name)[:100]), sorted(known), n=1, cutoff=cutoff)), None)


def unknown(what: str, name: object, known: Iterable[str], place: Place | None = None) -> SpecError:
    options = sorted(set(known))
    hint = ""
    if close := closest(name, options):
        hint = f"; did you mean {quoted(close)}?"
    elif options:
        hint = f"; did you mean one of {', '.join(options[:16])}{', ...' * (len(options) > 16)}?"
    return SpecError(place or place_of(name), f"unknown {what} {quoted(name)}{hint}")
