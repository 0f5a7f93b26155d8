"""The content of the full rulebook, the same for every format."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple, get_args

from ...language.shapes import Mark
from .as_yaml import as_yaml, claims, formal_part, names_in
from .differences import Difference
from .entries import Entry, Question, entry, question, theorem_text
from .glossary import Term, glossary
from .outline import DECK, Kind, Outline


class Chapter(NamedTuple):
    heading: str
    entries: list[Entry]
    deck: list[Kind]  # empty but in the chapter on the cards


@dataclass(frozen=True)
class Book:
    title: str
    preface: list[str]
    differing: str
    differences: list[Difference]
    chapters: list[Chapter]
    marks: list[str]
    constants: dict[str, int]
    other_rulings: list[Question]  # those that no rule reads
    theorems: list[Term]
    glossary: dict[str, list[Term]]


def write_book(outline: Outline) -> Book:
    """The whole book; or the rules named, with just what is needed to read them."""
    voice, ruleset, whole = outline.voice, outline.voice.ruleset, outline.whole
    chapters = [
        Chapter(
            group.heading,
            [entry(voice, outline.sentences, outline.machine, outline.differences, rule) for rule in group.rules],
            outline.deck if group.name == DECK else [],
        )
        for group in outline.groups
        if group.rules or group.name == DECK
    ]
    entries = [each for chapter in chapters for each in chapter.entries]
    used = names_in([formal_part(ruleset, ruleset.rules[each.id]) for each in entries])
    asked = {ruling.name for each in entries for ruling in each.rulings}
    unasked = [ruling for ruling in ruleset.rulings.values() if ruling.name not in asked]
    theorems = ruleset.theorems.values() if whole else ()
    return Book(
        title=outline.title,
        preface=_preface(outline, entries) if whole else [],
        differing=outline.differing,
        differences=outline.differences if whole else [],
        chapters=chapters,
        marks=_marks(entries, outline.differences if whole else []),
        constants={n: value for n, value in ruleset.constants.items() if n in (ruleset.used if whole else used)},
        other_rulings=[question(voice, each) for each in unasked if whole and not each.quiet],
        theorems=[Term(each.id, theorem_text(voice, each), [], as_yaml(claims(each))) for each in theorems],
        glossary=glossary(voice, outline.sentences, outline.layers, None if whole else used),
    )


def _preface(outline: Outline, entries: list[Entry]) -> list[str]:
    voice = outline.voice
    one_page = [voice.word("one_page")] if voice.ruleset.base and "printed" in _marks(entries, []) else []
    return [voice.word("made_from", name=voice.ruleset.name), *one_page, voice.word("seating"), voice.word("order")]


def _marks(entries: list[Entry], differences: list[Difference]) -> list[str]:
    """Those that the book shows, for the key."""
    marks = {each.mark for each in entries} | {note.mark for each in entries for note in each.notes}
    marks |= {each.mark for each in differences} | {"ruling" for each in entries if each.rulings}
    return [mark for mark in get_args(Mark) if mark in marks]
