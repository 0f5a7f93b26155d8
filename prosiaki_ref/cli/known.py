"""`--write-known-failures`, for `check` and `fit`."""

from __future__ import annotations

from pathlib import Path

from ..conformance.known.entries import KnownFailures
from ..conformance.known.reading import read_known_failures
from ..conformance.results import Report
from ..language.ruleset import Ruleset


def earlier_file(
    target: Path | None, ruleset: Ruleset, source: Path | None, known: KnownFailures | None
) -> KnownFailures | None:
    """Returns what the file to be written holds now. `known` is what has been read from `source` already."""
    if not (target and target.is_file() and target.stat().st_size):
        return None
    return known if source and target.samefile(source) else read_known_failures(target, ruleset)


def recorded(
    report: Report, ruleset: Ruleset, earlier: KnownFailures | None, target: Path | None
) -> list[tuple[str, Path]]:
    """Returns the text for the file with its path, or nothing if no file was asked for."""
    if not target:
        return []
    from ..conformance.known.writing import dump_known_failures  # It loads a second YAML library.

    return [(dump_known_failures(report, ruleset, earlier), target)]
