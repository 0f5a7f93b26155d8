"""A patch is a small house rule that describes one way in which an engine differs from a ruleset."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .chain import Part, with_part
from .culprits import placed
from .errors import SpecError, place_of, quoted
from .loader import load_chain
from .ruleset import Ruleset
from .scenario import dump_yaml
from .shapes import RulesetFile
from .source import parse_yaml, shaped, unplaced

_OF_WHOLE_FILES = ("extends", "include", "rename")


@dataclass(frozen=True)
class Patch:
    text: str  # as YAML
    part: Part = field(compare=False, repr=False)

    @classmethod
    def read(cls, data: Any, path: Path) -> Patch:
        """Returns the patch that stands in a file. Raises SpecError."""
        if not isinstance(data, dict) or not data:
            raise SpecError(place_of(data), "a patch has the keys of a house rule, such as `constants` or `rules`")
        for key in data:
            if key in _OF_WHOLE_FILES:
                raise SpecError(place_of(key), f"a patch cannot have `{key}`: it lies over the ruleset as that is")
        file = shaped(RulesetFile, data, str(path))
        return cls(dump_yaml(unplaced(data)), Part(path, file, data, json.dumps(data)))

    @classmethod
    def of(cls, data: dict[str, Any]) -> Patch:
        return cls.read(parse_yaml(dump_yaml(unplaced(data)), "patch"), Path("patch"))

    @property
    def file(self) -> RulesetFile:
        return self.part.file

    @property
    def data(self) -> dict[str, Any]:
        return dict(unplaced(self.part.raw))


def patched(ruleset: Ruleset, patches: Sequence[Patch]) -> Ruleset:
    """Returns the ruleset with the patches over it, the last on top. Raises SpecError."""
    if not patches:
        return ruleset
    chain, seen = ruleset.chain, dict[str, object]()
    for patch in patches:
        for rule in patch.file.rules:
            if rule.id in seen:
                raise SpecError(rule.id.place, f"duplicate rule {quoted(rule.id)}, first written at {seen[rule.id]}")
            seen[rule.id] = rule.id.place
        chain = with_part(chain, patch.part)
    try:
        made = load_chain(chain, theorems=False).ruleset
    except SpecError as error:
        raise placed(error, chain, lambda each: load_chain(each, theorems=False)) from None
    made.name, made.title, made.unpatched = ruleset.name, ruleset.title, ruleset.unpatched or ruleset
    return made
