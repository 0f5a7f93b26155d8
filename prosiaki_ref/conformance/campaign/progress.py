"""What a check tells while it runs: how far it is and, on a slow engine, the time left and each new kind of failure."""

from __future__ import annotations

import time
from collections.abc import Hashable, Sequence

from ..clock import Clock
from ..failures.findings import Finding
from ..failures.words import first_sight
from ..ledger import Row
from ..oracle.oracle import Judge
from ..results import Options

_OFTEN, _IN_A_LOG = 0.1, 15.0  # seconds between two tellings
_MOST_SHOWN = 20


class Progress:
    def __init__(self, clock: Clock, options: Options) -> None:
        self.clock, self.options = clock, options
        self._next = self._next_notice = 0.0
        self._rows, self._kinds = 0, set[Hashable]()

    @property
    def due(self) -> bool:
        return time.monotonic() > self._next or self.clock.slow

    def tell(self, stage: str, done: float) -> None:
        """`done` is the part of the budget that is spent."""
        clock, options, now = self.clock, self.options, time.monotonic()
        done, self._next = min(1.0, max(done, clock.elapsed / clock.duration)), now + _OFTEN
        if clock.slow and 0 < done < 1:
            stage += f", about {_rounded(clock.elapsed * (1 - done) / done)} left"
            if options.notice and now > self._next_notice:
                options.notice(f"{done:.0%} done: {stage}")
                self._next_notice = now + _IN_A_LOG
        if options.progress:
            options.progress(stage, done)

    def tell_finding(self, finding: Finding) -> None:
        if self.options.found and finding.shown:
            self.options.found(f"found: {finding.rule}, as in {first_sight(finding.judge.machine, finding.shown.game)}")

    def show_failures(self, judge: Judge, rows: Sequence[Row]) -> None:
        """The first of each kind. Which of them are one fault is known only at the end."""
        if not (self.options.notice and self.clock.slow):
            return
        for row in rows[self._rows :]:
            if (game := row.failing) and game.fault and len(self._kinds) < _MOST_SHOWN:
                kind = game.fault.kind, game.fault.keys, *(action[0] for action in game.plan.actions[-1:])
                if kind not in self._kinds:
                    self._kinds.add(kind)
                    self.options.notice(
                        f"found: {first_sight(judge.machine, game)} (case {row.case.partition('@')[0]})"
                    )
        self._rows = len(rows)


def _rounded(seconds: float) -> str:
    return f"{seconds / 60:.0f} min" if seconds > 150 else f"{max(1, round(seconds / 5)) * 5} s"
