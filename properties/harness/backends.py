"""The two engines that can sit behind the driver."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from prosiaki_ref.conformance.driver import Driver
from prosiaki_ref.conformance.oracle.profile import greeting, plain_profile, read_profile
from prosiaki_ref.conformance.protocol.connection import Connection
from prosiaki_ref.conformance.protocol.in_process import InProcess
from prosiaki_ref.conformance.reference import Reference
from prosiaki_ref.language.ruleset import Ruleset
from prosiaki_ref.language.tables import Table


class _Trusting(Reference):
    def load(self, table: Table) -> None:
        """The harness has checked the table, and reading it again would cost more than the rest of a scene."""
        self.state = self.machine.start(table, self.seed)


class OnTheReference:
    """The reference engine, which takes its rulings afresh for each game."""

    def __init__(self, ruleset: Ruleset, played: Ruleset | None = None) -> None:
        """It is held to `ruleset`, and runs `played` if that is given: a broken copy, say."""
        self.profile = plain_profile(ruleset)
        self.open_rulings = {name: ruling.values for name, ruling in ruleset.rulings.items()}
        self._reference = _Trusting(played or ruleset)
        self.driver = Driver(InProcess(lambda: self._reference, greeting(ruleset)), ruleset)

    def prepare(self, rulings: Mapping[str, str], seed: int) -> None:
        self._reference.rulings, self._reference.seed = self._reference.machine.defaults | dict(rulings), seed

    def close(self) -> None:
        self.driver.connection.close()


class OverTheWire:
    """Anyone's engine. Raises NoVerdict if it gives no usable hello."""

    def __init__(self, ruleset: Ruleset, command: Sequence[str], **timeouts: float) -> None:
        self.open_rulings: dict[str, tuple[str, ...]] = {}
        connection = Connection(command, greeting(ruleset), **timeouts)
        try:
            self.profile = read_profile(ruleset, connection.start())
        except BaseException:
            connection.restart()
            raise
        self.driver = Driver(connection, self.profile.ruleset)

    def prepare(self, rulings: Mapping[str, str], seed: int) -> None:
        """The engine keeps its own rulings and shuffles."""

    def close(self) -> None:
        self.driver.connection.close()
