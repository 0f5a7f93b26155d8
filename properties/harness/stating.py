"""The two ways to state a property. Each makes a pytest test that takes the `bench` fixture."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hypothesis import given, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from .bench import Bench
from .player import Players
from .scene import SEEDS, Scene, Setting, settings_for
from .session import Beside, Session
from .table import Step
from .trial import Trial

Test = Callable[[Bench], None]
Claim = Callable[[Step, Session], bool | None]

_EXAMPLES_FOR_A_MACHINE = 6  # a run of the state machine costs as much as many scenes
_AFTER_THE_WIN = 3


def staged(
    *rules: str, seats: int = 2, judged: bool = False, **choices: st.SearchStrategy[Any]
) -> Callable[[Callable[..., None]], Test]:
    """A short script about these rules, for at least so many seats. It gets a Scene and one draw of each choice."""

    def decorate(script: Callable[..., None]) -> Test:
        def search(trial: Trial) -> None:
            @seed(trial.seed)
            @settings(trial.bench.effort)
            @given(settings_for(trial.bench, seats), st.fixed_dictionaries(choices))
            def example(setting: Setting, chosen: dict[str, Any]) -> None:
                trial.begin_example()
                scene = Scene(trial.bench, setting, judged)
                with trial.watching(scene):
                    script(scene, **chosen)
                    trial.exercised += 1

            example()

        return _as_test(script, rules, judged, search)

    return decorate


def always(*rules: str, law: bool = False) -> Callable[[Claim], Test]:
    """A claim about every step of whole games. It returns True for a step that put it to the test.

    A `law` also sees the cards of house rules played, and no house rule excuses a breach.
    """

    def decorate(claim: Claim) -> Test:
        def search(trial: Trial) -> None:
            effort = trial.bench.effort
            runs = settings(effort, max_examples=max(1, effort.max_examples // _EXAMPLES_FOR_A_MACHINE))
            run_state_machine_as_test(seed(trial.seed)(_evening(trial, claim)), settings=runs)

        return _as_test(claim, rules, law, search)

    return decorate


def _as_test(oracle: Callable[..., Any], rules: tuple[str, ...], law: bool, search: Callable[[Trial], None]) -> Test:
    def test(bench: Bench) -> None:
        trial = Trial(bench, oracle.__name__, rules, law)
        trial.run(lambda: search(trial))

    test.__name__, test.__doc__ = oracle.__name__, oracle.__doc__
    # Reports point at the oracle. With no `__wrapped__`, pytest asks for the bench and not for its arguments.
    test.place_as = oracle
    test.about_rules = rules  # its reports carry this name among their keywords
    return test


def _evening(trial: Trial, claim: Claim) -> type[Evening]:
    class Gathered(Evening):
        @initialize(setting=settings_for(trial.bench))
        def gather(self, setting: Setting) -> None:
            trial.begin_example()
            self.trial, self.claim, self.setting = trial, claim, setting

    return Gathered


class Evening(RuleBasedStateMachine):
    """Game after game at one table. No rule has a precondition, since that would depend on the engine's shuffle."""

    trial: Trial
    claim: Claim
    setting: Setting
    players: Players | None = None

    @rule(whim=SEEDS)
    def a_move(self, whim: int) -> None:
        self.play(whim, Players.move)

    @rule(whim=SEEDS)
    def a_move_and_a_reaction(self, whim: int) -> None:
        self.play(whim, Players.move, Players.meddle)

    @rule(whim=SEEDS)
    def a_blunder_and_a_move(self, whim: int) -> None:
        self.play(whim, Players.blunder, Players.move)

    @rule(whim=SEEDS)
    def a_flurry(self, whim: int) -> None:
        self.play(whim, *[Players.anything] * 6)

    def play(self, whim: int, *doings: Callable[[Players], None]) -> None:
        players, self.players = self.players or self.next_game(), None
        game = players.game
        game.random.seed(f"{whim} {self.setting.seed} {len(game.lines)}")
        with self.trial.watching(game):
            if not game.steps:
                players.sit_down()
            for doing in doings:
                doing(players)
            if game.faulted:
                raise Beside("the engine broke other rules first")
            if len(game.steps) <= _AFTER_THE_WIN or game.steps[-_AFTER_THE_WIN].before.winner is None:
                self.players = players

    def next_game(self) -> Players:
        self.setting = replace(self.setting, seed=self.setting.seed + 1, mover=self.setting.mover + 1)
        game = Scene(self.trial.bench, self.setting)

        def watch(step: Step) -> None:
            self.trial.exercised += bool(self.claim(step, game))

        game.watcher = watch
        return Players(game, any_card=self.trial.law)
