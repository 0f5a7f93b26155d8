"""Stops the prover at once, in all its threads, when its time is up or Ctrl-C is pressed."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event
from typing import TypeVar

Result = TypeVar("Result")
# Z3 forgets an interrupt that comes just before a question starts, so interrupts are repeated, this many seconds apart.
_REPEAT = 0.05


class OutOfTime(Exception):
    """The work has been told to stop. What it has not settled is unknown."""


@dataclass(frozen=True)
class TimeLimit:
    """For one piece of work. A copy with another `each_question` stops together with the original."""

    each_question: float | None = None  # seconds for the solver, against a hang
    in_all: float | None = None
    _stopped: Event = field(default_factory=Event)
    _interrupts: set[Callable[[], None]] = field(default_factory=set)

    def run(self, work: Callable[[], Result]) -> Result:
        """Returns what `work` returns. Once the time is up, `check` and `interrupting` raise OutOfTime within it.

        The work gets a thread of its own, because Python does not see Ctrl-C while its main thread is inside Z3.
        """
        with ThreadPoolExecutor(1) as pool:
            try:
                wait([result := pool.submit(work)], self.in_all)
            finally:
                while not result.done():
                    self._stopped.set()
                    for interrupt in self._interrupts.copy():
                        interrupt()
                    wait([result], _REPEAT)
        return result.result()

    def check(self) -> None:
        """Raises OutOfTime if the work has to stop."""
        if self._stopped.is_set():
            raise OutOfTime

    @contextmanager
    def interrupting(self, interrupt: Callable[[], None]) -> Iterator[None]:
        """For a long call that `interrupt` can end from another thread. Raises OutOfTime if it may have."""
        self.check()
        self._interrupts.add(interrupt)
        try:
            yield
        finally:
            self._interrupts.discard(interrupt)
            self.check()


UNLIMITED = TimeLimit()
"""For work that is never `run`, and so never stopped."""
