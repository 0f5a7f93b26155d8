"""Serves each mutant of spec/ as the engine under test, and asks the prover about those that pass."""

from __future__ import annotations

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from prosiaki_ref import Ruleset, SpecError, load_ruleset
from prosiaki_ref.conformance.protocol.errors import NoVerdict
from prosiaki_ref.language.ruleset import DEAL
from prosiaki_ref.prover.diff import diff
from prosiaki_ref.prover.variations import settled

from .detection import first_fault
from .markdown import table
from .mutations import Mutant, all_mutants, follow, spec_files
from .running import PROSIAKI, Failed, Run
from .seeded import shipped

FATES = CAUGHT, EQUIVALENT, PERMITTED, UNLOADABLE, LEFT_OVER = (
    "Caught",
    "Equivalent",
    "Permitted ruling",
    "Does not load",
    "Left over",
)
_SOLVER_SECONDS = 20


@dataclass(frozen=True)
class Setting:
    rules: str
    rulings: tuple[tuple[str, str], ...] = ()  # those that are not at their defaults

    def __str__(self) -> str:
        named = ", ".join(f"{name}={value}" for name, value in self.rulings)
        return (
            f"{self.rules} under {'the other values of the rulings' if self.rulings[3:] else named or 'the defaults'}"
        )

    def catches(self, served: str | Path) -> bool:
        """The hello of `serve` holds the name and the rulings, which no mutant changes."""
        rulings = (word for name, value in self.rulings for word in ("--ruling", f"{name}={value}"))
        return first_fault(shipped(self.rules), [*PROSIAKI, "serve", "--rules", str(served), *rulings]) is not None


@dataclass(frozen=True)
class Fate:
    name: str
    why: str = ""


def settings(mutant: Mutant) -> list[Setting]:
    """Where the mutant may show. The first has the rulings that its clause needs in order to run."""
    rulings = shipped().rulings
    others = {name: ruling.values[-1] for name, ruling in rulings.items() if not ruling.quiet}
    clause = follow(spec_files(), mutant.trail[:5]) if "clauses" in mutant.trail else {}
    when = mutant.new if mutant.trail[-1] == "when" else clause.get("when", "")
    needed = tuple((name, value) for name, value in others.items() if re.search(rf"\b{name} is {value}\b", str(when)))
    named = tuple((name, value) for name, value in others.items() if re.search(rf"\b{name} is ", str(clause)))
    if clause.get("action") == DEAL:
        del others["opener"]  # Where only a number may open the pile, no opening effect can show.
    small = [Setting("prosiaki", chosen) for chosen in (needed, (), named, tuple(others.items()))]
    return list(dict.fromkeys([*small, Setting("prosiaki-120", needed)]))


def fate(mutant: Mutant) -> Fate:
    with tempfile.TemporaryDirectory(prefix="prosiaki-mutant-") as folder:
        mutant.write(Path(folder))
        try:
            return _fate(settings(mutant), Path(folder))
        except NoVerdict:
            try:
                load_ruleset(Path(folder, "prosiaki.yaml"))
            except SpecError as error:
                return Fate(UNLOADABLE, error.cause)
            raise


def _fate(ladder: list[Setting], folder: Path) -> Fate:
    def caught(setting: Setting) -> bool:
        return setting.catches(folder / f"{setting.rules}.yaml")

    if caught(ladder[0]):
        return Fate(CAUGHT)
    excuse = Fate(EQUIVALENT)
    for index, setting in enumerate(ladder):
        original, changed = shipped(setting.rules), load_ruleset(folder / f"{setting.rules}.yaml")
        rulings = dict(setting.rulings)
        found = diff(_under(original, rulings), _under(changed, rulings), _SOLVER_SECONDS)
        if found.status == "same":
            continue
        if found.status == "unknown":
            # Giving up is what takes the prover longest, so it is not asked again.
            later = any(map(caught, ladder[max(index, 1) :]))
            return Fate(CAUGHT) if later else Fate(LEFT_OVER, f"Not proved on {setting}. {found.doubt}")
        if index and caught(setting):
            return Fate(CAUGHT)
        if not (ruling := _permitted(original, changed, rulings)):
            return Fate(LEFT_OVER, f"Missed on {setting}, where `diff` shows a game in which they part.")
        excuse = Fate(PERMITTED, ruling)
    return excuse


def _under(ruleset: Ruleset, rulings: dict[str, str]) -> Ruleset:
    return settled(ruleset, ruleset.default_rulings | rulings)


def _permitted(original: Ruleset, changed: Ruleset, rulings: dict[str, str]) -> str | None:
    """The engine declares all its rulings but the quiet ones, so only those can excuse it."""
    for name, ruling in original.rulings.items():
        for value in ruling.values[1:] if ruling.quiet else ():
            if (
                diff(_under(original, rulings | {name: value}), _under(changed, rulings), _SOLVER_SECONDS).status
                == "same"
            ):
                return f"{name}={value}"
    return None


def accuses_the_original(setting: Setting) -> bool:
    return setting.catches(shipped(setting.rules).name)


def measure(run: Run) -> Iterator[str]:
    mutants = run.some(all_mutants())
    # This also prepares the cases for each setting once, before many processes want them.
    usual = list(dict.fromkeys(settings(mutant)[0] for mutant in mutants))
    for setting, accused in zip(usual, run.each("controls", accuses_the_original, usual, lambda _: False), strict=True):
        if accused:
            raise Failed(f"the check accused the unchanged rules: {setting}")
    fates = run.each("mutants", fate, mutants, lambda _: Fate(LEFT_OVER, "It raised."), lambda each: each.name)
    yield from summary(dict(zip(mutants, fates, strict=True)))


def summary(fates: dict[Mutant, Fate]) -> Iterator[str]:
    kinds = {
        kind: Counter(f.name for m, f in fates.items() if m.kind == kind) for kind in sorted({m.kind for m in fates})
    }
    kinds["All"] = Counter(each.name for each in fates.values())
    rows = [[kind, counts.total(), *(counts[name] for name in FATES)] for kind, counts in kinds.items()]
    yield table(("Mutation", "Mutants", *FATES), rows)
    yield (
        "Each mutant is served by `prosiaki serve` to a default check, under the rulings that its clause needs. One "
        "that passes goes to `diff` under those rulings with both decks, under the defaults, under the other values "
        "of the rulings that its clause names, and under the other value of every ruling (but `opener`, for a clause "
        "of the deal). Wherever it differs it is checked again. Equivalent means proved the same in them all."
    )
    if odd := [[mutant, f.name, f.why] for mutant, f in fates.items() if f.name not in (CAUGHT, EQUIVALENT)]:
        yield table(("Mutant", "Fate", "Why"), odd)
