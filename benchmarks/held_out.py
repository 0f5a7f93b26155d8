"""The figures of `faults`, on faults that blame was not tuned on."""

from __future__ import annotations

from collections.abc import Iterator

from .faults import singly
from .running import Run
from .seeded import HELD_OUT, seeded_faults
from .told import told_singly


def measure(run: Run) -> Iterator[str]:
    yield from singly(told_singly(run, "held-out", run.some(seeded_faults(HELD_OUT))))
