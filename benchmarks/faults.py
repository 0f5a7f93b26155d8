"""How well a default check explains each seeded fault, alone and three at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from random import Random
from statistics import median

from prosiaki_ref.conformance.check import check
from prosiaki_ref.conformance.results import Options

from .markdown import share, table
from .running import Run
from .seeded import ENGINES, Seeded, chosen_faults, command, seeded_faults, shipped

TRIPLES = 40
MOST_ACTIONS = 8


@dataclass(frozen=True)
class Told:
    """What one check said of an engine with these faults."""

    faults: tuple[Seeded, ...]
    blamed: list[str]
    actions: list[int]  # for each failure, with those of any earlier games that it needs
    reproducible: bool

    @property
    def named(self) -> int:
        """The most faults that can each be given a failure of their own, with a rule among their labels."""
        spare = [*self.blamed, *[""] * (len(self.faults) - len(self.blamed))]
        return max(
            sum(rule in fault.rules for fault, rule in zip(self.faults, rules, strict=True))
            for rules in permutations(spare, len(self.faults))
        )

    @property
    def wrong(self) -> list[str]:
        return [rule for rule in self.blamed if not any(rule in fault.rules for fault in self.faults)]

    @property
    def exact(self) -> bool:
        return self.named == len(self.blamed) == len(self.faults)


def told(faults: tuple[Seeded, ...], budget: int | None = None) -> Told:
    failures = check(shipped(), command(faults), Options(budget=budget)).failures
    actions = [sum(len(game.actions) for game in failure.games) for failure in failures]
    return Told(faults, [failure.rule for failure in failures], actions, all(f.reproducible for f in failures))


COUNTED: dict[str, Callable[[Told], object]] = {
    "Found": lambda t: t.blamed,
    "Every blamed rule is among the fault's labels": lambda t: t.blamed and not t.wrong,
    "Every blamed rule is its first label": lambda t: set(t.blamed) == {t.faults[0].rules[0]},
    "Exactly one failure": lambda t: len(t.blamed) == 1,
    "Reproducible": lambda t: t.blamed and t.reproducible,
}


def measure(run: Run) -> Iterator[str]:
    yield from singly(run.each("faults", told, [(fault,) for fault in chosen_faults(run)]))
    yield from in_threes(run.each("triples", told, run.some(triples(TRIPLES))))


def _by_engine(results: list[Told]) -> dict[str, list[Told]]:
    groups = {engine: [t for t in results if t.faults[0].engine == engine] for engine in ENGINES}
    return {engine: group for engine, group in groups.items() if group} | {"All": results}


def singly(results: list[Told]) -> Iterator[str]:
    groups = _by_engine(results)
    rows: list[Sequence[object]] = [["Faults", *map(len, groups.values())]]
    for what, holds in COUNTED.items():
        rows.append([what, *(share(sum(bool(holds(t)) for t in group), len(group)) for group in groups.values())])
    lengths = [[count for t in group for count in t.actions] or [0] for group in groups.values()]
    rows.append(["Actions in a counterexample: median, most", *(f"{median(n):g}, {max(n)}" for n in lengths)])
    yield table(["A default `check`", *groups], rows)
    yield "The labels, the rules that an author would have to fix, are model-labelled."
    if odd := [t for t in results if not all(holds(t) for holds in COUNTED.values()) or max(t.actions) > MOST_ACTIONS]:
        yield table(
            ("Exception", "Labels", "Blamed", "Actions", "Reproducible"),
            (
                [t.faults[0], _rules(t.faults[0].rules), _rules(t.blamed), ", ".join(map(str, t.actions))]
                + ["" if not t.blamed else "yes" if t.reproducible else "no"]
                for t in odd
            ),
        )


def triples(count: int) -> list[tuple[Seeded, ...]]:
    """Faults of one engine, with three different first labels and no quarrel over a ruling."""
    random, pools = Random(0), [seeded_faults(engine) for engine in ENGINES]
    found: list[tuple[Seeded, ...]] = []
    while len(found) < count:
        three = tuple(random.sample(pools[len(found) % len(pools)], 3))
        needs = {need for fault in three for need in fault.needs}
        if len({fault.rules[0] for fault in three}) == 3 and len(dict(needs)) == len(needs):
            found.append(three)
    return found


def in_threes(results: list[Told]) -> Iterator[str]:
    counted: dict[str, Callable[[Told], int]] = {
        "Runs": lambda t: 1,
        "Runs with three failures, one for each fault": lambda t: t.exact,
        "Runs with fewer than three failures": lambda t: len(t.blamed) < 3,
        "Runs with more than three": lambda t: len(t.blamed) > 3,
        "Faults": lambda t: len(t.faults),
        "Faults with a failure of their own": lambda t: t.named,
        "Failures": lambda t: len(t.blamed),
        "Failures that blame none of the labels": lambda t: len(t.wrong),
    }
    groups = _by_engine(results)
    rows = [[what, *(sum(map(count, group)) for group in groups.values())] for what, count in counted.items()]
    yield table(["Three faults at once", *groups], rows)
    yield "One fault can hide another, and of two JavaScript faults that replace one method only the later one acts."
    if odd := [t for t in results if not t.exact]:
        yield table(
            ("Faults", "First labels", "Blamed"),
            ([", ".join(map(str, t.faults)), _rules([f.rules[0] for f in t.faults]), _rules(t.blamed)] for t in odd),
        )


def _rules(rules: Sequence[str]) -> str:
    return ", ".join(f"`{rule}`" for rule in rules) or "nothing"
