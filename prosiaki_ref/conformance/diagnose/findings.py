"""One fault of an engine, and when two causes are the same fault."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from ...generate.tables import special_values
from ...language.ruleset import Ruleset
from ..oracle.oracle import Judge
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged
from ..results import KnownGame
from .blame import Blamer, Cause
from .counterfactuals import leaks
from .retry import Shown
from .symptoms import BIG_HAND
from .tracing import Traced, parts_in_order

Needs = frozenset[Hashable]


@dataclass(eq=False)
class Finding:
    shown: Shown
    traced: Traced
    cause: Cause
    suspects: frozenset[str]
    case: str
    needs: Needs = frozenset()
    ruling: str | None = None  # the one in dispute, where it takes two games to show the fault
    recorded_as: list[KnownGame] = field(default_factory=list)

    def has(self, cause: Cause, needs: Needs | None) -> bool:
        """Two shrunk games that each need something that the other does without show two faults, even of one clause."""
        own = self.cause
        if cause.variables or own.variables:
            return cause.where == own.where and cause.rule in ("", own.rule) and bool(cause.variables & own.variables)
        alike = needs is None or needs <= self.needs or needs >= self.needs or bool(self.ruling)
        return (cause.rule, cause.where) == (own.rule, own.where) and alike


def with_cause(findings: Sequence[Finding], causes: Iterable[Cause], needs: Needs | None = None) -> Finding | None:
    return next((finding for cause in causes for finding in findings if finding.has(cause, needs)), None)


def needs_of(ruleset: Ruleset, game: Traced) -> Needs:
    """Roughly what a shrunk game cannot do without: the kinds of action that lead up to its fault, and odd cards."""
    permits = [c.clause.rule for step in game.steps[:-1] for c in step.trace if c.clause.kind == "allow" and c.held]
    needs: set[Hashable] = {rule for rule in permits if not ruleset.rules[rule].card}
    special = {name for name, card in ruleset.cards.items() if card.value in special_values(ruleset)}
    for action, before, _, _ in game.steps:
        needs |= {"a special"} if special.intersection(action[2:]) else set()
        needs |= {"a big hand"} if len(before.hands[action[1]]) >= BIG_HAND else set()
    return frozenset(needs)


def disputed(judge: Judge, game: Judged, against: RulingSet) -> str | None:
    """For a game that keeps the rules by itself, the ruling that it needs and that others rule out."""
    alone = judge.judge(game, judge.declared)
    needed = {} if alone.fault else alone.rulings.known
    opposed = [name for name, value in needed.items() if against.known.get(name, value) != value]
    return next(iter([*opposed, *(name for name in needed if name not in judge.declared.known)]), None)


def of_saved_game(blamer: Blamer, shown: Shown, case: str, rule: str) -> Finding:
    """A game that was saved under the name of a rule has been shrunk, and keeps that name if the rule takes part."""
    judge, earlier = blamer.judge, [each.plan for each in shown.before]
    game = blamer.traced(shown.game, parts_in_order(judge.ruleset, shown.game)[0])
    ruling = disputed(judge, shown.game, shown.before[-1].rulings) if shown.before else None
    leak = None if ruling else next(leaks(judge, shown.game, game.rulings, earlier), None)
    blame = blamer.blame(game, rule in game.slice.rules, leak.variables if leak else frozenset())
    cause = next((each for each in blame.possible if each.rule == rule), blame.likeliest[0])
    cause = cause._replace(
        rule=rule if rule in game.slice.rules else cause.rule, where=("ruling", ruling) if ruling else cause.where
    )
    return Finding(shown, game, cause, blame.suspects, case, needs_of(judge.ruleset, game), ruling)
