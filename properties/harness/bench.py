"""An engine, and the terms on which it is tried."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

from hypothesis import HealthCheck, Phase, settings

from prosiaki_ref.conformance.oracle.oracle import Judge
from prosiaki_ref.language.ruleset import REFUSED

from .backends import OnTheReference, OverTheWire
from .house import House
from .table import NUMBERS, value_of

QUICK = settings(
    max_examples=60,
    stateful_step_count=60,
    database=None,
    deadline=None,
    phases=(Phase.generate, Phase.shrink),
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
LONG = settings(QUICK, max_examples=1000, stateful_step_count=200)
MAX_HANGS = 3


@dataclass
class Bench:
    backend: OnTheReference | OverTheWire
    house: House
    effort: settings = field(default_factory=lambda: QUICK)
    seed: int = 0
    shrinks: int = 100  # games spent on making a failure smaller
    hangs: int = 0

    def __post_init__(self) -> None:
        self.profile = profile = self.backend.profile
        self.ruleset = ruleset = profile.ruleset  # with the engine's own deck
        self.cards = [card for card, copies in ruleset.deck.items() for _ in range(copies)]
        self.unplayed = profile.limits.unplayed  # foreign cards, and those of rules that the engine lacks
        self.left_out = self.unplayed | {card for card in ruleset.deck if value_of(card) in self.house.touched}
        self.plain = {card for card in ruleset.deck if value_of(card) in NUMBERS and card not in self.left_out}
        self.partial = bool(profile.waived or self.unplayed)
        # A ruling of a rule that the engine lacks binds nothing, even if hello names a value.
        moot = {site.ruling for site in ruleset.sites if site.rule in profile.waived}
        self.declared = {name: value for name, value in profile.declared.items() if name not in moot}
        self.punished = {
            name for name, action in ruleset.actions.items() if any(each.step == REFUSED for each in action.clauses)
        }

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.profile)

    def objection(self, rules: tuple[str, ...]) -> str | None:
        """Why a property about these rules does not apply."""
        if self.hangs >= MAX_HANGS:
            return f"the engine has hung {self.hangs} times"
        for rule in rules:
            if rule in self.house.altered:
                return f"{self.ruleset.name} {self.house.altered[rule]}"
            if rule not in self.ruleset.rules:
                return f"{self.ruleset.name} has no rule {rule}"
            if rule in self.profile.waived:
                return f"the engine does not claim {rule}"
        return None
