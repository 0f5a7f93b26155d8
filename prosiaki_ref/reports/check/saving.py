"""Saves each failure as a scenario, and says how to run it again."""

from __future__ import annotations

import hashlib
import os
import re
import shlex
import subprocess
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from ...conformance.protocol import PYTHON_SERVER
from ...conformance.results import Report
from ...language.errors import SpecError
from ...language.ruleset import Ruleset
from ...language.scenario import dump_scenario
from ..inputs import Identity, Inputs, identity, seen_from

_MARK = "# Saved by prosiaki for {}. The next check removes it, unless you edit or rename it. Checksum: {}\n"
_MARKED_RULE = re.compile(rb"# Saved by prosiaki for (.+?)\. The next check")


def save_failures(
    report: Report, folder: Path, rules: str, loaded: Ruleset, outputs: Iterable[Path | None] = ()
) -> None:
    """They take the place of what the kit saved earlier for the selected rules. Trouble becomes a warning.

    `loaded` is the ruleset as `rules` gave it, before the engine's own deck. `outputs` are the run's other files.
    """
    header: dict[str, Any] = {"rules": seen_from(folder, rules)}
    if report.ruleset.deck != loaded.deck:
        header["deck"] = {str(card): copies for card, copies in report.ruleset.deck.items()}
    selected = {rule.id for rule in report.rules if rule.selected}
    replaced = selected if len(selected) < len(report.rules) else None
    for path in _saved(folder, () if report.interrupted else replaced):
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            report.warnings.append(f"{path} is from an earlier run, and was not removed: {error.strerror}")
    taken = {identity(path) for path in outputs if path} - {None}
    for failure in report.failures:
        try:
            path = _save(folder, failure.rule, dump_scenario(report.ruleset, failure.scenario, **header), taken)
        except OSError as error:
            report.warnings.append(f"{folder / f'{failure.rule}.yaml'} was not saved: {error.strerror}")
            continue
        served = tuple(report.command[:-1]) == PYTHON_SERVER
        engine = ["--python", report.command[-1]] if served else ["--", *report.command]
        arguments = ["prosiaki", "replay", str(path), *engine]
        failure.again = subprocess.list2cmdline(arguments) if os.name == "nt" else shlex.join(arguments)


def spare_saved(inputs: Inputs, folder: Path, selected: Collection[str] | None) -> None:
    """Raises SpecError if saving would remove a file that the run reads."""
    for path in _saved(folder, selected):
        if (file := identity(path)) and file in inputs:
            cure = "Copy it, or save the failures in another folder."
            raise SpecError(None, f"{path} is a saved failure, and would be replaced: it is {inputs[file]}. {cure}")


def _marked(rule: str, name: str, body: bytes) -> bytes:
    """The checksum covers the name, so that a copy under another name is the user's."""
    checksum = hashlib.sha256(b"\0".join([rule.encode(), name.encode(errors="replace"), body])).hexdigest()
    return _MARK.format(rule, checksum[:16]).encode() + body


def _saved(folder: Path, selected: Collection[str] | None) -> Iterator[Path]:
    """The files that are still as the kit wrote them, for these rules or for any."""
    paths: list[Path] = []
    with suppress(OSError):
        paths = sorted(folder.glob("*.yaml"))
    for path in paths:
        with suppress(OSError):  # Another worker may have just removed its own.
            rule = _rule_of(path)
            if rule and (selected is None or rule in selected):
                yield path


def _rule_of(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    with path.open("rb") as file:
        mark = file.readline(1000)
        if not (found := _MARKED_RULE.match(mark)):
            return None
        rule, body = found[1].decode(errors="replace"), file.read()
    return rule if mark + body == _marked(rule, path.name, body) else None


def _save(folder: Path, rule: str, text: str, taken: Collection[Identity | None]) -> Path:
    """Under the first free name of those from which `prosiaki replay` reads the rule."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / (f"{rule}-{number}.yaml" if number > 1 else f"{rule}.yaml") for number in count(1))
    return next(
        path
        for path in paths
        if not os.path.lexists(path)
        and identity(path) not in taken
        and _create(path, _marked(rule, path.name, text.encode()))
    )


def _create(path: Path, content: bytes) -> bool:
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()  # Half a file would pass for the user's, and stay for ever.
        raise
    return True
