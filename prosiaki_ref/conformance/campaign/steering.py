"""Games played one action at a time, because the engine's own shuffle decides what is worth trying."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator, Hashable
from itertools import cycle

from ...engine.model import Rulings, State
from ...engine.replay import START
from ...generate.long_games import LongPlay
from ...generate.novelty_search import Aim
from ...generate.plans import Plan
from ...generate.tables import special_values
from ...generate.walker import Choose, Tried
from ...language.actions import Action
from ...language.scenario import Deal
from ..driver import DEAL_KEYS, Driver, started
from ..learn.learner import ENOUGH_GAMES
from ..oracle.rulings import RulingSet
from .jobs import Work, side_by_side
from .live_game import LiveGame
from .session import IDLE_GAMES, Session

DEALS = 300  # Each kind of card then opens some of them.
DEAL_ACTIONS = 700  # that are played after those deals
LONG_GAMES, _LONG = 2, 600  # and the actions of each
_IDLE_STEPS = 8  # in a row that cannot be sent, or that come after the end of the game
_DOUBTED_DEALS = 20  # Each has cost the whole search for the way it fell, and shows little.
_AIMS = (Aim.SHED_FAST, Aim.SHED_FAST, Aim.SHED_FAST, Aim.SHED, Aim.HOARD, Aim.HOARD_FAST)


def new_deal(session: Session, seats: int) -> Plan:
    tables, shown = session.explorer.play.tables, session.judge.machine.shown
    keys = [key for key, v in shown.items() if v.carried and v.loaded and key not in DEAL_KEYS]
    table = tables.make() if keys and tables.possible else {}
    carried = {key: table[key] for key in keys if len(table.get("hands", ())) == seats}
    return Plan(carried, (), Deal(seats, session.random.choice((0, seats - 1, session.random.randrange(seats)))))


def try_deals(session: Session, limit: float, deals: int = DEALS) -> None:
    """Asks for many deals, since few open with any one card. Probes each kind of opener, and a deal after a game."""
    probed = Counter[Hashable]()
    busy, wanted = cycle(session.library.cases[:60] or [None]), zip(range(deals), cycle(session.deal_seats))

    def work(driver: Driver) -> Work:
        for number, seats in wanted:
            if session.doubted_deals >= _DOUBTED_DEALS or not session.in_time:
                return
            if number > 2 * len(session.deal_seats) + len(session.drivers) - 1 and not session.deals:
                return
            case = next(busy) if number % 16 == 1 and session.deals else None
            yield from session.sending(driver, iter([case] if case else []), limit)
            if game := (yield from begin(session, driver, new_deal(session, seats))):
                yield from _probe(session, game, limit, Counter() if case else probed)
                end(session, game, "deal", prepared=True)

    side_by_side(session.drivers, work)


class Steering:
    """Games played one action at a time, each chosen from what the engine's own shuffles brought."""

    def __init__(self, session: Session, actions: float, long_games: int = 0) -> None:
        """`actions` are for the short games."""
        self.session, self._left, self._long = session, actions, iter(range(long_games))

    def short_games(self, driver: Driver) -> Work:
        session, idle = self.session, 0
        while self._left > 0 and session.going(session.budget) and idle < IDLE_GAMES and (session.loads or self._deals):
            aim = session.random.choice(_AIMS)
            if session.loads and (not self._deals or session.random.random() < 0.9):
                plan, length, aim = Plan(session.explorer.play.tables.make()), 25, Aim.HOARD if aim.hoards else Aim.NONE
            else:
                # With many seats the draw pile is thin from the start; with few, the hands empty soon.
                counts = session.deal_seats
                seats = counts[-1] if aim.hoards else session.random.choice(counts[:3] * 3 + counts)
                plan, length = new_deal(session, seats), 160
            length = int(min(length, self._left + 1))
            self._left -= length
            if game := (yield from begin(session, driver, plan)):
                yield from play(session, game, length, session.budget, _novel(session, game, aim, []))
                end(session, game, "steered")
            played = len(game.actions) if game else 0
            self._left, idle = self._left + length - played, 0 if played else idle + 1

    def long_games(self, driver: Driver, limit: float) -> Work:
        """Plays games through whole reshuffles, which no prepared game can follow; from a deal if there is one."""
        session = self.session
        for number in self._long:
            long, counts = LongPlay(session.explorer, session.recorder.rulings), session.deal_seats
            seats = counts[number * (len(counts) - 1) // (LONG_GAMES - 1)] if counts else 0
            table = long.table([7] * seats) if session.loads and seats and not self._deals else None
            if not session.going(limit) or not (table or self._deals):
                return
            if game := (yield from begin(session, driver, Plan(table) if table else new_deal(session, seats))):
                yield from play(session, game, _LONG, limit, _lasting(session, game, long))
                end(session, game, "long")

    @property
    def _deals(self) -> bool:
        return self.session.deals and self.session.doubted_deals < 2 * _DOUBTED_DEALS


def begin(session: Session, driver: Driver, plan: Plan) -> Generator[None, None, LiveGame | None]:
    """Starts a game on the engine and returns it, or None if such a start is not to be sent."""
    if not session.may_start(plan):
        return None
    game = LiveGame(driver, session.judge.oracle_type(session.judge, plan, session.judge.declared))
    yield from game.start()
    session.deals |= bool(plan.deal) and started(game.replies[0])
    session.doubted_deals += bool(plan.deal and game.oracle.doubted)
    return game


def _likeliest(session: Session, possible: RulingSet) -> Rulings:
    return possible.preferring(session.recorder.found).likeliest


def _probe(session: Session, game: LiveGame, limit: float, probed: Counter[Hashable]) -> Work:
    """Plays a few actions after the first deals with each kind of opener, and before them probes after the first."""
    if game.going:
        state, rulings = game.oracle.readings[0].state, _likeliest(session, game.oracle.rulings)
        opener = next((session.judge.ruleset.cards[card].value for card in state.play_pile), None)
        probed[opener] += 1
        if probed[opener] <= 2:
            probes = session.explorer.probes(state, rulings) if probed[opener] == 1 else []
            yield from play(session, game, 3 + len(probes), limit, _novel(session, game, Aim.NONE, probes))
        elif not probed[opener, "again"] and (actions := _same_kind(session, state, rulings, opener)):
            probed[opener, "again"] += 1
            yield from play(session, game, len(actions), limit, _novel(session, game, Aim.NONE, actions[::-1]))


def _same_kind(session: Session, state: State, rulings: Rulings, opener: str | None) -> list[Action]:
    """Returns a play of the opener's kind and each plain action after it. They show if the opener was counted."""
    explorer, cards = session.explorer, session.judge.ruleset.cards
    for action in explorer.play.legal(state, rulings) if opener in special_values(session.judge.ruleset) else ():
        if any(cards[each].value == opener for each in action[2:] if each in cards):
            tried = explorer.attempt(state, action, rulings)
            following = explorer.play.legal(tried.after, rulings) if tried else []
            return [action, *{each[0]: each for each in following if not each[2:]}.values()]
    return []


def now(session: Session, game: LiveGame) -> tuple[State, Rulings]:
    """Returns the state that the game is most likely in, and the rulings that lead to it."""
    readings, found = game.oracle.readings, session.recorder.found
    reading = next((each for each in readings if each.rulings & found), readings[0])
    return reading.state, _likeliest(session, reading.rulings)


def _unsupported(game: LiveGame) -> bool:
    return isinstance(game.replies[-1], dict) and game.replies[-1].get("result") == "unsupported"


def _novel(session: Session, game: LiveGame, aim: Aim, probes: list[Action]) -> Choose:
    """Returns the choice of the probes, last first, and after them of whatever is new or serves the aim."""

    def choose(state: State, past: list[Tried]) -> Tried | None:
        explorer, rulings = session.explorer, now(session, game)[1]
        return explorer.attempt(state, probes.pop(), rulings) if probes else explorer.choose(state, rulings, past, aim)

    return choose


def _lasting(session: Session, game: LiveGame, long: LongPlay) -> Choose:
    """Returns the choice of steps that keep the game going."""

    def choose(state: State, _past: list[Tried]) -> Tried | None:
        long.rulings = now(session, game)[1]
        return next((step for step in long.options(state) if not session.bounds.spoils(session.explorer, step)), None)

    return choose


def _wrongly_listed(session: Session, game: LiveGame, state: State, rulings: Rulings) -> Tried | None:
    """Returns the move that the latest list of moves is wrong about, since the engine may really play so.

    An engine with `load` is sent that move later. One without cannot be brought back to this table, so it is asked now.
    """
    wrong = game.oracle.wrong_list
    if session.loads or not wrong or not wrong.action or wrong.step != len(game.actions) + START:
        return None
    session.listed[wrong.offered, wrong.kind] += 1
    wanted = session.listed[wrong.offered, wrong.kind] <= ENOUGH_GAMES
    return session.explorer.attempt(state, wrong.action, rulings) if wanted else None


def play(session: Session, game: LiveGame, length: int, limit: float, choose: Choose) -> Work:
    """Plays up to so many actions, each chosen at the state that the engine's replies have led to."""
    explorer, past, idle = session.explorer, list[Tried](), 0
    while game.going and len(past) < length and idle < _IDLE_STEPS and session.going(limit):
        state, rulings = now(session, game)
        tried = _wrongly_listed(session, game, state, rulings) or choose(state, past)
        if tried is None or session.bounds.spoils(explorer, tried):
            idle += 1
            continue
        past.append(tried)
        session.planned += 1
        yield from game.act(tried.action)
        idle = idle + 1 if _unsupported(game) or explorer.machine.over(state, rulings) else 0


def end(session: Session, game: LiveGame, case: str, prepared: bool = False) -> None:
    """Writes the game into the ledger."""
    played, history = game.finish(case), game.driver.history
    session.noted(game.driver, session.recorder.close(played, game.oracle, prepared))
    agreed = played.plan.deal and played.plan.actions and session.loads and not game.oracle.fault
    if agreed and history and game.first and session.judge.machine.can_load(game.first, session.recorder.rulings):
        # A deal cannot be run again, but its table can, should a later fault turn out to need this game.
        history[-1] = Plan(session.judge.machine.loaded_table(game.first), played.plan.actions)
