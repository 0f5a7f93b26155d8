"""How many mutants of spec/ the theorems catch, and how many the properties."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from prosiaki_ref import Ruleset, SpecError, load_ruleset
from prosiaki_ref.prover.diff import diff
from prosiaki_ref.prover.moments import Observer
from prosiaki_ref.prover.prove import breaches, prove
from prosiaki_ref.prover.prover import TRIAL
from prosiaki_ref.prover.reach import Reach

from .markdown import share, table
from .mutations import Mutant, all_mutants
from .properties import catches
from .running import Run
from .seeded import shipped

RULESETS = ("prosiaki", "prosiaki-120")  # Only in the second can a special card be intercepted.
_SOLVER_SECONDS = 20


@dataclass(frozen=True)
class Score:
    theorems: bool
    properties: bool
    diff: str = "different"  # what it says of one that neither catches


def refuted(ruleset: Ruleset) -> bool:
    """An unknown theorem catches nothing. Most mutants fall to the random games that `prove` begins with."""
    observer = Observer(ruleset)
    reach, goals = Reach(observer), {name: g for each in breaches(observer).values() for name, g in each.items()}
    if any(reach.by_play(goals, 10) for _ in range(TRIAL // 10)):
        return True
    return any(proof.failed for proof in prove(ruleset, _SOLVER_SECONDS).theorems)


def score(mutant: Mutant) -> Score | None:
    """None for one that does not load."""
    with tempfile.TemporaryDirectory(prefix="prosiaki-mutant-") as folder:
        mutant.write(Path(folder))
        paths = {name: Path(folder, f"{name}.yaml") for name in RULESETS}
        try:
            changed = {name: load_ruleset(path) for name, path in paths.items()}
        except SpecError:
            return None
        found = Score(any(map(refuted, changed.values())), any(catches(*each) for each in paths.items()))
    if found.theorems or found.properties:
        return found
    said = (diff(shipped(name), ruleset, _SOLVER_SECONDS).status for name, ruleset in changed.items())
    return Score(False, False, next((each for each in said if each != "same"), "same"))


def measure(run: Run) -> Iterator[str]:
    mutants = run.some(all_mutants())
    found = run.each("mutants", score, mutants, lambda _: Score(False, False, "unknown"))
    scores = {m: each for m, each in zip(mutants, found, strict=True) if each}
    real = {mutant: each for mutant, each in scores.items() if each.diff != "same"}
    caught = {
        "The theorems": sum(each.theorems for each in real.values()),
        "The properties": sum(each.properties for each in real.values()),
        "Either": sum(each.theorems or each.properties for each in real.values()),
    }
    same = len(scores) - len(real)
    rows = [[name, len(scores), same, share(count, len(real)), len(real) - count] for name, count in caught.items()]
    yield table(("Caught by", "Mutants that load", "Proved equivalent", "Caught, of the rest", "Left"), rows)
    left = [
        [mutant, *("caught" if by else "missed" for by in (each.theorems, each.properties)), each.diff]
        for mutant, each in real.items()
        if not (each.theorems and each.properties)
    ]
    yield table(("Mutant", "Theorems", "Properties", "`diff` says"), left)
