"""The driver: one game with the engine on the bench, step by step."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from prosiaki_ref.conformance.judge.following import Following, Reply
from prosiaki_ref.conformance.protocol.errors import Breakdown
from prosiaki_ref.conformance.protocol.mistakes import reply_problem
from prosiaki_ref.explore.plans import Plan
from prosiaki_ref.language.actions import Action, read_action, to_words
from prosiaki_ref.language.errors import SpecError

from .bench import Bench
from .table import Json, Step, Table


class Beside(Exception):
    """This game says nothing about the property. The message is the reason."""


class Unsupported(Beside):
    """The engine cannot be asked this, and nothing changed."""


class Broke(AssertionError):
    """The engine gave no proper answer. No ruleset excuses that."""


class Sitting:
    def __init__(self, bench: Bench, rulings: dict[str, str], seed: int, judged: bool = False) -> None:
        self.bench, self.seed, self.drawn_rulings = bench, seed, rulings
        self.rulings = bench.declared | rulings
        self.constants, self.deck = bench.ruleset.constants, bench.ruleset.deck
        self.steps: list[Step] = []
        self.lines: list[str] = []
        self.watcher: Callable[[Step], None] = lambda step: None
        # The kit's judge never decides a property. It tells when a game enters what the engine does not claim,
        # and whether a house rule accounts for what the oracle did not expect.
        self._judged = judged or bench.partial or bool(bench.house.changes)
        self.following: Following | None = None

    @property
    def table(self) -> Table:
        return self.steps[-1].after

    @property
    def faulted(self) -> bool:
        return self.following is not None and self.following.fault is not None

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
        self.lines.append(f"load, for {len(table['hands'])} players")
        self.lines += _described(table)
        return self._start({"op": "load", "table": table}, Plan(table), table.get("turn", 0))

    def deal(self, players: int, starter: int) -> Step:
        self.lines.append(f"deal, for {players} players, seat {starter} to start")
        request = {"op": "deal", "players": players, "starter": starter}
        return self._start(request, Plan({}, (), (players, starter)), starter)

    def tries(self, type: str, seat: int, **fields: Any) -> Step:
        wire = {"type": type, "seat": seat, **fields}
        try:
            action = read_action(self.bench.ruleset, wire, self.seats)
        except SpecError as error:
            raise Beside(f"the ruleset changes the action: {error}") from None
        self.lines.append(f"seat {to_words(self.bench.ruleset, action).removeprefix('seat ')}")
        accepted, table = self._ask({"op": "act", "action": wire}, action)
        step = Step(wire, accepted, self.table, table)
        notes = [] if accepted else ["refused"]
        notes += [f"seat {who} takes {count}" for who, count in step.takings.items()]
        notes.append(f"turn {table.turn}" if table.winner is None else f"winner {table.winner}")
        self.lines[-1] = f"{self.lines[-1]:44} {', '.join(notes)}"
        return self._note(step)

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

    def _start(self, request: Json, plan: Plan, seat: int) -> Step:
        judge, self.seats, self.steps = self.bench.judge, plan.seats, []
        self.bench.back.prepare(self.drawn_rulings, self.seed)
        if self._judged:
            self.following = Following(judge, plan, judge.space.only(self.rulings), judge.machine)
        _, table = self._ask(request, None)
        if plan.deal:
            self.lines += _described(vars(table))
        return self._note(Step({"type": request["op"], "seat": seat}, True, table, table))

    def _note(self, step: Step) -> Step:
        self.steps.append(step)
        self.watcher(step)
        return step

    def _ask(self, request: Json, action: Action | None) -> tuple[bool, Table]:
        reply: Reply
        try:
            reply = self.bench.back.ask(request)
        except Breakdown as breakdown:
            reply = breakdown
            self.bench.hangs += breakdown.kind == "hang"
        if isinstance(reply, dict) and reply.get("result") in ("unsupported", *(() if action else ("refused",))):
            self.lines[-1] += "  (unsupported)"
            raise Unsupported(f"the engine does not support the `{action[0] if action else request['op']}` it needs")
        if self.following and not self.faulted and not self.following.see(action, reply) and not self.faulted:
            raise Beside("its games lead to what the engine does not claim or does not show")
        if isinstance(reply, Breakdown):
            raise Broke(reply.message + (f"\nIts last output:\n{reply.log}" if reply.log else ""))
        if problem := reply_problem(request, reply, self.bench.judge.cards, self.seats):
            raise Broke(f"the reply is malformed: {problem}")
        return reply["result"] == "ok", Table.shown(reply["table"], not self.bench.profile.random_draws)


def _described(table: Json) -> list[str]:
    def listed(cards: list[str]) -> str:
        return " ".join(cards[:12]) + (f" and {len(cards) - 12} more" if len(cards) > 12 else "") or "empty"

    lines = [f"seat {seat}: {listed(hand)}" for seat, hand in enumerate(table["hands"])]
    lines += [f"{key}: {listed(table[key])}" for key in ("play_pile", "draw_pile") if table.get(key) is not None]
    lines.append(", ".join(f"{key} {table[key]}" for key in ("top", "colour", "turn", "direction") if key in table))
    return [f"  {line}" for line in lines]
