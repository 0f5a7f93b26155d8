"""The four real engines, with the patches of their known-failures files and with those that a check learns."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from typing import NamedTuple

from prosiaki_ref import load_ruleset
from prosiaki_ref.conformance.check import check
from prosiaki_ref.conformance.job import weigh
from prosiaki_ref.conformance.known.entries import KnownFailures
from prosiaki_ref.conformance.known.reading import read_known_failures
from prosiaki_ref.conformance.protocol import PYTHON_SERVER
from prosiaki_ref.conformance.results import Options

from .markdown import names, table
from .running import ROOT, Run
from .stored import objections
from .told import MOST_UNCHECKED, is_exact, others_unchecked, passed_rules

EXAMPLES = ROOT / "examples"
COMMANDS = {
    "rlcard": (sys.executable, str(EXAMPLES / "rlcard/adapter.py")),
    "uno-engine": ("node", str(EXAMPLES / "uno-engine/adapter.js")),
    "open-spiel": (*PYTHON_SERVER, f"{EXAMPLES / 'open-spiel/adapter.py'}:Adapter"),
    "skilluno": (*PYTHON_SERVER, f"{EXAMPLES / 'skilluno/adapter.py'}:Adapter"),
}
_MODULES = {"rlcard": "rlcard", "open-spiel": "pyspiel", "skilluno": "uno"}
WRITTEN, LEARNED = "written", "learned"


class Case(NamedTuple):
    engine: str
    patches: str  # WRITTEN or LEARNED


@dataclass(frozen=True)
class Checked:
    patches: int
    exact: int
    failures: int
    passed: frozenset[str]
    unchecked: list[str]
    objections: list[str]  # why the job is red, for the written patches

    def __str__(self) -> str:
        return f"{self.patches} patches, {len(self.passed)} rules passed, {len(self.unchecked)} others unchecked"


def is_installed(engine: str) -> bool:
    if engine in _MODULES:
        return find_spec(_MODULES[engine]) is not None
    return (EXAMPLES / engine / "node_modules" / engine).is_dir()


def checked(case: Case) -> Checked | None:
    folder, written = EXAMPLES / case.engine, case.patches == WRITTEN
    ruleset = load_ruleset(folder / "uno.yaml")
    known = read_known_failures(folder / "known.yaml", ruleset) if written else KnownFailures()
    report = check(ruleset, COMMANDS[case.engine], Options(known=known))
    found = [entry.patch for entry in known.failures] if written else [each.patch for each in report.failures]
    patches = [patch for patch in found if patch]
    red = objections(weigh(report, known)) if written else []
    exact = sum(map(is_exact, patches))
    return Checked(len(patches), exact, len(report.failures), passed_rules(report), others_unchecked(report), red)


def misses(written: Checked | None, learned: Checked | None) -> Iterator[str]:
    """Yields the targets that one engine misses. None stands for a check that raised."""
    for way, each in ((WRITTEN, written), (LEARNED, learned)):
        if not each:
            yield f"{way}: it raised"
        elif len(each.unchecked) > MOST_UNCHECKED:
            yield f"{way}: {len(each.unchecked)} other rules are unchecked"
    if written and written.objections:
        yield f"{WRITTEN}: the job is red: {'; '.join(written.objections)}"
    if written and learned and learned.patches != written.patches:
        yield f"{learned.patches} patches are learned, and {written.patches} written"
    if written and learned and (apart := written.passed ^ learned.passed):
        yield f"these pass with only one of the two sets of patches: {names(sorted(apart))}"


def _figures(each: Checked | None) -> list[object]:
    return [each.patches, each.exact, each.failures, len(each.passed), names(each.unchecked)] if each else [""] * 5


def measure(run: Run) -> Iterator[str]:
    if missing := [engine for engine in COMMANDS if not is_installed(engine)]:
        yield f"Not installed, so not measured: {', '.join(missing)}."
    engines = run.some([engine for engine in COMMANDS if engine not in missing])
    cases = [Case(engine, way) for engine in engines for way in (WRITTEN, LEARNED)]
    found = dict(zip(cases, run.each("real engines", checked, cases, lambda _: None, str), strict=True))
    heads = "Engine", "Its patches", "Patches", "Exact", "Failures", "Rules passed", "Other rules unchecked"
    yield table(heads, ([*case, *_figures(each)] for case, each in found.items()))
    if missed := [[e, miss] for e in engines for miss in misses(found[Case(e, WRITTEN)], found[Case(e, LEARNED)])]:
        yield table(("Misses a target", "How"), missed)
