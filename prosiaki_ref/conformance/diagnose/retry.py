"""Runs a failing game again: to see what it needs, to shrink it, and to confirm it before it is shown."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from ...engine.chance import Pool, without
from ...engine.model import Reasons, Rulings
from ...engine.tables import gained
from ...generate.novelty_search import NoveltySearch
from ...generate.plans import Plan, walk
from ...generate.shrink import Shrinker
from ..campaign.driver import Driver, opening, started
from ..oracle.compare import play_pile_of
from ..oracle.oracle import Judge, Oracle
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged, Transcript
from .steps import steps_of

Wanted = Callable[[Transcript], Judged | None]
"""A game as played, judged and cut at its fault, if it shows the fault in question."""

DEAL_TRIES = 200
_SHUFFLE_TRIES = 6


@dataclass
class Shown:
    game: Judged
    before: list[Judged] = field(default_factory=list)
    played: list[Plan] = field(default_factory=list)  # everything that the process was sent
    reproducible: bool = True
    minimal: bool = False  # shrinking ran to its end
    log: str = ""


def _within(some: Reasons | None, others: Reasons | None) -> bool:
    return bool(some and others and set(some.unmet) <= set(others.unmet) and some.allowed >= others.allowed)


class Retry:
    def __init__(self, driver: Driver, judge: Judge, explorer: NoveltySearch, loads: bool) -> None:
        self.driver, self.judge, self.explorer, self.loads = driver, judge, explorer, loads
        self.deadline = float("inf")

    def failing(self, game: Transcript, rulings: RulingSet) -> Judged | None:
        fault = self.judge.judge(game, rulings).fault
        if fault is None:
            return None
        return self.judge.judge(game.through(fault.step), rulings)

    def like(self, first: Judged) -> Wanted:
        """The same symptom, so that shrinking does not slip from one fault to another."""

        def wanted(game: Transcript) -> Judged | None:
            found = self.failing(game, self.judge.declared)
            one, other = first.fault, found and found.fault
            if not (one and other) or one.kind != other.kind or (one.keys and not {*one.keys} & {*other.keys}):
                return None
            slipped = one.kind == "accepted" and not _within(other.refusal, one.refusal)
            return None if slipped or (one.step < 0) != (other.step < 0) else found

        return wanted

    def tries(self, plan: Plan) -> int:
        """More than one where the engine's own shuffle has a say."""
        if plan.deal:
            return DEAL_TRIES
        steps = walk(self.judge.machine, plan, self.judge.declared.likeliest)
        drawn = [step.after.draw_pile for step in steps if step.after.draw_pile is not step.before.draw_pile]
        return _SHUFFLE_TRIES if any(type(pile) is Pool or self.judge.profile.random_draws for pile in drawn) else 1

    def attempt(
        self,
        plan: Plan,
        wanted: Wanted,
        tries: int,
        before: Sequence[Plan] = (),
        fresh: bool = False,
        top: str | None = None,
    ) -> Shown | None:
        """A deal that opens with another value than `top` is not played on."""
        driver, played, cards = self.driver, list[Plan](), self.judge.ruleset.cards
        if fresh:
            driver.restart()
        for _ in range(tries):
            earlier = [driver.play(each) for each in before]
            first = driver.ask(opening(plan))
            opens = Oracle(self.judge, plan, self.judge.declared)
            if top and plan.deal and started(first) and opens.see(None, first):
                same = [cards[card].value for card in opens.readings[0].state.play_pile[:1]] == [cards[top].value]
                game = driver.play(plan if same else plan.until(0), first=first)
            else:
                game = driver.play(plan, first=first)
            played += [each.plan for each in (*earlier, game)]
            if found := wanted(game):
                played[-1] = found.plan
                return Shown(found, [self.judge.judge(each, self.judge.declared) for each in earlier], played)
            if time.monotonic() > self.deadline:
                break
        return None

    def top(self, game: Judged) -> str | None:
        first = game.replies[0]
        dealt = game.plan.deal and game.kept and isinstance(first, dict)
        return (
            next(iter(play_pile_of(self.judge.machine.cards, first["table"])), None)
            if dealt and isinstance(first, dict)
            else None
        )

    def shrunk(
        self,
        game: Judged,
        wanted: Wanted,
        rulings: Rulings,
        before: Sequence[Plan] = (),
        tries: int = 1,
        fresh: bool = False,
    ) -> Judged:
        best = game

        def keeps(plan: Plan) -> Plan | None:
            nonlocal best
            # A game that needs no luck is never traded for one that does.
            if time.monotonic() > self.deadline or self.tries(plan) > self.tries(best.plan):
                return None
            shown = self.attempt(plan, wanted, max(tries, self.tries(plan)), before, fresh, self.top(best))
            best = shown.game if shown else best
            return shown.game.plan if shown else None

        if game.plan.deal and self.loads:
            next(filter(keeps, self.as_loaded(game)), None)
        if self.tries(best.plan) > 1 and not best.plan.deal:
            keeps(self.stacked(best))
        if not best.plan.deal or len(best.plan.actions) <= 8:
            Shrinker(self.explorer, rulings).shrink(best.plan, keeps)
        return best

    def stacked(self, game: Judged) -> Plan:
        """The same game with the cards that it drew laid ready on the draw pile, so that no shuffle is needed."""
        steps, table = steps_of(self.judge, game, self.judge.declared, every=True), game.plan.table
        drawn = [card for step in steps[1:] for card in gained(step.before, step.after)]
        spare = [*table["draw_pile"], *table["play_pile"][1:]]
        if without(drawn, spare):
            return game.plan
        piles = {"draw_pile": drawn + without(spare, drawn), "play_pile": table["play_pile"][:1]}
        return Plan(table | piles, game.plan.actions)

    def as_loaded(self, game: Judged) -> list[Plan]:
        """The end of the game from each of its later tables, the shortest first."""
        machine, plans = self.judge.machine, []
        oracle = Oracle(self.judge, game.plan, self.judge.declared)
        for index, (action, reply) in enumerate(zip((None, *game.plan.actions), game.replies[:-1], strict=False)):
            if not oracle.see(action, reply):
                break
            state = oracle.readings[0].state
            if machine.can_load(state, oracle.rulings.likeliest):
                plans.append(Plan(machine.loaded_table(state), game.plan.actions[index:]))
        return plans[::-1]

    def explain(self, game: Judged, rulings: Rulings, seconds: float) -> Shown:
        self.deadline = time.monotonic() + seconds
        wanted, top = self.like(game), self.top(game)
        alone, before = self.attempt(game.plan, wanted, 1, fresh=True), list[Plan]()
        self.deadline = time.monotonic() + seconds  # An engine may have been slow to start.
        lucky = False  # it shows alone, but not every time
        if not alone and game.plan.deal and self.loads:
            alone = next(
                filter(None, (self.attempt(plan, wanted, 1, fresh=True) for plan in self.as_loaded(game)[:9])), None
            )
        if not alone and self.tries(game.plan) > 1:
            alone = self.attempt(game.plan, wanted, DEAL_TRIES, fresh=True, top=top)
            # Where it shows only straight after a try that went as far, that try left something behind.
            if alone and top and alone.played[-2:-1] == [game.plan] and self._state_leaks(game, wanted):
                alone = None
        if not alone and not (before := self._state_leaks(game, wanted)):
            alone, lucky = self.attempt(game.plan, wanted, 30, fresh=True, top=top), True
            if not alone:
                return self._unrepeated(game)
        start = alone.game if alone else game
        # Shrinking in one process is quick, but can be misled by what its own tries leave behind.
        for fresh in (False, True):
            small = self.shrunk(start, wanted, rulings, before, 4 if lucky else 1, fresh)
            minimal = time.monotonic() < self.deadline and len(small.plan.actions) <= 8
            needed = self._shrunk_before(small, wanted, rulings, before)
            if confirmed := self.confirm(
                small, wanted, needed, DEAL_TRIES if lucky or self.tries(small.plan) > 1 else 1
            ):
                confirmed.minimal = minimal
                return confirmed
        return self.confirm(start, wanted, before, 30) or self._unrepeated(game)

    def confirm(self, game: Judged, wanted: Wanted, before: Sequence[Plan], tries: int) -> Shown | None:
        connection, self.deadline = self.driver.connection, max(self.deadline, time.monotonic() + 2)
        short, connection.timeout = connection.timeout, self.driver.full_timeout
        shown = self.attempt(game.plan, wanted, max(tries, self.tries(game.plan)), before, True, self.top(game))
        connection.timeout = short
        if shown:
            shown.log = connection.log_tail()
        return shown

    def _state_leaks(self, game: Judged, wanted: Wanted) -> list[Plan]:
        """The fewest games before this one that the fault needs, in a new process."""

        def shows(before: list[Plan]) -> bool:
            return time.monotonic() < self.deadline and bool(self.attempt(game.plan, wanted, 1, before, fresh=True))

        earlier = list(game.earlier)
        sizes = sorted({min(size, len(earlier)) for size in (1, 2, 8, len(earlier))} - {0})
        before = next((earlier[-size:] for size in sizes if shows(earlier[-size:])), None)
        size = len(before or ()) // 2
        while before and size:
            parts = (before[:start] + before[start + size :] for start in range(0, len(before), size))
            smaller = next((part for part in parts if part and shows(part)), None)
            before, size = (smaller, min(size, len(smaller) // 2)) if smaller else (before, size // 2)
        return before or []

    def _shrunk_before(self, game: Judged, wanted: Wanted, rulings: Rulings, before: list[Plan]) -> list[Plan]:
        if len(before) != 1:
            return before
        self.deadline = max(self.deadline, time.monotonic() + 2)
        attempts = iter(range(30))

        def keeps(plan: Plan) -> Plan | None:
            going = next(attempts, None) is not None and time.monotonic() < self.deadline
            return plan if going and self.attempt(game.plan, wanted, 1, [plan], fresh=True) else None

        return [Shrinker(self.explorer, rulings).shrink(before[0], keeps)]

    def _unrepeated(self, game: Judged) -> Shown:
        """Nothing can be run again, but the recorded replies still show how late a table would do as the start."""
        played = [*game.earlier[-1:], game.plan]
        for plan in self.as_loaded(game) if not (game.plan.deal and self.loads) else ():
            replies = game.replies[-len(plan.actions) - 1 :]
            late = self.judge.judge(Transcript(plan, replies, game.case), self.judge.declared)
            if late.fault and game.fault and late.fault.step == len(plan.actions) - 1:
                same = (late.fault.kind, late.fault.keys, late.fault.refusal)
                if same == (game.fault.kind, game.fault.keys, game.fault.refusal):
                    return Shown(late, [], played, False)
        return Shown(game, [], played, False)
