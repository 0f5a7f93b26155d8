"""Saves each failure as a scenario, says how to run it again, and removes those that are fixed."""

from __future__ import annotations

import json
import os
import re
import shlex
import subprocess
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ...conformance.known.entries import by_luck
from ...conformance.protocol import PYTHON_SERVER
from ...conformance.protocol.errors import NoVerdict
from ...conformance.results import Failure, Options, Report
from ...language.errors import SpecError
from ...language.ruleset import Ruleset
from ...language.scenario import dump_scenario
from ...language.scenario_file import load_scenario
from ...writing import numbered_names, write_file
from ..checksums import unedited_text, with_checksum
from ..inputs import Identity, Inputs, engine_inputs, identity, seen_from

_FIRST_WORDS = "# Saved by prosiaki for "
_HEADING = _FIRST_WORDS + "{}. A check removes it once it is fixed, unless you edit or rename it.\n# {}\n"


class _Origin(NamedTuple):
    """The second line of a saved failure. Two failures with the same origin count as the same fault."""

    engine: str
    rules: str
    rule: str
    fault: str
    reproducible: bool


class _Saved(NamedTuple):
    path: Path
    origin: _Origin
    text: str  # without the checksum


def save_failures(
    report: Report,
    folder: Path,
    rules: str,
    loaded: Ruleset,
    outputs: Iterable[Path | None] = (),
    options: Options | None = None,
) -> None:
    """Saves each failure, over an earlier one of the same fault, and removes the earlier ones that are fixed.

    `loaded` is the ruleset as `rules` gave it, before the engine's own deck. `outputs` are the run's other files.
    The engine is started under `options` to play the earlier failures again. Trouble becomes a warning.
    """
    header: dict[str, Any] = {"rules": seen_from(folder, rules)}
    if report.ruleset.deck != loaded.deck:
        header["deck"] = {str(card): copies for card, copies in report.ruleset.deck.items()}
    taken = {*(identity(path) for path in outputs if path), *engine_inputs(report.command)} - {None}
    earlier = [
        saved
        for saved in _saved_in(folder)
        if (saved.origin.engine, saved.origin.rules) == (report.engine, header["rules"])
        and identity(saved.path) not in taken
    ]
    new = [_to_save(report, failure, folder, header) for failure in report.failures]
    replaced = _replaced(new, earlier, report.interrupted)
    _remove_fixed([saved for saved in earlier if saved not in replaced], report, options or Options())
    for failure, saved, old in zip(report.failures, new, replaced, strict=True):
        try:
            failure.again = _replay_command(_save(saved, old, taken), report.command)
        except OSError as error:
            report.warnings.append(f"{saved.path} was not saved: {error.strerror}")


def spare_saved(inputs: Inputs, folder: Path, selected: Collection[str] | None) -> None:
    """Raises SpecError if the run reads a saved failure of a selected rule."""
    for path, origin, _ in _saved_in(folder):
        if (selected is None or origin.rule in selected) and (file := identity(path)) and file in inputs:
            cure = "Copy it, or save the failures in another folder."
            raise SpecError(None, f"{path} is a saved failure, and would be replaced: it is {inputs[file]}. {cure}")


def _to_save(report: Report, failure: Failure, folder: Path, header: dict[str, Any]) -> _Saved:
    origin = _Origin(
        report.engine, header["rules"], failure.rule, _fault(failure, report.ruleset), failure.reproducible
    )
    text = _HEADING.format(failure.rule, json.dumps(origin._asdict()))
    patches = {"patches": [patch.data for patch in failure.under]} if failure.under else {}
    text += dump_scenario(failure.ruleset or report.ruleset, failure.scenario, **header, **patches)
    return _Saved(folder / f"{failure.rule}.yaml", origin, text)


def _fault(failure: Failure, ruleset: Ruleset) -> str:
    """Returns what went wrong, without the details that differ between two games that show the same fault."""
    scenario = failure.scenario
    if by_luck(scenario) or scenario.times > 1 or not failure.reproducible:
        return failure.kind  # The engine's own shuffle gives such a fault another game in each run.
    where = scenario.moves[-1].action[0] if scenario.moves else "load"
    words = f"expected {failure.expected}, found {failure.observed}"
    words = re.sub(r"seat \d+", "a seat", words)
    words = re.sub(r"[\w-]+", lambda word: "card" if "-" in word[0] and word[0] in ruleset.cards else word[0], words)
    return f"{failure.kind} at {where}: {words}"


