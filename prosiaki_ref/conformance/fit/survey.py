"""A short campaign with no prepared cases, which are slow to make for a ruleset that may be dropped at once."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count

from ..campaign.campaign import Campaign
from ..campaign.driver import Driver
from ..campaign.jobs import side_by_side
from ..campaign.steering import Steering, try_deals
from ..cases.library import Case
from ..oracle.oracle import Judge
from ..oracle.transcript import Judged
from ..protocol.connection import Transport
from ..results import Options, Played

ACTIONS = 2000  # for an engine with `load`; from deals alone a step shows less, so it gets twice as many
_DEALS = 30


class Survey(Campaign):
    def run(self) -> None:
        self.loads = self.takes_tables()
        self.budget *= 1 if self.loads else 2
        try_deals(self, self.budget / 10, _DEALS)
        self.send(self._novel_cases(), self.budget, prepared=False)
        side_by_side(self.drivers, Steering(self, self.budget).short_games)

    @property
    def agreed(self) -> list[Judged]:
        return self.recorder.prepared + self.recorder.others

    def _novel_cases(self) -> Iterator[Case]:
        for _ in count():
            plan = self.explorer.plan(self.recorder.rulings, self.random.choice((2, 3, 5, 7, 9)))
            yield Case("survey", "", plan.table, plan.actions)


def survey(connection: Transport, judge: Judge, seed: int, actions: int = ACTIONS) -> Played:
    made = Survey([Driver(connection, judge.ruleset)], judge, Options(seed, actions))
    made.run()
    return made.played
