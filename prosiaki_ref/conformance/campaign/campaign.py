"""Spends the budget: prepared cases first, then deals, steered games and random play."""

from __future__ import annotations

import time
from collections.abc import Iterator
from itertools import count

from ...engine.model import Rulings
from ...generate.plans import Plan
from ..cases.library import Case, library
from ..cases.random_play import random_cases
from ..protocol.errors import Breakdown
from .driver import started
from .session import Session
from .steering import steer, try_deals

_STEERED = 600


class Campaign(Session):
    def run(self) -> None:
        findings, profile = self.findings, self.judge.profile
        self.loads = self._takes_tables()
        findings.room *= 1 if self.loads else 2  # Steered games show less in each step.
        if self.loads and len(findings.alive) > 2:
            self.send(library(profile, findings.rulings, only_rulings=True).cases, self.budget / 4)
        rulings = self._prepare()
        cases = iter(self.library.cases)
        self.send(cases, min(self.budget * 0.6, 1500))
        try_deals(self, self.planned + min(self.budget * 0.14, 700))
        self.send(cases, self.budget * 0.9)
        if self._bearing(findings.rulings) != self._bearing(rulings):
            self._prepare()
            self.send(self.library.cases, self.budget * 0.9)
        left = self.budget - self.planned
        steer(
            self, self.planned + (left if not self.loads else min(left / 4, _STEERED * (1 + 7 * profile.random_draws)))
        )
        self.send(self._random_cases(), self.budget, prepared=False)

    def _prepare(self) -> Rulings:
        self.tell("preparing cases")
        rulings, began = self.findings.rulings, time.monotonic()
        self.library = library(self.judge.profile, self._bearing(rulings))
        self.began += time.monotonic() - began  # A duration is time spent on the engine.
        return rulings

    def _bearing(self, rulings: Rulings) -> Rulings:
        """The rulings, with those that only the deal reads at their defaults: prepared cases do not depend on them."""
        ruleset = self.judge.ruleset
        read = {site.ruling for site in ruleset.sites if site.procedure != ruleset.deal.name}
        return {name: rulings[name] if name in read else usual for name, usual in ruleset.default_rulings.items()}

    def _takes_tables(self) -> bool:
        for attempt in range(60 if self.explorer.play.tables.possible else 0):
            game = self.judged(self.driver.play(Plan(self.explorer.play.tables.make()), "load"))
            if started(game.replies[0]) or self.cut_short:
                return not self.cut_short
            if isinstance(game.replies[0], Breakdown) and attempt > 5:
                break
        return False

    def _random_cases(self) -> Iterator[Case]:
        for batch in count():
            yield from random_cases(
                self.judge.profile, self.judge.machine, self.findings.rulings, self.options.seed, batch
            )
