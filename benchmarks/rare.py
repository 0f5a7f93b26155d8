"""Faults of shuffles, long games, triples and what players are shown: those tuned on, and those held out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from .markdown import names, table
from .running import Run
from .seeded import RARE, RARE_HELD_OUT, seeded_faults
from .told import Told, told_singly

_HEADS = ("Found", "Blame among the labels", "Exactly one failure", "Reproducible")


def measure(run: Run) -> Iterator[str]:
    for engine in (RARE, RARE_HELD_OUT):
        results = told_singly(run, engine, run.some(seeded_faults(engine)))
        kinds = Counter(told.faults[0].kind for told in results)
        rows = [[kind, *_counts([t for t in results if t.faults[0].kind == kind])] for kind in kinds]
        yield table((engine, "Faults", *_HEADS), [*rows, ["All", *_counts(results)]])
        yield f"Not found: {names(told.faults[0].name for told in results if not told.blamed) or 'none'}."


def _counts(results: list[Told]) -> list[int]:
    found = [told for told in results if told.blamed]
    right, single = sum(not told.wrong for told in found), sum(len(told.blamed) == 1 for told in found)
    return [len(results), len(found), right, single, sum(told.reproducible for told in found)]
