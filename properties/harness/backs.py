"""The two engines that can sit behind the driver. Both take requests and give replies in wire form."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from prosiaki_ref.conformance.judge.profile import greeting, plain_profile, read_profile
from prosiaki_ref.conformance.protocol.connection import Connection
from prosiaki_ref.engine.chance import Dealer
from prosiaki_ref.engine.machine import Machine
from prosiaki_ref.language.actions import read_action
from prosiaki_ref.language.ruleset import Ruleset

from .table import Json


class InProcess:
    """The reference engine. It is compiled once and takes its rulings afresh for each game."""

    def __init__(self, ruleset: Ruleset, played: Ruleset | None = None) -> None:
        """It is held to `ruleset`, and runs `played` if that is given: a broken copy, say."""
        self.profile = plain_profile(ruleset)
        self.open_rulings = {name: ruling.values for name, ruling in ruleset.rulings.items()}
        self._machine, self._dealer = Machine(played or ruleset), Dealer()
        self._state: Any = None
        self.prepare({}, 0)

    def prepare(self, rulings: Mapping[str, str], seed: int) -> None:
        self._rulings, self._seed = self._machine.rulings(rulings), seed

    def ask(self, request: Json) -> Json:
        machine, refusal = self._machine, 0
        if request["op"] == "load":
            self._state = machine.start(request["table"], self._seed)
        elif request["op"] == "deal":
            players, starter = request["players"], request["starter"]
            self._state = machine.deal(players, starter, self._rulings, self._dealer, {}, self._seed)
        else:
            action = read_action(machine.ruleset, request["action"], len(self._state[0]))
            refusal, self._state = machine.steps[action[0]](self._state, action, self._rulings, self._dealer, None)
        # The protocol requires these two keys, and another game may have neither.
        table = {"turn": 0, "winner": None} | machine.table(self._state)
        return {"result": "refused" if refusal else "ok", "table": table}

    def close(self) -> None:
        pass


class OverTheWire:
    """Anyone's engine. Raises NoVerdict if it gives no usable hello; `ask` raises Breakdown."""

    def __init__(self, ruleset: Ruleset, command: Sequence[str], **timeouts: Any) -> None:
        self.open_rulings: dict[str, tuple[str, ...]] = {}
        self._connection = Connection(command, greeting(ruleset), **timeouts)
        try:
            self.profile = read_profile(ruleset, self._connection.start())
        except BaseException:
            self._connection.restart()
            raise

    def prepare(self, rulings: Mapping[str, str], seed: int) -> None:
        """The engine keeps its own rulings and shuffles."""

    def ask(self, request: Json) -> Json:
        return self._connection.ask(request)

    def close(self) -> None:
        self._connection.close()
