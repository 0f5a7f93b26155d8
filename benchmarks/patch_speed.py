"""What it costs to learn six differences, and to check an engine against them once they are stored."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

from .markdown import table
from .random_rules import BASES, house_rules
from .running import PROSIAKI, Command, Cost, Failed, Run, check_command, cost
from .seeded import ENGINES, command
from .several import engines

DIFFERENCES, REPEATS = 6, 3
MOST_TO_LEARN, MOST_WHEN_STORED, MOST_MEGABYTES = 4, 1.5, 500
SIX_DIFFERENCES = Path(__file__).with_name("six-differences.yaml")


@dataclass(frozen=True)
class Pair:
    name: str
    rules: str
    correct: Command
    differing: Command  # the same engine, with six differences

    def __str__(self) -> str:
        return self.name


def _served(name: str, base: str, path: Path) -> Pair:
    return Pair(name, base, [*PROSIAKI, "serve", "--rules", base], [*PROSIAKI, "serve", "--rules", path])


def pairs(folder: Path) -> Iterator[Pair]:
    yield _served("House rules of real UNO engines", "uno", SIX_DIFFERENCES)
    for faults in engines(2, [DIFFERENCES]):
        yield Pair(f"Faults of the {faults[0].engine} engine", "prosiaki", ENGINES[faults[0].engine], command(faults))
    for base in BASES:
        path = house_rules(base, DIFFERENCES, f"timed {base}").write(folder / f"timed-{base}.yaml")
        yield _served(f"Generated house rules of {base}", base, path)


def timed(run: Run, pair: Pair) -> list[object]:
    """Returns the row of one engine. A job with stored patches that is not green takes an infinite time."""
    known = run.folder / f"{pair}.yaml"

    def checking(engine: Command, *options: str | Path) -> Command:
        return check_command(run, "--rules", pair.rules, *options, "--", *engine)

    cost(checking(pair.correct))  # Warms the cache.
    correct, learning, stored = [], [], []
    for _ in range(1 if run.sample else REPEATS):
        known.unlink(missing_ok=True)  # A check would start from the patches of the file that it replaces.
        correct.append(cost(checking(pair.correct), memory=True))
        learning.append(cost(checking(pair.differing, "--write-known-failures", known), memory=True, status=1))
        try:
            stored.append(cost(checking(pair.differing, "--known-failures", known), memory=True))
        except Failed as error:
            run.raised.append((f"stored patches: {pair}", str(error)))
            stored.append(Cost(math.inf, 0))
    usual, to_learn, when_stored = (median(each.seconds for each in costs) for costs in (correct, learning, stored))
    megabytes = max(each.megabytes for each in learning)
    missed = {
        "learning": to_learn > usual * MOST_TO_LEARN,
        "memory": megabytes > MOST_MEGABYTES,
        "stored": when_stored > usual * MOST_WHEN_STORED,
    }
    figures = f"{usual:.1f}", f"{to_learn / usual:.2f}", f"{megabytes:.0f}", f"{when_stored / usual:.2f}"
    return [pair, *figures, ", ".join(target for target, is_missed in missed.items() if is_missed)]


def measure(run: Run) -> Iterator[str]:
    chosen = list(islice(pairs(run.folder), run.sample))
    rows = run.alone().each("timed", partial(timed, run), chosen, _raised, lambda row: " | ".join(map(str, row[1:])))
    heads = (
        "Correct, s",
        f"Learning, ratio (at most {MOST_TO_LEARN})",
        f"Learning, peak MB (at most {MOST_MEGABYTES})",
        f"Stored, ratio (at most {MOST_WHEN_STORED})",
    )
    yield table(("Six differences", *heads, "Targets missed"), rows)
    yield (
        "A default `check` with a warm cache, start to exit. Each ratio is to the same engine with no difference, in "
        "runs that take turns. The memory is the kit's process without the engine's."
    )


def _raised(pair: Pair) -> list[object]:
    return [pair, "", "", "", "", "all: it raised"]
