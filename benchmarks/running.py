"""Runs commands against the clock, and jobs side by side."""

from __future__ import annotations

import math
import os
import shlex
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from typing import Generic, TypeVar, cast

import psutil

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 300  # seconds for a command whose memory is watched
PROSIAKI = (sys.executable, "-m", "prosiaki_ref")
PYTHON_ENGINE = f"{ROOT / 'examples' / 'python-engine' / 'engine.py'}:Engine"

Item = TypeVar("Item")
Result = TypeVar("Result")
Command = Sequence[str | Path]


class Failed(Exception):
    """Something that a figure rests on did not work, so there is no figure."""


@dataclass(frozen=True)
class _Attempt(Generic[Result]):
    seconds: float
    result: Result | None = None
    error: str = ""  # the exception's type and message


def _attempt(job: Callable[[Item], Result], item: Item) -> _Attempt[Result]:
    began = time.monotonic()
    try:
        result = job(item)
    except Exception as error:
        traceback.print_exc()
        return _Attempt(time.monotonic() - began, error=f"{type(error).__name__}: {error}")
    return _Attempt(time.monotonic() - began, result)


def progress(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


@dataclass(frozen=True)
class Run:
    folder: Path  # for scratch files
    sample: int | None = None
    jobs: int = 1
    raised: list[tuple[str, str]] = field(default_factory=list)  # each job that raised, with its exception

    def some(self, items: Sequence[Item]) -> list[Item]:
        """All of them, or a seeded sample in their own order."""
        chosen = Random(0).sample(range(len(items)), min(self.sample or len(items), len(items)))
        return [items[index] for index in sorted(chosen)]

    def size(self, usual: int) -> int:
        return usual // 10 if self.sample else usual

    def new_cache(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="cache-", dir=self.folder))

    def each(
        self,
        label: str,
        job: Callable[[Item], Result],
        items: Sequence[Item],
        miss: Callable[[Item], Result],
        said: Callable[[Result], str] = lambda _: "done",
    ) -> list[Result]:
        """Returns each item's result, or `miss` of the item where the job raised. `said` words a line of progress."""

        def collected(attempts: Iterable[_Attempt[Result]]) -> list[Result]:
            results = []
            for number, (item, attempt) in enumerate(zip(items, attempts, strict=True), 1):
                name = ", ".join(map(str, item)) if isinstance(item, tuple | list) else str(item)
                results.append(miss(item) if attempt.error else cast(Result, attempt.result))
                if attempt.error:
                    self.raised.append((f"{label}: {name}", attempt.error))
                outcome = attempt.error or said(results[-1])
                progress(f"{label} {number}/{len(items)}, {attempt.seconds:.0f} s: {name}: {outcome}")
            return results

        if self.jobs == 1:
            return collected(map(partial(_attempt, job), items))
        with ProcessPoolExecutor(self.jobs, get_context("spawn")) as pool:
            return collected(pool.map(partial(_attempt, job), items))

    def alone(self) -> Run:
        """Returns the same run with one job at a time, for whatever is timed."""
        return replace(self, jobs=1)

    def medians(self, trials: Mapping[str, Callable[[], float]], repeats: int = 5) -> dict[str, float]:
        """The trials take turns, so that a busy moment slows them all alike."""
        figures: dict[str, list[float]] = {name: [] for name in trials}
        for _ in range(1 if self.sample else repeats):
            for name, trial in trials.items():
                figures[name].append(trial())
                progress(f"{name}: {figures[name][-1]:.2f}")
        return {name: median(each) for name, each in figures.items()}


@dataclass(frozen=True)
class Cost:
    seconds: float  # infinite if it was stopped
    megabytes: float


def cost(
    command: Command, stdin: Path | None = None, cache: Path | None = None, memory: bool = False, status: int = 0
) -> Cost:
    """Start to exit. The peak memory is polled, since the system's own count takes in the engine's process."""
    words, peak = list(map(str, command)), 0
    environment = os.environ | ({"PROSIAKI_CACHE": str(cache)} if cache else {})
    with open(stdin or os.devnull, "rb") as source, tempfile.TemporaryFile() as log:
        began = time.perf_counter()
        with psutil.Popen(words, stdin=source, stdout=subprocess.DEVNULL, stderr=log, env=environment) as process:
            while memory and process.poll() is None:
                with suppress(psutil.Error):
                    peak = max(peak, process.memory_info().rss)
                if time.perf_counter() - began > PATIENCE:
                    process.terminate()
                    return Cost(math.inf, peak / 2**20)
                time.sleep(0.005)
        seconds = time.perf_counter() - began
        log.seek(0)
        said = log.read()
        # An uncaught exception gives the same status as a check that finds failures.
        if process.returncode != status or (status and b"Traceback" in said):
            tail = said[-2000:].decode(errors="replace")
            raise Failed(f"`{shlex.join(words)}` exited with status {process.returncode}\n{tail}")
    return Cost(seconds, peak / 2**20)


def seconds(command: Command, stdin: Path | None = None, cache: Path | None = None) -> float:
    return cost(command, stdin, cache).seconds


def check_command(run: Run, *arguments: str | Path) -> Command:
    return [*PROSIAKI, "check", "--failures", run.folder / "failures", *arguments]
