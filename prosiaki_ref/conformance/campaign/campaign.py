"""Spends the budget, stage by stage: what finds the most for each action comes first."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from itertools import takewhile

from ...generate.plans import Plan
from ...language.ruleset import DEAL
from ..cases.library import Case, library, ruling_cases
from ..cases.long_games import long_cases
from ..cases.meanwhile import Meanwhile
from ..cases.random_play import random_cases
from ..cases.runs import run_cases
from ..cases.triples import TripleCase, triple_cases
from ..clock import Stopped
from ..driver import Driver, started
from ..fairness.samples import Fairness
from ..gaps import Gaps
from ..known.entries import KnownGap
from ..learn.model import Model
from ..oracle.transcript import Judged
from ..results import DEFAULT_BUDGET, Coverage, Gap, Options
from .chains import collect_chains
from .deciding import Deciding
from .jobs import Work, side_by_side
from .matches import play_matches
from .restores import Restores
from .session import Session
from .shuffling import deal_often, reshuffle_runs
from .steering import DEAL_ACTIONS, LONG_GAMES, Steering, try_deals
from .witnesses import Witnesses

_STEERED = 400  # actions. Each waits for its reply, so they are the slowest.
_TRIED_TABLES = 60  # An engine with few seat counts or a gap declines many.
_FIRST_CASES = 1500  # actions, which decide nearly every clause. The deals come next, so that a short run has both.
_ROUNDS = 4  # of explaining games and sending further ones
_MOST_LEAK_RESTARTS = 200  # Past it, games that a state leak may have spoilt keep their rules unchecked.
_WORTH_PREPARING = 1500  # actions; a stage with fewer is not worth the seconds that its cases take
_KEPT_BACK = 5000  # actions that the triples leave for long games and random play


class Campaign(Session):
    def __init__(self, drivers: Sequence[Driver], model: Model, options: Options) -> None:
        super().__init__(drivers, model, options)
        self.triples: list[TripleCase] = []
        self.unfinished: list[str] = []  # the stages that the time, an interrupt or breakdowns cut short or left out
        self.witnesses, self.deciding, self._meanwhile = Witnesses(self), Deciding(self), Meanwhile()
        self.restores = Restores(self)
        self.looked = 0  # the actions that were spent on looking for faults
        self.whole = False  # Every planned game was sent.
        self._leak_restarts = 0
        self._gaps: tuple[object, list[Gap], list[KnownGap]] | None = None

    def run(self, seen_enough: Callable[[], object] = bool) -> None:
        """Plays and explains the games. `seen_enough` is asked after each stage, and can end it with no verdict."""
        stages: dict[str, Callable[[], None]] = {
            "prepared cases and deals": self._prepared,
            "shuffles and rare situations": self._shuffles_and_triples,
            "long games and games from a deal": self._long_and_steered,
            "random play": self._random_play,
        }
        self.unfinished = list(stages)
        with suppress(Stopped), closing(self._meanwhile):
            for self.stage, run in stages.items():
                run()
                if not self.in_time:
                    break
                self.unfinished.remove(self.stage)
                self.learn(last=False)
                if self.loads and seen_enough():
                    while self.deciding.send_more(self.gaps()[0]) and self.learn(last=False):
                        pass  # The edges of a patch can still speak against it.
                    if seen_enough():
                        return
        self.looked = self.sent
        self.finish()

    def finish(self) -> None:
        """Explains what is left, and sends the games that the verdict still needs. These come on top of the budget."""
        self.clock.start_shrinking()
        self.deciding, self.stage, self._limit = Deciding(self), "untested parts of rules", self.budget
        self.whole = not self.cut_short and self._all_sent()
        with suppress(Stopped):
            self._settle_down()
            self.budget = math.inf
            self.witnesses.play_the_known(self.options.known.failures)
            self.restores.run(min(self.looked, DEFAULT_BUDGET))
            for _ in range(_ROUNDS):
                while self.learn() and not self.clock.over:
                    self._settle_down()
                again = self._replay_after_leaks()
                if not (again | self._try_the_listed() | (self.whole and self.deciding.send_more(self.gaps()[0]))):
                    break
            if self.whole and self.loads and not self.model.findings and not self.gaps()[0]:
                self.deciding.search_longer()
            self.witnesses.try_the_unspecified()
            self.learn()
        self.budget, self.whole = self._limit, self.whole and not self.clock.over
        self._settle_down()
        if any(map(self.learner.is_open, self.recorder.failing)):
            games = [row.game for row in self.recorder.rows if row.game and (row.game.fault or row.prepared)]
            self.learner.give_up(self.driver, games, self.recorder.found.known)

    def _settle_down(self) -> None:
        for driver in self.drivers:
            driver.drop_unanswered()
        self.recorder.settle()

    def _all_sent(self) -> bool:
        """Returns whether the run came to every prepared case; or, with no `load`, spent a default budget."""
        if not self.loads:
            return self.budget >= DEFAULT_BUDGET and not self.unfinished[1:]
        sent = {row.case for row in self.recorder.rows}
        return (
            all(case.id in sent for case in self.library.cases if case.actions and self._selected(case))
            and not self.unfinished[3:]
        )

    def _replay_after_leaks(self) -> bool:
        """Returns whether it has played again any game that was put down to a state leak without proof.

        If one goes wrong again, a new process has the last word on it.
        """
        leaks, recorder, driver = [each for each in self.model.findings if each.is_leak], self.recorder, self.driver

        def in_doubt(game: Judged | None) -> bool:
            explained = game and any(each.explains(self.judge, game) for each in self.model.findings)
            return bool(game and not explained and any(each.covers(self.judge, game) for each in leaks))

        doubted = [row for row in recorder.rows if in_doubt(row.failing)] if leaks and not self.cut_short else []
        for row in takewhile(lambda _: self._leak_restarts < _MOST_LEAK_RESTARTS, doubted):
            assert row.game
            game = driver.play(row.game.plan, row.case)
            if in_doubt(self.judge.failing(game, recorder.found)):
                self._leak_restarts += 1
                driver.restart()
                game = driver.play(row.game.plan, row.case)
            recorder.rows = [each for each in recorder.rows if each is not row]
            judged = recorder.add(game, row.prepared)
            for leak in leaks if not game.earlier else ():
                leak.shown_alone[id(judged.replies[0])] = judged
        return bool(doubted) and self._leak_restarts < _MOST_LEAK_RESTARTS

    def _try_the_listed(self) -> bool:
        """Returns whether it has sent a move that a list is wrong about. The engine may really play so."""
        plans = []
        for key, game in list(self.recorder.wrong_lists.items()) if self.loads else ():
            oracle, machine = self.judge.follow_players(game, self.recorder.found), self.judge.machine
            if (wrong := oracle.wrong_list) and wrong.action and not self.listed[key]:
                self.listed[key] += 1
                if not game.plan.deal:
                    plans.append(("legal", Plan(game.plan.table, (*game.plan.actions, wrong.action))))
                elif machine.can_load(state := oracle.readings[0].state, self.recorder.rulings):
                    plans.append(("legal", Plan(machine.loaded_table(state), (wrong.action,))))
        side_by_side(self.drivers[:1], lambda driver: self.playing(driver, iter(plans), True))
        return bool(plans)

    def gaps(self) -> tuple[list[Gap], list[KnownGap]]:
        """Returns the gaps, and the known ones that the engine no longer has. Having no `deal` at all is none."""
        rows, known = self.recorder.rows, self.options.known.gaps
        key = self.judge, sum(bool(row.game and row.game.declined) for row in rows)
        if not self._gaps or self._gaps[0] != key:
            games = self.model.judged(self.judge, (), self.recorder.found.known)
            found = Gaps(rows, self.explorer, games, self.options.rules)
            self._gaps = key, found.described(known, () if self.deals else [DEAL]), list(filter(found.closed, known))
        return self._gaps[1], self._gaps[2]

    @property
    def why_unsent(self) -> str:
        if self.cut_short:
            return self.cut_short
        if self.clock.interrupted():
            return "before the interrupt"
        return "within the duration" if self.unfinished else f"within the budget of {self.budget:,} actions"

    def fairness(self) -> Fairness:
        rows = [row for row in self.recorder.rows if row.case == "deal"]
        by_the_rules = self.judge.claims_deal and all(row.game and row.game.kept for row in rows if row.end != "agreed")
        return self.recorder.shuffled.tested(self.recorder.voted, by_the_rules, self.options.seed)

    def coverage(self, fairness: Fairness) -> Coverage:
        agreed = {row.case for row in self.recorder.rows if row.end == "agreed"}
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
        self.loads = self.takes_tables()
        self._prepare_later_stages()
        if self.loads and len(self.judge.declared) > 2:
            cases = ruling_cases(self.source, self.prepare(library).cases)
            self.send([replace(case, id=f"{case.id}@rulings") for case in cases], self.budget / 4)
            self._prepare_later_stages()
        rulings, self.library = self.rulings_of_cases, self.prepare(library)
        prepared = iter(self.library.cases)
        self.send(prepared, min(self.budget * 0.6, _FIRST_CASES))
        try_deals(self, self.planned + min(self.budget * 0.14, DEAL_ACTIONS))
        self.send(prepared, self.budget)
        if self.in_time:
            self.learn(last=False)
        if self.rulings_of_cases != rulings and self.going(self.budget):
            again = self.prepare(library)
            self.library = replace(again, cases=[replace(case, id=f"{case.id}@again") for case in again.cases])
            self.send(self.library.cases, self.budget)

    def _prepare_later_stages(self) -> None:
        if self.loads and self.budget >= DEFAULT_BUDGET:  # A smaller one may never come to those stages.
            self._meanwhile.start(self.source, self.rulings_of_cases)

    def _share(self, part: float) -> float:
        """Returns the limit for a stage that may spend this part of what is left."""
        return self.planned + (self.budget - self.planned) * part

    def _has_room(self, limit: float) -> bool:
        return self.loads and self.going(limit - _WORTH_PREPARING)

    def _shuffles_and_triples(self) -> None:
        """Sends the samples of shuffles, which need one process each, and then the triples, which any can take."""
        reshuffling, limit = self._share(0.4), max(self._share(0.6), self.budget - _KEPT_BACK)
        wanted = self._has_room(limit)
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

        def prepared_triples() -> Iterator[Case]:
            # They are asked for last, so that a first check has work while a second process prepares them.
            self.prepare(lambda *_: self._meanwhile.wait())
            self.triples = self.prepare(triple_cases) if wanted else []
            yield from self.prepare(run_cases) if wanted else []
            yield from self.triples

        waiting, triples = iter(runs), takewhile(lambda _: self.planned + promised < limit, prepared_triples())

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
        limit = self._share(0.95 if self.loads else 0.25)
        long = iter(self.prepare(long_cases) if self._has_room(limit) and not self._long_sent else ())
        steering = Steering(self, steered, LONG_GAMES)

        def work(driver: Driver) -> Work:
            yield from steering.short_games(driver)
            # A round may go wrong only on the process that has played the one before, so one plays all the matches.
            if driver is self.driver and self.loads:
                yield from play_matches(self, driver, self._share(0.25))
            yield from self.sending(driver, long, limit, prepared=False)
            yield from steering.long_games(driver, limit)
            if driver is self.driver and not self.loads:
                yield from play_matches(self, driver, self._share(0.3))
                yield from collect_chains(self, driver, self._share(0.5))

        side_by_side(self.drivers, work)

    def _random_play(self) -> None:
        if self.loads:
            self.send(self._random_cases(), self.budget, prepared=False)
        else:
            # Each game ends at the first difference that is not known yet, so those are learned on the way.
            while self.going(self.budget) and (before := self.planned) is not None:
                side_by_side(self.drivers, Steering(self, max(self.planned / 3, _STEERED)).short_games)
                if not self.learn(last=False) and self.planned == before:
                    return

    def takes_tables(self) -> bool:
        """Returns whether the engine has `load`. One that takes none of many tables has none, which is allowed."""
        tables, driver = self.explorer.play.tables, self.driver
        for _ in range(_TRIED_TABLES if tables.possible else 0):
            game = driver.play(Plan(tables.make()), "load")
            if isinstance(game.replies[0], dict) and not started(game.replies[0]):
                self.recorder.set_aside(game.case)
                continue
            self.judged(driver, game)
            if started(game.replies[0]):
                return True
        return False

    def _random_cases(self) -> Iterator[Case]:
        found, usual = self.recorder.rulings, self.source.ruleset.default_rulings
        return random_cases(self.source, {name: found.get(name, usual[name]) for name in usual}, self.options.seed)
