"""The known-failures file. Format 2 has an entry for each fault, and format 1 one for each rule."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from ..language.errors import SpecError, place_of, quoted, unknown
from ..language.ruleset import Ruleset
from ..language.scenario import Scenario, dump_yaml, read_scenario, scenario_data
from ..language.scenario_file import with_written_deck
from ..language.shapes import Count, Phrase, Shape
from ..language.source import parse_yaml, read_text, shaped
from .protocol.text import printable
from .results import Failure, KnownGame, Report

FORMATS = (1, 2)
_HEADER = """\
# For `prosiaki check --known-failures`. Give each entry its `kind` (bug or intended) and a `note` of your own.
# Write the file again with --write-known-failures, which keeps both.
"""


def _without_notes(value: Any) -> Any:
    is_list = isinstance(value, list) and all(isinstance(rule, str) for rule in value)
    return dict.fromkeys(value) if is_list else value


_Notes = dict[Phrase, Phrase | None]
Noted = Annotated[_Notes, BeforeValidator(_without_notes, json_schema_input_type=_Notes | list[Phrase])]


class Entry(Shape):
    rule: Phrase
    kind: Literal["bug", "intended"] = "bug"
    note: Phrase | None = Field(None, description="Your own")
    seen: Phrase | None = Field(None, description="The failure in words, for the reader only")
    reproducible: bool = Field(True, description="False if the engine's own shuffle keeps the game from repeating")
    game: Any = Field(description="The smallest game that shows the fault, as a scenario")
    engine: dict[str, Any] = Field(description="What the engine did there: the `result`, and the keys that differ")
    also_at: list[Phrase] = Field(default=[], description="Other types of action at which the same fault shows")


class KnownFailuresFile(Shape):
    format: int = 1
    deck: dict[Phrase, Count] | None = Field(
        default=None, description="That of the games, where it is the engine's own"
    )
    failures: list[Entry] = Field(default=[], description="Format 2: the faults that must still show")
    failing: Noted = Field(default={}, description="Rules that must still fail, each with a note of your own")
    flaky: Noted = Field(default={}, description="Rules that fail or pass as the engine's own shuffle decides")
    passing: list[Phrase] = Field(default=[], description="Rules that must still be checked")


@dataclass(frozen=True)
class KnownFailures:
    file: KnownFailuresFile
    games: tuple[KnownGame, ...] = ()


def read_known_failures(path: Path, ruleset: Ruleset) -> KnownFailures:
    data = parse_yaml(read_text(path), str(path))
    file = shaped(KnownFailuresFile, data, str(path), FORMATS)
    if file.failures and file.format == 1:
        raise SpecError(place_of(data["failures"]), "`failures` is a key of format 2; did you mean `format: 2`?")
    seen: set[str] = set()
    for rule in (*file.failing, *file.flaky, *file.passing):
        if rule in seen:
            raise SpecError(place_of(rule), f"{quoted(rule)} is listed twice; keep one of the two")
        seen.add(rule)
    for rule in (*file.failing, *file.flaky, *file.passing, *(entry.rule for entry in file.failures)):
        if rule not in ruleset.rules:
            raise unknown("rule", rule, ruleset.rules)
    own = with_written_deck(ruleset, file.deck, place_of(data.get("deck")))
    games = (
        KnownGame(
            str(e.rule),
            read_scenario(e.game, own, str(path)),
            e.engine,
            e.reproducible,
            e.kind == "intended",
            str(e.note or ""),
            tuple(map(str, e.also_at)),
        )
        for e in file.failures
    )
    return KnownFailures(file, tuple(games))


def entry_of(failure: Failure, known: KnownFailures) -> KnownGame | None:
    """The entry whose game showed this failure when it was played again.

    Where a shuffle keeps the entry's game from repeating, it stands for any failure that looks the same and needs luck.
    """
    played_again = (game for game in known.games if game in failure.recorded_as)
    alike = (
        game
        for game in known.games
        if not failure.recorded_as
        and (not game.reproducible or by_luck(game.scenario))
        and (not failure.reproducible or (by_luck(failure.scenario) and _seldom_repeats(game)))
        and game.rule in (failure.rule, *(() if failure.reproducible else failure.suspects))
        and game.found.get("result") == failure.found.get("result")
    )
    return next(played_again, None) or next(alike, None)


def _seldom_repeats(game: KnownGame) -> bool:
    return not game.reproducible or bool(game.scenario.deal and game.scenario.moves)


def by_luck(scenario: Scenario) -> bool:
    return any(each.deal or any(move.gets for move in each.moves) for each in (*scenario.before, scenario))


def dump_known_failures(report: Report, loaded: Ruleset, earlier: KnownFailures | None = None) -> str:
    """The file that this report satisfies. Earlier kinds and notes stay, and so do the rules that a filter left out.

    `loaded` is the ruleset before the engine's own deck.
    """
    earlier = earlier or KnownFailures(KnownFailuresFile())
    rules, old = {rule.id: rule for rule in report.rules}, earlier.file
    notes = {str(rule): str(note or "") for rule, note in (old.failing | old.flaky).items()}
    left_out = {name for name, rule in rules.items() if not rule.selected and rule.status != "failed"}
    data = {
        "format": FORMATS[-1],
        "deck": {
            str(card): copies for card, copies in report.ruleset.deck.items() if report.ruleset.deck != loaded.deck
        },
        "failures": list(_entries(report, earlier, notes)),
        **{
            key: {str(rule): notes[rule] or None for rule in getattr(old, key) if rule in left_out}
            for key in ("failing", "flaky")
        },
        "passing": [
            str(name)
            for name, rule in rules.items()
            if rule.status == "passed" or (name in old.passing and rule.status == "unchecked" and not rule.lacking)
        ],
    }
    return _HEADER + dump_yaml({key: value for key, value in data.items() if value or key == "failures"})


def _entries(report: Report, earlier: KnownFailures, notes: dict[str, str]) -> Iterator[dict[str, object]]:
    rules, matched = {rule.id: rule for rule in report.rules}, [entry_of(each, earlier) for each in report.failures]
    for failure, was in zip(report.failures, matched, strict=True):
        intended, note = (was.intended, was.note) if was else (False, notes.get(failure.rule, ""))
        game = KnownGame(
            failure.rule, failure.scenario, failure.found, failure.reproducible, intended, note, failure.also_at
        )
        yield _entry(report.ruleset, game, printable(f"expected {failure.expected}, found {failure.observed}", 200))
    for game, written in zip(earlier.games, earlier.file.failures, strict=True):
        unseen = not game.reproducible and rules[game.rule].status != "passed"
        if game not in matched and (unseen or not rules[game.rule].selected):
            yield _entry(report.ruleset, game, str(written.seen or ""))


def _entry(ruleset: Ruleset, game: KnownGame, seen: str) -> dict[str, object]:
    entry: dict[str, object] = {
        "rule": str(game.rule),
        "kind": "intended" if game.intended else "bug",
        "note": game.note,
        "seen": seen,
    }
    entry |= {} if game.reproducible else {"reproducible": False}
    entry |= {"also_at": list(game.also_at)} if game.also_at else {}
    return entry | {"game": scenario_data(ruleset, game.scenario), "engine": _plain(game.found)}


def _plain(value: object) -> object:
    """Text that was read from a file knows its place there, which YAML cannot write."""
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, str):
        return int(value) if value.isascii() and value.isdigit() and len(value) < 10 else printable(str(value))
    return value
