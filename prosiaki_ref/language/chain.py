"""Reads a ruleset's files: its own, those that it extends, and those of its variants."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from .errors import Place, SpecError, Word, unknown
from .files import find, included, is_shipped, shipped_variants
from .renaming import Names, renamed
from .shapes import Name, RulesetFile, Text
from .source import parse_yaml, read_text, shaped

MAX_RULESET_BYTES = 2_000_000
MAX_FILES = 100


class VariantFile(RulesetFile):
    """A house rule that can lie over any ruleset with the rules that it `needs`. Its `title` says what it changes."""

    needs: list[Name] = []
    contradicts: dict[Name, Text] = {}  # variants and rules, each with the reason


class Part(NamedTuple):
    """One file of a ruleset."""

    path: Path
    file: RulesetFile
    raw: dict[str, object]  # as written, for the places that the shape does not keep
    text: str


@dataclass
class Chain:
    rulesets: list[list[Part]] = field(default_factory=list)  # the root first, each with its main file first
    variants: dict[str, Part] = field(default_factory=dict)  # all that any of them names
    texts: list[str] = field(default_factory=list)


def read_chain(rules: str | Path) -> Chain:
    if not isinstance(rules, str | Path):
        raise SpecError(None, f"a ruleset is given by its name or its path, not by {type(rules).__name__}")
    chain = Chain()
    _add(chain, find(rules, Path()), (), ())
    _add_variants(chain)
    return chain


def extended(base: Chain, path: Path, text: str) -> Chain:
    """With one more house rule on top, which need not be a file yet. It can neither include nor rename."""
    data = parse_yaml(text, str(path))
    return with_part(base, Part(path, shaped(RulesetFile, data, str(path)), cast(dict[str, object], data), text))


def with_part(base: Chain, part: Part) -> Chain:
    # The variants are shared with the base, so that each is read once for all the house rules on it.
    chain = Chain([*base.rulesets, [part]], base.variants, [*base.texts])
    _add_variants(chain)
    chain.texts = [*base.texts, part.text, *(chain.variants[name].text for name in part.file.variants)]
    return chain


def _add_variants(chain: Chain) -> None:
    parts, known = [part for ruleset in chain.rulesets for part in ruleset], shipped_variants()
    for name in sorted(name for part in parts for name in part.file.variants):
        if name not in known:
            raise unknown("variant", name, known)
        if name not in chain.variants:
            chain.variants[str(name)] = _read(chain, known[name], [part.file.rename for part in parts], VariantFile)


@cache
def read_variant(name: str) -> VariantFile:
    return cast(VariantFile, _read(Chain(), shipped_variants()[name], (), VariantFile).file)


def _read(chain: Chain, path: Path, renamings: Sequence[Names], shape: type[RulesetFile] = RulesetFile) -> Part:
    if shape is RulesetFile and len(chain.texts) >= MAX_FILES:
        raise SpecError(Place(str(path)), f"a ruleset is limited to {MAX_FILES} files")
    chain.texts.append(read_text(path, MAX_RULESET_BYTES))
    if sum(map(len, chain.texts)) > MAX_RULESET_BYTES:
        raise SpecError(Place(str(path)), f"together the files pass the limit of {MAX_RULESET_BYTES // 1_000_000} MB")
    data = parse_yaml(chain.texts[-1], str(path))
    try:
        changed = renamed(data, renamings)
        return Part(path, shaped(shape, changed, str(path)), cast(dict[str, object], changed), chain.texts[-1])
    except SpecError as error:
        if not (first := next((name for names in renamings for name in names), None)):
            raise
        shaped(shape, data, str(path))
        raise SpecError(first.place, f"with these words renamed, {path.name} no longer reads: {error.cause}") from None


def _add(chain: Chain, path: Path, children: tuple[Path, ...], renamings: tuple[Names, ...]) -> None:
    main = _read(chain, path, renamings)
    file, inherited = main.file, len(chain.texts)
    if file.extends:
        parent = find(file.extends, path.parent)
        line = (*children, path.resolve())
        if parent.resolve() in line:
            names = " extends ".join(each.name for each in (*line, parent))
            raise SpecError(file.extends.place, f"`extends` runs in a loop: {names}")
        _add(chain, parent, line, (file.rename, *renamings))
    if file.rename and not is_shipped(str(path)):
        _check_renamed(file.rename, chain.texts[inherited:])
    parts = [main]
    for name in file.include:
        parts.append(part := _read(chain, included(name, path.parent), renamings))
        if nested := part.file.extends or next(iter((*part.file.include, *part.file.rename)), None):
            raise SpecError(nested.place, "an included file cannot have `include` or `extends`, nor `rename`")
    chain.rulesets.append(parts)


def _check_renamed(names: Names, texts: list[str]) -> None:
    words = {Word(each) for text in texts for each in re.findall(r"\w+", text)}
    for name in names:
        if name not in words:
            raise unknown("inherited word", name, words)
