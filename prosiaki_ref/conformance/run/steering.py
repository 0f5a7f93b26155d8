"""Games played one action at a time, because the engine's own shuffle decides what is worth trying."""

from __future__ import annotations

from itertools import cycle

from ...engine.expressions import PLAY_PILE
from ...explore.curiosity import Tried
from ...explore.plans import Plan
from ...language.actions import Action
from ..judge.following import Following, Game
from .session import IDLE_GAMES, Session
from .talk import opening, started

_DEALS = 300


def _new_deal(session: Session, seats: int) -> Plan:
    variables, tables = session.judge.ruleset.variables.values(), session.explorer.play.tables
    table = tables.make() if any(v.carried and v.key for v in variables) else {}
    fits = len(table.get("hands", ())) == seats
    carried = {v.key: table[v.key] for v in variables if v.carried and v.key and fits}
    return Plan(carried, (), (seats, session.random.choice((0, seats - 1, session.random.randrange(seats)))))


def try_deals(session: Session, limit: float) -> None:
    """Many deals, since few open with any one card. Each kind of opener is probed, as is a deal after a game."""
    session.tell("deals")
    probed: dict[str | None, int] = {}
    busy = cycle(session.library.cases[:60] or [None])
    for number, seats in zip(range(_DEALS), cycle(session.deal_seats), strict=False):
        if session.cut_short or (number > 2 * len(session.deal_seats) and not session.deals):
            return
        case = next(busy) if number % 16 == 1 and session.deals else None
        session.send([case] if case else [], limit)
        _follow(session, _new_deal(session, seats), "deal", 3, limit, probed={} if case else probed)


def steer(session: Session, limit: float) -> None:
    """Games played one action at a time, each chosen from what the engine's own shuffles brought."""
    idle = 0
    while session.going(limit) and idle < IDLE_GAMES and (session.loads or session.deals):
        session.tell("steered games")
        before, mood = session.planned, session.random.choice((-2, -2, -2, -1, 1, 2))
        if session.loads and (not session.deals or session.random.random() < 0.9):
            _follow(session, Plan(session.explorer.play.tables.make()), "steered", 25, limit, int(mood > 0))
        else:
            # With many seats the draw pile is thin from the start; with few, the hands empty soon.
            seats = (
                session.deal_seats[-1]
                if mood > 0
                else session.random.choice(session.deal_seats[:3] * 3 + session.deal_seats)
            )
            _follow(session, _new_deal(session, seats), "steered", 160, limit, mood)
        idle = idle + 1 if session.planned == before else 0


def _follow(
    session: Session,
    plan: Plan,
    case: str,
    length: int,
    limit: float,
    mood: int = 0,
    probed: dict[str | None, int] | None = None,
) -> None:
    talk, findings, judge = session.talk, session.findings, session.judge
    if session.shunning.safe_part(plan, findings.rulings) is None:
        return
    following = Following(judge, plan, findings.alive, judge.machine)
    replies, past, idle = [talk.ask(opening(plan))], list[Tried](), 0
    session.deals |= bool(plan.deal) and started(replies[0])
    going, probes = findings.see(following, None, replies[0]), list[Action]()
    if going and probed is not None:
        opener = judge.ruleset.cards[following.readings[0][0][PLAY_PILE][0]].value
        probed[opener] = probed.get(opener, 0) + 1
        going = probed[opener] <= 2
        if probed[opener] == 1:
            probes = session.explorer.probes(following.readings[0][0], judge.space.likeliest(following.left))
            length += len(probes)
    while going and len(past) < length and idle < 8 and session.going(limit):
        state, asking = following.readings[0]
        rulings = judge.space.likeliest(asking.combinations)
        explorer = session.explorer
        tried = (
            explorer.attempt(state, probes.pop(), rulings) if probes else explorer.choose(state, rulings, past, mood)
        )
        if tried is None or (session.shunning.shunned and session.shunning.shuns(session.shunning.of_step(tried))):
            idle += 1
            continue
        past.append(tried)
        session.planned += 1
        replies.append(talk.ask(talk.act(tried.action)))
        going = findings.see(following, tried.action, replies[-1])
        stuck = isinstance(replies[-1], dict) and replies[-1].get("result") == "unsupported"
        idle = idle + 1 if stuck or judge.machine.over(state, rulings) else 0
    game = Game(Plan(plan.table, tuple(step.action for step in past), plan.deal), replies, case)
    session.noted(findings.close(talk.finish(game), following, bool(plan.deal) and probed is not None))
    if plan.deal and session.loads and past and talk.history:
        # A deal cannot be run again, but its table can, should a later fault turn out to need this game.
        talk.history[-1] = Plan(judge.machine.loaded_table(past[0].before), game.plan.actions)
