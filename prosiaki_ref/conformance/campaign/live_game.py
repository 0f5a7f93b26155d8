"""A game that is judged as it is played, so that each action can depend on what the engine's shuffles brought."""

from __future__ import annotations

from ...engine.model import State
from ...generate.plans import Plan
from ...language.actions import Action
from ..driver import Driver, opening
from ..oracle.oracle import Oracle
from ..oracle.transcript import Reply, Transcript
from .jobs import Work


class LiveGame:
    def __init__(self, driver: Driver, oracle: Oracle) -> None:
        self.driver, self.oracle = driver, oracle
        self.actions: list[Action] = []
        self.replies: list[Reply] = []
        self.going = False
        self.first: State | None = None

    def start(self) -> Work:
        yield from self._exchange(None)
        self.first = self.oracle.readings[0].state if self.going else None

    def act(self, action: Action) -> Work:
        self.actions.append(action)
        yield from self._exchange(action)

    def _exchange(self, action: Action | None) -> Work:
        self.driver.send([self.driver.request(action) if action else opening(self.oracle.plan)])
        yield
        self.replies.append(self.driver.receive())
        self.going = self.oracle.see(action, self.replies[-1])

    def finish(self, case: str = "") -> Transcript:
        start = self.oracle.plan
        return self.driver.finish(Plan(start.table, tuple(self.actions), start.deal), self.replies, case)
