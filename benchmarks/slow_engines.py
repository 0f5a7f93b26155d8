"""`--jobs` and `--duration`, on an engine that sleeps before each reply."""

from __future__ import annotations

import json
import subprocess
import time
from collections.abc import Iterator
from typing import NamedTuple

from .markdown import table
from .running import Failed, Run, check_command
from .seeded import ENGINES, seeded_faults

_DURATION = 10


class Timed(NamedTuple):
    seconds: float
    failures: list[tuple[str, str, str]]
    passed: int


def _timed(run: Run, delay: float, faults: list[str], *options: str) -> Timed:
    flags = ["--delay", str(delay), *(word for fault in faults for word in ("--fault", fault))]
    command = check_command(run, "--format", "json", *options, "--", *ENGINES["Python"], *flags)
    began = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True)
    took = time.perf_counter() - began
    if done.returncode not in (0, 1):
        raise Failed(done.stderr[-2000:])
    report = json.loads(done.stdout)
    failures = sorted((each["rule"], each["expected"], each["observed"]) for each in report["failures"])
    return Timed(took, failures, sum(rule["status"] == "passed" for rule in report["rules"]))


def measure(run: Run) -> Iterator[str]:
    _timed(run, 0, [])  # This warms the cache.
    some = [fault.name for fault in Run(run.folder, sample=2).some(seeded_faults("Python"))]
    rows = []
    for delay, faults in [(0.005, []), (0.005, some), *[(0.02, [])] * (not run.sample)]:
        one, eight = (_timed(run, delay, faults, "--jobs", jobs) for jobs in ("1", "8"))
        same = "yes" if one.failures == eight.failures else "no"
        took = f"{one.seconds:.0f}", f"{eight.seconds:.0f}", f"{one.seconds / eight.seconds:.1f}"
        rows.append([f"{delay * 1000:g} ms", len(faults), *took, same, f"{one.passed}, {eight.passed}"])
    heads = "A reply", "Faults", "One process, s", "`--jobs 8`, s", "Ratio", "The same failures", "Rules passed"
    yield table(heads, rows)
    ends = [(len(faults), _timed(run, 0.2, faults, "--duration", str(_DURATION)).seconds) for faults in ([], some)]
    yield table(
        (f"`--duration {_DURATION}` at 200 ms a reply: faults", "Seconds", "Ratio"),
        [[faults, f"{took:.1f}", f"{took / _DURATION:.2f}"] for faults, took in ends],
    )
