"""One engine under test: sends it cases within the budget, has each game judged, and has the failing ones explained."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from ...engine.model import Rulings
from ...engine.replay import START
from ...generate.novelty_search import NoveltySearch
from ...generate.plans import Plan
from ...generate.tables import special_values
from ...language.deck import cards_needed
from ..cases.library import Case, Library
from ..cases.runs import Chain
from ..driver import Driver, started
from ..failures.leaks import unreset_variables
from ..failures.symptoms import symptom
from ..fairness.samples import DEALS
from ..judges import same_actions, translated_plan
from ..learn.learner import Learner
from ..learn.model import Model
from ..narration import top_of
from ..oracle.oracle import Judge
from ..oracle.profile import Profile
from ..oracle.transcript import BREAKDOWNS, Judged, Transcript
from ..results import DEFAULT_BUDGET, Options
from .bounds import Bounds
from .jobs import Work, side_by_side
from .progress import Progress
from .recorder import Recorder
from .rule_times import RuleTimes
from .starts import Starts

_MOST_BREAKDOWNS, _MOST_HANGS = 40, 8  # Each costs a restart, and a hang a wait too.
IDLE_GAMES = 400
_DEALS_OF_A_KIND = 10
_ACTIONS_A_DEAL = 4  # A small budget asks for a short run.

Made = TypeVar("Made")


class Session:
    def __init__(self, drivers: Sequence[Driver], model: Model, options: Options) -> None:
        """The drivers share one clock. The first is for whatever needs just one."""
        self.drivers, self.driver, self.clock = drivers, drivers[0], drivers[0].clock
        self.model, self.options, self.random = model, options, Random(options.seed)
        self.recorder, self.bounds, self.starts = Recorder(model.judge), Bounds(), Starts()
        self.budget: float = (
            options.budget if options.budget is not None else math.inf if options.duration else DEFAULT_BUDGET
        )
        self.progress, self.stage = Progress(self.clock, options), ""
        self.learner = Learner(model, self.progress.tell_finding)
        self.source = _source_of_cases(model.judges.plain.profile, model.judge.profile)
        self.library = Library([])
        self.times = RuleTimes(options.rules or model.judges.plain.ruleset.rules)
        self.loads = self.deals = False
        self.chains: list[Chain] = []  # the longest, which games from a deal are steered to where there is no `load`
        self.chains_played: set[Chain] = set()
        self.listed: Counter[tuple[bool, str]] = Counter()  # how often each kind of wrongly listed move came up
        self.cut_short = ""  # why the run was, if it was
        self.planned = self.sent = self.dealt_often = self.doubted_deals = self._restarts = 0
        self._breakdowns: Counter[str] = Counter()
        self._take_up_the_model()

    def _take_up_the_model(self) -> None:
        self.judge: Judge = self.model.judge
        ruleset, limits = self.judge.ruleset, self.judge.profile.limits
        self.explorer = NoveltySearch(ruleset, limits, self.random)
        self.special = special_values(ruleset)
        seats = range(limits.players[0], limits.players[1] + 1)
        self.deal_seats = [count for count in seats if cards_needed(ruleset, count) <= len(self.judge.machine.cards)]
        for driver in self.drivers:
            driver.speak(ruleset)

    def learn(self, driver: Driver | None = None, last: bool = True) -> bool:
        """Returns whether any game needed explaining. With a `driver` that has just broken down, only such games do."""
        recorder = self.recorder
        if not driver:
            recorder.settle()
        if self.learner.spent or not any(map(self.learner.is_open, reversed(recorder.failing))):
            return False
        self.clock.reserve_time_for_shrinking()
        self.progress.tell("explaining failures", self._done)
        # The prepared cases show the most in the fewest steps. A later game that a patch spoils joins them next time.
        games = [row.game for row in recorder.rows if row.game and (row.prepared or row.game.fault or not self.loads)]
        games = self._with_few_deals(games) if self.loads else games
        self.learner.loads = self.loads
        self.learner.learn(driver or self.driver, games, recorder.found.known, bool(driver), last)
        if self.model.judge is not self.judge:
            self._take_up_the_model()
            recorder.judge_again(self.judge)
        self.times.restart()
        return True

    def _with_few_deals(self, games: list[Judged]) -> list[Judged]:
        """Returns the games with only some deals of each kind. One that opens with a penalty is slow to judge."""
        counts, cards = Counter[object](), self.judge.ruleset.cards

        def is_wanted(game: Judged) -> bool:
            first = game.replies[0] if game.plan.deal else None
            table = first.get("table") if isinstance(first, dict) else None
            if not isinstance(table, dict) or not (top := cards.get(str(top_of(table)))):
                return True
            counts[kind := (top.value, bool(game.fault) and (symptom(game), self.learner.is_open(game.cut)))] += 1
            return counts[kind] <= _DEALS_OF_A_KIND

        return list(filter(is_wanted, games))

    @property
    def in_time(self) -> bool:
        return not self.cut_short and not self.clock.closing

    def going(self, limit: float) -> bool:
        return self.planned < min(limit, self.budget) and self.in_time

    @property
    def rulings_of_cases(self) -> Rulings:
        """The rulings, with those that only the deal reads at their defaults: prepared cases do not depend on them."""
        ruleset, rulings = self.source.ruleset, self.recorder.rulings
        read = {site.ruling for site in ruleset.sites if site.procedure != ruleset.deal.name} & rulings.keys()
        return {name: rulings[name] if name in read else usual for name, usual in ruleset.default_rulings.items()}

    def prepare(self, make: Callable[[Profile, Rulings], Made]) -> Made:
        self.progress.tell("preparing cases", self._done)
        with self.clock.preparing():
            made = make(self.source, self.rulings_of_cases)
        self.times.restart()
        return made

    def tell(self) -> None:
        if self.progress.due:
            self.progress.tell(self.stage, self._done)
            self.progress.show_failures(self.judge, self.recorder.rows)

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

    def judged(self, driver: Driver, game: Transcript, prepared: bool = False) -> Judged:
        return self.noted(driver, self.recorder.add(game, prepared))

    def noted(self, driver: Driver, game: Judged) -> Judged:
        """Returns the game, having dealt with whatever it shows that would hold up the rest of the run."""
        self.sent += len(game.replies) - 1
        self.times.game_ended(game.case)
        self.tell()
        if (
            game.fault
            and (variables := unreset_variables(self.judge.ruleset, game))
            and self._restarts < _MOST_BREAKDOWNS
        ):
            # Every later game would start wrong too, and hide all other faults.
            self.bounds.bar_setting(self.explorer, variables)
            driver.restart()
            self._restarts += 1
            return game
        self.cut_short = self.cut_short or self.starts.hopeless(game, self.loads)
        if game.fault:
            self.clock.reserve_time_for_shrinking()
        if game.fault and game.fault.kind in BREAKDOWNS and not self.cut_short:
            self._breakdowns[game.fault.kind] += 1
            if self._breakdowns.total() >= _MOST_BREAKDOWNS or self._breakdowns["hang"] >= _MOST_HANGS:
                self.cut_short = "before crashes or hangs cut the run short"
            elif self.starts.some_were_right(game) and not self._died_of_the_step_before(driver, game.cut):
                self.learn(driver)
        return game

    def _died_of_the_step_before(self, driver: Driver, game: Judged) -> bool:
        """Returns whether the engine answers some step and then ends. That is a finding, and the step is barred."""
        assert game.fault
        at_start, rulings = game.fault.step == START, self.recorder.rulings
        last = next(iter(game.earlier[-1:]), None) if at_start else game.plan.until(game.fault.step)
        if not last or last.deal or not last.actions or game.fault.kind != "crash":
            return False
        steps = self.explorer.game(rulings, 0, last)
        probes = self.explorer.probes(steps[-1].after, rulings) if steps else []
        if (
            not probes
            or not isinstance(driver.play(last).replies[-1], dict)
            or started(driver.play(last.until(0)).replies[0])
        ):
            return False
        shown = self.judge.failing(driver.play(Plan(last.table, (*last.actions, probes[0]))), self.judge.declared)
        if not shown or not shown.fault or shown.fault.kind != "crash":
            return False
        survived = [row.game for row in self.recorder.rows if row.game and row.game.kept and not row.game.plan.deal]
        self.bounds.bar_the_end_of(self.explorer, last, [each.plan for each in survived], rulings)
        self.learner.note_death(driver, shown, game, survived)
        return True

    def send(self, cases: Iterable[Case], limit: float, prepared: bool = True) -> None:
        source = iter(cases)
        side_by_side(self.drivers, lambda driver: self.sending(driver, source, limit, prepared))

    def sending(self, driver: Driver, source: Iterator[Case], limit: float, prepared: bool = True) -> Work:
        """Sends cases of the ruleset that they were made for. Other processes may take from the same source."""
        following, as_they_are = list[Case](), same_actions(self.source.ruleset, self.judge.ruleset)

        def plans() -> Iterator[tuple[str, Plan]]:
            idle = 0
            while self.loads and self.going(self.budget if following else limit) and idle < IDLE_GAMES:
                if not (case := following.pop() if following else next(source, None)):
                    return
                # A state leak shows only to the process that played the game before.
                following.extend(islice(source, "/old-game" in case.id))
                plan = None
                if not case.rules or self._selected(case):
                    own = (
                        case.plan
                        if as_they_are
                        else translated_plan(case.plan, self.source.ruleset, self.judge.ruleset)
                    )
                    plan = self.sendable(case.id, own)
                idle = 0 if prepared or plan or case.rules else idle + 1
                # Any other game is cut to the budget. A prepared case is sent whole or not at all.
                if plan and (not prepared or len(plan.actions) <= self.budget - self.planned):
                    plan = plan.until(int(min(self.budget - self.planned, len(plan.actions))))
                    self.planned += len(plan.actions)
                    self.times.expect(case.id, case.rules)
                    yield case.id, plan

        yield from self.playing(driver, plans(), prepared)

    def playing(self, driver: Driver, plans: Iterator[tuple[str, Plan]], prepared: bool) -> Work:
        for finished in driver.stream_with_pauses(
            plans, lambda case, plan: None if self.cut_short else self.sendable(case, plan)
        ):
            if finished:
                self.judged(driver, finished[1], prepared)
            yield

    def may_start(self, plan: Plan) -> bool:
        if plan.deal:
            return self.bounds.may_deal(self.judge, plan, self.recorder.rulings)
        return not any(finding.breaks_on(plan) for finding in self.model.findings)

    def sendable(self, case: str, plan: Plan) -> Plan | None:
        """Returns as much of a game as may be sent. If that is nothing, the case has gone as far as it can."""
        part = self.may_start(plan) and self.bounds.within(self.judge, self.explorer, plan, self.recorder.rulings)
        if part and part.actions:
            return part
        self.recorder.set_aside(case)
        return None

    def _selected(self, case: Case) -> bool:
        rules, ruleset = self.options.rules, self.source.ruleset
        if rules is None or not rules.isdisjoint(case.rules) or any(ruleset.sites[m.site].ruling for m in case.decides):
            return True
        dealing = {clause.rule for clause in ruleset.deal.clauses}
        laws = {name for name, rule in ruleset.rules.items() if rule.law not in (None, "shuffle")}
        return not rules.isdisjoint(dealing | laws)


def _source_of_cases(plain: Profile, patched: Profile) -> Profile:
    """Returns the profile whose cases are sent: the plain one, unless the patches call for other tables."""

    def tables(profile: Profile) -> tuple[object, ...]:
        ruleset = profile.ruleset
        return ruleset.deck, profile.limits.players, ruleset.loadable, [k for k, v in ruleset.shown.items() if v.loaded]

    return plain if tables(plain) == tables(patched) else patched
