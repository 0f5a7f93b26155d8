"""Asks one process for the same deal, or the same reshuffle, again and again, to see how it shuffles."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...generate.plans import Plan
from ..cases.long_games import reshuffle_cases
from ..fairness.samples import DEALS
from ..oracle.oracle import Oracle
from .driver import Driver, started
from .jobs import Work
from .session import Session
from .steering import new_deal

_EACH = 60  # reshuffles at each action, which show a gross fault
_MORE = (500, 40)  # of the first two cases, which show a slight bias among many cards and among few
_MOST_WRONG = 10
_ACTIONS_A_DEAL = 4  # Deals cost no budget, but a small one asks for a short run.


def deals_wanted(session: Session) -> int:
    law = session.judge.ruleset.law("shuffle")
    asked = session.recorder.shuffled.wanted and (session.options.rules is None or law in session.options.rules)
    return int(min(DEALS, session.budget / _ACTIONS_A_DEAL)) if asked else 0


def _seats(session: Session) -> int:
    """The fewest leave the most cards in the draw pile, where their order shows. If it does not, hands have to do."""
    dealt = (game.replies[0] for game in session.recorder.prepared if game.plan.deal)
    shown = any(isinstance(reply, dict) and reply["table"].get("draw_pile") for reply in dealt)
    return session.deal_seats[: 1 if shown and not session.judge.profile.random_draws else 3][-1]


def deal_often(session: Session, driver: Driver) -> Work:
    recorder, wanted = session.recorder, deals_wanted(session) * session.deals
    if not wanted:
        return
    plan, process, wrong = new_deal(session, _seats(session)), driver.process, 0

    def plans() -> Iterator[tuple[str, Plan]]:
        # A breakdown would pick which deals are seen, and a new process may start over.
        while session.dealt_often < wanted and session.in_time and driver.process == process:
            session.dealt_often += 1
            yield "deal", plan

    for _, game in driver.stream(plans(), lambda _case, _plan: None):
        reply, oracle = game.replies[0], Oracle(session.judge, plan, session.judge.declared)
        if wrong >= _MOST_WRONG or session.doubted_deals:  # More of those would only take time.
            recorder.set_aside(game.case, "only its shuffle was judged")
        else:
            oracle.see(None, reply)
            wrong += bool(oracle.fault)
            session.noted(driver, recorder.close(game, oracle, plan, evidence=False))
        if isinstance(reply, dict) and started(reply) and (oracle.kept or not session.judge.problem(plan, None, reply)):
            recorder.shuffled.note_deal(game, reply["table"])
        yield


def reshuffle_often(session: Session, driver: Driver, limit: float) -> Work:
    ruleset, selected = session.judge.ruleset, session.options.rules
    shuffling = {clause.rule for clause in ruleset.clauses if any(each.op == "shuffle" for each in clause.effects)}
    asked = shuffling - session.judge.profile.waived if selected is None else shuffling & selected
    if session.loads and session.recorder.shuffled.wanted and asked and session.going(limit):
        cases = session.prepare(reshuffle_cases)
        runs = [*((case, _EACH) for case in cases), *zip(cases, _MORE, strict=False)]
        repeated = (replace(case, id="reshuffle") for case, times in runs for _ in range(times))
        yield from session.sending(driver, repeated, limit, prepared=False)
