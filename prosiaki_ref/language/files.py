"""Finds a ruleset's files, by the name of a shipped ruleset or by a path."""

from __future__ import annotations

import os
from pathlib import Path

from .errors import SpecError, Word, closest, place_of, quoted, unknown
from .shapes import RulesetFile
from .source import parse_yaml, read_text, shaped

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries spec/ inside the package; a checkout has it alongside.
SPEC = _PACKAGE / "spec" if (_PACKAGE / "spec").is_dir() else _PACKAGE.parent / "spec"
# A name that shipped after these may already mean a user's own file, and must go on meaning it.
_FIRST_SHIPPED = ("prosiaki", "prosiaki-120", "svintus")


def shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SPEC.glob("*.yaml"))}


def shipped_variants() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SPEC.glob("variants/*.yaml"), key=lambda path: path.stem)}


def is_shipped(file: str) -> bool:
    return Path(file).resolve().is_relative_to(SPEC.resolve())


def find(rules: str | Path, folder: Path) -> Path:
    if isinstance(rules, str) and rules in shipped() and (rules in _FIRST_SHIPPED or not _is_ruleset(folder / rules)):
        return shipped()[rules]
    if os.path.isfile(folder / rules):
        return folder / rules
    beside = (folder / rules).parent
    files = [str(Path(rules).parent / name) for name in _yaml_files(beside)]
    if Path(rules).suffix or isinstance(rules, Path):
        hint = f"; did you mean {quoted(close)}?" if (close := closest(rules, [*files, *shipped()], 0.7)) else ""
        raise SpecError(place_of(rules), f"no such ruleset file: {str(folder / rules)[:300]!r}{hint}")
    raise unknown("ruleset", rules, [*shipped(), *files])


def included(name: Word, folder: Path) -> Path:
    part = folder / name
    if not os.path.isfile(part) or not part.resolve().is_relative_to(folder.resolve()):
        near = [str(Path(name).parent / each) for each in _yaml_files(part.parent) if each != part.name]
        hint = f"; did you mean {quoted(close)}?" if (close := closest(name, near, 0.7)) else ""
        raise SpecError(name.place, f"{quoted(name)} is not a file in this ruleset's own folder{hint}")
    return part


def _is_ruleset(path: Path) -> bool:
    """A file called `uno` is more often an engine."""
    try:
        return os.path.isfile(path) and bool(shaped(RulesetFile, parse_yaml(read_text(path), ""), "").model_fields_set)
    except SpecError:
        return False


def _yaml_files(folder: Path) -> list[str]:
    try:
        return [name for name in os.listdir(folder) if name.endswith((".yaml", ".yml"))]
    except (OSError, ValueError):
        return []
