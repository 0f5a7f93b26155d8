"""A ruleset as the files that somebody would write."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from tests.generated.dice import Dice

Keys = dict[str, Any]
"""A YAML mapping. A key whose value is None is left out."""

_DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


@dataclass(frozen=True, repr=False)
class Written:
    files: dict[str, str]  # the main one first

    def save(self, folder: Path) -> Path:
        """Gives the path of the main file."""
        for name, content in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(content, "utf-8")
        return folder / next(iter(self.files))

    def __repr__(self) -> str:
        return "".join(f"\n# {name}\n{content}" for name, content in self.files.items())

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # Hypothesis would otherwise print the fields of the dataclass, with each file on one line.
        printer.text(repr(self))


def text(dice: Dice, words: str) -> str | Keys:
    return {"en": words, "pl": f"{words} (żart)"} if dice.chance(1) else words


def write(dice: Dice, name: str, keys: Keys) -> Written:
    """One file, or two of which the first includes the second."""
    keys = {key: value for key, value in _given(keys).items() if value}
    if not dice.chance(3):
        return Written({f"{name}.yaml": _dump(keys)})
    movable = [key for key in keys if key not in ("format", "name", "title", "extends", "rename")]
    more = {key: keys.pop(key) for key in dice.distinct(movable, 0, 3, 8)}
    if rules := keys.get("rules"):
        keys["rules"], more["rules"] = rules[::2], rules[1::2]
    other = dice.pick([f"{name}-more.yaml", f"{name}/more.yaml"])
    return Written({f"{name}.yaml": _dump({"include": dice.one_or_list([other]), **keys}), other: _dump(more)})


def _given(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _given(each) for key, each in value.items() if each is not None}
    return [_given(each) for each in value] if isinstance(value, list) else value


def _dump(keys: Keys) -> str:
    return yaml.dump(keys, Dumper=_DUMPER, sort_keys=False, allow_unicode=True, default_flow_style=None, width=1000)
