"""One engine under test: sends it cases within the budget, and has each game judged."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator
from random import Random

from ...explore.curiosity import Curiosity
from ...explore.plans import Plan
from ...language.deck import cards_needed
from ..cases.library import Case, Library
from ..judge.following import BREAKDOWNS, Game, Judge
from ..results import DEFAULT_BUDGET, Options
from .findings import Findings
from .shunning import Shunning
from .talk import Talk

_MOST_TIME_LOST = 15.0
IDLE_GAMES = 400


class Session:
    def __init__(self, talk: Talk, judge: Judge, options: Options) -> None:
        self.talk, self.judge, self.options = talk, judge, options
        self.random, profile = Random(options.seed), judge.profile
        self.explorer = Curiosity(profile.ruleset, profile.limits, self.random)
        self.findings = Findings(judge, self.explorer)
        self.shunning = Shunning(self.explorer, self.findings.evidence)
        self.budget: float = (
            options.budget if options.budget is not None else math.inf if options.duration else DEFAULT_BUDGET
        )
        self.began, self.planned = time.monotonic(), 0
        self.library = Library([], frozenset())
        self.loads = self.deals = False
        fewest, most = profile.limits.players
        self.deal_seats = [
            n for n in range(fewest, most + 1) if cards_needed(judge.ruleset, n) <= len(judge.machine.cards)
        ]

    @property
    def cut_short(self) -> bool:
        return self.talk.lost > _MOST_TIME_LOST

    def tell(self, stage: str) -> None:
        if self.options.progress:
            elapsed = (time.monotonic() - self.began) / (self.options.duration or math.inf)
            self.options.progress(stage, min(1.0, max(self.planned / (self.budget or 1), elapsed)))

    def going(self, limit: float) -> bool:
        late = self.options.duration is not None and time.monotonic() - self.began > self.options.duration
        return self.planned < min(limit, self.budget) and not late and not self.cut_short

    def judged(self, game: Game, prepared: bool = False) -> Game:
        return self.noted(self.findings.add(game, prepared))

    def noted(self, game: Game) -> Game:
        if game.fault and game.fault.kind in BREAKDOWNS:
            self.shunning.learn(game, self.findings.rulings)
        return game

    def send(self, cases: Iterable[Case], limit: float, prepared: bool = True) -> None:
        def safe(plan: Plan) -> Plan | None:
            return self.shunning.safe_part(plan, self.findings.rulings) if self.shunning.shunned else plan

        def plans() -> Iterator[tuple[str, Plan]]:
            source, idle = iter(cases), 0
            while self.loads and self.going(limit) and idle < IDLE_GAMES and (case := next(source, None)):
                plan = safe(case.plan)
                idle = 0 if prepared or (plan and plan.actions) else idle + 1
                if plan and plan.actions and (not prepared or self._selected(case)):
                    plan = plan.until(int(min(self.budget - self.planned, len(plan.actions))))
                    self.planned += len(plan.actions)
                    yield case.id, plan

        for number, game in enumerate(self.talk.stream(plans(), safe)):
            self.judged(game, prepared)
            if number % 50 == 0:
                self.tell("prepared cases" if prepared else "random play")

    def _selected(self, case: Case) -> bool:
        rules, sites = self.options.rules, self.judge.ruleset.sites
        if rules is None or any(self.judge.ruleset.rules[rule].law for rule in rules):
            return True
        return case.rule in rules or any(sites[b.site].rule in rules or sites[b.site].ruling for b in case.decides)
