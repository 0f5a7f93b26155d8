"""Faults found against actions sent, for a check and for two plainer ways to test."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from prosiaki_ref.conformance.campaign.campaign import Campaign
from prosiaki_ref.conformance.results import DEFAULT_BUDGET

from .detection import LONGEST_GAME, Strategy, first_fault, legal_games, rare_tables
from .markdown import table
from .running import Failed, Run
from .seeded import ENGINES, Seeded, chosen_faults, command, shipped

MARKS = (100, 300, 1000, 3000, 10_000, DEFAULT_BUDGET)
SMALL_BUDGET = 3000
CHECK = "A default `check`"
STRATEGIES: dict[str, Strategy] = {
    CHECK: Campaign.run,
    "Random actions from rare tables": rare_tables,
    "Legal games from a deal": legal_games,
}


def _needed(strategy: Strategy, budget: int, fault: Seeded) -> int | None:
    return first_fault(shipped(), command([fault]), strategy, budget)


def measure(run: Run, marks: Sequence[int] = MARKS, small_budget: int = SMALL_BUDGET) -> Iterator[str]:
    faults = chosen_faults(run)
    for name, strategy in STRATEGIES.items():
        for engine in {fault.engine for fault in faults}:
            if first_fault(shipped(), ENGINES[engine], strategy, small_budget) is not None:
                raise Failed(f"{name} accused the {engine} engine with no fault switched on")
    needed = {
        name: run.each(name, partial(_needed, way, marks[-1]), faults, lambda _: None, str)
        for name, way in STRATEGIES.items()
    }
    rows = [
        [name, *(sum(count is not None and count <= mark for count in counts) for mark in marks)]
        for name, counts in needed.items()
    ]
    yield table([f"Of {len(faults)} faults, found within this many actions", *(f"{mark:,}" for mark in marks)], rows)
    yield (
        f"Each row is one run for each fault, with seed 0, a budget of {marks[-1]:,} and the same judge. It counts the "
        "actions up to the first reply that the judge rejects; a `load` or a `deal` is not an action. In the legal "
        f"games a play is 20 times as likely as any other action, and a game stops after {LONGEST_GAME} actions."
    )
    small = run.each("small budget", partial(_needed, Campaign.run, small_budget), faults, lambda _: None, str)
    missed = [str(fault) for fault, count in zip(faults, small, strict=True) if count is None]
    yield (
        f"A smaller budget is shared out differently among the stages: `check --budget {small_budget}` finds "
        f"{len(faults) - len(missed)} of {len(faults)}." + (f" It misses {', '.join(missed)}." if missed else "")
    )
    counts = zip(faults, needed[CHECK], strict=True)
    if late := [[fault, count or "not found"] for fault, count in counts if count is None or count > small_budget]:
        yield table((f"Later than {small_budget:,} actions in a default `check`", "Actions"), late)
