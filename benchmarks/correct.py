"""Correct engines of every kind that the protocol allows: none may be accused, or given a wrong ruling."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from prosiaki_ref import load_ruleset
from prosiaki_ref.conformance.check import check
from prosiaki_ref.conformance.results import Options

from .markdown import table
from .running import Run
from .seeded import ENGINES
from .told import others_unchecked

RUNS = 40
HABITS = ("--minimal-table", "--no-load", "--random-draws", "--bury")


@dataclass(frozen=True)
class Correct:
    rules: str
    rulings: dict[str, str]
    flags: tuple[str, ...]
    seed: int

    def __str__(self) -> str:
        return " ".join((self.rules, *self.flags, f"(seed {self.seed})"))


@dataclass(frozen=True)
class Judged:
    engine: Correct
    accused: list[str]
    wrong: list[str]
    unnamed: list[str]
    unchecked: list[str]  # of the rules that it claims


def engines(count: int) -> Iterator[Correct]:
    random = Random(0)
    for seed in range(count):
        rules = random.choice(("prosiaki", "prosiaki", "prosiaki-120", "prosiaki-120", "svintus"))
        ruleset = load_ruleset(rules)
        rulings = {name: random.choice(ruling.values) for name, ruling in ruleset.rulings.items() if not ruling.quiet}
        flags = [habit for habit in HABITS if random.random() < 0.3]
        names = [*ruleset.rules, "call", "intercept", "stack", "card", "pile"]
        flags += [word for name in random.sample(names, random.choice((0, 0, 1, 2, 3))) for word in ("--without", name)]
        yield Correct(rules, rulings, tuple(flags), seed)


def judged(engine: Correct) -> Judged:
    rulings = [word for pair in engine.rulings.items() for word in ("--ruling", "=".join(pair))]
    command = [*ENGINES["JavaScript"], "--undeclared", "--seed", str(engine.seed + 1), *rulings, *engine.flags]
    report = check(load_ruleset(engine.rules), command, Options(seed=engine.seed))
    return Judged(
        engine,
        [failure.rule for failure in report.failures],
        [name for name, value in report.rulings.items() if engine.rulings[name] != value],
        [name for name in engine.rulings if name not in report.rulings],
        others_unchecked(report),
    )


def _raised(engine: Correct) -> Judged:
    return Judged(engine, ["no verdict"], [], list(engine.rulings), ["all"])


def measure(run: Run) -> Iterator[str]:
    results = run.each("correct", judged, run.some(list(engines(RUNS))), _raised)
    counts = [len(results), sum(bool(each.accused) for each in results), sum(bool(each.wrong) for each in results)]
    yield table(("Correct engines that declare no ruling", "Accused", "Given a wrong ruling"), [counts])
    yield table(
        ("Ruleset", "Flags", "Accused", "Wrong rulings", "Rulings not named", "Claimed but unchecked"),
        (
            [r.engine.rules, " ".join(r.engine.flags), *map(", ".join, (r.accused, r.wrong, r.unnamed, r.unchecked))]
            for r in results
        ),
    )
