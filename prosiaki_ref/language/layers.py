"""Finds a ruleset's files and lays each over the one that it extends."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .errors import Place, SpecError, Word, place_of, quoted, unknown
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

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries spec/ inside the package; a checkout has it alongside.
SPEC = _PACKAGE / "spec" if (_PACKAGE / "spec").is_dir() else _PACKAGE.parent / "spec"


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SPEC.glob("*.yaml"))}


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

    @property
    def digest(self) -> str:
        return hashlib.sha256("\0".join(self.texts).encode()).hexdigest()


def read_layers(rules: str | Path) -> Layers:
    layers = Layers()
    _add(layers, _find(rules, Path()), ())
    return layers


def _find(rules: str | Path, folder: Path) -> Path:
    if isinstance(rules, str) and rules in shipped():
        return shipped()[rules]
    try:
        if (folder / rules).is_file():
            return folder / rules
    except OSError:
        pass
    if Path(rules).suffix or isinstance(rules, Path):
        raise SpecError(place_of(rules), f"no such ruleset file: {str(folder / rules)!r}")
    raise unknown("ruleset", rules, shipped())


def _read(layers: Layers, path: Path) -> tuple[RulesetFile, dict[str, Any]]:
    if len(layers.texts) >= MAX_FILES:
        raise SpecError(Place(str(path)), f"a ruleset is limited to {MAX_FILES} files")
    layers.texts.append(read_text(path, MAX_RULESET_BYTES))
    data = parse_yaml(layers.texts[-1], str(path))
    return shaped(RulesetFile, data, str(path)), data


def _add(layers: Layers, path: Path, children: tuple[Path, ...]) -> None:
    file, data = _read(layers, path)
    if file.extends:
        parent = _find(file.extends, path.parent)
        chain = (*children, path.resolve())
        if parent.resolve() in chain:
            names = " extends ".join(each.name for each in (*chain, parent))
            raise SpecError(file.extends.place, f"`extends` runs in a loop: {names}")
        _add(layers, parent, chain)
    parts = [(file, data)]
    for name in file.include:
        part = path.parent / name
        if "\0" in name or not part.resolve().is_relative_to(path.parent.resolve()) or not part.is_file():
            raise SpecError(name.place, f"{quoted(name)} is not a file in this ruleset's own folder")
        parts.append(_read(layers, part))
        if parts[-1][0].include or parts[-1][0].extends:
            raise SpecError(Place(str(part)), "an included file cannot have `include` or `extends`")
    seen: set[tuple[str, str]] = set()
    for each, raw in parts:
        for section, name in [("rule", r.id) for r in each.rules] + [("theorem", t.id) for t in each.theorems]:
            if (section, name) in seen:
                raise SpecError(name.place, f"duplicate {section} {quoted(name)}")
            seen.add((section, name))
        _merge(layers, each, raw)
    layers.name, layers.start, layers.title = str(file.name or path.stem), Place(str(path)), file.title
    if path.resolve() in shipped().values():
        layers.base = layers.name


def _merge(layers: Layers, file: RulesetFile, raw: dict[str, Any]) -> None:
    for name in file.remove:
        if name not in layers.rules and name not in layers.theorems:
            raise unknown("rule or theorem", name, [*layers.rules, *layers.theorems])
        layers.rules.pop(name, None)
        layers.theorems.pop(name, None)
        layers.removed.add(name)
    layers.new_constants += [name for name in file.constants if name not in layers.constants]
    for section in ("cards", "constants", "choices", "variables", "history", "definitions"):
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
        layers.sizing = place_of(raw.get(section)) or layers.sizing


def _amended(old: Any, new: Any) -> Any:
    return new if old is None else old.model_copy(update={key: getattr(new, key) for key in new.model_fields_set})
