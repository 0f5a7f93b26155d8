"""Opens the scenario of `play --from`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..conformance.referee import referee
from ..engine.compiled.machine import watching
from ..language.scenario import read_rulings
from ..language.scenario_file import load_scenario
from ..language.source import parse_yaml, read_text, unplaced
from ..playtest.rules import Rules
from ..playtest.saved_game import SavedGame, saved_game


class Opened(NamedTuple):
    rules: Rules
    game: SavedGame
    header: dict[str, Any]  # the file's own patches and deck, which a game that is saved from it needs too


def open_scenario(path: Path, rules_name: str | None, rulings: Mapping[str, str], seed: int) -> Opened:
    """Returns the file's game under its own rules and rulings, but for those that are given. Raises SpecError."""
    ruleset, scenario = load_scenario(path, rules_name)
    data = parse_yaml(read_text(path), str(path))
    rules = Rules(ruleset, scenario.rulings | read_rulings(ruleset, dict(rulings)))
    replayed = referee(watching(ruleset), scenario, rules.rulings).steps
    header = {key: unplaced(data[key]) for key in ("deck", "patches") if data.get(key)}
    return Opened(rules, saved_game(rules, scenario, replayed, seed), header)
