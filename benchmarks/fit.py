"""Whether `fit` finds the game that an engine plays, beside its faults, and what that costs."""

from __future__ import annotations

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from statistics import median

import yaml

from prosiaki_ref import SpecError, load_ruleset
from prosiaki_ref.conformance.check import check, connect
from prosiaki_ref.conformance.fit.fitting import fit
from prosiaki_ref.conformance.fit.house_rule import Base, one_line_each
from prosiaki_ref.conformance.results import DEFAULT_BUDGET, Options
from prosiaki_ref.language.chain import read_variant
from prosiaki_ref.language.files import shipped as shipped_rulesets
from prosiaki_ref.language.files import shipped_variants
from prosiaki_ref.prover.diff import diff
from prosiaki_ref.reports.fitted import fitted_file

from .markdown import share, table
from .running import PROSIAKI, Run, check_command, seconds
from .seeded import ENGINES, Seeded, fault_flags, seeded_faults, shipped
from .several import picked

ENGINES_TRIED, TIMED = 60, 4
# Faults that are just a deck, a constant or a variant, and so are right to fit. Model-labelled.
DESCRIBED = (
    "deck-one-zero",
    "deal-seven",
    "second-draw",
    "must-play-if-able",
    "any-card-after-draw",
    "attacks-mix",
    "catch-costs-two",
    "false-catch-punished",
)
WAYS = {"--undeclared": 0.7, "--entropy": 0.5, "--no-load": 0.25, "--minimal-table": 0.15}  # each with its chance


@dataclass(frozen=True)
class Engine:
    variants: tuple[str, ...]
    constants: tuple[tuple[str, int], ...]
    rulings: tuple[tuple[str, str], ...]
    faults: tuple[Seeded, ...]
    ways: tuple[str, ...]

    def __str__(self) -> str:
        return " ".join(self.command[4:])

    @property
    def command(self) -> list[str]:
        flags = [("--variant", name) for name in self.variants]
        flags += [("--constant", f"{name}={value}") for name, value in self.constants]
        flags += [("--ruling", f"{name}={value}") for name, value in self.rulings]
        words = [word for flag in flags for word in flag]
        return [*ENGINES["JavaScript"], "--plays", "prosiaki", *words, *self.ways, *fault_flags(self.faults)]

    def true_rules(self, folder: Path) -> Path:
        rules = {"extends": "prosiaki", "variants": list(self.variants), "constants": dict(self.constants)}
        (path := folder / "true.yaml").write_text(yaml.safe_dump(rules))
        return path


@dataclass(frozen=True)
class Result:
    engine: Engine
    found: str
    recovered: bool
    hid_a_fault: bool
    actions: int


def engine(seed: str, folder: Path) -> Engine:
    random, usual = Random(seed), shipped()
    size, count = random.randint(0, 6), random.randint(0, 3)
    pool = [fault for fault in seeded_faults("JavaScript") if fault.name not in DESCRIBED]
    faults = picked(pool, count, random) if count else ()
    rulings = {name: ruling.values[1] for name, ruling in usual.rulings.items() if not ruling.quiet}
    rulings = {name: value for name, value in rulings.items() if random.random() < 0.2}
    rulings |= {name: value for fault in faults for name, value in fault.needs}
    ways = tuple(flag for flag, chance in WAYS.items() if random.random() < chance)
    while True:
        names = random.sample([*shipped_variants(), *usual.constants], size)
        variants = sorted(name for name in names if name not in usual.constants)
        numbers = {name: usual.constants[name] for name in names if name in usual.constants}
        numbers |= {n: v for name in variants for n, v in read_variant(name).constants.items() if random.random() < 0.3}
        constants = [(str(name), _other(value, random)) for name, value in numbers.items()]
        made = Engine(tuple(variants), tuple(constants), tuple(rulings.items()), faults, ways)
        try:
            load_ruleset(made.true_rules(folder))
        except SpecError:
            continue
        return made


