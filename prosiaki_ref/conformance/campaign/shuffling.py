"""Asks one process for the same deal, or the same reshuffle, again and again, to see how it shuffles."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat, takewhile

from ...generate.plans import Plan
from ...language.scenario import Deal
from ...language.tables import Table
from ..cases.library import Case
from ..cases.long_games import reshuffle_cases
from ..driver import Driver, started
from ..fairness.samples import DEALS
from ..oracle.oracle import Oracle
from ..oracle.transcript import Reply
from .jobs import Work
from .session import Session
from .steering import new_deal

_OTHER_SEAT_COUNTS = 10
_EACH = 60  # deals for each of those, and reshuffles at each action, which show a gross fault
_MORE = (500, 40)  # of the first two cases, which show a slight bias among many cards and among few
_MOST_WRONG = 10  # deals, after which more would only slow the learner
_OFTEN = "the same deal"


def _seats(session: Session, counts: list[int]) -> int:
    """The fewest leave the most cards in the draw pile, where their order shows. If it does not, hands have to do."""
    dealt = (row.game.replies[0] for row in session.recorder.rows if row.game and row.game.plan.deal and row.game.kept)
    shown = any(isinstance(reply, dict) and reply["table"].get("draw_pile") for reply in dealt)
    return counts[: 1 if shown and not session.judge.profile.random_draws else 3][-1]


def deal_often(session: Session, driver: Driver) -> Work:
    recorder, wanted = session.recorder, session.deals_wanted * session.deals
    counts = [seats for seats in session.deal_seats if session.may_start(Plan({}, (), Deal(seats, 0)))]
    if not (wanted and counts):
        return
    seats, process, wrong = _seats(session, counts), driver.process, 0
    others = [each for each in counts if each != seats and wanted == DEALS][-_OTHER_SEAT_COUNTS:]
    asked = [new_deal(session, seats)] * wanted
    asked += [plan for each in others for plan in [new_deal(session, each)] * _EACH]
    judged: set[object] = set()

    def plans() -> Iterator[tuple[str, Plan]]:
        # A breakdown would pick which deals are seen, and a new process may start over.
        for each in takewhile(lambda _: session.in_time and driver.process == process, asked):
            session.dealt_often += each is asked[0]
            yield "deal", each

    for plan, game in driver.stream(plans(), lambda _case, _plan: None):
        reply = game.replies[0]
        table = reply["table"] if _has_a_table(session, plan, reply) and isinstance(reply, dict) else None
        outline = table and recorder.shuffled.note_deal(game, table) and _outline(table)
        if table and ((outline and outline in judged) or wrong >= _MOST_WRONG or session.doubted_deals):
            recorder.set_aside(_OFTEN)
            session.tell()
        else:
            judged.add(outline)
            (oracle := Oracle(session.judge, plan, session.judge.declared)).see(None, reply)
            wrong += bool(oracle.fault)
            session.noted(driver, recorder.close(game, oracle))
        yield


def _has_a_table(session: Session, plan: Plan, reply: Reply) -> bool:
    return isinstance(reply, dict) and started(reply) and not session.judge.problem(plan, None, reply)


def _outline(table: Table) -> str:
    """All but which cards the hands and the draw pile hold. The oracle sees the first deal with each."""
    return repr(table | {"hands": list(map(len, table["hands"])), "draw_pile": len(table.get("draw_pile") or ())})


def reshuffle_runs(session: Session, limit: float) -> list[list[Case]]:
    """A run for each process that can be given one. All of one reshuffle go to one process, and so make one sample."""
    ruleset, selected = session.judge.ruleset, session.options.rules
    shuffling = {clause.rule for clause in ruleset.clauses if any(each.op == "shuffle" for each in clause.effects)}
    asked = shuffling - session.judge.profile.waived if selected is None else shuffling & selected
    if not (session.loads and session.recorder.shuffled.wanted and asked and session.going(limit)):
        return []
    cases = list(enumerate(replace(case, id="reshuffle") for case in session.prepare(reshuffle_cases)))
    runs, room = [list[Case]() for _ in session.drivers], limit - session.planned
    for (number, case), times in (*zip(cases, repeat(_EACH)), *zip(cases, _MORE, strict=False)):
        times = times if room > times * len(case.actions) else max(0, math.ceil(room / len(case.actions)))
        runs[number % len(runs)] += [case] * times
        room -= times * len(case.actions)
    return [run for run in runs if run]
