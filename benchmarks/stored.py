"""Whether stored patches keep a job green while the engine is unchanged, and turn it red when it gains a fault."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from prosiaki_ref.conformance.check import check
from prosiaki_ref.conformance.job import Outcome, weigh
from prosiaki_ref.conformance.known.reading import read_known_failures
from prosiaki_ref.conformance.known.writing import dump_known_failures
from prosiaki_ref.conformance.results import Options

from .markdown import names, share, table
from .running import Failed, Run
from .seeded import Seeded, chosen_faults, command, shipped
from .several import compatible, engines
from .told import is_exact

SIZES, SEEDS = (3, 6), 20
UNCHANGED = {"With `load`": ("--entropy",), "With no `load`": ("--entropy", "--no-load")}
_RAISED = "it raised"


@dataclass(frozen=True)
class Stored:
    """An engine, and the place of its known-failures file."""

    faults: tuple[Seeded, ...]
    path: Path
    flags: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{names(fault.name for fault in self.faults)} ({' '.join((self.faults[0].engine, *self.flags))})"

    @property
    def has_unspecified(self) -> bool:
        return any(e.patch and not is_exact(e.patch) for e in read_known_failures(self.path, shipped()).failures)


@dataclass(frozen=True)
class Job:
    stored: Stored
    further: tuple[Seeded, ...] = ()  # faults that were added since
    seed: int = 0

    def __str__(self) -> str:
        return f"{self.stored}" + "".join(f" and then `{each.name}`" for each in self.further) + f", seed {self.seed}"


def objections(outcome: Outcome) -> list[str]:
    """Returns why a job is red, and nothing if it is green."""
    new = [f"`{failure.rule}` is a new failure" for failure in outcome.report.failures if not failure.known]
    return new + [f"`{rule}` {why}" for rule, why in outcome.objections.items()]


def run_job(job: Job) -> list[str]:
    """Returns why the job is red, and nothing if it is green."""
    known = read_known_failures(job.stored.path, shipped())
    engine = [*command([*job.stored.faults, *job.further]), *job.stored.flags]
    return objections(weigh(check(shipped(), engine, Options(job.seed, known=known)), known))


def record(stored: Stored) -> bool:
    """Writes the known-failures file, and returns True."""
    report = check(shipped(), [*command(stored.faults), *stored.flags], Options())
    stored.path.write_text(dump_known_failures(report, shipped()), "utf-8")
    return True


def _record_and_confirm(stored: Stored) -> bool:
    """A red job shows nothing if the job is red without the further fault too."""
    if record(stored) and (why := run_job(Job(stored))):
        raise Failed(f"the job is red with nothing changed: {'; '.join(why)}")
    return True


def _colour(why: list[str]) -> str:
    return f"red: {'; '.join(why)}" if why else "green"


def with_further_faults(stored: Sequence[Stored], faults: Sequence[Seeded]) -> list[Job]:
    """Returns a job for each fault that some of the engines can take, which are used in turn."""
    jobs: list[Job] = []
    for number, fault in enumerate(faults):
        own = [each for each in stored if each.faults[0].engine == fault.engine and fault not in each.faults]
        if able := [each for each in own if all(compatible(fault, other) for other in each.faults)]:
            jobs.append(Job(able[number % len(able)], (fault,)))
    return jobs


def _further(run: Run, stored: Sequence[Stored]) -> Iterator[str]:
    jobs = with_further_faults(stored, chosen_faults(run))
    used = list(dict.fromkeys(job.stored for job in jobs))
    ready = dict(zip(used, run.each("storing", _record_and_confirm, used, lambda _: False), strict=True))
    able = [job for job in jobs if ready[job.stored]]
    whys = dict(zip(able, run.each("a further fault", run_job, able, lambda _: [_RAISED], _colour), strict=True))
    unjudged = [job for job in jobs if whys.get(job, [_RAISED]) == [_RAISED]]
    green = {job: job.stored.has_unspecified for job, why in whys.items() if not why}
    red = len(jobs) - len(green) - len(unjudged)
    heads = "Jobs with a further fault", "Red", "Green", "Of those, with a stored `unspecified`", "No result"
    yield table(heads, [[len(jobs), share(red, len(jobs)), len(green), sum(green.values()), len(unjudged)]])
    rows = [[job, "green, with `unspecified`" if loose else "green"] for job, loose in green.items()]
    if rows := rows + [[job, "no result"] for job in unjudged]:
        yield table(("Not red", "The job"), rows)


def _unchanged(run: Run, faults: tuple[Seeded, ...]) -> Iterator[str]:
    rows, red = [], []
    for number, (way, flags) in enumerate(UNCHANGED.items()):
        stored = Stored(faults, run.folder / f"unchanged-{number}.yaml", flags)
        jobs = [Job(stored, seed=seed) for seed in range(1, min(run.sample or SEEDS, SEEDS) + 1)]
        [ready] = run.each("storing", record, [stored], lambda _: False)
        whys = run.each(way, run_job, jobs, lambda _: [_RAISED], _colour) if ready else [[_RAISED]] * len(jobs)
        rows.append([way, len(jobs), share(sum(not why for why in whys), len(jobs))])
        red += [[job, "; ".join(why)] for job, why in zip(jobs, whys, strict=True) if why]
    yield table((f"An unchanged engine with {len(faults)} faults and true shuffles", "Seeds", "Green"), rows)
    if red:
        yield table(("Not green", "Why"), red)


def measure(run: Run) -> Iterator[str]:
    stored = [Stored(faults, run.folder / f"stored-{n}.yaml") for n, faults in enumerate(engines(2, SIZES))]
    yield from _further(run, stored)
    # Only the JavaScript engine can do without `load`.
    yield from _unchanged(run, [each.faults for each in stored if each.faults[0].engine == "JavaScript"][-1])
