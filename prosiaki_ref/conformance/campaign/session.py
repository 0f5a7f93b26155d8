"""One engine under test: sends it cases within the budget, and has each game judged."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator
from random import Random

from ...generate.novelty_search import NoveltySearch
from ...generate.plans import Plan
from ...language.deck import cards_needed
from ..cases.library import Case, Library
from ..oracle.oracle import Judge
from ..oracle.transcript import BREAKDOWNS, Judged, Transcript
from ..results import DEFAULT_BUDGET, Options
from .driver import Driver
from .findings import Findings
from .quarantine import Quarantine

_MOST_TIME_LOST = 15.0
IDLE_GAMES = 400


class Session:
    def __init__(self, driver: Driver, judge: Judge, options: Options) -> None:
        self.driver, self.judge, self.options = driver, judge, options
        self.random, profile = Random(options.seed), judge.profile
        self.explorer = NoveltySearch(profile.ruleset, profile.limits, self.random)
        self.findings = Findings(judge, self.explorer)
        self.quarantine = Quarantine(self.explorer, self.findings.passed)
        self.budget: float = (
            options.budget if options.budget is not None else math.inf if options.duration else DEFAULT_BUDGET
        )
        self.began, self.planned = time.monotonic(), 0
        self.library = Library([])
        self.loads = self.deals = False
        fewest, most = profile.limits.players
        self.deal_seats = [
            n for n in range(fewest, most + 1) if cards_needed(judge.ruleset, n) <= len(judge.machine.cards)
        ]

    @property
    def cut_short(self) -> bool:
        return self.driver.lost > _MOST_TIME_LOST

    def tell(self, stage: str) -> None:
        if self.options.progress:
            elapsed = (time.monotonic() - self.began) / (self.options.duration or math.inf)
            self.options.progress(stage, min(1.0, max(self.planned / (self.budget or 1), elapsed)))

    def going(self, limit: float) -> bool:
        late = self.options.duration is not None and time.monotonic() - self.began > self.options.duration
        return self.planned < min(limit, self.budget) and not late and not self.cut_short

    def judged(self, game: Transcript, prepared: bool = False) -> Judged:
        return self.noted(self.findings.add(game, prepared))

    def noted(self, game: Judged) -> Judged:
        if game.fault and game.fault.kind in BREAKDOWNS:
            self.quarantine.learn(game, self.findings.rulings)
        return game

    def send(self, cases: Iterable[Case], limit: float, prepared: bool = True) -> None:
        def safe(plan: Plan) -> Plan | None:
            return self.quarantine.safe_part(plan, self.findings.rulings) if self.quarantine.barred else plan

        def plans() -> Iterator[tuple[str, Plan]]:
            source, idle = iter(cases), 0
            while self.loads and self.going(limit) and idle < IDLE_GAMES and (case := next(source, None)):
                plan = safe(case.plan)
                idle = 0 if prepared or (plan and plan.actions) else idle + 1
                if plan and plan.actions and (not prepared or self._selected(case)):
                    plan = plan.until(int(min(self.budget - self.planned, len(plan.actions))))
                    self.planned += len(plan.actions)
                    yield case.id, plan

        for number, game in enumerate(self.driver.stream(plans(), safe)):
            self.judged(game, prepared)
            if number % 50 == 0:
                self.tell("prepared cases" if prepared else "random play")

    def _selected(self, case: Case) -> bool:
        rules, sites = self.options.rules, self.judge.ruleset.sites
        if rules is None or any(self.judge.ruleset.rules[rule].law for rule in rules):
            return True
        return case.rule in rules or any(sites[b.site].rule in rules or sites[b.site].ruling for b in case.decides)
