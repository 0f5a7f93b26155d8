"""What one property has met in its games, and the pass, failure or skip that follows from it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import pytest

from prosiaki_ref.conformance.protocol.text import printable

from .bench import Bench
from .errors import Beside, Broke, Inconsistent, Mismatch
from .log import Exchange, narrated
from .rulings import Shown
from .scene import Scene

_NOT_REPEATED = (
    "Played again, this game did not fail. It may depend on a shuffle, or on something kept from an earlier game."
)


class Statement(NamedTuple):
    """A property as its author wrote it."""

    function: Callable[..., bool | None]
    rules: tuple[str, ...]
    law: bool  # No house rule excuses a breach.

    @property
    def name(self) -> str:
        return self.function.__name__.removeprefix("test_")


class Failure(NamedTuple):
    seats: int
    log: tuple[Exchange, ...]
    error: AssertionError
    rulings: dict[str, str]


class Trial:
    def __init__(self, bench: Bench, statement: Statement) -> None:
        self.bench, self.statement = bench, statement
        self.objection = bench.objection(statement.rules)
        self.shown: dict[str, Shown] = {}  # the undeclared rulings that the engine has shown to this property
        self.exercised = 0
        self.failure: Failure | None = None  # the smallest so far, by its seats and steps together
        self.mistake: BaseException | None = None  # raised by the property's own code
        self.lost = ""  # why the engine could not be started again
        self.flaky = False
        self.played_out = False  # It has watched a full run of whole games.
        self._reasons: Counter[str] = Counter()
        self._excused: AssertionError | None = None  # the first failure that a house rule accounts for

    @property
    def undecided(self) -> bool:
        return not (self.objection or self.failure or self.mistake or self.lost)

    def set_aside(self, reason: Beside) -> None:
        self._reasons[str(reason)] += 1

    def holds_against(self, game: Scene, error: AssertionError, length: int | None = None) -> bool:
        """Returns whether the error counts against the engine, and if so notes it with the first `length` exchanges.

        It does not count if the engine only kept a house rule, or went its own way in a rule that it does not claim.
        """
        log = tuple(game.log[:length])
        broke_the_rules = isinstance(error, Broke) or (game.faulted and len(log) == len(game.log))
        if self.bench.house.changes and not (self.statement.law or broke_the_rules):
            self._excused = self._excused or error
            return False
        if self.bench.partial and not (broke_the_rules or isinstance(error, Inconsistent)):
            self.set_aside(Beside("it rests on a rule that the engine does not claim"))
            return False
        if self.failure is None or game.seats + len(log) <= self.failure.seats + len(self.failure.log):
            shown = {name: each.value for name, each in self.shown.items()}
            self.failure = Failure(game.seats, log, error, game.rulings.known | shown)
        return True

    def conclude(self) -> None:
        """Fails or skips the running test, unless the property has passed."""
        if self.failure:
            pytest.fail(printable(self._report(self.failure)), pytrace=False)
        if self.mistake:
            raise self.mistake
        if self.lost:
            pytest.fail(printable(f"the engine did not start again: {self.lost}"), pytrace=False)
        if self.objection:
            pytest.skip(printable(self.objection))
        if self._excused:
            found, changes = self._found(self._excused), ", ".join(self.bench.house.changes)
            reason = f"{self.bench.ruleset.name} makes it untrue ({found}), by its changes to {changes}"
            pytest.skip(printable(reason, 300))
        if not self.exercised:
            reason = self._reasons.most_common(1)[0][0] if self._reasons else "no step of any game put it to the test"
            pytest.skip(printable(reason))

    def _found(self, error: AssertionError) -> str:
        """Returns what happened in place of what the property says, in the ruleset's own names."""
        # Below the first line of an assertion's message, pytest has added the values in it.
        found = error.found if isinstance(error, Mismatch) else str(error).partition("\n")[0] or "an assertion is false"
        return found if isinstance(error, Broke) else self.bench.names.own(found)  # An engine's output stays as it is.

    def _report(self, failure: Failure) -> str:
        ruleset, own, error = self.bench.ruleset, self.bench.names.own, failure.error
        sentence = self.statement.name.replace("_", " ")
        expected = error.expected if isinstance(error, Mismatch) else sentence
        lines = [f"expected: {own(expected)}", f"found:    {self._found(error)}", "", *narrated(ruleset, failure.log)]
        usual = ruleset.default_rulings
        if rulings := [f"{name}={value}" for name, value in own(failure.rulings).items() if value != usual[name]]:
            lines.append(f"rulings: {' '.join(rulings)}")
        if isinstance(error, Inconsistent):
            lines += ["", "earlier:", *narrated(ruleset, error.earlier)]
        if self.flaky:
            lines.append(_NOT_REPEATED)
        heading = own(f"{', '.join(self.statement.rules) or 'any rule'}: {sentence}")
        return "\n".join([heading, *(f"  {line}" if line else "" for line in lines)])
