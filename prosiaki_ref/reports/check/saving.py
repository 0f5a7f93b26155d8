"""Saves each failure as a scenario, and says how to run it again."""

from __future__ import annotations

import os
import shlex
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

from ...conformance.results import Report
from ...language.layers import shipped
from ...language.ruleset import Ruleset
from ...language.scenario import dump_scenario


def save_failures(report: Report, folder: Path, rules: str, loaded: Ruleset) -> None:
    """`loaded` is the ruleset as `rules` gave it, before the engine's own deck. Trouble becomes a warning."""
    header: dict[str, Any] = {"rules": rules if rules in shipped() else _seen_from(folder, rules)}
    if report.ruleset.deck != loaded.deck:
        header["deck"] = {str(card): copies for card, copies in report.ruleset.deck.items()}
    saved = Counter[str]()
    for failure in report.failures:
        saved[failure.rule] += 1
        path = folder / (failure.rule + (f"-{saved[failure.rule]}" if saved[failure.rule] > 1 else "") + ".yaml")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            path.write_text(dump_scenario(report.ruleset, failure.scenario, **header), encoding="utf-8")
        except OSError as error:
            report.warnings.append(f"{path} was not saved: {error.strerror}")
            continue
        arguments = ["prosiaki", "replay", str(path), "--", *report.command]
        failure.again = subprocess.list2cmdline(arguments) if os.name == "nt" else shlex.join(arguments)


def _seen_from(folder: Path, rules: str) -> str:
    try:
        return Path(os.path.relpath(os.path.realpath(rules), os.path.realpath(folder))).as_posix()
    except ValueError:  # Windows has no relative path between two drives.
        return os.path.realpath(rules)
