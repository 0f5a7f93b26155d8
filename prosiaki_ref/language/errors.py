"""Mistakes in a user's file, and the places where they stand."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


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
        if self.place is None or not self.lines:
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
    return getattr(value, "place", None)


def quoted(text: object) -> str:
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def unknown(what: str, name: object, known: Iterable[str], place: Place | None = None) -> SpecError:
    options = sorted(known)
    close = difflib.get_close_matches(str(name)[:100].lower(), options, n=1, cutoff=0.5)
    hint = f"; did you mean {quoted(close[0])}?" if close else ""
    if not close and 0 < len(options) <= 16:
        hint = f"; did you mean one of {', '.join(options)}?"
    return SpecError(place or place_of(name), f"unknown {what} {quoted(name)}{hint}")
