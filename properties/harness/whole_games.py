"""The state machine that plays whole games, with the `@always` claims as its invariant.

Games cost far more than claims do, so the claims that have still to run watch the games of the one that is running.
They play no part in those games, and each keeps its own result.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import pytest
from hypothesis import event, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from prosiaki_ref.conformance.protocol.errors import NoVerdict

from .bench import MAX_HANGS, Bench
from .errors import Beside, Broke, Unsupported
from .player import BLUNDERS, REACTIONS, WAYS, WHO, Blunders, Players, Reaction, Way
from .rulings import Shown
from .scene import Scene
from .search import Search
from .strategies import Layout, Setting, game_settings, layouts
from .table import NUMBERS, STARTS, Step, value_of
from .trial import Statement, Trial

GAMES_FOR_EACH_EXAMPLE = 12  # of `max_examples`, since some forty claims share the games
_MOST_BREAKDOWNS = 10  # each costs a new process
_TRIES_AFTER_THE_WIN = 4
_DEALS = (*[0] * 11, 1, 6)  # how often to deal in search of a special opening card; with 0 a table is loaded


class Claim(NamedTuple):
    statement: Statement
    on: tuple[str, ...]  # the types of step that it is about; all, if none
    after_the_win: bool


class WholeGame(RuleBasedStateMachine):
    """Every rule can run on every table, since a precondition would depend on the engine's shuffles.

    Hypothesis switches some rules off in each game. Each rule therefore makes a move, so that play goes on.
    """

    def __init__(self, search: Search, watching: dict[Claim, Trial], shown: dict[str, Shown]) -> None:
        super().__init__()
        search.next_example()
        self.search, self.bench, self.shown = search, search.bench, shown
        self.watching = {
            claim: trial
            for claim, trial in watching.items()
            if trial is search.trial or (trial.undecided and not search.shrinking)
        }
        self.interruption: Beside | Broke | None = None
        self.ended = self.rematch = False

    @initialize(data=st.data(), deals=st.sampled_from(_DEALS), any_card=st.sampled_from((False, False, False, True)))
    def sit_down(self, data: st.DataObject, deals: int, any_card: bool) -> None:
        self.layout: Layout = data.draw(layouts(*self.bench.profile.limits.players))
        setting: Setting = data.draw(game_settings(self.bench))
        self.game = Scene(self.bench, setting._replace(seats=len(self.layout.hands)), self.shown)
        self.deals, self.any_card = deals, any_card and bool(self.bench.house.touched)
        if self.any_card:  # Only the laws can say anything of the cards that a house rule singles out.
            self.watching = {claim: trial for claim, trial in self.watching.items() if claim.statement.law}
        self.players = Players(self.game, self.any_card)
        event(f"{self.game.seats} players")
        self._play()

    @rule(way=WAYS, reaction=REACTIONS, who=WHO)
    def a_move(self, way: Way, reaction: Reaction, who: int) -> None:
        self._play(lambda: self.players.move(way), lambda: self.players.react(reaction, who, way))

    @rule(way=WAYS, reaction=REACTIONS, who=WHO, blunders=BLUNDERS)
    def blunders_and_a_move(self, way: Way, reaction: Reaction, who: int, blunders: Blunders) -> None:
        self._play(
            lambda: self.players.blunder(blunders, who, way),
            lambda: self.players.react(reaction, who, way),
            lambda: self.players.move(way),
        )

    @invariant()
    def the_claims_hold(self) -> None:
        steps, self.game.unchecked = self.game.unchecked, []
        interruption, self.interruption = self.interruption, None
        for step, length in steps:
            over = step.before.winner is not None and step.type not in STARTS
            for claim, trial in self._watchers(step.type):
                if claim.after_the_win or not over:
                    self._check(trial, step, length)
        if interruption:
            self._tell(interruption)
        if self.bench.hasty and any(
            trial.failure for trial in self.watching.values() if trial is not self.search.trial
        ):
            self.search.stop()

    def _watchers(self, type: str) -> list[tuple[Claim, Trial]]:
        return [(claim, trial) for claim, trial in self.watching.items() if not claim.on or type in claim.on]

    def _check(self, trial: Trial, step: Step, length: int) -> None:
        if not (trial.undecided or trial is self.search.trial):
            return
        try:
            trial.exercised += trial.statement.function(step, self.game) is not False
        except Beside as reason:
            trial.set_aside(reason)
        except AssertionError as error:
            self._fail(trial, error, length)
        # What `pytest.fail` and `pytest.skip` raise does not derive from Exception.
        except (Exception, pytest.fail.Exception, pytest.skip.Exception) as mistake:
            trial.mistake = mistake
            if trial is self.search.trial:
                self.search.stop()

    def _fail(self, trial: Trial, error: AssertionError, length: int | None = None) -> None:
        if trial.holds_against(self.game, error, length) and trial is self.search.trial:
            # Hypothesis seldom manages to shrink a whole earlier game away, and it cannot shrink the cards of a deal.
            dealt = any(step.type == "deal" for step in self.game.steps[:-1])
            if (self.rematch or dealt) and not isinstance(error, Broke) and self.search.can_wait_for_better():
                self.ended = True
                self.watching = {claim: other for claim, other in self.watching.items() if other is not trial}
            else:
                self.search.falsify(error)

    def _tell(self, reason: Beside | Broke) -> None:
        """Tells the claims that were waiting for the latest answer why it never came."""
        request = self.bench.names.usual(self.game.log[-1].request) if self.game.log else {"op": "load"}
        watchers = [trial for _, trial in self._watchers(request.get("action", {}).get("type", request["op"]))]
        self.bench.breakdowns += isinstance(reason, Broke) and not self.search.shrinking
        # The running claim comes last, since its failure ends the example.
        for trial in sorted(watchers, key=lambda trial: trial is self.search.trial):
            if isinstance(reason, Broke):
                self._fail(trial, reason)
            else:
                trial.set_aside(reason)
        if _reason_to_stop(self.bench) and not self.search.shrinking:
            self.search.stop()

    def _play(self, *acts: Callable[[], None]) -> None:
        """Lets the players act. Once a game is over, the same players start again from the same layout."""
        game = self.game
        if self.ended:
            return
        try:
            if not game.steps or game.steps[-_TRIES_AFTER_THE_WIN:][0].before.winner is not None:
                self.rematch = bool(game.steps)
                self._start()
            for act in acts:
                act()
            self.ended = game.faulted
        except (Beside, Broke) as reason:
            self.interruption, self.ended = reason, True
        except NoVerdict as error:
            self.search.trial.lost = error.message
            self.search.stop()

    def _start(self) -> None:
        """Loads the layout or deals, whichever was drawn. If the engine cannot do that, does the other."""
        first, second = (self._deal, self._load) if self.deals else (self._load, self._deal)
        length = len(self.game.log)
        try:
            first()
        except Beside as reason:
            if self.game.log[length:] and not isinstance(reason, Unsupported):
                raise
            del self.game.log[length:]
            second()

    def _load(self) -> None:
        self.game.lay_out(self.layout, self.any_card)

    def _deal(self) -> None:
        for _ in range(self.deals or 1):
            if value_of(self.game.deals().after.top) not in NUMBERS or self.game.faulted:
                return


def _reason_to_stop(bench: Bench) -> str | None:
    if bench.hangs >= MAX_HANGS:
        return bench.objection(())
    if bench.breakdowns >= _MOST_BREAKDOWNS:
        return f"the engine broke down {bench.breakdowns} times in whole games"
    return None


def try_claim(bench: Bench, claim: Claim) -> Trial:
    """Returns the finished trial of a claim, and plays whatever games it still needs."""
    for each in (claim, *bench.claims):
        if each not in bench.trials:
            bench.trials[each] = Trial(bench, each.statement)
    bench.claims = [each for each in bench.claims if each != claim]
    found = bench.hasty and any(trial.failure for trial in bench.trials.values())
    trial = bench.trials.pop(claim)
    if not (trial.objection or trial.mistake or found or _reason_to_stop(bench)):
        others = {} if trial.played_out else {c: other for c, other in bench.trials.items() if not other.played_out}
        if _play_games(Search(trial), {**others, claim: trial}):
            trial.played_out = True
            for other in others.values():
                other.played_out = other.undecided
    if not trial.played_out:
        trial.objection = trial.objection or _reason_to_stop(bench)
    return trial


def _play_games(search: Search, watching: dict[Claim, Trial]) -> bool:
    """Returns whether all the games were played, and the running claim held in them."""
    shown = search.trial.shown
    for trial in watching.values():
        trial.shown = shown
    # A claim that has passed the shared games has only its own failure in the example database left to try.
    games = 1 if search.trial.played_out else search.bench.effort.max_examples * GAMES_FOR_EACH_EXAMPLE

    def batch(number: int, effort: settings) -> None:
        run_state_machine_as_test(seed(number)(lambda: WholeGame(search, watching, shown)), settings=effort)

    return search.run(batch, "whole games", games)
