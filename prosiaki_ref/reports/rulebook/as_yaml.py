"""The formal part as it was written, for those who want the YAML."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

import yaml

from ...language.ruleset import Ruleset, Theorem
from ...language.shapes import RuleShape, Shape

# These are printed as sentences already.
_TEXTS = ("text", "means", "verb", "word")


def _plain(written: object) -> object:
    if isinstance(written, Shape):
        keys = {name: field.alias or name for name, field in type(written).model_fields.items()}
        given = (name for name in keys if name in written.model_fields_set and name not in _TEXTS)
        return {keys[name]: _plain(value) for name in given if (value := getattr(written, name)) not in ({}, [])}
    if isinstance(written, Mapping):
        return {str(key): _plain(value) for key, value in written.items() if value}
    if isinstance(written, list | tuple):
        return list(map(_plain, written))
    return " ".join(written.split()) if isinstance(written, str) else written


def as_yaml(written: object) -> list[str]:
    data = _plain(written)
    dumped = yaml.safe_dump(data, sort_keys=False, allow_unicode=True, default_flow_style=None, width=90)
    return dumped.splitlines() if data else []


def formal_part(ruleset: Ruleset, rule: RuleShape) -> dict[str, object]:
    definitions = {name: shape for name, shape in ruleset.definitions.items() if shape.rule == rule.id}
    return {
        "clauses": [each for each in rule.clauses if not each.concerns],
        "definitions": definitions,
        "law": rule.law,
    }


def claims(theorem: Theorem) -> dict[str, object]:
    shape = theorem.shape
    return {"history": shape.history, "always": shape.always, "steps": shape.steps, "exceptions": theorem.exceptions}


def names_in(written: object) -> set[str]:
    return {name for text in _values(_plain(written)) for name in re.findall(r"\w+", text)}


def _values(data: object) -> Iterator[str]:
    if isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _values(each)
    elif isinstance(data, str):
        yield data
