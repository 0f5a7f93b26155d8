"""One property's run, from its games to a pass, a failure or a skip."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pytest
from hypothesis.errors import Flaky

from prosiaki_ref.conformance.protocol.errors import NoVerdict
from prosiaki_ref.conformance.protocol.text import printable

from .bench import Bench
from .session import Beside, Broke, Session


class _Enough(BaseException):
    """Ends the shrinking. Hypothesis would take an Exception for one more failure."""


class Trial:
    def __init__(self, bench: Bench, name: str, rules: tuple[str, ...], law: bool) -> None:
        """A `law` holds whatever the house rules are."""
        self.bench, self.rules, self.law = bench, rules, law
        self.seed = zlib.crc32(f"{name} {bench.seed}".encode())
        self.exercised = 0
        self._reasons: Counter[str] = Counter()
        self._house_decided = False
        self._failure: tuple[int, str] | None = None  # the shortest so far
        self._shrinks, self._hangs = bench.shrinks, bench.hangs

    def begin_example(self) -> None:
        self._shrinks -= self._failure is not None
        if self._failure and (self._shrinks < 0 or self.bench.hangs > self._hangs):
            raise _Enough

    @contextmanager
    def watching(self, game: Session) -> Iterator[None]:
        """Swallows whatever ends a game with nothing against the engine."""
        try:
            yield
        except Beside as reason:
            self._reasons[str(reason)] += 1
        except NoVerdict as error:
            self._failure = self._failure or (0, f"the engine did not start again: {error.message}")
            raise _Enough from None
        except AssertionError as error:
            if self.bench.house.changes and not (self.law or game.faulted or isinstance(error, Broke)):
                self._house_decided = True
                return
            report = self._report(game, error)
            failure = (len(game.lines), report)
            self._failure = min(self._failure or failure, failure)
            raise

    def run(self, search: Callable[[], None]) -> None:
        if objection := self.bench.objection(self.rules):
            pytest.skip(printable(objection))
        try:
            search()
        except Beside as reason:
            self._reasons[str(reason)] += 1
        except (AssertionError, Flaky, _Enough):
            # A failure that an engine's own shuffle keeps from repeating has still happened.
            if self._failure is None:
                raise
        if self._failure:
            pytest.fail(printable(self._failure[1]), pytrace=False)
        if self._house_decided:
            changes = ", ".join(self.bench.house.changes)
            pytest.skip(printable(f"{self.bench.ruleset.name} makes it untrue, by its changes to {changes}", 300))
        if not self.exercised:
            pytest.skip(printable(self._reasons.most_common(1)[0][0] if self._reasons else "no game came to it"))

    def _report(self, game: Session, error: AssertionError) -> str:
        # Below its first line, pytest has added the values of the assertion.
        message = str(error) if isinstance(error, Broke) else str(error).partition("\n")[0]
        usual = game.bench.ruleset.rulings
        rulings = [f"{name}={value}" for name, value in game.rulings.items() if value != usual[name].values[0]]
        lines = [*game.lines, *([f"rulings: {' '.join(rulings)}"] if rulings else [])]
        return f"{', '.join(self.rules) or 'any rule'}: {message}\n" + "".join(f"\n  {line}" for line in lines)
