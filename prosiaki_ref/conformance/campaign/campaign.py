"""Spends the budget: prepared cases first, then deals, steered games and random play."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

from ...engine.model import Rulings
from ...generate.plans import Plan
from ..cases.library import Case, library
from ..cases.random_play import random_cases
from .driver import started
from .session import Session
from .steering import steer, try_deals

_STEERED = 600


class Campaign(Session):
    def run(self) -> None:
        recorder, profile = self.recorder, self.judge.profile
        self.loads = self.takes_tables()
        recorder.room *= 1 if self.loads else 2  # Steered games show less in each step.
        if self.loads and len(self.judge.declared) > 2:
            cases = library(profile, recorder.rulings, only_rulings=True).cases
            self.send([replace(case, id=f"{case.id}@rulings") for case in cases], self.budget / 4)
        rulings = self._prepare()
        prepared = iter(self.library.cases)
        self.send(prepared, min(self.budget * 0.6, 1500))
        try_deals(self, self.planned + min(self.budget * 0.14, 700))
        self.send(prepared, self.budget)
        if self._bearing(recorder.rulings) != self._bearing(rulings) and self.going(self.budget):
            self._prepare()
            self.library = replace(self.library, cases=[replace(c, id=f"{c.id}@again") for c in self.library.cases])
            self.send(self.library.cases, self.budget)
        left = self.budget - self.planned
        steer(self, self.planned + (min(left / 4, _STEERED * (1 + 7 * profile.random_draws)) if self.loads else left))
        self.send(self._random_cases(), self.budget, prepared=False)
        recorder.settle()

    @property
    def why_unsent(self) -> str:
        if self.cut_short:
            return "before crashes or hangs cut the run short"
        return "within the duration" if self.late else f"within the budget of {self.budget:,} actions"

    def _prepare(self) -> Rulings:
        self.tell("preparing cases")
        rulings, began = self.recorder.rulings, time.monotonic()
        self.library = library(self.judge.profile, self._bearing(rulings))
        self.began += time.monotonic() - began  # A duration is time spent on the engine.
        return rulings

    def _bearing(self, rulings: Rulings) -> Rulings:
        """The rulings, with those that only the deal reads at their defaults: prepared cases do not depend on them."""
        ruleset = self.judge.ruleset
        read = {site.ruling for site in ruleset.sites if site.procedure != ruleset.deal.name}
        return {name: rulings[name] if name in read else usual for name, usual in ruleset.default_rulings.items()}

    def takes_tables(self) -> bool:
        """An engine that takes none of many tables has no `load`, which the protocol allows."""
        tables = self.explorer.play.tables
        for _ in range(60 if tables.possible else 0):
            game = self.driver.play(plan := Plan(tables.make()), "load")
            if isinstance(game.replies[0], dict) and not started(game.replies[0]):
                self.recorder.set_aside(game.case, "the engine may have no `load`")
                continue
            self.judged(game, plan)
            if started(game.replies[0]) or self.driver.breakdowns.total() > 5:
                return started(game.replies[0])
        return False

    def _random_cases(self) -> Iterator[Case]:
        for batch in count():
            yield from random_cases(
                self.judge.profile, self.judge.machine, self.recorder.rulings, self.options.seed, batch
            )
