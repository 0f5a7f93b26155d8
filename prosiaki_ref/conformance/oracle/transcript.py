"""A game as an engine played it, and where it left the rules."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from ...engine.model import Reasons, State
from ...engine.replay import START
from ...generate.plans import Plan
from ...language.actions import Action
from ..protocol.errors import Breakdown
from .rulings import RulingSet

Reply = dict[str, Any] | Breakdown
Kind = Literal["accepted", "refused", "table", "reply", "crash", "hang", "error"]
"""What the engine did wrong: it accepted, it refused, its table differs, its reply is ill-formed, or it broke down."""

BREAKDOWNS = ("crash", "hang", "error")


@dataclass(frozen=True)
class Fault:
    step: int  # the index of the action, or START
    kind: Kind
    keys: tuple[str, ...]  # of the table, that differ
    before: State | None
    expected: State | None
    refusal: Reasons | None  # that the rules give
    rulings: RulingSet  # those under which the expectation holds
    message: str = ""


@dataclass(frozen=True)
class Transcript:
    """A plan, with the engine's reply to its start and to each action."""

    plan: Plan
    replies: list[Reply]
    case: str = ""
    earlier: Sequence[Plan] = field(default=(), repr=False)  # games before it on the same process

    def exchanges(self) -> zip[tuple[Action | None, Reply]]:
        return zip((None, *self.plan.actions), self.replies, strict=False)

    def through(self, step: int) -> Transcript:
        return Transcript(self.plan.until(step - START), self.replies[: step - START + 1], self.case, self.earlier)


@dataclass(frozen=True, kw_only=True)
class Judged(Transcript):
    kept: int  # how many replies were compared, and kept the rules
    rulings: RulingSet  # those that explain them
    fault: Fault | None
