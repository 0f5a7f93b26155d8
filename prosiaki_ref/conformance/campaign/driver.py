"""Plays plans on an engine, and brings back its replies. Whatever asks an engine anything does so through this."""

from __future__ import annotations

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

from ...generate.plans import Plan
from ...language.actions import Action, to_wire
from ...language.ruleset import Ruleset
from ..oracle.transcript import Reply, Transcript
from ..protocol.connection import Breakdown, Transport

DEAL_KEYS = ("id", "op", "players", "starter")  # A carried value under one of these keys cannot be sent.
_WRITE_AHEAD = 400
_REMEMBERED_GAMES = 64
_SHORT_TIMEOUT = 0.4


def opening(plan: Plan) -> dict[str, Any]:
    if plan.deal:
        return {"op": "deal", "players": plan.deal.players, "starter": plan.deal.starter, **plan.table}
    return {"op": "load", "table": plan.table}


def started(reply: Reply) -> bool:
    return isinstance(reply, dict) and reply.get("result") not in ("unsupported", "refused")


class Driver:
    def __init__(self, connection: Transport, ruleset: Ruleset) -> None:
        self.connection, self.ruleset = connection, ruleset
        self.history: deque[Plan] = deque(maxlen=_REMEMBERED_GAMES)
        self.fresh = True  # no game has started in this process
        self.wary = False  # something went wrong before, so do not write far ahead
        self.acts = 0
        self.breakdowns: Counter[str] = Counter()  # by kind
        self._slowest = 0.0
        self._requests: dict[Action, dict[str, Any]] = {}

    def request(self, action: Action) -> dict[str, Any]:
        if action not in self._requests:
            self._requests[action] = {"op": "act", "action": to_wire(self.ruleset, action)}
        return self._requests[action]

    def restart(self) -> None:
        if not self.fresh or self.history:
            self.connection.restart()
        self._forget()

    def _forget(self) -> None:
        self.history.clear()
        self.fresh = True

    @contextmanager
    def impatient(self) -> Iterator[None]:
        """For shrinking a hang, where each try that succeeds would cost the whole wait. Nothing is reported from it."""
        whole = self.connection.timeout
        self.connection.timeout = min(whole, max(_SHORT_TIMEOUT, 3 * self._slowest))
        try:
            yield
        finally:
            self.connection.timeout = whole

    def receive(self) -> Reply:
        began = time.monotonic()
        try:
            reply = self.connection.receive()
        except Breakdown as breakdown:
            self.breakdowns[breakdown.kind] += 1
            self.wary = True
            return breakdown
        self._slowest = max(self._slowest, time.monotonic() - began)
        return reply

    def ask(self, request: dict[str, Any]) -> Reply:
        self.connection.send([request])
        self.acts += request["op"] == "act"
        return self.receive()

    def finish(self, plan: Plan, replies: list[Reply], case: str) -> Transcript:
        """Notes a game that has been played to its last reply."""
        game = Transcript(plan.until(len(replies) - 1), replies, case, tuple(self.history))
        if isinstance(game.replies[-1], Breakdown):
            self._forget()
        elif started(game.replies[0]):
            self.history.append(game.plan)
            self.fresh = False
        return game

    def play(self, plan: Plan, case: str = "", first: Reply | None = None) -> Transcript:
        """One game. Its actions follow only once the engine has taken the table."""
        replies = [self.ask(opening(plan)) if first is None else first]
        if started(replies[0]):
            self.connection.send([self.request(action) for action in plan.actions])
            self.acts += len(plan.actions)
            self._collect(replies, len(plan.actions))
        return self.finish(plan, replies, case)

    def _collect(self, replies: list[Reply], count: int) -> None:
        for _ in range(count):
            replies.append(self.receive())
            if isinstance(replies[-1], Breakdown):
                return

    def stream(
        self, plans: Iterator[tuple[str, Plan]], safe: Callable[[str, Plan], Plan | None] = lambda _, plan: plan
    ) -> Iterator[tuple[Plan, Transcript]]:
        """Many games, written ahead so that the engine works while the kit judges."""
        waiting: deque[tuple[str, Plan]] = deque()
        ahead = 0
        while True:
            if not self.fresh and not self.wary and ahead < _WRITE_AHEAD // 2:
                requests: list[dict[str, Any]] = []
                while ahead + len(requests) < _WRITE_AHEAD and (item := next(plans, None)):
                    waiting.append(item)
                    requests += [opening(item[1]), *map(self.request, item[1].actions)]
                    self.acts += len(item[1].actions)
                self.connection.send(requests)
                ahead += len(requests)
            if not waiting:
                if (item := next(plans, None)) is None:
                    return
                yield item[1], self.play(item[1], item[0])
                continue
            case, plan = waiting.popleft()
            ahead -= len(plan.actions) + 1
            replies: list[Reply] = []
            self._collect(replies, len(plan.actions) + 1)
            broken = isinstance(replies[-1], Breakdown)
            if not started(replies[0]) and not isinstance(replies[0], Breakdown):
                # The actions went to the game before, and say nothing.
                self.wary, replies = True, replies[:1]
                self.history.append(Plan(self.history[-1].table, (), self.history[-1].deal))
            game = self.finish(plan, replies, case)
            if broken:
                self._forget()
            yield plan, game
            if broken or self.fresh:
                # The process ended before these were read, so they cost no budget. Some may be best left out now.
                self.acts -= sum(len(plan.actions) for _, plan in waiting)
                again = ((case, part) for case, plan in list(waiting) if (part := safe(case, plan)))
                plans, ahead = chain(again, plans), 0
                waiting.clear()
