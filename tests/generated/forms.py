"""The forms that the language has, read from its reference and its schema, and those that a ruleset uses."""

import json
import re
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

DOCS = Path(__file__).parents[2] / "docs"
SCHEMA = json.loads((DOCS / "schemas" / "ruleset.json").read_text("utf-8"))

# Where the reference gives an instance in Prosiaki's words, the form that it stands for.
INSTANCES = {
    "set attack to none": r"^set \w+ to none$",
    "set score of seat to 0": r"^set \w+ of .+ to ",
    "add 1 to attack_size": r"^add .+ to ",
    "deal 2 to seat": r"^deal .+ to (?!everyone)",
    "lay card from seat": r"^lay .+ from ",
    "move card from hand of seat to draw_pile": r"^move (?!all).+ from .+ to ",
    "move all from hand of seat to hand of target": r"^move all from .+ to ",
    "deal to seat until matching": r"^deal to .+ until \w+$",
    "deal to seat until a card c where A": r"^deal to .+ until a card \w+ where ",
    "for every seat s, s takes 1": r"^for every seat each, ",
    "for every seat s left of seat where A, s takes 1": r"^for every seat each (left|right) of ",
    "seat plays drawn": r" pick_up\b",
    "first seat s left of SEAT where A": r"first seat \w+ left of ",
    "sum of X for every seat s": r"sum of .+ for every seat ",
    "sum of X for every card c in ZONE": r"sum of .+ for every card \w+ in ",
    "number of seats s where A": r"number of seats \w+ where ",
    "number of cards c in ZONE where A": r"number of cards \w+ in .+ where ",
    "seat takes 2": r" happens\d+ .+, ",
    "deal 8 to everyone": r"^deal .+ to everyone$",
    "turn up until numbered": r"^turn up until \w+$",
    "for some seat s, A": r"for some seat \w+, ",
    "for every card c, A": r"for every card \w+, ",
    "for some card c in ZONE, A": r"for some card \w+ in ",
    "SEAT may draw": r" may \w+($|\))",
    "SEAT may play CARD": r" may (put|play) ",
    "green-7": r"\b(sun|green)-\w",
}


def spellings() -> dict[str, str]:
    """A pattern for each form in the first column of the reference's tables of effects and expressions."""
    page = (DOCS / "language.md").read_text("utf-8")
    tables = re.findall(r"^\| (?:Effect|Form|Name|Only in theorems and history) \|.*\n((?:\|.*\n)+)", page, re.M)
    assert len(tables) == 4
    cells = [row.split("|")[1] for table in tables for row in table.splitlines()]
    return {form: INSTANCES.get(form) or _pattern(form) for cell in cells for form in re.findall("`(.+?)`", cell)}


def _pattern(form: str) -> str:
    return rf"(?<![^\s(]){re.sub('[A-Z]+', '.+', re.escape(form))}(?![^\s),])"


def phrases(data: Any) -> Iterator[str]:
    """Every scalar of a file but its prose."""
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key not in ("title", "text", "means", "values", "notes")]
    if isinstance(data, list):
        for each in data:
            yield from phrases(each)
    elif isinstance(data, str):
        yield data


def keys_of_the_language() -> set[str]:
    """As `Shape.key`, and as `Shape.key: value` where the values can be listed."""
    found = set()
    for name, shape in {"file": SCHEMA, **SCHEMA["$defs"]}.items():
        for key, schema in shape.get("properties", {}).items():
            # Notes and wordings are only printed.
            printed = name in ("Note", "WordingShape")
            values = [] if printed else [value for each in _options(schema) for value in each.get("enum", [])]
            found |= {f"{name}.{key}", *(f"{name}.{key}: {value}" for value in values)}
    return found


def keys_used(data: Any, schema: Any = SCHEMA, name: str = "file") -> Iterator[str]:
    for option in _options(schema):
        if "$ref" in option:
            shape = option["$ref"].split("/")[-1]
            yield from keys_used(data, SCHEMA["$defs"][shape], shape)
        elif isinstance(data, list):
            yield from (key for each in data for key in keys_used(each, option.get("items")))
        elif isinstance(data, dict):
            for key, value in data.items():
                yield from (f"{name}.{key}", f"{name}.{key}: {value}"[:80])
                yield from keys_used(value, option.get("properties", {}).get(key, option.get("additionalProperties")))


def _options(schema: Any) -> list[dict[str, Any]]:
    if not isinstance(schema, dict):
        return []
    return [each for option in schema["anyOf"] for each in _options(option)] if "anyOf" in schema else [schema]


def ops(part: Any) -> Iterator[str]:
    """Those of a checked ruleset's nodes and effects, wherever it keeps them."""
    if is_dataclass(part):
        if op := getattr(part, "op", None):
            yield op
        part = [getattr(part, field.name) for field in fields(part) if not op or field.name == "args"]
    if isinstance(part, dict | list | tuple):
        for each in part.values() if isinstance(part, dict) else part:
            yield from ops(each)
