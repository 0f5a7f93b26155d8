"""The two ways to state a property. Each makes a pytest test that takes the `bench` fixture."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import pytest
from hypothesis import event, given, seed, settings
from hypothesis import strategies as st

from prosiaki_ref.conformance.protocol.errors import NoVerdict

from .bench import Bench
from .errors import Beside
from .scene import Scene
from .search import Search
from .session import Session
from .strategies import Setting, settings_for
from .table import Step
from .trial import Statement, Trial
from .whole_games import Claim, try_claim

Test = Callable[[Bench], None]
Script = Callable[..., None]
Check = Callable[[Step, Session], bool | None]


def staged(
    *rules: str, seats: int = 2, judged: bool = False, **choices: st.SearchStrategy[Any]
) -> Callable[[Script], Test]:
    """Returns a decorator for a script about these rules, which gets a Scene and one draw of each choice.

    The scene has at least so many `seats`. If it is `judged`, the kit's oracle follows its game, and no house rule
    excuses a failure.
    """

    def decorate(script: Script) -> Test:
        def test(bench: Bench) -> None:
            bench.spelling.check("rule", rules)
            trial = Trial(bench, Statement(script, rules, judged))
            try:
                if not trial.objection:
                    _run_script(Search(trial), settings_for(bench, seats), st.fixed_dictionaries(choices))
            except Beside as reason:
                trial.set_aside(reason)
            trial.conclude()

        return _named(test, script, rules)

    return decorate


def always(
    *rules: str, on: str | tuple[str, ...] = (), law: bool = False, after_the_win: bool = False
) -> Callable[[Check], Test]:
    """Returns a decorator for a claim about every step of whole games, or every step of the types that it is `on`.

    The claim returns False for a step that did not put it to the test. A `law` also sees the cards of house rules
    played, and no house rule excuses a breach.
    """

    def decorate(check: Check) -> Test:
        claim = Claim(Statement(check, rules, law), (on,) if isinstance(on, str) else on, after_the_win)

        def test(bench: Bench) -> None:
            bench.spelling.check("rule", rules)
            bench.spelling.check("type of step", claim.on)
            try_claim(bench, claim).conclude()

        vars(test)["claim"] = claim
        return pytest.mark.xdist_group("whole games")(_named(test, check, rules))

    return decorate


def claims_of(tests: Iterable[object]) -> list[Claim]:
    return [claim for test in tests if isinstance(claim := getattr(test, "claim", None), Claim)]


def _named(test: Test, written: Callable[..., Any], rules: tuple[str, ...]) -> Test:
    test.__name__, test.__doc__ = written.__name__, written.__doc__
    # Reports point at the function as it was written, and have `about_rules` among their keywords. With no
    # `__wrapped__`, pytest asks for the bench and not for that function's arguments. Hypothesis collects statistics
    # for whatever `is_hypothesis_test`, which is also how it marks its own state machines.
    vars(test).update(place_as=written, about_rules=rules, is_hypothesis_test=True)
    return test


def _run_script(search: Search, scenes: st.SearchStrategy[Setting], choices: st.SearchStrategy[dict[str, Any]]) -> None:
    trial, statement = search.trial, search.trial.statement

    def example(arguments: dict[str, Any], setting: Setting) -> None:
        search.next_example()
        scene = Scene(search.bench, setting, trial.shown, judged=statement.law)
        event(f"{setting.seats} players")
        try:
            statement.function(scene, **arguments)
            if not scene.steps:
                raise Beside("it starts no game")
            trial.exercised += 1
        except Beside as reason:
            event(f"set aside: {reason}")
            trial.set_aside(reason)
        except NoVerdict as error:
            trial.lost = error.message
            search.stop()
        except AssertionError as error:
            if trial.holds_against(scene, error):
                search.falsify(error)

    def batch(number: int, effort: settings) -> None:
        # `seed` switches the database off, so the settings have to be applied after it.
        effort(seed(number)(given(choices, scenes)(example)))()

    search.run(batch, statement.name, search.bench.effort.max_examples)
