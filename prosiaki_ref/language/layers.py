"""Finds a ruleset's files and lays each over the one that it extends."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from .built_in import REMOVABLE
from .errors import Place, SpecError, Word, place_of, quoted, unknown
from .files import find, included
from .files import shipped as shipped
from .shapes import (
    CardShape,
    DefinitionShape,
    HistoryShape,
    ProcedureShape,
    RulesetFile,
    RuleShape,
    RulingShape,
    TheoremShape,
    Translated,
    VariableShape,
)
from .source import parse_yaml, read_text, shaped

MAX_RULESET_BYTES = 2_000_000
MAX_FILES = 100
MAX_ENTRIES = 2000
_REPLACED = ("cards", "constants", "choices", "variables", "history", "definitions")
_NAMED = (*_REPLACED, "actions", "events", "rulings")
_SINGLE = ("players", "colours", "loadable", "over", "deal")

Amendable = TypeVar("Amendable", ProcedureShape, RulingShape)


class Part(NamedTuple):
    """One file of a ruleset."""

    file: RulesetFile
    raw: dict[str, object]  # as written, for the places that the shape does not keep


@dataclass
class Layers:
    """Everything that the files say, with later files winning."""

    name: str = ""
    base: str | None = None
    start: Place = Place("")
    title: Translated | None = None
    players: tuple[int, int] | None = None
    colours: list[Word] = field(default_factory=list)
    loadable: Word | None = None
    over: Word | None = None
    deal: ProcedureShape = ProcedureShape.model_construct()
    deck: list[tuple[Word, int]] = field(default_factory=list)
    cards: dict[Word, CardShape] = field(default_factory=dict)
    constants: dict[Word, int] = field(default_factory=dict)
    choices: dict[Word, list[Word]] = field(default_factory=dict)
    variables: dict[Word, VariableShape] = field(default_factory=dict)
    history: dict[Word, HistoryShape] = field(default_factory=dict)
    definitions: dict[Word, DefinitionShape] = field(default_factory=dict)
    actions: dict[Word, ProcedureShape] = field(default_factory=dict)
    events: dict[Word, ProcedureShape] = field(default_factory=dict)
    rulings: dict[Word, RulingShape] = field(default_factory=dict)
    rules: dict[Word, RuleShape] = field(default_factory=dict)
    theorems: dict[Word, TheoremShape] = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)
    new_constants: list[Word] = field(default_factory=list)
    sizing: Place | None = None  # the latest line that may have made the deck too small
    texts: list[str] = field(default_factory=list)
    own_files: list[str] = field(default_factory=list)

    @property
    def digest(self) -> str:
        return hashlib.sha256("\0".join(self.texts).encode()).hexdigest()


def read_layers(rules: str | Path) -> Layers:
    if not isinstance(rules, str | Path):
        raise SpecError(None, f"a ruleset is given by its name or its path, not by {type(rules).__name__}")
    layers = Layers()
    _add(layers, find(rules, Path()), ())
    return layers


def _read(layers: Layers, path: Path) -> Part:
    if len(layers.texts) >= MAX_FILES:
        raise SpecError(Place(str(path)), f"a ruleset is limited to {MAX_FILES} files")
    layers.texts.append(read_text(path, MAX_RULESET_BYTES))
    if sum(map(len, layers.texts)) > MAX_RULESET_BYTES:
        raise SpecError(Place(str(path)), f"together the files pass the limit of {MAX_RULESET_BYTES // 1_000_000} MB")
    data = parse_yaml(layers.texts[-1], str(path))
    return Part(shaped(RulesetFile, data, str(path)), data)


def _add(layers: Layers, path: Path, children: tuple[Path, ...]) -> None:
    main = _read(layers, path)
    file = main.file
    if file.extends:
        parent = find(file.extends, path.parent)
        chain = (*children, path.resolve())
        if parent.resolve() in chain:
            names = " extends ".join(each.name for each in (*chain, parent))
            raise SpecError(file.extends.place, f"`extends` runs in a loop: {names}")
        _add(layers, parent, chain)
    parts = [main]
    for name in file.include:
        part = _read(layers, included(name, path.parent))
        parts.append(part)
        if nested := part.file.extends or next(iter(part.file.include), None):
            raise SpecError(nested.place, "an included file cannot have `include` or `extends`")
    _lay(layers, parts)
    layers.own_files = [str(path), *(str(path.parent / name) for name in file.include)]
    layers.name, layers.start, layers.title = str(file.name or path.stem), Place(str(path)), file.title
    if path.resolve() in shipped().values():
        layers.base = layers.name


def _lay(layers: Layers, parts: list[Part]) -> None:
    """One ruleset's own files are equals: none can overrule another, so their order means nothing."""
    seen: dict[tuple[str, str], Place | None] = {}
    for part in parts:
        for what, name in _names(part):
            if (what, name) in seen:
                raise SpecError(place_of(name), f"duplicate {what} {quoted(name)}, first written at {seen[what, name]}")
            seen[what, name] = place_of(name)
        _remove(layers, part.file.remove)
    for part in parts:
        _merge(layers, part)
    for part in parts:
        _add_examples(layers, part.file)
    _check_sizes(layers)