def _replaced(new: list[_Saved], earlier: list[_Saved], interrupted: bool) -> list[_Saved | None]:
    """Returns for each new failure the earlier one that it replaces: the same game, or else the same fault."""
    left = list(earlier)

    def take(candidates: list[_Saved]) -> _Saved | None:
        return left.pop(left.index(candidates[0])) if candidates else None

    same_games = [take([old for old in left if old.text == saved.text]) for saved in new]
    if interrupted:  # Its failures may not have been shrunk, and so are worth less than the earlier ones.
        return same_games
    return [
        same_game or take([old for old in left if old.origin == saved.origin])
        for saved, same_game in zip(new, same_games, strict=True)
    ]


def _remove_fixed(earlier: list[_Saved], report: Report, options: Options) -> None:
    for saved in earlier:
        if report.interrupted or options.interrupted() or time.monotonic() > report.deadline:
            return
        # The user may have edited the file while the engine played it.
        if _is_fixed(saved, report, options) and _read(saved.path) == saved:
            try:
                saved.path.unlink(missing_ok=True)
            except OSError as error:
                report.warnings.append(f"{saved.path} is fixed, and was not removed: {error.strerror}")


def _is_fixed(saved: _Saved, report: Report, options: Options) -> bool:
    """Returns whether the engine keeps the rules in the saved game, or, if it cannot be played, its rule has passed."""
    from ...conformance.replay import on_engine

    rule = next((rule for rule in report.rules if rule.id == saved.origin.rule), None)
    if rule is None or not rule.selected or (rule.status == "unchecked" and rule.lacking):
        return False
    passed = rule.status == "passed"
    try:
        ruleset, scenario = load_scenario(saved.path)
        repeats = saved.origin.reproducible and not any(game.deal for game in (*scenario.before, scenario))
        if not repeats and not passed:
            return False
        waits = Options(timeout=options.timeout, hello_timeout=options.hello_timeout)
        return on_engine(ruleset, scenario, report.command, waits, rule.id).failure is None
    except (NoVerdict, SpecError):
        return passed


def _saved_in(folder: Path) -> Iterator[_Saved]:
    """Yields the saved failures that are still as the kit wrote them. RULE.yaml comes before RULE-2.yaml."""
    paths: list[Path] = []
    with suppress(OSError):
        paths = sorted(folder.glob("*.yaml"), key=lambda path: path.stem)
    return filter(None, map(_read, paths))


def _read(path: Path) -> _Saved | None:
    with suppress(OSError):  # Another worker may have just removed its own.
        if path.is_file() and not path.is_symlink():
            text = unedited_text(path.read_bytes(), path.name)
            if text and text.startswith(_FIRST_WORDS):
                return _Saved(path, _Origin(**json.loads(text.split("\n")[1].removeprefix("# "))), text)
    return None


def _save(saved: _Saved, old: _Saved | None, taken: Collection[Identity | None]) -> Path:
    """Returns where it is saved: over `old`, or under the first free name from which `replay` reads the rule."""
    if old and _read(old.path) == old:
        write_file(old.path, with_checksum(saved.text, old.path.name).encode())
        return old.path
    saved.path.parent.mkdir(parents=True, exist_ok=True)
    free = (path for path in numbered_names(saved.path) if not os.path.lexists(path) and identity(path) not in taken)
    while True:
        path = next(free)
        with suppress(FileExistsError):  # Another worker has just taken the name.
            write_file(path, with_checksum(saved.text, path.name).encode(), replace=False)
            return path


def _replay_command(path: Path, command: list[str]) -> str:
    engine = ["--python", command[-1]] if tuple(command[:-1]) == PYTHON_SERVER else ["--", *command]
    arguments = ["prosiaki", "replay", str(path), *engine]
    return subprocess.list2cmdline(arguments) if os.name == "nt" else shlex.join(arguments)
