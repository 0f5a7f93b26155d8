"""Follows one game of an engine under every combination of rulings that still explains it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...engine.chance import Pool, Redeal, without
from ...engine.expressions import DRAW_PILE, HANDS, PLAY_PILE, State
from ...engine.machine import Machine
from ...explore.plans import Plan
from ...explore.play import Avoided, Careful, stopper
from ...explore.tables import special_values
from ...language.actions import Action
from ...language.ruleset import DEAL
from ...language.tree import YES
from ..protocol.errors import Breakdown
from ..protocol.mistakes import reply_problem
from .profile import Profile
from .rulings import Asking, Combinations
from .sight import breaks_conservation, differences, play_pile_of

Reply = dict[str, Any] | Breakdown
START = -1
BREAKDOWNS = ("crash", "hang", "error")


@dataclass
class Fault:
    step: int  # the index of the action, or START
    kind: str  # accepted, refused, table, reply, crash, hang or error
    keys: tuple[str, ...]  # of the table, that differ
    before: State | None
    expected: State | None
    refusal: int
    combinations: int  # those under which the expectation holds
    message: str = ""


@dataclass
class Game:
    """A plan as an engine played it, with a reply to the start and to each action."""

    plan: Plan
    replies: list[Reply]
    case: str = ""
    judged: int = 0  # replies that were compared and kept the rules
    combinations: int = 0  # those that explain them
    fault: Fault | None = None
    earlier: Sequence[Plan] = field(default=(), repr=False)  # games before it on the same process


class Judge:
    def __init__(self, profile: Profile) -> None:
        self.profile, self.ruleset = profile, profile.ruleset
        self.space = Combinations(profile.ruleset)
        self.declared = self.space.only({n: v for n, v in profile.declared.items() if n not in profile.moot})
        self.machine = Machine(self.ruleset, profile.limits.avoided)
        self.stop = stopper(self.ruleset, profile.limits.avoided)
        self.cards = frozenset(self.ruleset.cards)
        clauses = [clause for procedure in self.ruleset.procedures.values() for clause in procedure.clauses]
        # Effects that run only under some condition.
        self.particular = {effect.site for c in clauses if c.condition.bare != YES for effect in c.effects}
        self.claims_deal = all(self.ruleset.sites[site].procedure != DEAL for site in profile.limits.avoided)
        self.trusts_refusals = self.ruleset.law("refusal") not in profile.unclaimed

    @cached_property
    def watching(self) -> Machine:
        return Machine(self.ruleset, range(len(self.ruleset.sites)))

    def judge(self, game: Game, combinations: int, watchers: Callable[[int], Any] | None = None) -> Game:
        """The game judged afresh. `watchers` gives the watcher for each step, which may bend the rules."""
        following = Following(self, game.plan, combinations, self.watching if watchers else self.machine)
        for step, reply in enumerate(game.replies, START):
            if not following.see(game.plan.actions[step] if step >= 0 else None, reply, watchers and watchers(step)):
                break
        return Game(game.plan, game.replies, game.case, following.judged, following.left, following.fault, game.earlier)


class Following:
    def __init__(self, judge: Judge, plan: Plan, combinations: int, machine: Machine) -> None:
        self.judge, self.plan, self.machine = judge, plan, machine
        self.readings: list[tuple[Any, Asking]] = [(None, Asking(judge.space, combinations))]
        self.fault: Fault | None = None
        self.judged = 0
        self.shown: dict[str, Any] | None = None
        self.dealer = Careful()
        self.dealer.unplayed = judge.profile.limits.unplayed
        self.choosy: tuple[int, float] | None = None  # combinations that restrict the opener, and how many cards fit
        self.loose: Callable[[str], bool] | None = None

    @property
    def left(self) -> int:
        combinations = self.readings[0][1].combinations
        for _, asking in self.readings[1:]:
            combinations |= asking.combinations
        return combinations

    def see(self, action: Action | None, reply: Reply, watch: Any = None) -> bool:
        """Judges the reply to the start (no action) or to an action. False once the game cannot go on."""
        try:
            return self._see(action, reply, watch or self.judge.stop)
        except Avoided:
            return False

    def _see(self, action: Action | None, reply: Reply, watch: Any) -> bool:
        if isinstance(reply, Breakdown):
            return self._broken(action, reply.kind, reply.message, watch)
        result = reply.get("result")
        if result == "unsupported" or (action is None and result == "refused"):
            self.judged += action is not None
            return action is not None
        table: Any = reply.get("table")
        # The whole shape is checked at the start and on any surprise. In between, equality is check enough.
        try:
            if action and result in ("ok", "refused") and "turn" in table and "winner" in table:
                if not self.judge.trusts_refusals and result == "refused":
                    table = None
                if self._advance(action, result == "refused", table, watch):
                    return table is not None
        except (TypeError, KeyError, AttributeError, IndexError):
            pass
        if problem := reply_problem({"op": "act" if action else "the start"}, reply, self.judge.cards, self.plan.seats):
            return self._broken(action, "reply", problem, watch)
        if action is None and self._begin(table, watch):
            return True
        if action and self.fault is None:
            return self._broken(action, "reply", "the table cannot be read", watch)
        return False

    def _broken(self, action: Action | None, kind: str, message: str, watch: Any) -> bool:
        state, refusal, after, left = self.readings[0][0], 0, None, self.left
        if action:
            self.dealer.hands = ()
            _, refusal, after, _ = self._outcomes(action, watch)[0]
        self.fault = Fault(self.judged + START, kind, (), state, after, refusal, left, message)
        return False

    def _outcomes(self, action: Action, watch: Any) -> list[tuple[State, int, State, Asking]]:
        step, outcomes, pending = self.machine.steps[action[0]], [], self.readings[::-1]
        while pending:
            state, asking = pending.pop()
            whole = asking.combinations
            try:
                outcomes.append((state, *step(state, action, asking, self.dealer, watch), asking))
            finally:
                if asking.forks:
                    pending += [(state, Asking(asking.space, fork)) for fork in asking.forks]
                    asking.forks = []
                    # The reading stays whole until the reply has been judged.
                    self.readings = [(s, Asking(a.space, whole) if a is asking else a) for s, a in self.readings]
        return outcomes

    def _advance(self, action: Action, refused: bool, table: dict[str, Any] | None, watch: Any) -> bool:
        self.dealer.hands = table["hands"] if table else ()
        if self.loose and table:
            self._mind_the_unseen(table)
        outcomes = self._outcomes(action, watch)
        # Nearly half of all steps are refusals, and a table shown just as before needs no second look.
        before, refusal, after, _ = outcomes[0]
        if refused and refusal and after is before and len(outcomes) == 1 and _identical(table, self.shown):
            self.judged += 1
            return True
        return self._keep(outcomes, refused, table)

    def _keep(self, outcomes: list[tuple[Any, int, State, Asking]], refused: bool, table: Any) -> bool:
        kept, misses = [], []
        for before, refusal, state, asking in outcomes:
            keys = differences(self.machine, state, table, asking) if table else []
            if keys or refused != bool(refusal):
                kind = "table" if refused == bool(refusal) else "refused" if refused else "accepted"
                misses.append(
                    Fault(self.judged + START, kind, tuple(keys), before, state, refusal, asking.combinations)
                )
            elif type(state[DRAW_PILE]) is Pool and table and not self.judge.profile.random_draws:
                shown = table.get("draw_pile")
                kept.append((state if shown is None else (state[HANDS], tuple(shown), *state[PLAY_PILE:]), asking))
            else:
                kept.append((state, asking))
        if not kept:
            self.fault = min(misses, key=lambda miss: (miss.kind != "table", len(miss.keys)))
            return False
        if len(kept) > 1:
            merged: dict[State, int] = {}
            for state, asking in kept:
                merged[state] = merged.get(state, 0) | asking.combinations
            kept = [(state, Asking(self.judge.space, combinations)) for state, combinations in merged.items()]
        self.readings, self.shown = kept, table
        self.judged += 1
        return True

    def _begin(self, table: dict[str, Any], watch: Any) -> bool:
        asking = self.readings[0][1]
        if self.plan.deal:
            return self._dealt(table, watch)
        state = self.machine.start(self.plan.table)
        if self.judge.profile.random_draws:
            state = (state[HANDS], Pool(state[DRAW_PILE]), *state[PLAY_PILE:])
        # Only a deal can leave a loaded variable empty, so such a table belongs to the rules of the deal.
        if not self.judge.claims_deal and any(state[slot] is None for _, slot, v in self.machine.shown if v.loaded):
            raise Avoided
        return self._keep([(None, 0, state, asking)], False, table)

    def _dealt(self, table: dict[str, Any], watch: Any) -> bool:
        assert self.plan.deal
        machine, dealer, opening = self.machine, self.dealer, play_pile_of(self.machine, table)
        if opening and opening[0] in dealer.unplayed:
            raise Avoided
        dealer.hands, dealer.opening = table["hands"], opening
        start, outcomes, pending = machine.undealt(self.plan.deal[0], self.plan.table, dealer), [], [self.left]
        try:
            while pending:
                asking = Asking(self.judge.space, pending.pop())
                try:
                    state = machine.steps[DEAL](start, (DEAL, self.plan.deal[1]), asking, dealer, watch)[1]
                    outcomes.append((None, 0, state, asking))
                    self._note_opener(table, state, asking)
                except Redeal:
                    pass
                pending += asking.forks
                asking.forks = []
        except Avoided:
            return self._adopt(table, opening)
        finally:
            dealer.opening = ()
        if not outcomes:
            raise Avoided
        return self._keep(outcomes, False, table)

    def _note_opener(self, table: dict[str, Any], state: State, asking: Asking) -> None:
        fits, cards = self.dealer.fits, self.machine.cards
        if fits and not all(map(fits, self.judge.ruleset.deck)) and state[PLAY_PILE][:1] == (*self.dealer.opening[:1],):
            self.choosy = asking.combinations | (self.choosy or (0, 0))[0], sum(map(fits, cards)) / len(cards)
            if table.get("play_pile") is None and table.get("draw_pile") is None:
                self.loose = fits

    def _mind_the_unseen(self, table: dict[str, Any]) -> None:
        """Cards turned up before the opener may lie under it unseen, so the draw pile may run out sooner."""
        state, fits = self.readings[0][0], self.loose
        drawn = sum(len(without(new, old)) for new, old in zip(table["hands"], state[HANDS], strict=True))
        if fits and drawn >= sum(map(fits, state[DRAW_PILE])):
            raise Avoided

    def _adopt(self, table: dict[str, Any], opening: list[str]) -> bool:
        """The engine deals in its own way. Where that leaves nothing waiting, the game can be followed from there."""
        machine, hands = self.machine, table["hands"]
        plain = opening and machine.ruleset.cards[opening[0]].value not in special_values(machine.ruleset)
        hidden = table.get("play_pile") is None and table.get("draw_pile") is None
        if not plain or breaks_conservation(machine, table) or not all(hands) or table["turn"] not in range(len(hands)):
            raise Avoided
        draw = Pool(without(machine.cards, [*opening, *(card for hand in hands for card in hand)]))
        known = {key: value for key, value in table.items() if value is not None}
        state = machine.start(known | {"draw_pile": (), "play_pile": opening})
        special = set(special_values(machine.ruleset))
        self.loose = (lambda card: machine.ruleset.cards[card].value not in special) if hidden else None
        if not self._keep([(None, 0, (state[HANDS], draw, *state[PLAY_PILE:]), self.readings[0][1])], False, table):
            self.fault = None
            raise Avoided
        return True


def _identical(table: dict[str, Any] | None, other: dict[str, Any] | None) -> bool:
    # In Python, true equals 1.
    return table is not None and other is not None and table == other and type(table["turn"]) is type(other["turn"])
