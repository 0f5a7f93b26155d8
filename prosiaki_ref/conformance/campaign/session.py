"""One engine under test: sends it cases within the budget, and has each game judged."""

from __future__ import annotations

import math
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random
from typing import TypeVar

from ...engine.model import Rulings
from ...generate.novelty_search import NoveltySearch
from ...generate.plans import Plan
from ...language.deck import cards_needed
from ..cases.library import Case, Library
from ..fairness.samples import DEALS
from ..oracle.oracle import Judge
from ..oracle.profile import Profile
from ..oracle.transcript import BREAKDOWNS, Judged, Transcript
from ..results import DEFAULT_BUDGET, Options, Played
from .detours import detour
from .driver import Driver
from .jobs import Work, side_by_side
from .progress import Progress
from .quarantine import Quarantine
from .recorder import Recorder

_MOST_BREAKDOWNS, _MOST_HANGS = 40, 8  # Each costs a restart, and a hang a wait too.
IDLE_GAMES = 400
_ACTIONS_A_DEAL = 4  # A small budget asks for a short run.

Made = TypeVar("Made")


class Session:
    def __init__(self, drivers: Sequence[Driver], judge: Judge, options: Options) -> None:
        """The drivers share one clock. The first is for whatever needs just one."""
        self.drivers, self.driver, self.clock = drivers, drivers[0], drivers[0].clock
        self.judge, self.options = judge, options
        self.random, profile = Random(options.seed), judge.profile
        self.explorer = NoveltySearch(profile.ruleset, profile.limits, self.random)
        self.recorder = Recorder(judge, self.explorer)
        self.quarantine = Quarantine(self.explorer)
        self.budget: float = (
            options.budget if options.budget is not None else math.inf if options.duration else DEFAULT_BUDGET
        )
        self.progress, self.stage = Progress(judge, self.clock, options), ""
        self.library = Library([])
        self.loads = self.deals = self.cut_short = False
        self.planned = self.dealt_often = self.doubted_deals = self._restarts = 0
        self._detours: deque[Case] = deque()
        fewest, most = profile.limits.players
        self.deal_seats = [
            n for n in range(fewest, most + 1) if cards_needed(judge.ruleset, n) <= len(judge.machine.cards)
        ]

    @property
    def agreed(self) -> list[Judged]:
        """The right games to reason from. Where they can, they are prepared cases, which no seed changes."""
        return self.recorder.prepared + ([] if self.loads else self.recorder.others)

    @property
    def played(self) -> Played:
        games = [*self.agreed, *(row.game for row in self.recorder.rows if row.game)]
        return Played(self.judge.profile, games, self.clock.deadline)

    @property
    def sent(self) -> int:
        return sum(driver.acts for driver in self.drivers)

    @property
    def in_time(self) -> bool:
        return not self.cut_short and not self.clock.closing

    def going(self, limit: float) -> bool:
        return self.planned < min(limit, self.budget) and self.in_time

    @property
    def bearing(self) -> Rulings:
        """The rulings, with those that only the deal reads at their defaults: prepared cases do not depend on them."""
        ruleset, rulings = self.judge.ruleset, self.recorder.rulings
        read = {site.ruling for site in ruleset.sites if site.procedure != ruleset.deal.name}
        return {name: rulings[name] if name in read else usual for name, usual in ruleset.default_rulings.items()}

    def prepare(self, make: Callable[[Profile, Rulings], Made]) -> Made:
        self.progress.tell("preparing cases", self._done)
        with self.clock.preparing():
            return make(self.judge.profile, self.bearing)

    def judged(self, driver: Driver, game: Transcript, planned: Plan, prepared: bool = False) -> Judged:
        return self.noted(driver, self.recorder.add(game, planned, prepared))

    def tell(self) -> None:
        if self.progress.due:
            self.progress.tell(self.stage, self._done)
            self.progress.show_failures(self.recorder.rows)

    @property
    def _done(self) -> float:
        """Deals cost no budget, but they take time."""
        return (self.sent + self.dealt_often) / (self.budget + self.deals_wanted or 1)

    @property
    def deals_wanted(self) -> int:
        """For the test of the shuffle."""
        selected, law = self.options.rules, self.judge.ruleset.law("shuffle")
        asked = self.recorder.shuffled.wanted and (selected is None or law in selected)
        return int(min(DEALS, self.budget / _ACTIONS_A_DEAL)) if asked else 0

    def noted(self, driver: Driver, game: Judged) -> Judged:
        self.tell()
        if not game.fault:
            return game
        self.clock.save_some()
        if game.fault.kind in BREAKDOWNS:
            self.quarantine.learn(game, [*self.recorder.prepared, *self.recorder.others], self.recorder.rulings)
            breakdowns = sum((each.breakdowns for each in self.drivers), Counter[str]())
            self.cut_short = breakdowns.total() >= _MOST_BREAKDOWNS or breakdowns["hang"] >= _MOST_HANGS
        elif self._restarts < _MOST_BREAKDOWNS and self.recorder.prepared and self.quarantine.learn_leak(game):
            # Every later game would start wrong too, and hide all other faults.
            driver.restart()
            self._restarts += 1
        return game

    def died_before(self, driver: Driver, game: Transcript) -> bool:
        """An engine that exits after some step is found dead by the next game, which has done nothing wrong."""
        if isinstance(game.replies[0], dict) or not game.earlier or (last := game.earlier[-1]).deal:
            return False
        steps, rulings = self.explorer.game(self.recorder.rulings, 0, last), self.recorder.rulings
        probes = self.explorer.probes(steps[-1].after, rulings) if steps else []
        if not probes:
            return False
        plan = Plan(last.table, (*last.actions, probes[0]))
        again = driver.play(plan, "after a game")
        return not isinstance(again.replies[-1], dict) and bool(self.judged(driver, again, plan).fault)

    def send(self, cases: Iterable[Case], limit: float, prepared: bool = True) -> None:
        source = iter(cases)
        side_by_side(self.drivers, lambda driver: self.sending(driver, source, limit, prepared))

    def sending(self, driver: Driver, source: Iterator[Case], limit: float, prepared: bool = True) -> Work:
        """Other processes may take from the same source."""
        sent, following = dict[str, Case](), list[Case]()

        def next_case() -> Case | None:
            if following or (prepared and self._detours):
                return following.pop() if following else self._detours.popleft()
            case = next(source, None)
            # A state leak shows only to the process that played the game before.
            following.extend(islice(source, bool(case and "/old-game" in case.id)))
            return case

        def plans() -> Iterator[tuple[str, Plan]]:
            idle = 0
            while self.loads and self.going(self.budget if following else limit) and idle < IDLE_GAMES:
                if not (case := next_case()):
                    return
                plan = self._safe_part(case, prepared) if not case.rules or self._selected(case) else None
                idle = 0 if prepared or plan or case.rules else idle + 1
                # Any other game is cut to the budget. A prepared case is sent whole or not at all.
                if plan and (not prepared or len(plan.actions) <= self.budget - self.planned):
                    plan = plan.until(int(min(self.budget - self.planned, len(plan.actions))))
                    self.planned, sent[case.id] = self.planned + len(plan.actions), case
                    yield case.id, plan

        def still_safe(case: str, plan: Plan) -> Plan | None:
            return (
                None
                if self.cut_short
                else self._safe_part(replace(sent[case], table=plan.table, actions=plan.actions), prepared)
            )

        while True:
            for finished in driver.stream_with_pauses(plans(), still_safe):
                if finished:
                    plan, played = finished
                    case = replace(sent[played.case], table=plan.table, actions=plan.actions) if prepared else None
                    self._take(driver, case, plan, played)
                yield
            if not (prepared and self._detours and self.going(limit)):
                return

    def _take(self, driver: Driver, case: Case | None, plan: Plan, played: Transcript) -> None:
        restarts = self._restarts
        if self.died_before(driver, played):
            self.recorder.set_aside(played.case, "the engine had died of the game before")
            self._detours += [case] if case else []
        elif (fault := self.judged(driver, played, plan, bool(case)).fault) and case:
            self._go_round(case, fault.step)
            self._detours += [case] * (self._restarts > restarts)

    def _safe_part(self, case: Case, prepared: bool) -> Plan | None:
        barred = self.quarantine.first_barred(case.plan, self.recorder.rulings)
        if barred is None:
            return case.plan if case.actions else None
        if prepared:
            self.recorder.set_aside(case.id, "they have a step like one at which the engine broke down")
            self._go_round(case, barred)
        return case.plan.until(barred) if barred > 0 and not prepared else None

    def _go_round(self, case: Case, step: int) -> None:
        self._detours += filter(None, [detour(self.explorer, self.recorder.rulings, case, step)])

    def _selected(self, case: Case) -> bool:
        rules, ruleset = self.options.rules, self.judge.ruleset
        if rules is None or not rules.isdisjoint(case.rules) or any(ruleset.sites[m.site].ruling for m in case.decides):
            return True
        dealing = {clause.rule for clause in ruleset.deal.clauses}
        return any(ruleset.rules[rule].law not in (None, "shuffle") or rule in dealing for rule in rules)
