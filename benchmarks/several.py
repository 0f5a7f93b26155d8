"""Engines with several faults at once, which also start slowly or shuffle truly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random

from prosiaki_ref.conformance.check import check
from prosiaki_ref.conformance.results import Options

from .causes import Explained, explained_tables
from .markdown import names, share, table
from .running import Failed, Run
from .seeded import ENGINES, Seeded, seeded_faults, shipped
from .showing import METHOD, can_show
from .told import Said, Told, matched, told_nothing, told_of

SIZES = (3, 5, 10)
EACH_SIZE = 6
FAULTLESS_SEEDS = 3
PLAIN, SLOW, ENTROPY = "plain", "slow start", "true shuffles"
WAYS: dict[str, tuple[str, ...]] = {PLAIN: (), SLOW: ("--slow-start", "3"), ENTROPY: ("--entropy",)}


def engines(each_size: int = EACH_SIZE, sizes: Sequence[int] = SIZES) -> list[tuple[Seeded, ...]]:
    """The faults of each engine. Each has its own seed, so asking for more leaves the earlier ones as they are."""
    pools = [seeded_faults(engine) for engine in ENGINES]
    return [
        picked(pools[number % len(pools)], size, Random(f"{size} {number}"))
        for size in sizes
        for number in range(each_size)
    ]


def picked(pool: Sequence[Seeded], size: int, random: Random) -> tuple[Seeded, ...]:
    chosen: list[Seeded] = []
    for fault in random.sample(pool, len(pool)):
        if all(compatible(fault, other) for other in chosen):
            chosen.append(fault)
        if len(chosen) == size:
            return tuple(chosen)
    raise Failed(f"found no {size} faults that can be on together")


def compatible(one: Seeded, other: Seeded) -> bool:
    needs = {*one.needs, *other.needs}
    return other.name not in one.clashes and len(dict(needs)) == len(needs)


@dataclass(frozen=True)
class Tried:
    """One engine, run one way."""

    way: str
    told: Told
    showing: frozenset[Seeded]
    plain: list[Said]  # the failures of its plain run

    @property
    def owners(self) -> set[Seeded]:
        """Those that can show go first, so the one matching is also a maximum one for them alone."""
        return matched(sorted(self.told.faults, key=lambda fault: fault not in self.showing), self.told.blamed)

    @property
    def explained(self) -> Explained:
        """A fault is a cause if it can show beside the others, or has a failure of its own all the same."""
        told, causes = self.told, self.showing | self.owners
        name = f"{names(fault.name for fault in told.faults)} ({told.faults[0].engine}, {self.way})"
        return Explained(name, len(causes), told.blamed, len(told.exactly_patched), told.unchecked, told.raised)

    @property
    def changed(self) -> list[Said]:
        """The failures that only one of this run and the plain one has."""
        here, plain = Counter(self.told.failures), Counter(self.plain)
        return [*(here - plain).elements(), *(plain - here).elements()]


def tried(faults: tuple[Seeded, ...]) -> list[Tried]:
    told, showing = {way: told_of(faults, flags) for way, flags in WAYS.items()}, can_show(faults)
    return [Tried(way, told[way], showing, told[PLAIN].failures) for way in WAYS]


def _raised(faults: tuple[Seeded, ...]) -> list[Tried]:
    return [Tried(way, told_nothing(faults), frozenset(faults), []) for way in WAYS]


def measure(run: Run) -> Iterator[str]:
    results = run.each("several", tried, run.some(engines()), _raised, lambda ways: str(ways[0].told))
    yield from explained_tables({way: [ways[index].explained for ways in results] for index, way in enumerate(WAYS)})
    yield "These causes include faults that the language cannot say, such as crashes."
    yield summary([each for ways in results for each in ways])
    yield (
        "A broken rule is passed when none of a fault's labels is failed or unchecked. Failures are given to faults by "
        "a maximum matching on the labels, which are model-labelled. Two failures are the same if their rule, expected "
        f"and observed are. A slow start takes {WAYS[SLOW][1]} seconds. Figures with true shuffles do not repeat."
    )
    yield METHOD
    yield table(("Engine", "Faults", "Cannot show"), (_engine(n, ways[0]) for n, ways in enumerate(results, 1)))
    if odd := [[n, each.way, *row] for n, ways in enumerate(results, 1) for each in ways for row in exceptions(each)]:
        yield table(("Engine", "Way", "Exception", "Which"), odd)
    yield from faultless(run)


def _total(count: Callable[[Tried], int]) -> Callable[[list[Tried]], object]:
    return lambda runs: sum(map(count, runs))


def _share(part: Callable[[Tried], int], whole: Callable[[Tried], int]) -> Callable[[list[Tried]], object]:
    return lambda runs: f"{share(sum(map(part, runs)), sum(map(whole, runs)))} of {sum(map(whole, runs))}"


COLUMNS: dict[str, Callable[[list[Tried]], object]] = {
    "Runs": len,
    "Broken rules passed": _total(lambda t: len(t.told.missed)),
    "First labels passed": _total(lambda t: len(t.told.first_passed)),
    "Faults with a failure of their own": _share(lambda t: len(t.owners), lambda t: len(t.told.faults)),
    "The same, of those that can show": _share(lambda t: len(t.owners & t.showing), lambda t: len(t.showing)),
    "Failures": _total(lambda t: len(t.told.failures)),
    "Failures that blame none of the labels": _total(lambda t: len(t.told.wrong)),
    "Failures beyond the number of faults": _total(lambda t: t.told.surplus),
    "Runs with the same failures as the plain one": lambda runs: (
        sum(not t.changed for t in runs) if runs[0].way == SLOW else ""
    ),
}


def summary(results: list[Tried]) -> str:
    sizes = sorted({len(t.told.faults) for t in results})
    groups = {str(size): [t for t in results if len(t.told.faults) == size] for size in sizes} | {"All": results}
    rows = [
        [size, way, *(column(runs) for column in COLUMNS.values())]
        for size, group in groups.items()
        for way in WAYS
        if (runs := [t for t in group if t.way == way])
    ]
    return table(("Faults at once", "Way", *COLUMNS), rows)


def _engine(number: int, run: Tried) -> list[object]:
    faults = run.told.faults
    hidden = [fault.name for fault in faults if fault not in run.showing]
    return [f"{number} ({faults[0].engine})", names(fault.name for fault in faults), names(hidden) if hidden else ""]


def exceptions(run: Tried) -> list[tuple[str, str]]:
    told, owners = run.told, run.owners
    unnamed = [fault for fault in told.faults if fault not in owners]
    found = {
        "Broken rule passed": _labelled(told.missed),
        "First label passed": _labelled([fault for fault in told.first_passed if fault not in told.missed]),
        "No failure of its own": _labelled([fault for fault in unnamed if fault in run.showing]),
        "No failure of its own, and cannot show": _labelled([fault for fault in unnamed if fault not in run.showing]),
        "Blames none of the labels": names(told.wrong) if told.wrong else "",
        "More failures than faults": names(told.blamed) if told.surplus else "",
        "Not in both this run and the plain one": "; ".join(map(_said, run.changed)) if run.way == SLOW else "",
    }
    return [(what, which) for what, which in found.items() if which]


def _labelled(faults: Sequence[Seeded]) -> str:
    return "; ".join(f"`{fault.name}` ({names(fault.rules)})" for fault in faults)


def _said(failure: Said) -> str:
    return f"`{failure.rule}` (expected: {failure.expected}, observed: {failure.observed})"


def accused(case: tuple[str, str, int]) -> list[str]:
    engine, way, seed = case
    return [failure.rule for failure in check(shipped(), [*ENGINES[engine], *WAYS[way]], Options(seed=seed)).failures]


def faultless(run: Run) -> Iterator[str]:
    seeds, ways = range(1 if run.sample else FAULTLESS_SEEDS), (SLOW, ENTROPY)
    cases = [(engine, way, seed) for way in ways for engine in ENGINES for seed in seeds]
    results = list(zip(cases, run.each("faultless", accused, cases, lambda _: ["no verdict"]), strict=True))
    groups = {way: [rules for case, rules in results if case[1] == way] for way in ways}
    rows = [[way, len(runs), sum(map(bool, runs)), sum(map(len, runs))] for way, runs in groups.items()]
    yield table(("Faultless engines", "Runs", "Accused", "Failures"), rows)
    if odd := [[*case, names(rules)] for case, rules in results if rules]:
        yield table(("Accused engine", "Way", "Seed", "Blamed"), odd)
