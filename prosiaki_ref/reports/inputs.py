"""The files that a run reads, which no result may replace."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from ..language.chain import MAX_RULESET_BYTES
from ..language.files import find, included, shipped
from ..language.ruleset import Ruleset
from ..language.shapes import RulesetFile
from ..language.source import parse_yaml, read_text, shaped

Identity = tuple[int, int] | str
Inputs = dict[Identity, str]
"""What each file is to the run, in the words of a message."""


def identity(path: Path | str) -> Identity | None:
    """The same for all names and links of a file, even one that is yet to be. A device or a pipe has none."""
    real = os.path.realpath(path)
    for name in (path, real):  # `new/../old` exists as soon as its folder is made.
        with suppress(OSError):
            found = os.stat(name)
            if not stat.S_ISREG(found.st_mode):
                return None
            return (found.st_dev, found.st_ino) if found.st_ino else os.path.normcase(real)
    return os.path.normcase(real)


def as_inputs(paths: Iterable[Path | str | None], role: str) -> Inputs:
    return {key: f"{path}, {role}" for path in paths if path and os.path.isfile(path) and (key := identity(path))}


def ruleset_inputs(rules: str) -> Inputs:
    """For a ruleset that has loaded, and so has no loop."""
    files: list[Path] = []
    path: Path | None = find(rules, Path())
    while path:
        file = shaped(RulesetFile, parse_yaml(read_text(path, MAX_RULESET_BYTES), str(path)), str(path))
        files += [path, *(included(name, path.parent) for name in file.include)]
        path = find(file.extends, path.parent) if file.extends else None
    return as_inputs(files, "a file of the ruleset")


def name_or_path(ruleset: Ruleset) -> str:
    """Returns what loads the ruleset from the current folder: the name of a shipped one, or else its path."""
    path = (ruleset.unpatched or ruleset).chain.rulesets[-1][0].path
    return path.stem if path == shipped().get(path.stem) else _written(path)


def _written(path: Path) -> str:
    """Returns the path as text that cannot be taken for the name of a shipped ruleset."""
    return f"./{path}" if str(path) in shipped() else path.as_posix()


def seen_from(folder: Path, rules: str) -> str:
    """How a file in that folder names the ruleset."""
    if rules in shipped():
        return rules
    try:
        return _written(Path(os.path.relpath(os.path.realpath(rules), os.path.realpath(folder))))
    except ValueError:  # Windows has no relative path between two drives.
        return os.path.realpath(rules)


def engine_inputs(command: Sequence[str]) -> Inputs:
    """The files that exist, of all that the command may be naming."""
    words = list(command)
    for word in command:
        with suppress(ValueError):
            words += shlex.split(word)  # The script of `sh -c`.
    names = [name for word in words for name in _names_in(word)]
    modules = [word for before, word in pairwise(words) if before == "-m"]
    modules += [word.rpartition(":")[0] for word in words]
    names += [file for module in modules for file in _module_files(module)]
    programs = [shutil.which(program) for program in command[:1]]
    return as_inputs([*programs, *names], "a file of the engine's command")


def _names_in(word: str) -> list[str]:
    """As in `--deck=FILE`, `-dFILE`, `FILE:Class` and `a.jar:b.jar`."""
    attached = word[2:] if word.startswith("-") and not word.startswith("--") else ""
    return [word, word.partition("=")[2], attached, word.rpartition(":")[0], *re.split(r"[=:;,@<>|&()]", word)]


def _module_files(module: str) -> Iterator[str]:
    """Where Python may find a module and its packages. Importing it to ask would run the engine's code here."""
    parts = module.split(".")
    for folder in ("", *sys.path) if all(map(str.isidentifier, parts)) else ():
        for depth in range(len(parts)):
            yield os.path.join(folder, *parts[: depth + 1], "__init__.py")
        yield os.path.join(folder, *parts, "__main__.py")
        yield os.path.join(folder, *parts) + ".py"
