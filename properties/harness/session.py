"""One game with the engine on the bench, step by step."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from prosiaki_ref.conformance import narration
from prosiaki_ref.conformance.campaign.driver import opening
from prosiaki_ref.conformance.oracle.oracle import Oracle
from prosiaki_ref.conformance.protocol.errors import Breakdown
from prosiaki_ref.conformance.protocol.mistakes import reply_problem
from prosiaki_ref.generate.plans import Plan
from prosiaki_ref.language.actions import Action, read_action
from prosiaki_ref.language.errors import SpecError
from prosiaki_ref.language.scenario import Deal

from .bench import Bench
from .table import Json, Step, Table


class Beside(Exception):
    """This game says nothing about the property. The message is the reason."""


class Unsupported(Beside):
    """The engine cannot be asked this, and nothing changed."""


class Broke(AssertionError):
    """The engine gave no proper answer. No ruleset excuses that."""


class Session:
    def __init__(self, bench: Bench, rulings: dict[str, str], seed: int, judged: bool = False) -> None:
        self.bench, self.seed, self.drawn_rulings = bench, seed, rulings
        self.rulings = bench.declared | rulings
        self.constants, self.deck = bench.ruleset.constants, bench.ruleset.deck
        self.steps: list[Step] = []
        self.lines: list[str] = []
        self._shown: Json = {}
        self.watcher: Callable[[Step], None] = lambda step: None
        # The kit's oracle never decides a property. It tells when a game enters what the engine does not claim,
        # and whether a house rule accounts for what the property did not expect.
        self._judged = judged or bench.partial or bool(bench.house.changes)
        self.oracle: Oracle | None = None

    @property
    def table(self) -> Table:
        return self.steps[-1].after

    @property
    def faulted(self) -> bool:
        return self.oracle is not None and self.oracle.fault is not None

    def may(self, ruling: str, value: str) -> bool:
        """Whether the engine may be playing by this value. It may by any that is neither declared nor settled away."""
        known = self.bench.ruleset.rulings.get(ruling)
        return known is not None and value in known.values and self.rulings.get(ruling, value) == value

    def punishes(self, action: str) -> bool:
        return action in self.bench.punished and self.rulings.get("wrong_move") != "refused"

    def charges(self, step: Step, seat: int, *debts: int) -> None:
        """In this step the seat, and no other, took one of these debts, or all that the piles had beside the top."""
        supply = len(self.bench.cards) - step.before.held - 1 + step.did("play")
        due, takings = [max(0, min(debt, supply)) for debt in debts], step.takings
        if (taken := takings.pop(seat, 0)) not in due:
            raise AssertionError(f"cards owed by seat {seat}: {' or '.join(map(str, due))}; taken: {taken}")
        if takings:
            raise AssertionError(f"seat {min(takings)} took cards, and owed none")

    def load(self, table: Json) -> Step:
        machine = self.bench.judge.machine
        state = machine.start(table)
        if not machine.loadable(state, machine.rulings(self.rulings)):
            raise Beside("the ruleset does not let a game start from such a table")
        self.loaded = table = machine.loaded_table(state)  # with any keys that the ruleset adds
        return self._start(Plan(table), table.get("turn", 0))

    def deal(self, players: int, starter: int) -> Step:
        return self._start(Plan({}, (), Deal(players, starter)), starter)

    def tries(self, type: str, seat: int, **fields: Any) -> Step:
        wire = {"type": type, "seat": seat, **fields}
        try:
            action = read_action(self.bench.ruleset, wire, self.seats)
        except SpecError as error:
            raise Beside(f"the ruleset changes the action: {error}") from None
        ruleset, before = self.bench.ruleset, self._shown
        self.lines.append(narration.step(ruleset, action))
        accepted, table = self._ask({"op": "act", "action": wire}, action)
        notes = ["refused"] * (not accepted) + narration.changes(ruleset, before, self._shown)
        self.lines[-1] = narration.step(ruleset, action, notes)
        return self._note(Step(wire, accepted, self.table, table))

    def does(self, type: str, seat: int, **fields: Any) -> Step:
        step = self.tries(type, seat, **fields)
        if not step.accepted:
            raise AssertionError(f"the last {type} is legal, and was refused")
        return step

    def might(self, type: str, seat: int, **fields: Any) -> Step | None:
        """As `tries`, but the game goes on if the engine cannot be asked."""
        if type not in self.bench.profile.limits.unsent:
            with suppress(Unsupported):
                return self.tries(type, seat, **fields)
        return None

    def _start(self, plan: Plan, seat: int) -> Step:
        judge, self.seats, self.steps = self.bench.judge, plan.seats, []
        self.bench.backend.prepare(self.drawn_rulings, self.seed)
        if self._judged:
            self.oracle = Oracle(judge, plan, judge.every.where(self.rulings))
        self.lines.append(narration.setting(plan.seats, plan.deal, []))
        self.lines += [] if plan.deal else self._described(plan.table)
        _, table = self._ask(request := opening(plan), None)
        self.lines += self._described(self._shown) if plan.deal else []
        return self._note(Step({"type": request["op"], "seat": seat}, True, table, table))

    def _note(self, step: Step) -> Step:
        self.steps.append(step)
        self.watcher(step)
        return step

    def _ask(self, request: Json, action: Action | None) -> tuple[bool, Table]:
        reply = self.bench.backend.driver.ask(request)
        self.bench.hangs += isinstance(reply, Breakdown) and reply.kind == "hang"
        if isinstance(reply, dict) and reply.get("result") in ("unsupported", *(() if action else ("refused",))):
            self.lines[-1] += "  (unsupported)"
            raise Unsupported(f"the engine does not support the `{action[0] if action else request['op']}` it needs")
        if self.oracle and not self.faulted and not self.oracle.see(action, reply) and not self.faulted:
            raise Beside("its games lead to what the engine does not claim or does not show")
        if isinstance(reply, Breakdown):
            raise Broke(reply.message + (f"\nIts last output:\n{reply.log}" if reply.log else ""))
        if problem := reply_problem(request["op"], reply, self.bench.judge.shape, self.seats):
            raise Broke(f"the reply is malformed: {problem}")
        self._shown = reply["table"]
        return reply["result"] == "ok", Table.shown(reply["table"], not self.bench.profile.random_draws)

    def _described(self, table: Json) -> list[str]:
        facts = [narration.fact(key, table[key]) for key in ("top", *self.bench.ruleset.shown) if key in table]
        return [f"  {line}" for line in (*narration.layout(table), ", ".join(facts)) if line]