def _other(value: int, random: Random) -> int:
    return random.choice([other for other in range(max(1, value - 3), value + 3) if other != value])


def tried(made: Engine) -> Result:
    requests = [0]

    def count(line: str) -> None:
        requests[0] += line.startswith(">") and '"op":"act"' in line

    with tempfile.TemporaryDirectory(prefix="prosiaki-fit-") as folder:
        output, options = Path(folder, "fitted.yaml"), Options(trace=count)
        bases = [Base(name, output) for name in sorted(shipped_rulesets())]
        fitted = fit(partial(connect, command=made.command, options=options), bases, options)
        output.write_text(fitted_file(fitted), "utf-8")
        true, found = load_ruleset(made.true_rules(Path(folder))), load_ruleset(output)
    alike = (true.variants, true.constants, true.deck) == (found.variants, found.constants, found.deck)
    played = true.default_rulings | {name: value for name, value in made.rulings if true.rulings[name].values[1:]}
    right = all(played.get(name, r.values[0]) in r.values for name, r in found.rulings.items() if not r.quiet)
    recovered = (alike and right) or diff(true, found).status == "same"
    # A fault that the true rules do not bring out either, such as one in a rule that a variant removes, is not hidden.
    hid = bool(made.faults and not fitted.report.failures and check(true, made.command, Options()).failures)
    named = [each for each in fitted.rule.differences if each.key != "rulings" or not right]
    return Result(made, "; ".join(one_line_each(named)), recovered, hid, requests[0])


def _said(result: Result) -> str:
    return f"{'the same game' if result.recovered else 'another game'}: {result.found}"


def _row(title: str, results: Sequence[Result]) -> list[object]:
    recovered, checks = sum(r.recovered for r in results), [r.actions / DEFAULT_BUDGET for r in results]
    cost = f"{median(checks):.1f}, {max(checks):.1f}"
    return [title, len(results), share(recovered, len(results)), sum(r.hid_a_fault for r in results), cost]


def _times(run: Run, made: Engine) -> list[object]:
    """The faults are left out, since a command that fails gives no time."""
    command = Engine(made.variants, made.constants, made.rulings, (), made.ways).command
    rules, output = made.true_rules(run.folder), ("--output", run.folder / "fitted.yaml")
    checking = seconds(check_command(run, "--rules", rules, "--", *command), cache=(cache := run.new_cache()))
    again = seconds(check_command(run, "--rules", rules, "--", *command), cache=cache)
    fitting = seconds([*PROSIAKI, "fit", *output, "--failures", run.folder, "--", *command], cache=run.new_cache())
    size = len(made.variants) + len(made.constants)
    return [size, f"{fitting:.1f} s", f"{fitting / checking:.1f}", f"{fitting / again:.1f}"]


def measure(run: Run) -> Iterator[str]:
    engines = [engine(f"fit {number}", run.folder) for number in run.some(range(ENGINES_TRIED))]
    results = run.each("fit", tried, engines, lambda made: Result(made, "it raised", False, False, 0), _said)
    groups: dict[str, Callable[[Engine], object]] = {
        "All": lambda made: True,
        "With no fault": lambda made: not made.faults,
        "With true shuffles": lambda made: "--entropy" in made.ways,
        "With no `load`": lambda made: "--no-load" in made.ways,
    }
    rows = [_row(title, some) for title, test in groups.items() if (some := [r for r in results if test(r.engine)])]
    yield table(("Engines", "Tried", "The same game", "A fault hidden", "Actions, in checks: median, most"), rows)
    if missed := [each for each in results if not each.recovered or each.hid_a_fault]:
        yield table(("Engine", "Fitted"), [[each.engine, each.found] for each in missed])
    first = engines[: 1 if run.sample else TIMED]
    timed = run.alone().each("timed", partial(_times, run), first, lambda made: [made, "it raised", "", ""])
    yield table(("Differences", "`fit`", "To a first `check`", "To a later one"), timed)
