"""Games played one action at a time, because the engine's own shuffle decides what is worth trying."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from itertools import cycle

from ...engine.model import Rulings, State
from ...generate.novelty_search import Aim, Tried
from ...generate.plans import Plan
from ...generate.tables import special_values
from ...language.actions import Action
from ...language.scenario import Deal
from ..oracle.oracle import Oracle
from ..oracle.rulings import RulingSet
from .driver import DEAL_KEYS, started
from .live_game import LiveGame
from .session import IDLE_GAMES, Session

DEALS = 300
_DOUBTED_DEALS = 20  # Each has cost the whole search for the way it fell, and shows little.
_AIMS = (Aim.SHED_FAST, Aim.SHED_FAST, Aim.SHED_FAST, Aim.SHED, Aim.HOARD, Aim.HOARD_FAST)


def _new_deal(session: Session, seats: int) -> Plan:
    tables, shown = session.explorer.play.tables, session.judge.machine.shown
    keys = [key for key, v in shown.items() if v.carried and v.loaded and key not in DEAL_KEYS]
    table = tables.make() if keys and tables.possible else {}
    carried = {key: table[key] for key in keys if len(table.get("hands", ())) == seats}
    return Plan(carried, (), Deal(seats, session.random.choice((0, seats - 1, session.random.randrange(seats)))))


def try_deals(session: Session, limit: float, deals: int = DEALS) -> None:
    """Many deals, since few open with any one card. Each kind of opener is probed, as is a deal after a game."""
    session.tell("deals")
    probed = Counter[Hashable]()
    busy = cycle(session.library.cases[:60] or [None])
    for number, seats in zip(range(deals), cycle(session.deal_seats), strict=False):
        if session.doubted_deals >= _DOUBTED_DEALS:
            return
        if session.cut_short or (number > 2 * len(session.deal_seats) and not session.deals):
            return
        case = next(busy) if number % 16 == 1 and session.deals else None
        session.send([case] if case else [], limit)
        if game := _begin(session, _new_deal(session, seats)):
            _probe(session, game, limit, Counter() if case else probed)
            _end(session, game, "deal", prepared=True)


def steer(session: Session, limit: float) -> None:
    """Games played one action at a time, each chosen from what the engine's own shuffles brought."""
    idle = 0
    while session.going(limit) and idle < IDLE_GAMES:
        deals = session.deals and session.doubted_deals < 2 * _DOUBTED_DEALS
        if not session.loads and not deals:
            return
        session.tell("steered games")
        before, aim = session.planned, session.random.choice(_AIMS)
        if session.loads and (not deals or session.random.random() < 0.9):
            plan, length, aim = Plan(session.explorer.play.tables.make()), 25, Aim.HOARD if aim.hoards else Aim.NONE
        else:
            # With many seats the draw pile is thin from the start; with few, the hands empty soon.
            counts = session.deal_seats
            seats = counts[-1] if aim.hoards else session.random.choice(counts[:3] * 3 + counts)
            plan, length = _new_deal(session, seats), 160
        if game := _begin(session, plan):
            _play(session, game, length, limit, aim, [])
            _end(session, game, "steered")
        idle = idle + 1 if session.planned == before else 0


def _begin(session: Session, plan: Plan) -> LiveGame | None:
    if session.quarantine.first_barred(plan, session.recorder.rulings) is not None:
        return None
    game = LiveGame(session.driver, Oracle(session.judge, plan, session.judge.declared))
    session.deals |= bool(plan.deal) and started(game.replies[0])
    session.doubted_deals += bool(plan.deal and game.oracle.doubted)
    return game


def _likeliest(session: Session, possible: RulingSet) -> Rulings:
    return possible.preferring(session.recorder.found).likeliest


def _probe(session: Session, game: LiveGame, limit: float, probed: Counter[Hashable]) -> None:
    """The first deal with each kind of opener gets probes and a few actions, and the second only the actions."""
    if game.going:
        state, rulings = game.oracle.readings[0].state, _likeliest(session, game.oracle.rulings)
        opener = next((session.judge.ruleset.cards[card].value for card in state.play_pile), None)
        probed[opener] += 1
        if probed[opener] <= 2:
            probes = session.explorer.probes(state, rulings) if probed[opener] == 1 else []
            _play(session, game, 3 + len(probes), limit, Aim.NONE, probes)
        elif not probed[opener, "again"] and (actions := _same_kind(session, state, rulings, opener)):
            probed[opener, "again"] += 1
            _play(session, game, len(actions), limit, Aim.NONE, actions[::-1])


def _same_kind(session: Session, state: State, rulings: Rulings, opener: str | None) -> list[Action]:
    """A card of the opener's kind and each plain action that may follow, which show whether the opener was counted."""
    explorer, cards = session.explorer, session.judge.ruleset.cards
    for action in explorer.play.legal(state, rulings) if opener in special_values(session.judge.ruleset) else ():
        if any(cards[each].value == opener for each in action[2:] if each in cards):
            tried = explorer.attempt(state, action, rulings)
            following = explorer.play.legal(tried.after, rulings) if tried else []
            return [action, *{each[0]: each for each in following if not each[2:]}.values()]
    return []


def _play(session: Session, game: LiveGame, length: int, limit: float, aim: Aim, probes: list[Action]) -> None:
    explorer, past, idle = session.explorer, list[Tried](), 0
    while game.going and len(past) < length and idle < 8 and session.going(limit):
        readings, found = game.oracle.readings, session.recorder.found
        reading = next((each for each in readings if each.rulings & found), readings[0])
        state, rulings = reading.state, _likeliest(session, reading.rulings)
        tried = explorer.attempt(state, probes.pop(), rulings) if probes else explorer.choose(state, rulings, past, aim)
        if tried is None or session.quarantine.bars(tried, past):
            idle += 1
            continue
        past.append(tried)
        session.planned += 1
        game.act(tried.action)
        stuck = isinstance(game.replies[-1], dict) and game.replies[-1].get("result") == "unsupported"
        idle = idle + 1 if stuck or explorer.machine.over(state, rulings) else 0


def _end(session: Session, game: LiveGame, case: str, prepared: bool = False) -> None:
    played, history = game.finish(case), session.driver.history
    if session.died_before(played):
        return session.recorder.set_aside(case, "the engine had died of the game before")
    session.noted(session.recorder.close(played, game.oracle, played.plan, prepared))
    if played.plan.deal and session.loads and played.plan.actions and history and game.first:
        # A deal cannot be run again, but its table can, should a later fault turn out to need this game.
        history[-1] = Plan(session.judge.machine.loaded_table(game.first), played.plan.actions)
