"""The two ways to state a property. Each makes a pytest test that takes the `bench` fixture."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from hypothesis.errors import Flaky

from prosiaki_ref.conformance.protocol.errors import NoVerdict

from .bench import Bench
from .claims import Claim
from .errors import Beside
from .scene import Scene, Setting, settings_for
from .session import Session
from .shrinking import shrink
from .table import Step
from .trial import Trial, seed_for
from .whole_games import WholeGames

Test = Callable[[Bench], None]
Script = Callable[..., None]
Check = Callable[[Step, Session], bool | None]


class _Enough(BaseException):
    """Ends the shrinking. Hypothesis would take an Exception for one more failure."""


def staged(
    *rules: str, seats: int = 2, judged: bool = False, **choices: st.SearchStrategy[Any]
) -> Callable[[Script], Test]:
    """A short script about these rules, for at least so many seats. It gets a Scene and one draw of each choice."""

    def decorate(script: Script) -> Test:
        def test(bench: Bench) -> None:
            trial = Trial(bench, rules, judged, {})
            try:
                if not trial.objection:
                    _search(
                        trial, script, st.tuples(settings_for(bench, seats), st.fixed_dictionaries(choices)), judged
                    )
            except Beside as reason:
                trial.set_aside(reason)
            except (AssertionError, Flaky, _Enough):
                # A failure that an engine's own shuffle keeps from repeating has still happened.
                if not (trial.failure or trial.lost):
                    raise
            trial.conclude()

        return _named(test, script, rules)

    return decorate


def always(
    *rules: str, on: str | tuple[str, ...] = (), law: bool = False, after_the_win: bool = False
) -> Callable[[Check], Test]:
    """A claim about every step of whole games, or every step of the types that it is `on`, accepted or not.

    It returns True for a step that put it to the test. A `law` also sees the cards of house rules played, and no house
    rule excuses a breach.
    """

    def decorate(check: Check) -> Test:
        claim = Claim(check, rules, (on,) if isinstance(on, str) else on, law, after_the_win)

        def test(bench: Bench) -> None:
            if claim not in bench.trials:
                bench.trials |= WholeGames(bench, bench.claims if claim in bench.claims else [claim]).run()
            trial = bench.trials.pop(claim)
            shrink(claim, trial)
            trial.conclude()

        vars(test)["claim"] = claim
        return pytest.mark.xdist_group("whole games")(_named(test, check, rules))

    return decorate


def claims_of(tests: Iterable[object]) -> list[Claim]:
    return [claim for test in tests if isinstance(claim := getattr(test, "claim", None), Claim)]


def _named(test: Test, oracle: Callable[..., Any], rules: tuple[str, ...]) -> Test:
    test.__name__, test.__doc__ = oracle.__name__, oracle.__doc__
    # Reports point at the oracle. With no `__wrapped__`, pytest asks for the bench and not for its arguments.
    # They carry the name `about_rules` among their keywords.
    vars(test).update(place_as=oracle, about_rules=rules)
    return test


def _search(
    trial: Trial, script: Script, examples: st.SearchStrategy[tuple[Setting, dict[str, Any]]], judged: bool
) -> None:
    bench, shrinks, hangs = trial.bench, trial.bench.shrinks, trial.bench.hangs

    @seed(seed_for(bench, script.__name__))
    @settings(bench.effort)
    @given(examples)
    def example(drawn: tuple[Setting, dict[str, Any]]) -> None:
        nonlocal shrinks
        shrinks -= trial.failure is not None
        scene = Scene(bench, drawn[0], trial.shown, judged)
        try:
            script(scene, **drawn[1])
            trial.exercised += 1
        except Beside as reason:
            trial.set_aside(reason)
        except NoVerdict as error:
            trial.lost = error.message
            raise _Enough from None
        except AssertionError as error:
            if trial.holds_against(scene, error) and shrinks > 0 and bench.hangs == hangs:
                raise
        if trial.failure and (shrinks <= 0 or bench.hangs > hangs):
            raise _Enough

    example()