def _names(part: Part) -> list[tuple[str, str]]:
    """What only one of a ruleset's files may write, each after the words for it in a message."""
    file = part.file
    named: list[tuple[str, str]] = [("rule", rule.id) for rule in file.rules]
    named += [("theorem", theorem.id) for theorem in file.theorems]
    named += [("entry", key) for key in part.raw if key in _SINGLE]
    for section in _NAMED:
        named += [(f"name in `{section}`", name) for name in getattr(file, section)]
    return named


def _remove(layers: Layers, names: list[Word]) -> None:
    for name in names:
        if name not in layers.rules and name not in layers.theorems and name not in REMOVABLE:
            raise unknown("inherited rule or theorem", name, [*layers.rules, *layers.theorems])
        layers.rules.pop(name, None)
        layers.theorems.pop(name, None)
        layers.removed.add(name)


def _add_examples(layers: Layers, file: RulesetFile) -> None:
    for name, examples in file.examples.items():
        if name not in layers.rules:
            raise unknown("rule", name, layers.rules)
        layers.rules[name] = layers.rules[name].model_copy(update={"examples": examples + layers.rules[name].examples})


def _check_sizes(layers: Layers) -> None:
    sections = {section: list(getattr(layers, section)) for section in (*_NAMED, "rules", "theorems")}
    sections["examples"] = [example for rule in layers.rules.values() for example in rule.examples]
    for section, entries in sections.items():
        if len(entries) > MAX_ENTRIES:
            raise SpecError(place_of(entries[MAX_ENTRIES]), f"more than the limit of {MAX_ENTRIES} {section}")


def _merge(layers: Layers, part: Part) -> None:
    file = part.file
    layers.new_constants += [name for name in file.constants if name not in layers.constants]
    for section in _REPLACED:
        getattr(layers, section).update(getattr(file, section))
    for section in ("actions", "events"):
        known = getattr(layers, section)
        for name, procedure in getattr(file, section).items():
            known[name] = _amended(known.get(name), procedure)
    for name, ruling in file.rulings.items():
        if not ruling.values and name not in layers.rulings:
            raise unknown("ruling", name, layers.rulings)
        layers.rulings[name] = ruling if ruling.values else _amended(layers.rulings[name], ruling)
    layers.rules.update({rule.id: rule for rule in file.rules})
    layers.theorems.update({theorem.id: theorem for theorem in file.theorems})
    layers.deck += file.deck.items()
    layers.deal = _amended(layers.deal, file.deal) if file.deal else layers.deal
    layers.players = (file.players[0], file.players[1]) if file.players else layers.players
    layers.colours = layers.colours if file.colours is None else file.colours
    layers.loadable, layers.over = file.loadable or layers.loadable, file.over or layers.over
    for section in ("constants", "deck", "players"):
        layers.sizing = place_of(part.raw.get(section)) or layers.sizing


def _amended(old: Amendable | None, new: Amendable) -> Amendable:
    return new if old is None else old.model_copy(update={key: getattr(new, key) for key in new.model_fields_set})
