"""The time that a check has. Without `--duration` it only words the progress, and changes no result."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SLOW_REPLY, _NOTICEABLE = 0.001, 1.0  # seconds: for each reply, and in all
_CLOSING = 0.25  # seconds
_FOR_LOOKING, _OVERRUN = 0.75, 1.05  # of the duration, on a slow engine that has failures to shrink


class Stopped(Exception):
    """The time is up, or the user has interrupted the check. The engine is asked nothing more."""


class Clock:
    def __init__(self, duration: float | None = None, interrupted: Callable[[], bool] = bool, jobs: int = 1) -> None:
        self.duration, self.interrupted, self._jobs = duration or math.inf, interrupted, jobs
        self.began = time.monotonic()
        self.deadline = self.began + self.duration
        self.waited, self.replies, self._spare = 0.0, 0, self.duration / 2

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.began

    @property
    def slow(self) -> bool:
        """The run takes its time from the engine, not from the kit."""
        return self.waited > _NOTICEABLE and self.waited * self._jobs > self.replies * _SLOW_REPLY

    @property
    def over(self) -> bool:
        return time.monotonic() > self.deadline or self.interrupted()

    @property
    def closing(self) -> bool:
        """Nothing new is begun, so that a quick engine answers all that it was sent, and can exit by itself."""
        return time.monotonic() > self.deadline - min(_CLOSING, self.duration / 20) or self.interrupted()

    @contextmanager
    def preparing(self) -> Iterator[None]:
        """Preparing cases may use up half of a duration, and no more: the rest is for the engine."""
        began = time.monotonic()
        yield
        took = time.monotonic() - began
        excess, self._spare = max(0.0, took - self._spare), max(0.0, self._spare - took)
        self.began, self.deadline = self.began + excess, self.deadline + excess

    def save_some(self) -> None:
        if self.slow:
            self.deadline = self.began + self.duration * _FOR_LOOKING

    def for_shrinking(self) -> None:
        """On a quick engine that takes a moment, so there is no need to cut it short."""
        self.deadline = self.began + self.duration * _OVERRUN if self.slow else math.inf
