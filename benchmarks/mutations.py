"""Small mechanical changes to the text of spec/. They go by the grammar alone, and know nothing of the kit's cases."""

from __future__ import annotations

import json
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from prosiaki_ref.language.effect_syntax import EffectParser
from prosiaki_ref.language.errors import Word
from prosiaki_ref.language.files import SPEC
from prosiaki_ref.language.source import parse_yaml, read_text
from prosiaki_ref.language.syntax import Syntax

from .seeded import shipped

Trail = tuple[str | int, ...]  # a file, then the keys and indices that lead to one value in it
_SIGNS = {"+": ["-"], "-": ["+"], "*": ["+"], ">": [">=", "<="], ">=": [">", "<"], "<": ["<=", ">="], "<=": ["<", ">"]}
_OPPOSITES = {"left": "right", "right": "left"}
_DROP, _FLIP, _SHIFT, _SWAP = "Drop a condition", "Flip a condition", "Shift a number", "Swap seats"
_EFFECT, _VALUE = "Drop an effect", "Flip a value that is set"


@dataclass(frozen=True)
class Mutant:
    kind: str
    trail: Trail
    line: int
    old: str
    new: str | None  # none for an effect that is dropped

    def __str__(self) -> str:
        return f"{self.trail[0]}:{self.line}: `{self.old}` " + (f"→ `{self.new}`" if self.new else "dropped")

    def files(self) -> dict[str, Any]:
        changed = spec_files() | {str(self.trail[0]): deepcopy(spec_files()[str(self.trail[0])])}
        holder = follow(changed, self.trail[:-1])
        if self.new is not None:
            holder[self.trail[-1]] = self.new
            return changed
        del holder[self.trail[-1]]
        if not holder and self.trail[-2] == "then":
            del follow(changed, self.trail[:-3])[self.trail[-3]]  # A clause needs an effect.
        return changed

    def write(self, folder: Path) -> None:
        """A copy of both rulesets with this change. JSON is YAML, and needs no thought about quotes."""
        for name, data in self.files().items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(json.dumps(data, ensure_ascii=False), "utf-8")


def follow(data: Any, trail: Trail) -> Any:
    for key in trail:
        data = data[key]
    return data


@cache
def spec_files() -> dict[str, Any]:
    """Without the worked examples, which a changed rule makes untrue."""
    files = {name: parse_yaml(read_text(SPEC / name), name) for name in ("prosiaki.yaml", "prosiaki-120.yaml")}
    files |= {str(name): parse_yaml(read_text(SPEC / name), name) for name in files["prosiaki.yaml"]["include"]}
    files["prosiaki-120.yaml"]["extends"] = "prosiaki.yaml"  # The copy, not the shipped one.
    for file in files.values():
        for holder in (file, *file.get("rules", ())):
            holder.pop("examples", None)
    return files


def _code(data: Any, trail: Trail) -> Iterator[tuple[Trail, Word, str]]:
    """Each text that takes part in play, and what it is. `concerns` and `offered` take none."""
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _code(value, (*trail, key if isinstance(key, int) else str(key)))
    elif "clauses" in trail and trail[-1] in ("when", "allow", "require", "with"):
        yield trail, data, "condition"
    elif trail[-2] == "then" or "does" in trail:
        yield trail, data, "effect"
    elif trail[-2] in ("fixed", "constants") or (trail[1] == "definitions" and trail[-1] == "is"):
        yield trail, data, "value"


def all_mutants() -> list[Mutant]:
    mutants: dict[tuple[Trail, str | None], Mutant] = {}
    # The definitions beside the theorems serve only them.
    played = {name: file for name, file in spec_files().items() if "theorems" not in file}
    for trail, text, role in _code(played, ()):
        parser = EffectParser(text, shipped().colours)
        tree = parser.whole(parser.effect if role == "effect" else parser.expression)
        changes: list[tuple[str, str | None]] = [(_EFFECT, None)] * (role == "effect")
        for kind, node, new in _changes(tree, "yes" if role == "condition" or _is_test(tree) else None):
            changes.append((kind, f"{text[: node.start]}{new}{text[node.end :]}"))
        if trail[-1] in ("allow", "with"):
            changes.append((_DROP, "no"))  # The permission itself is gone.
        for kind, changed in changes:
            if changed != text and text.place:
                mutants.setdefault((trail, changed), Mutant(kind, trail, text.place.line, str(text), changed))
    return list(mutants.values())


def _is_test(node: Syntax) -> bool:
    return node.op in ("and", "or", "not", "is", "one_of", "holds", "some", "every", "<", "<=", ">", ">=")


def _changes(node: Syntax, neutral: str | None) -> Iterator[tuple[str, Syntax, str]]:
    """New texts for a node and for those below it. A condition is dropped by putting `neutral` in its place."""
    args = node.args
    if neutral:
        yield _DROP, node, neutral
        yield _FLIP, node, args[0].text if node.op == "not" else f"not ({node.text})"
    if node.op == "one_of":
        for gone in args[1:]:
            kept = ", ".join(option.text for option in args[1:] if option is not gone)
            yield _DROP, node, f"{args[0].text} is {node.name} one of {kept}".replace("  ", " ")
        return
    for sign in _SIGNS.get(node.op, ()):
        yield _SHIFT, node, f"{args[0].text} {sign} {args[1].text}"
    if node.op == "of" and node.name in _OPPOSITES:
        yield _SWAP, node, f"{_OPPOSITES[node.name]} of {args[0].text}"
    if node.op == "name" and not neutral:
        yield from ((kind, node, new) for kind, new in _other_names(node))
    for index, arg in enumerate(args):
        if (node.op, index) in (("set", 0), ("add", 1), ("raise", 0), ("some", 0), ("some", 1)):
            continue  # It names a variable or an event, and is not read.
        if node.op == "not" and arg.op in ("name", "is"):
            yield from _changes(arg, None)
            continue
        deciding = node.op in ("and", "or", "not") or (node.op, index) in (("if", 0), ("some", 2), ("every", 2))
        yield from _changes(arg, None if not deciding else "no" if node.op == "or" else "yes")


def _other_names(node: Syntax) -> Iterator[tuple[str, str]]:
    name = node.name
    fields = {f.name for p in shipped().procedures.values() for f in p.fields if f.type.kind == "seat"}
    if name.isdigit():
        yield from ((_SHIFT, str(number)) for number in (int(name) + 1, int(name) - 1) if number >= 0)
    elif name in fields or name == "turn":
        yield _SWAP, f"left of {name}"
        if name != "turn":
            yield _SWAP, "seat" if name == "target" else "turn"
    elif name in ("yes", "no") and node.source.startswith("set "):
        yield _VALUE, "no" if name == "yes" else "yes"
