"""What `simulate` finds of the shipped game."""

from __future__ import annotations

from collections.abc import Iterator

from prosiaki_ref.playtest.simulation import Setting, simulate
from prosiaki_ref.reports.simulation.figures import figures

from .markdown import table
from .running import Run
from .seeded import shipped


def measure(run: Run) -> Iterator[str]:
    rows, games = [], run.sample or 10_000
    for players in (2, 4):
        [side] = figures(simulate(Setting([shipped()], [{}], players, games, seed=0), run.jobs), ["prosiaki"]).sides
        starter = "{:.1%} ({:.1%} to {:.1%})".format(*side.shares[0])
        rows.append([players, games, side.length.median if side.length else "", starter, side.stalled])
    yield table(("Players", "Games", "Median length", "The starter wins", "Stalled"), rows)
