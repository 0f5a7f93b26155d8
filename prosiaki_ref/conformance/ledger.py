"""What came of each game that a check sent or meant to send. No row is ever dropped."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from .oracle.transcript import Judged

End = Literal["agreed", "diverged", "unsupported", "set aside"]


class Gap(NamedTuple):
    """A request that the engine could not be asked, although its hello said nothing against it."""

    what: str
    rules: frozenset[str]  # those that would have decided it


@dataclass(frozen=True)
class Row:
    case: str
    end: End
    whole: bool  # its last step was judged
    gaps: tuple[Gap, ...] = ()
    reason: str = ""  # why it was set aside
    taking_part: frozenset[str] = frozenset()  # in the step at which it diverged
    game: Judged | None = None  # up to that step


class Explanation(NamedTuple):
    """The claim that a row diverged through the fault that one failure shows."""

    rule: str  # that the failure names
    suspects: frozenset[str] = frozenset()  # other rules that the evidence does not clear of it
