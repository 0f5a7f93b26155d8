"""The content of a rulebook, the same for every format."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

from ...engine.compiled.machine import Machine
from ...language.deck import plain
from ...language.errors import unknown
from ...language.files import shipped
from ...language.layers import Layers
from ...language.loader import read_layers
from ...language.ruleset import Ruleset
from ...language.shapes import Mark
from .entries import Entry, Question, entry, question
from .formal import Term, glossary, names_in, theorem_lines
from .voice import Voice, capital, own_words


@dataclass(frozen=True)
class Kind:
    """The cards of one value."""

    name: str
    sample: str
    copies: list[int]  # in each colour; empty for a card that has none
    total: int


@dataclass(frozen=True)
class Book:
    title: str
    preface: list[str]
    marks: list[str]
    deck: list[Kind]
    constants: dict[str, int]
    groups: list[tuple[str, list[Entry]]]
    other_rulings: list[Question]  # those that no rule reads
    theorems: list[Term]
    glossary: dict[str, list[Term]]


def _group(rule: str) -> str:
    return rule.partition(".")[0] if "." in rule else ""


def selected_rules(ruleset: Ruleset, names: Collection[str]) -> list[str]:
    """The rules that these ids and groups name, in the ruleset's order. No name selects them all."""
    known = {*ruleset.rules, *filter(None, map(_group, ruleset.rules))}
    for name in names:
        if plain(name) not in known:
            raise unknown("rule", name, known)
    wanted = set(map(plain, names))
    return [rule for rule in ruleset.rules if not names or wanted & {rule, _group(rule)}]


def write_book(voice: Voice, layers: Layers, names: Collection[str]) -> Book:
    """The whole book; or the rules named, with just what is needed to read them."""
    ruleset, whole = voice.ruleset, not names
    rules = [ruleset.rules[rule] for rule in selected_rules(ruleset, names)]
    base = _base(ruleset, layers)
    machine = Machine(ruleset)
    entries = [entry(voice, machine, base, rule) for rule in rules]
    used = names_in(line for each in entries for line in each.lines)
    asked = {ruling.name for each in entries for ruling in each.rulings}
    unasked = [ruling for ruling in ruleset.rulings.values() if ruling.name not in asked]
    return Book(
        title=voice.word("title", game=voice.say(ruleset.title)),
        preface=_preface(voice, layers, entries) if whole else [],
        marks=_marks(entries),
        deck=_deck(voice) if whole or any(rule.law == "deck" for rule in rules) else [],
        constants={
            name: value for name, value in ruleset.constants.items() if name in (ruleset.used if whole else used)
        },
        groups=_grouped(voice, entries),
        other_rulings=[question(voice, each) for each in unasked if whole and not each.quiet],
        theorems=_theorems(voice, layers) if whole else [],
        glossary=glossary(voice, layers, None if whole else used),
    )


def _base(ruleset: Ruleset, layers: Layers) -> Layers | None:
    """The shipped ruleset that a house rule extends."""
    if not ruleset.base or Path(layers.start.file) == shipped()[ruleset.base]:
        return None
    return read_layers(ruleset.base)


def _preface(voice: Voice, layers: Layers, entries: list[Entry]) -> list[str]:
    one_page = [voice.word("one_page")] if voice.ruleset.base and "printed" in _marks(entries) else []
    titles = {name: voice.say(file.title) for name, file in layers.variants.items() if file.title}
    variants = [voice.word("variant", name=name, departure=title) for name, title in sorted(titles.items())]
    return [voice.word("made_from", name=voice.ruleset.name), *one_page, voice.word("seating"), *variants]


def _marks(entries: list[Entry]) -> list[str]:
    """Those that the entries show, for the key."""
    marks = {each.mark for each in entries} | {note.mark for each in entries for note in each.notes}
    if any(each.rulings for each in entries):
        marks.add("ruling")
    return [mark for mark in get_args(Mark) if mark in marks]


def _grouped(voice: Voice, entries: list[Entry]) -> list[tuple[str, list[Entry]]]:
    groups: dict[str, list[Entry]] = {}
    for each in entries:
        groups.setdefault(_group(each.id), []).append(each)
    return [(_heading(voice, group), members) for group, members in groups.items()]


def _theorems(voice: Voice, layers: Layers) -> list[Term]:
    theorems = voice.ruleset.theorems.values()
    return [Term(each.id, voice.say(each.shape.text), theorem_lines(voice, each, layers)) for each in theorems]


def _heading(voice: Voice, group: str) -> str:
    return voice.word(f"group.{group}") if f"group.{group}" in own_words() else capital(group.replace("_", " "))


def _deck(voice: Voice) -> list[Kind]:
    ruleset, kinds = voice.ruleset, list[Kind]()
    for value, name in ruleset.card_names.items():
        cards = [card for card, face in ruleset.cards.items() if face.value == value]
        copies = [ruleset.deck.get(card, 0) for card in cards]
        if any(copies):
            # The samples take the colours in turn, so that the deck shows every one.
            held = [card for card in cards if card in ruleset.deck]
            coloured = copies if ruleset.cards[cards[0]].colour else []
            kinds.append(Kind(voice.say(name), held[len(kinds) % len(held)], coloured, sum(copies)))
    return kinds
