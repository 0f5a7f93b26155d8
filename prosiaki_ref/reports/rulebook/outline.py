"""What the full book and the leaflet share: which rules, in which order, and the deck."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from ...engine.compiled.machine import Machine
from ...engine.replay import check_examples
from ...language.deck import plain
from ...language.layers import Layers
from ...language.loader import load, load_base
from ...language.ruleset import group_of
from ...language.shapes import RuleShape
from .differences import Comparison, Difference
from .in_play import InPlay
from .in_words.clauses import Sentences
from .selection import Selection, select
from .voice import Voice, capital, own_words

GOAL, DECK, SETUP = "win", "deck", "setup"


@dataclass(frozen=True)
class Kind:
    """The cards of one value."""

    value: str
    name: str
    sample: str
    copies: list[int]  # in each colour; empty for a card that has none
    total: int


@dataclass(frozen=True)
class Group:
    name: str
    heading: str
    rules: list[RuleShape]


@dataclass(frozen=True)
class Outline:
    voice: Voice
    layers: Layers
    sentences: Sentences
    machine: Machine
    in_play: InPlay
    whole: bool  # or just some rules and theorems
    selection: Selection
    title: str
    differing: str  # the heading of the differences
    differences: list[Difference]
    groups: list[Group]
    deck: list[Kind]


def outline(rules: str | Path, only: Collection[str], language: str) -> Outline:
    ruleset, layers = load(rules)
    check_examples(ruleset)
    voice, base = Voice(ruleset, language), load_base(rules)
    in_play = InPlay(ruleset)
    sentences = Sentences(voice, in_play)
    selection = select(ruleset, only)
    selected = [rule for rule in selection.rules if rule.id in in_play.rules or rule.id in map(plain, only)]
    return Outline(
        voice=voice,
        layers=layers,
        sentences=sentences,
        machine=Machine(ruleset),
        in_play=in_play,
        whole=not only,
        selection=selection,
        title=voice.word("title", game=voice.say(ruleset.title)),
        differing=voice.word("differences", game=voice.say(base.ruleset.title)) if base else "",
        differences=Comparison(voice, sentences, layers, base, in_play).differences() if base else [],
        groups=_grouped(voice, selected, whole=not only),
        deck=_deck(voice),
    )


def _grouped(voice: Voice, rules: list[RuleShape], whole: bool) -> list[Group]:
    members: dict[str, list[RuleShape]] = {GOAL: [], DECK: [], SETUP: []} if whole else {}
    for rule in rules:
        group = group_of(rule.id) if "." in rule.id else ""  # Rules with no group share one heading.
        members.setdefault(DECK if rule.law == "deck" else group, []).append(rule)
    known = [key.removeprefix("group.") for key in own_words() if key.startswith("group.")]
    order = [*known[:-2], *(name for name in members if name not in known), *known[-2:]]
    return [
        Group(name, voice.word(f"group.{name}") if name in known else capital(name.replace("_", " ")), members[name])
        for name in order
        if name in members
    ]


def _deck(voice: Voice) -> list[Kind]:
    ruleset, kinds = voice.ruleset, list[Kind]()
    for value, name in sorted(ruleset.card_names.items(), key=lambda kind: not kind[0].isdigit()):
        cards = [card for card, face in ruleset.cards.items() if face.value == value]
        copies = [ruleset.deck.get(card, 0) for card in cards]
        if any(copies):
            # The samples take the colours in turn, so that the deck shows every one.
            held = [card for card in cards if card in ruleset.deck]
            coloured = copies if ruleset.cards[cards[0]].colour else []
            kinds.append(Kind(value, voice.say(name), held[len(kinds) % len(held)], coloured, sum(copies)))
    return kinds
