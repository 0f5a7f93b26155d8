"""Spends the budget: prepared cases first, then deals, steered games and random play."""

from __future__ import annotations

import math
import time
from collections.abc import Iterable, Iterator
from itertools import count, cycle
from random import Random

from ...engine.expressions import PLAY_PILE
from ...explore.curiosity import Curiosity, Tried
from ...explore.plans import Plan
from ...language.deck import cards_needed
from ..cases.library import Case, Library, library
from ..cases.random_play import random_cases
from ..judge.following import BREAKDOWNS, Following, Game, Judge
from ..protocol.errors import Breakdown
from ..results import DEFAULT_BUDGET, Options
from .findings import Findings
from .shunning import Shunning
from .talk import Talk, opening, started

_DEALS = 300
_STEERED = 600
_MOST_TIME_LOST = 20.0
_IDLE_GAMES = 400


class Hunt:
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

    def run(self) -> None:
        findings, profile = self.findings, self.judge.profile
        self.loads = self._takes_tables()
        if self.loads and findings.alive.bit_count() > 2:
            self._send(library(profile, findings.rulings, only_rulings=True).cases, self.budget / 4)
        rulings = self._prepare()
        cases = iter(self.library.cases)
        self._send(cases, min(self.budget * 0.6, 1500))
        self._deal(self.planned + min(self.budget * 0.08, 600))
        self._send(cases, self.budget * 0.9)
        if self._bearing(findings.rulings) != self._bearing(rulings):
            self._prepare()
            self._send(self.library.cases, self.budget * 0.9)
        left = self.budget - self.planned
        self._steer(
            self.planned + (left if not self.loads else min(left / 4, _STEERED * (1 + 7 * profile.random_draws)))
        )
        self._send(self._random_cases(), self.budget, prepared=False)

    @property
    def cut_short(self) -> bool:
        return self.talk.lost > _MOST_TIME_LOST

    def _prepare(self) -> tuple[str, ...]:
        self._tell("preparing cases")
        rulings, began = self.findings.rulings, time.monotonic()
        self.library = library(self.judge.profile, self._bearing(rulings))
        self.began += time.monotonic() - began  # A duration is time spent on the engine.
        return rulings

    def _bearing(self, rulings: tuple[str, ...]) -> tuple[str, ...]:
        """The rulings, with those that only the deal reads at their defaults: prepared cases do not depend on them."""
        ruleset = self.judge.ruleset
        read = {site.ruling for site in ruleset.sites if site.procedure != ruleset.deal.name}
        values = zip(ruleset.rulings, rulings, self.judge.machine.defaults, strict=True)
        return tuple(value if name in read else usual for name, value, usual in values)

    def _tell(self, stage: str) -> None:
        if self.options.progress:
            elapsed = (time.monotonic() - self.began) / (self.options.duration or math.inf)
            self.options.progress(stage, min(1.0, max(self.planned / (self.budget or 1), elapsed)))

    def _going(self, limit: float) -> bool:
        late = self.options.duration is not None and time.monotonic() - self.began > self.options.duration
        return self.planned < min(limit, self.budget) and not late and not self.cut_short

    def _takes_tables(self) -> bool:
        for attempt in range(60):
            game = self._judged(self.talk.play(Plan(self.explorer.play.tables.make()), "load"))
            if started(game.replies[0]) or self.cut_short:
                return not self.cut_short
            if isinstance(game.replies[0], Breakdown) and attempt > 5:
                break
        return False

    def _judged(self, game: Game, prepared: bool = False) -> Game:
        return self._noted(self.findings.add(game, prepared))

    def _noted(self, game: Game) -> Game:
        if game.fault and game.fault.kind in BREAKDOWNS:
            self.shunning.learn(game, self.findings.rulings)
        return game

    def _send(self, cases: Iterable[Case], limit: float, prepared: bool = True) -> None:
        def plans() -> Iterator[tuple[str, Plan]]:
            source, idle = iter(cases), 0
            while self.loads and self._going(limit) and idle < _IDLE_GAMES and (case := next(source, None)):
                plan = self.shunning.safe_part(case.plan, self.findings.rulings) if self.shunning.shunned else case.plan
                idle = 0 if prepared or (plan and plan.actions) else idle + 1
                if plan and plan.actions and (not prepared or self._selected(case)):
                    plan = plan.until(int(min(self.budget - self.planned, len(plan.actions))))
                    self.planned += len(plan.actions)
                    yield case.id, plan

        for number, game in enumerate(self.talk.stream(plans())):
            self._judged(game, prepared)
            if number % 50 == 0:
                self._tell("prepared cases" if prepared else "random play")

    def _selected(self, case: Case) -> bool:
        rules, sites = self.options.rules, self.judge.ruleset.sites
        if rules is None or any(self.judge.ruleset.rules[rule].law for rule in rules):
            return True
        return case.rule in rules or any(sites[b.site].rule in rules or sites[b.site].ruling for b in case.decides)

    def _random_cases(self) -> Iterator[Case]:
        for batch in count():
            yield from random_cases(
                self.judge.profile, self.judge.machine, self.findings.rulings, self.options.seed, batch
            )

    def _new_deal(self, seats: int) -> Plan:
        variables, tables = self.judge.ruleset.variables.values(), self.explorer.play.tables
        table = tables.make() if any(v.carried and v.key for v in variables) else {}
        fits = len(table.get("hands", ())) == seats
        carried = {v.key: table[v.key] for v in variables if v.carried and v.key and fits}
        return Plan(carried, (), (seats, self.random.choice((0, seats - 1, self.random.randrange(seats)))))

    def _deal(self, limit: float) -> None:
        """Many deals, since few open with any one card. Each kind of opener is probed, as is a deal after a game."""
        self._tell("deals")
        probed: dict[str | None, int] = {}
        busy = cycle(self.library.cases[:60] or [None])
        for number, seats in zip(range(_DEALS), cycle(self.deal_seats), strict=False):
            if self.cut_short or (number > 2 * len(self.deal_seats) and not self.deals):
                return
            case = next(busy) if number % 8 == 1 and self.deals else None
            self._send([case] if case else [], limit)
            self._follow(self._new_deal(seats), "deal", 6, limit, probed=None if case else probed)

    def _steer(self, limit: float) -> None:
        """Games played one action at a time, each chosen from what the engine's own shuffles brought."""
        idle = 0
        while self._going(limit) and idle < _IDLE_GAMES and (self.loads or self.deals):
            self._tell("steered games")
            before, mood = self.planned, self.random.choice((-1, -1, -1, 1))
            if self.loads and (not self.deals or self.random.random() < 0.9):
                self._follow(Plan(self.explorer.play.tables.make()), "steered", 25, limit, mood * (mood > 0))
            else:
                # With many seats the draw pile is thin from the start; with few, the hands empty soon.
                seats = (
                    self.deal_seats[-1] if mood > 0 else self.random.choice(self.deal_seats[:3] * 3 + self.deal_seats)
                )
                self._follow(self._new_deal(seats), "steered", 160, limit, mood)
            idle = idle + 1 if self.planned == before else 0

    def _follow(
        self,
        plan: Plan,
        case: str,
        length: int,
        limit: float,
        mood: int = 0,
        probed: dict[str | None, int] | None = None,
    ) -> None:
        talk, findings, judge = self.talk, self.findings, self.judge
        if self.shunning.safe_part(plan, findings.rulings) is None:
            return
        following = Following(judge, plan, findings.alive, judge.machine)
        replies, past, idle = [talk.ask(opening(plan))], list[Tried](), 0
        self.deals |= bool(plan.deal) and started(replies[0])
        going = findings.see(following, None, replies[0])
        if going and probed is not None:
            opener = judge.ruleset.cards[following.readings[0][0][PLAY_PILE][0]].value
            probed[opener] = probed.get(opener, 0) + 1
            going = probed[opener] <= 3
            if going:
                self.explorer.visits.clear()
        while going and len(past) < length and idle < 8 and self._going(limit):
            state, asking = following.readings[0]
            rulings = judge.space.likeliest(asking.combinations)
            probing = probed is not None and len(past) < 4
            tried = self.explorer.choose(state, rulings, past, mood, refused=probing)
            if tried is None or (self.shunning.shunned and self.shunning.shuns(self.shunning.of_step(tried))):
                idle += 1
                continue
            past.append(tried)
            self.planned += 1
            replies.append(talk.ask(talk.act(tried.action)))
            going = findings.see(following, tried.action, replies[-1])
            stuck = isinstance(replies[-1], dict) and replies[-1].get("result") == "unsupported"
            idle = idle + 1 if stuck or judge.machine.over(state, rulings) else 0
        game = Game(Plan(plan.table, tuple(step.action for step in past), plan.deal), replies, case)
        self._noted(findings.close(talk.finish(game), following, bool(plan.deal) and probed is not None))
        if plan.deal and self.loads and past and talk.history:
            # A deal cannot be run again, but its table can, should a later fault turn out to need this game.
            talk.history[-1] = Plan(judge.machine.loaded_table(past[0].before), game.plan.actions)
