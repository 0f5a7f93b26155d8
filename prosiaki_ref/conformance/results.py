"""What a check is asked, and what it finds. Text that comes from an engine is raw here: reports escape it."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..language.ruleset import Ruleset
from ..language.scenario import Scenario
from .oracle.profile import Profile
from .oracle.transcript import Transcript

DEFAULT_BUDGET = 20_000
BESIDE_PLAY = ("uneven", "view")
"""The kinds of failure at which no game ends. They are known by their rule and by what was found."""


@dataclass(frozen=True, eq=False)
class KnownGame:
    """A failure that an earlier check recorded. It is played again before any other is explained."""

    rule: str
    scenario: Scenario
    found: dict[str, Any]
    reproducible: bool = True
    intended: bool = False
    note: str = ""
    also_at: tuple[str, ...] = ()  # other types of action at which the same fault showed


@dataclass(frozen=True)
class Options:
    seed: int = 0
    budget: int | None = None  # none: the default, or no limit while there is a duration
    duration: float | None = None
    rules: frozenset[str] | None = None  # the selected rule ids; none for all
    known: tuple[KnownGame, ...] = ()
    timeout: float = 5.0
    hello_timeout: float = 20.0
    trace: Callable[[str], None] | None = None
    progress: Callable[[str, float], None] | None = None  # a stage, and how much of the run is done from 0 to 1
    notice: Callable[[str], None] | None = None  # a line for someone who waits on a slow engine
    interrupted: Callable[[], bool] = bool  # Once it is true, the report is made from the games so far.
    jobs: int = 1


@dataclass(frozen=True)
class ShownGame:
    setting: str  # "3 players, green-3 on top, seat 0 to move"
    table: dict[str, Any]  # the table loaded; for a deal, whatever the engine showed, which may be ill-formed
    actions: list[dict[str, Any]]
    lines: list[str]  # "seat 0 plays green-zarlok", one for each action
    remark: str = ""  # for an earlier game, why it is shown
    notes: list[str] = field(default_factory=list)  # for each action, what the rule reads of it: "1 card left"


@dataclass(frozen=True)
class Histogram:
    """In how many shuffles a count had each value."""

    what: str
    engine: Mapping[int, int]
    fair: Mapping[int, int]


@dataclass(frozen=True)
class Grid:
    """How often each card lay where, against a fair shuffle."""

    places: list[str]
    cards: list[str]
    deviations: list[list[float]]  # for each place, in standard deviations


@dataclass
class Failure:
    rule: str
    case: str  # the id of the case that first showed it
    kind: str  # accepted, refused, table, ruling, reply, legal, view, uneven, crash, hang or error
    games: list[ShownGame]  # the fault is at the last step of the last one: its table, if it has no actions
    expected: str  # "seat 2 draws 6"
    observed: str  # "seat 2 draws 3"
    requests: list[dict[str, Any]]
    reproducible: bool
    scenario: Scenario
    note: str = ""  # a cure, or the engine's own message
    log: str = ""
    again: str = ""  # the command that replays it, once the scenario is saved
    known: bool = False  # listed in a known-failures file
    intended: bool = False  # and marked there as no bug
    found: dict[str, Any] = field(default_factory=dict)  # what the engine did, as a known-failures file records it
    also_at: tuple[str, ...] = ()
    recorded_as: tuple[KnownGame, ...] = ()
    suspects: frozenset[str] = frozenset()  # the rules that the evidence does not clear of it
    meant: tuple[str, ...] = ()  # lines of a house rule under which it is no failure: "variants: [must-play]"
    transcript: Transcript | None = field(default=None, repr=False, compare=False)  # of its last game
    picture: Histogram | Grid | None = field(default=None, repr=False)  # of an uneven shuffle


@dataclass(frozen=True)
class RuleResult:
    id: str
    status: str  # passed, failed or unchecked
    reason: str = ""  # why it is unchecked
    selected: bool = True
    can_arise: bool = True
    conditions: int = 0  # those that some case can decide, for this engine
    conditions_checked: int = 0
    unsupported: int = 0
    exercised: bool = False  # games that agreed have decided each of its clauses
    lacking: bool = False  # the engine does not claim it, or could not be asked
    blocked_by: tuple[str, ...] = ()  # the failed rules that keep it unchecked


@dataclass(frozen=True)
class Played:
    """An engine's games, which can be judged again under other rules."""

    profile: Profile  # that they were played under
    games: Sequence[Transcript]
    deadline: float = math.inf  # by `time.monotonic`, for judging them again within the check's duration


@dataclass(frozen=True)
class Coverage:
    """How far the check came."""

    triples: int = 0  # that games which agreed have covered
    triples_found: int = 0  # by the search on the reference engine
    longest_game: int = 0  # in actions
    deals: int = 0  # whose shuffles were tested
    reshuffles: int = 0
    unfinished: tuple[str, ...] = ()  # stages
    why_unfinished: str = ""


@dataclass
class Report:
    ruleset: Ruleset
    engine: str
    version: str | None
    command: list[str]
    seed: int
    actions_sent: int
    rulings: dict[str, str]  # declared or found
    declared: frozenset[str]
    rules: list[RuleResult]
    failures: list[Failure]
    warnings: list[str] = field(default_factory=list)
    played: Played | None = field(default=None, repr=False, compare=False)
    coverage: Coverage = Coverage()
    interrupted: bool = False

    @property
    def verdict(self) -> str:
        if self.failures:
            return "fails"
        unchecked = any(rule.status == "unchecked" and rule.can_arise for rule in self.rules)
        return "partial" if unchecked or self.interrupted else "conforms"
