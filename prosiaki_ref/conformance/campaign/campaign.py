"""Spends the budget, stage by stage: what finds the most for each action comes first."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count, takewhile

from ...generate.plans import Plan
from ..cases.library import Case, library
from ..cases.long_games import long_cases
from ..cases.meanwhile import Meanwhile
from ..cases.random_play import random_cases
from ..cases.triples import TripleCase, triple_cases
from ..fairness.samples import Fairness
from ..results import DEFAULT_BUDGET, Coverage
from .clock import Stopped
from .driver import Driver, started
from .jobs import Work, side_by_side
from .session import Session
from .shuffling import deal_often, reshuffle_runs
from .steering import LONG_GAMES, Steering, try_deals

_STEERED = 400
_WORTH_PREPARING = 1500  # actions; a stage with fewer is not worth the seconds that its cases take
_KEPT_BACK = 5000  # actions that the triples leave for long games and random play


class Campaign(Session):
    triples: list[TripleCase]
    unfinished: list[str]  # the stages that the time, an interrupt or breakdowns cut short or never came to

    def run(self) -> None:
        stages: dict[str, Callable[[], None]] = {
            "prepared cases and deals": self._prepared,
            "shuffles and triples": self._shuffles_and_triples,
            "long and steered games": self._long_and_steered,
            "random play": self._random_play,
        }
        self.triples, self.unfinished = [], list(stages)
        self._meanwhile = meanwhile = Meanwhile()
        with suppress(Stopped), closing(meanwhile):
            for self.stage, run in stages.items():
                run()
                if not self.in_time:
                    break
                self.unfinished.remove(self.stage)
        for driver in self.drivers:
            driver.drop_unanswered()
        self.recorder.settle()

    @property
    def why_unsent(self) -> str:
        if self.cut_short:
            return "before crashes or hangs cut the run short"
        if self.clock.interrupted():
            return "before the interrupt"
        return "within the duration" if self.unfinished else f"within the budget of {self.budget:,} actions"

    def fairness(self) -> Fairness:
        rows = [row for row in self.recorder.rows if row.case == "deal"]
        by_the_rules = self.judge.claims_deal and all(row.end == "agreed" or row.game and row.game.kept for row in rows)
        return self.recorder.shuffled.tested(self.recorder.voted, by_the_rules, self.options.seed)

    def coverage(self, fairness: Fairness) -> Coverage:
        agreed = {row.case for row in self.recorder.rows if row.end == "agreed" and row.whole}
        # With no limit on the actions, random play is meant to last until the time is up.
        endless = self.budget == math.inf and not self.cut_short and not self.clock.interrupted()
        unfinished = () if endless and len(self.unfinished) == 1 else tuple(self.unfinished)
        return Coverage(
            sum(case.triples for case in self.triples if case.id in agreed),
            sum(case.triples for case in self.triples),
            self.recorder.longest,
            fairness.deals,
            fairness.reshuffles,
            unfinished,
            self.why_unsent if unfinished else "",
        )

    def _prepared(self) -> None:
        recorder = self.recorder
        self.loads = self.takes_tables()
        recorder.room *= 1 if self.loads else 2  # Steered games show less in each step.
        if self.loads and len(self.judge.declared) > 2:
            cases = self.prepare(lambda profile, _: library(profile, recorder.rulings, only_rulings=True)).cases
            self.send([replace(case, id=f"{case.id}@rulings") for case in cases], self.budget / 4)
        if self.loads and self.budget >= DEFAULT_BUDGET:  # A smaller one may never come to those stages.
            self._meanwhile.start(self.judge.profile, self.bearing)
        rulings, self.library = self.bearing, self.prepare(library)
        prepared = iter(self.library.cases)
        self.send(prepared, min(self.budget * 0.6, 1500))
        try_deals(self, self.planned + min(self.budget * 0.14, 700))
        self.send(prepared, self.budget)
        if self.bearing != rulings and self.going(self.budget):
            again = self.prepare(library)
            self.library = replace(again, cases=[replace(case, id=f"{case.id}@again") for case in again.cases])
            self.send(self.library.cases, self.budget)

    def _share(self, part: float) -> float:
        """The limit for a stage that may spend this part of what is left."""
        return self.planned + (self.budget - self.planned) * part

    def _has_room(self, limit: float) -> bool:
        return self.loads and self.going(limit - _WORTH_PREPARING)

    def _shuffles_and_triples(self) -> None:
        """What only one process can do goes first, and the triples fill the time of the others."""
        reshuffling, limit = self._share(0.4), max(self._share(0.6), self.budget - _KEPT_BACK)
        self.prepare(lambda *_: self._meanwhile.wait())
        self.triples = self.prepare(triple_cases) if self._has_room(limit) else []
        runs = reshuffle_runs(self, reshuffling)
        # Later, each long game would keep all the other processes waiting.
        self._long_sent = len(self.drivers) > 1 and self.loads and limit + _KEPT_BACK <= self.budget
        long = self.prepare(long_cases) if self._long_sent else []
        limit += sum(len(case.actions) for case in long)
        runs += [[case] for case in long]
        promised = sum(len(case.actions) for run in runs for case in run)

        def taken(run: list[Case]) -> Iterator[Case]:
            nonlocal promised
            for case in run:
                promised -= len(case.actions)
                yield case

        waiting, triples = iter(runs), takewhile(lambda _: self.planned + promised < limit, self.triples)

        def work(driver: Driver) -> Work:
            dealing = driver is self.driver
            for run in () if dealing and self.drivers[1:] else waiting:
                yield from self.sending(driver, taken(run), self.budget, prepared=False)
            if dealing:
                yield from deal_often(self, driver)
            yield from self.sending(driver, triples, self.budget, prepared=False)

        side_by_side(self.drivers, work)

    def _long_and_steered(self) -> None:
        steered = min((self.budget - self.planned) / 4, _STEERED * (1 + 3 * self.judge.profile.random_draws))
        limit = self._share(0.9 if self.loads else 0.25)
        long = iter(self.prepare(long_cases) if self._has_room(limit) and not self._long_sent else ())
        steering = Steering(self, steered, LONG_GAMES)

        def work(driver: Driver) -> Work:
            yield from steering.short_games(driver)
            yield from self.sending(driver, long, limit, prepared=False)
            yield from steering.long_games(driver, limit)

        side_by_side(self.drivers, work)

    def _random_play(self) -> None:
        if self.loads:
            self.send(self._random_cases(), self.budget, prepared=False)
        else:
            side_by_side(self.drivers, Steering(self, self.budget).short_games)

    def takes_tables(self) -> bool:
        """An engine that takes none of many tables has no `load`, which the protocol allows."""
        tables, driver = self.explorer.play.tables, self.driver
        for _ in range(60 if tables.possible else 0):
            game = driver.play(plan := Plan(tables.make()), "load")
            if isinstance(game.replies[0], dict) and not started(game.replies[0]):
                self.recorder.set_aside(game.case, "the engine may have no `load`")
                continue
            self.judged(driver, game, plan)
            if started(game.replies[0]) or driver.breakdowns.total() > 5:
                return started(game.replies[0])
        return False

    def _random_cases(self) -> Iterator[Case]:
        for batch in count():
            yield from random_cases(
                self.judge.profile, self.judge.machine, self.recorder.rulings, self.options.seed, batch
            )
