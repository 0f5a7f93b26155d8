"""What the rulebook says about one rule."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ...engine.compiled.machine import Machine
from ...language.deck import build_deck
from ...language.layers import Layers
from ...language.ruleset import PLACEHOLDER, REFUSED, Ruling
from ...language.shapes import Mark, RuleShape
from .examples import Example, worked_examples
from .formal import Line, names_in, rule_lines
from .voice import Voice

_OWN: tuple[Mark, ...] = ("variant", "house")


class Answer(NamedTuple):
    value: str
    standing: str  # whether it is the default or settled; empty for the others
    meaning: str


class MarkedNote(NamedTuple):
    mark: str
    text: str


class TheoremText(NamedTuple):
    id: str
    text: str


@dataclass(frozen=True)
class Question:
    name: str
    text: str
    answers: list[Answer]


@dataclass(frozen=True)
class Entry:
    id: str
    mark: str
    source: str
    sentence: str
    notes: list[MarkedNote]
    lines: list[Line]
    examples: list[Example]
    rulings: list[Question]
    theorems: list[TheoremText]


def question(voice: Voice, ruling: Ruling) -> Question:
    standing = voice.word("settled" if len(ruling.values) < len(ruling.meanings) else "default")
    answers = [
        Answer(v, standing if v == ruling.values[0] else "", voice.say(ruling.meanings[v])) for v in ruling.values
    ]
    return Question(ruling.name, voice.say(ruling.text), answers)


def entry(voice: Voice, machine: Machine, base: Layers | None, rule: RuleShape) -> Entry:
    """`base` is the shipped ruleset that a house rule extends."""
    ruleset = voice.ruleset
    ((mark, where),) = rule.source.items()
    lines = rule_lines(voice, rule)
    touching = names_in(lines) | {site.ruling for site in ruleset.sites if site.rule == rule.id}
    rulings = [ruling for name, ruling in ruleset.rulings.items() if name in touching]
    changes = list(_house_changes(voice, base, rule, names_in(lines), rulings)) if base and mark not in _OWN else []
    theorems = [theorem for theorem in ruleset.theorems.values() if rule.id in theorem.shape.about]
    notes = [MarkedNote("house", change) for change in changes]
    notes += _amendments(voice, rule) if mark != "house" and ruleset.base else []
    notes += [MarkedNote(note.mark, voice.say(note)) for note in rule.notes]
    return Entry(
        id=str(rule.id),
        mark=mark,
        source=voice.word("heading", heading=where) if where and mark == "printed" else str(where),
        sentence=voice.say(rule.text),
        notes=notes,
        lines=lines,
        examples=list(worked_examples(voice, machine, rule.id)),
        rulings=[question(voice, ruling) for ruling in rulings],
        theorems=[TheoremText(theorem.id, voice.say(theorem.shape.text)) for theorem in theorems],
    )


def _house_changes(voice: Voice, base: Layers, rule: RuleShape, used: set[str], rulings: list[Ruling]) -> Iterator[str]:
    """A rule keeps its mark under a house rule, so what the house has done to it must be said beside it."""
    yield from _changed_names(voice, base, rule, used)
    if rule.law == "deck":
        was = build_deck(base)
        if (was.players, was.copies) != (voice.ruleset.players, voice.ruleset.deck):
            yield voice.word("changed_deck")
    yield from _changed_rulings(voice, base, rulings)


def _changed_names(voice: Voice, base: Layers, rule: RuleShape, used: set[str]) -> Iterator[str]:
    """The constants and definitions that the rule reads."""
    ruleset = voice.ruleset
    numbers = used | {found[1] for found in PLACEHOLDER.finditer(rule.text.en)}
    for name, value in base.constants.items():
        if name in numbers and ruleset.constants[name] != value:
            yield voice.word("changed_constant", name=name, value=ruleset.constants[name])
    for name, definition in base.definitions.items():
        if name in used and ruleset.definitions[name].body != definition.body:
            yield voice.word("changed_definition", name=name)


def _changed_rulings(voice: Voice, base: Layers, rulings: list[Ruling]) -> Iterator[str]:
    for ruling in rulings:
        was = next((shape for name, shape in base.rulings.items() if name == ruling.name), None)
        if was and ruling.values[0] != (was.settled or was.default or next(iter(was.values))):
            answer = voice.say(ruling.meanings[ruling.values[0]])
            yield voice.word("changed_ruling", question=voice.say(ruling.text), answer=answer)


def _amendments(voice: Voice, rule: RuleShape) -> Iterator[MarkedNote]:
    """The variants' and the house's own rules that overrule this one, or extend a definition that it tests."""
    # A rule that only adds a way to a definition is not changed by another way.
    tested = names_in([("", code) for code in (c.when, c.allow, c.require, *c.then) if code] for c in rule.clauses)
    for other in (each for each in voice.ruleset.rules.values() if each is not rule):
        amends = any(
            rule.id in (*clause.instead_of, *clause.waive)
            or clause.extend in tested
            or (rule.law == "refusal" and clause.step == REFUSED)
            for clause in other.clauses
        )
        for mark in _OWN if amends else ():
            if mark in other.source:
                yield MarkedNote(mark, voice.word("changed_by", rule=other.id, sentence=voice.say(other.text)))
