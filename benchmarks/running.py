"""Runs commands against the clock, and jobs side by side."""

from __future__ import annotations

import math
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from typing import TypeVar

import psutil
from rich.console import Console
from rich.progress import track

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
class Run:
    folder: Path  # for scratch files
    sample: int | None = None
    jobs: int = 1

    def some(self, items: Sequence[Item]) -> list[Item]:
        """All of them, or a seeded sample in their own order."""
        chosen = Random(0).sample(range(len(items)), min(self.sample or len(items), len(items)))
        return [items[index] for index in sorted(chosen)]

    def size(self, usual: int) -> int:
        return usual // 10 if self.sample else usual

    def new_cache(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="cache-", dir=self.folder))

    def each(self, label: str, job: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        console = Console(stderr=True)

        def shown(results: Iterator[Result]) -> list[Result]:
            quiet = not console.is_terminal
            return list(track(results, label, len(items), console=console, transient=True, disable=quiet))

        if self.jobs == 1:
            return shown(map(job, items))
        with ProcessPoolExecutor(self.jobs, get_context("spawn")) as pool:
            return shown(pool.map(job, items))

    def medians(self, trials: Mapping[str, Callable[[], float]], repeats: int = 5) -> dict[str, float]:
        """The trials take turns, so that a busy moment slows them all alike."""
        rounds = [{name: trial() for name, trial in trials.items()} for _ in range(1 if self.sample else repeats)]
        return {name: median(each[name] for each in rounds) for name in trials}


@dataclass(frozen=True)
class Cost:
    seconds: float  # infinite if it was stopped
    megabytes: float


def cost(command: Command, stdin: Path | None = None, cache: Path | None = None, memory: bool = False) -> Cost:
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
        if process.returncode:
            log.seek(0)
            said = log.read()[-2000:].decode(errors="replace")
            raise Failed(f"`{shlex.join(words)}` exited with status {process.returncode}\n{said}")
    return Cost(seconds, peak / 2**20)


def seconds(command: Command, stdin: Path | None = None, cache: Path | None = None) -> float:
    return cost(command, stdin, cache).seconds


def check_command(run: Run, *arguments: str | Path) -> Command:
    return [*PROSIAKI, "check", "--failures", run.folder / "failures", *arguments]
