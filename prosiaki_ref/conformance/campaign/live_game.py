"""A game that is judged as it is played, so that each action can depend on what the engine's shuffles brought."""

from __future__ import annotations

from ...generate.plans import Plan
from ...language.actions import Action
from ..oracle.oracle import Oracle
from ..oracle.transcript import Transcript
from .driver import Driver, opening


class LiveGame:
    def __init__(self, driver: Driver, oracle: Oracle) -> None:
        """Starts the oracle's plan on the engine."""
        self.driver, self.oracle = driver, oracle
        self.actions: list[Action] = []
        self.replies = [driver.ask(opening(oracle.plan))]
        self.going = oracle.see(None, self.replies[0])
        self.first = oracle.readings[0].state if self.going else None

    def act(self, action: Action) -> None:
        self.actions.append(action)
        self.replies.append(self.driver.ask(self.driver.request(action)))
        self.going = self.oracle.see(action, self.replies[-1])

    def finish(self, case: str = "") -> Transcript:
        start = self.oracle.plan
        return self.driver.finish(Plan(start.table, tuple(self.actions), start.deal), self.replies, case)
