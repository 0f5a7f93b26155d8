"""An engine under test, and what the properties know of it. All names in it but the ruleset's are Prosiaki's."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from hypothesis import HealthCheck, settings

from prosiaki_ref.conformance.oracle.oracle import Judge
from prosiaki_ref.language.actions import Action, read_action
from prosiaki_ref.language.errors import SpecError
from prosiaki_ref.language.ruleset import REFUSED

from .backends import OnTheReference, OverTheWire
from .errors import Beside
from .house import read_house
from .names import Names
from .spelling import Spelling
from .table import NUMBERS, STARTS, Json, value_of

if TYPE_CHECKING:
    from .trial import Trial
    from .whole_games import Claim

QUICK = settings(
    max_examples=20,
    stateful_step_count=24,
    database=None,
    deadline=None,  # No clock may decide a property.
    derandomize=False,  # Every run has a seed of its own.
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
THOROUGH = settings(QUICK, max_examples=80)  # for `--impl`: an engine has more ways to go wrong than a ruleset
LONG = settings(QUICK, max_examples=1000)
MAX_HANGS = 3  # Each costs the whole timeout.


@dataclass
class Bench:
    backend: OnTheReference | OverTheWire
    effort: settings = field(default_factory=lambda: QUICK)
    seed: int | str = 0
    shrinks: int = 600  # the most games that Hypothesis may play to shrink one failure, which take seconds
    hasty: bool = False  # Whole games end at the first failure of any claim.
    claims: list[Claim] = field(default_factory=list)  # those that share their whole games

    def __post_init__(self) -> None:
        self.hangs = self.breakdowns = 0
        self.trials: dict[Claim, Trial] = {}  # of the claims that have watched games, and have not yet reported
        self._actions: dict[tuple[object, ...], Action] = {}
        self.profile = profile = self.backend.profile
        self.ruleset = ruleset = profile.ruleset  # with the engine's own deck
        self.names = Names(ruleset)
        self.spelling = Spelling(ruleset, self.names, STARTS)
        self.house = read_house(ruleset, self.names)
        usual = self.names.usual
        self.deck, self.constants, self.colours = usual(ruleset.deck), usual(ruleset.constants), usual(ruleset.colours)
        self.rules, self.waived = usual(set(ruleset.rules)), usual(set(profile.waived))
        self.rulings = {usual(name): usual(ruling.values) for name, ruling in ruleset.rulings.items()}
        self.open_rulings = usual(self.backend.open_rulings)
        self.cards = [card for card, copies in self.deck.items() for _ in range(copies)]
        self.unplayed = usual(profile.limits.unplayed)  # foreign cards, and those of rules that the engine lacks
        self.left_out = self.unplayed | {card for card in self.deck if value_of(card) in self.house.touched}
        self.plain = {card for card in self.deck if value_of(card) in NUMBERS and card not in self.left_out}
        self.scored = "scores" in usual(list(ruleset.shown))
        self.random_draws = profile.random_draws
        self.partial = bool(self.waived or self.unplayed)
        # A ruling of a rule that the engine lacks binds nothing, even if hello names a value.
        moot = {site.ruling for site in ruleset.sites if site.rule in profile.waived}
        self.declared = usual({name: value for name, value in profile.declared.items() if name not in moot})
        # Nor does an engine have to keep to one value of it, or of a quiet ruling.
        self.unbound = usual(moot | {name for name, ruling in ruleset.rulings.items() if ruling.quiet})
        self.punished = usual({name for name, action in ruleset.actions.items() if action.of_kind("when", REFUSED)})

    @cached_property
    def judge(self) -> Judge:
        return Judge(self.profile)

    def action(self, wire: Json) -> Action:
        """Returns the kit's form of an action that is written in the ruleset's own names."""
        if (key := tuple(wire.items())) not in self._actions:
            try:
                self._actions[key] = read_action(self.ruleset, wire, self.ruleset.players[1])
            except SpecError as error:
                raise Beside(f"this ruleset has no such action: {error}") from None
        return self._actions[key]

    def objection(self, rules: tuple[str, ...]) -> str | None:
        """Returns why a property about these rules does not apply, or None if it does."""
        if self.hangs >= MAX_HANGS:
            return f"the engine has hung {self.hangs} times"
        for rule in rules:
            if rule in self.house.altered:
                return f"{self.ruleset.name} {self.house.altered[rule]}"
            if rule not in self.rules:
                return f"{self.ruleset.name} has no rule {self.names.own(rule)}"
            if rule in self.waived:
                return f"the engine does not claim {self.names.own(rule)}"
        return None
