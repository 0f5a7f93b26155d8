"""How well a default check explains each seeded fault, alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from statistics import median

from .markdown import names, share, table
from .running import Run
from .seeded import chosen_faults
from .told import Told, told_singly

MOST_ACTIONS = 8

GOOD: dict[str, Callable[[Told], object]] = {
    "Found": lambda t: t.blamed,
    "Every blamed rule is among the fault's labels": lambda t: t.blamed and not t.wrong,
    "Every blamed rule is its first label": lambda t: set(t.blamed) == {t.faults[0].rules[0]},
    "Exactly one failure": lambda t: len(t.blamed) == 1,
    "Exactly one failure, under a right rule": lambda t: len(t.blamed) == 1 and not t.wrong,
    "Every failure has an exact patch": lambda t: t.failures and all(each.exact for each in t.failures),
    "No other rule unchecked": lambda t: not t.unchecked,
    "Reproducible": lambda t: t.blamed and t.reproducible,
}
BAD: dict[str, Callable[[Told], object]] = {
    "No rule among its labels is failed or unchecked": lambda t: t.missed,
    "Its first label is passed": lambda t: t.first_passed,
}


def measure(run: Run) -> Iterator[str]:
    yield from singly(told_singly(run, "faults", chosen_faults(run)))


def _by_engine(results: list[Told]) -> dict[str, list[Told]]:
    groups: dict[str, list[Told]] = {}
    for told in results:
        groups.setdefault(told.faults[0].engine, []).append(told)
    return groups | {"All": results}


def singly(results: list[Told]) -> Iterator[str]:
    groups = _by_engine(results)
    rows: list[Sequence[object]] = [["Faults", *map(len, groups.values())]]
    for what, holds in (GOOD | BAD).items():
        rows.append([what, *(share(sum(bool(holds(t)) for t in group), len(group)) for group in groups.values())])
    rows.append(["Rules passed: median", *(f"{median(len(t.passed) for t in group):g}" for group in groups.values())])
    unchecked = [[len(t.unchecked) for t in group] for group in groups.values()]
    rows.append(["Other rules unchecked: median, most", *(f"{median(n):g}, {max(n)}" for n in unchecked)])
    lengths = [[count for t in group for count in t.actions] or [0] for group in groups.values()]
    rows.append(["Actions in a counterexample: median, most", *(f"{median(n):g}, {max(n)}" for n in lengths)])
    yield table(["A default `check`", *groups], rows)
    yield (
        "The labels, the rules that an author would have to fix, are model-labelled. A right rule is one of them. An "
        "exact patch has no `unspecified`. Other rules count as unchecked if they can arise and the engine claims them."
    )
    if odd := [t for t in results if not all(holds(t) for holds in GOOD.values()) or max(t.actions) > MOST_ACTIONS]:
        heads = "Labels", "Blamed", "Exact patch", "Others unchecked", "Labels passed", "Actions", "Reproducible"
        yield table(("Exception", *heads), map(_exception, odd))


def _exception(told: Told) -> list[object]:
    fault = told.faults[0]
    return [
        fault,
        names(fault.rules),
        names(told.blamed),
        ", ".join("yes" if failure.exact else "no" for failure in told.failures),
        "all" if told.raised else names(told.unchecked),
        names(rule for rule in fault.rules if rule in told.passed),
        ", ".join(map(str, told.actions)),
        "" if not told.blamed else "yes" if told.reproducible else "no",
    ]
