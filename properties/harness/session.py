"""One game with the engine on the bench, step by step."""

from __future__ import annotations

from contextlib import suppress
from types import MappingProxyType
from typing import Any

from prosiaki_ref.conformance.driver import opening
from prosiaki_ref.conformance.oracle.oracle import Oracle
from prosiaki_ref.conformance.protocol.errors import Breakdown
from prosiaki_ref.conformance.protocol.mistakes import reply_problem
from prosiaki_ref.generate.plans import Plan
from prosiaki_ref.language.actions import Action
from prosiaki_ref.language.scenario import Deal

from .bench import Bench
from .errors import Beside, Broke, Mismatch, Unsupported
from .log import Exchange
from .rulings import Rulings, Shown
from .table import Json, Step, Table


class Session:
    def __init__(
        self, bench: Bench, rulings: dict[str, str], shown: dict[str, Shown], seed: int, judged: bool = False
    ) -> None:
        self.bench, self.seed, self.drawn_rulings = bench, seed, rulings
        # All properties share these, so none may change them.
        self.constants, self.deck = MappingProxyType(bench.constants), MappingProxyType(bench.deck)
        self.steps: list[Step] = []
        self.log: list[Exchange] = []
        self.rulings = Rulings(bench, rulings, shown, self.log)
        self.shown: Json = {}
        self.unchecked: list[tuple[Step, int]] = []  # steps that no claim has seen, each with the length of the log
        # The kit's oracle never fails a property. It tells when a game enters what the engine does not claim,
        # and whether that or a house rule accounts for what the property did not expect.
        self._judged = judged or bench.partial or bool(bench.house.changes)
        self.oracle: Oracle | None = None

    @property
    def table(self) -> Table:
        return self.steps[-1].after

    @property
    def faulted(self) -> bool:
        return self.oracle is not None and self.oracle.fault is not None

    def seen(self, table: Json) -> Table:
        return Table.shown(table, not self.bench.random_draws, self.bench.scored)

    def punishes(self, action: str) -> bool:
        return action in self.bench.punished and self.rulings.values("wrong_move") != ("refused",)

    def payable(self, step: Step, debt: int) -> int:
        """Returns as much of a debt as the piles can supply in this step, beside the top card."""
        return max(0, min(debt, len(self.bench.cards) - step.before.held - 1 + step.did("play")))

    def charges(self, step: Step, seat: int, debt: int) -> None:
        """Asserts that in this step the seat, and no other, took what it could of this debt."""
        if (taken := step.takings.get(seat, 0)) != (due := self.payable(step, debt)):
            raise Mismatch(f"the cards owed by seat {seat} are taken: {due}", f"seat {seat} took {taken}")
        if others := step.takings.keys() - {seat}:
            raise Mismatch(f"seat {min(others)} takes no cards", f"seat {min(others)} took {step.takings[min(others)]}")

    def load(self, table: Json) -> Step:
        machine, names = self.bench.judge.machine, self.bench.names
        table = names.own(table)
        state = machine.start(table)
        if not machine.can_load(state, machine.defaults | names.own(self.rulings.known)):
            raise Beside("the ruleset does not let a game start from such a table")
        # With any keys that the ruleset adds, and with the hands in the order in which they were given.
        table = machine.loaded_table(state) | {"hands": table["hands"]}
        self.loaded = names.usual(table)
        known = {key: self.loaded.get(key) for key in ("colour", "direction")}
        return self._start(Plan(table), {"type": "load", "seat": self.loaded.get("turn", 0), **known})

    def deal(self, players: int, starter: int, **carried: Any) -> Step:
        plan = Plan(self.bench.names.own(carried), (), Deal(players, starter))
        return self._start(plan, {"type": "deal", "seat": starter})

    def tries(self, type: str, seat: int, **fields: Any) -> Step:
        self.bench.spelling.check("type of step", [type])
        action = {"type": type, "seat": seat, **fields}
        wire = self.bench.names.own(action)
        accepted, table = self._ask({"op": "act", "action": wire}, self.bench.action(wire))
        return self._note(Step(action, accepted, self.table, table, self.steps[-1], self.bench.spelling))

    def does(self, type: str, seat: int, **fields: Any) -> Step:
        step = self.tries(type, seat, **fields)
        if not step.accepted:
            raise Mismatch(f"the last {type} is accepted", "it was refused")
        return step

    def might(self, type: str, seat: int, **fields: Any) -> Step | None:
        """Returns the step as `tries` does, or None if the engine cannot be asked this."""
        if self.bench.names.own(type) not in self.bench.profile.limits.unsent:
            with suppress(Unsupported):
                return self.tries(type, seat, **fields)
        return None

    def _start(self, plan: Plan, action: Json) -> Step:
        judge, self.seats, self.steps, self.shown = self.bench.judge, plan.seats, [], {}
        self.bench.backend.prepare(self.bench.names.own(self.drawn_rulings), self.seed)
        self.seed += 1
        if self._judged:
            self.oracle = Oracle(judge, plan, judge.every.where(self.bench.names.own(self.rulings.known)))
        _, table = self._ask(opening(plan), None)
        return self._note(Step(action, True, table, table, None, self.bench.spelling))

    def _note(self, step: Step) -> Step:
        self.steps.append(step)
        self.unchecked.append((step, len(self.log)))
        return step

    def _ask(self, request: Json, action: Action | None) -> tuple[bool, Table]:
        self.log.append(exchange := Exchange(request, action, self.shown))
        reply = self.bench.backend.driver.ask(request)
        self.bench.hangs += isinstance(reply, Breakdown) and reply.kind == "hang"
        if isinstance(reply, dict) and reply.get("result") in ("unsupported", *(() if action else ("refused",))):
            exchange.result = "unsupported"
            raise Unsupported(f"the engine does not support the `{action[0] if action else request['op']}` it needs")
        if self.oracle and not self.faulted and not self.oracle.see(action, reply) and not self.faulted:
            raise Beside("its games lead to what the engine does not claim or does not show")
        if isinstance(reply, Breakdown):
            raise Broke(reply.message + (f"\nIts last output:\n{reply.log}" if reply.log else ""))
        if action and reply.get("result") == "refused" and reply.get("table") == self.shown:
            exchange.result = "refused"
            return False, self.table
        if problem := reply_problem(request["op"], reply, self.bench.judge.shape, self.seats):
            raise Broke(f"the reply is malformed: {problem}")
        exchange.result, exchange.after = reply["result"], reply["table"]
        self.shown = reply["table"]
        return reply["result"] == "ok", self.seen(self.bench.names.usual(self.shown))
