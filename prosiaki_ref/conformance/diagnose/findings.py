"""One fault of an engine, and when two causes are the same fault."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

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

_FEW_SEATS = 4


class Needs(NamedTuple):
    """Roughly what a shrunk game cannot do without."""

    actions: frozenset[str] = frozenset()  # the kinds that lead up to its fault
    table: frozenset[Hashable] = frozenset()  # what is unusual about the table at its last step
    cards: frozenset[str | None] = frozenset()  # the special value that its last step names

    def within(self, other: Needs) -> bool:
        return self.actions <= other.actions and self.table <= other.table


@dataclass(eq=False)
class Finding:
    shown: Shown
    traced: Traced
    cause: Cause
    suspects: frozenset[str]
    case: str
    needs: Needs | None = None  # unknown, unless its game is as small as it gets
    ruling: str | None = None  # the one in dispute, where it takes two games to show the fault
    recorded_as: list[KnownGame] = field(default_factory=list)

    def has(self, cause: Cause, needs: Needs | None) -> bool:
        """Two shrunk games that each need something that the other does without show two faults, even of one clause."""
        own = self.cause
        if cause.variables or own.variables:
            # What one action upsets together is one fault.
            same_steps = cause.where == "memory" and needs and self.needs and needs.actions == self.needs.actions
            return cause.where == own.where and bool(cause.variables & own.variables or same_steps)
        alike = not needs or not self.needs or needs.within(self.needs) or self.needs.within(needs)
        return (cause.rule, cause.where) == (own.rule, own.where) and (alike or own.of_ruling)

    def accounts_for(self, other: Finding) -> bool:
        """The other game goes wrong in the same way and needs what this one needs, so the rest of it is incidental."""
        both = (self.cause, other.cause)
        if not self.needs or self.traced.symptom != other.traced.symptom or self.ruling or other.ruling:
            return False
        if any(cause.where == "leak" for cause in both):
            return False
        if self.needs.table and other.needs and self.needs.table <= other.needs.table | other.incidental:
            return self.cause.rule in other.traced.slice.rules and not self.cause.mutation
        if len(self.traced.steps) == 1 and other.needs and other.needs.cards == self.needs.cards != set():
            return self.cause.rule in other.traced.slice.rules and not any(cause.mutation for cause in both)
        within = other.needs is None or self.needs.within(other.needs)
        return self.cause.rule == other.cause.rule and within and not any(cause.mutation for cause in both)

    @property
    def incidental(self) -> set[Hashable]:
        """What the game has even if it may not need it."""
        return {"a big hand" for s in self.traced.steps[-1:] if len(s.before.hands[s.action[1]]) >= BIG_HAND}

    @property
    def size(self) -> tuple[int, int]:
        return len(self.traced.steps), sum(clause.fired for clause in self.traced.clauses)


def with_cause(findings: Sequence[Finding], causes: Iterable[Cause], needs: Needs | None = None) -> Finding | None:
    return next((finding for cause in causes for finding in findings if finding.has(cause, needs)), None)


def needs_of(ruleset: Ruleset, game: Traced) -> Needs:
    permits = [c.clause.rule for step in game.steps[:-1] for c in step.trace if c.clause.kind == "allow" and c.held]
    actions = {rule for rule in permits if not ruleset.rules[rule].card}
    special = {name for name, card in ruleset.cards.items() if card.value in special_values(ruleset)}
    actions |= {"a special" for step in game.steps if special.intersection(step.action[2:])}
    table: set[Hashable] = {"many seats"} if game.game.plan.seats > _FEW_SEATS else set()
    for _, _, outcome, _ in game.steps[-1:]:
        table |= {"a big hand"} if game.has_big_hand else set()
        table |= {"a shuffle"} if game.shuffles else set()
        # A setting that the wrong part follows from, such as the direction of play.
        read = {read.name for clause in game.clauses for read in clause.reads}
        settings = [v for v in ruleset.shown.values() if v.loaded and not v.start and v.type.values and v.name in read]
        table |= {v.name for v in settings if outcome.state.variables[v.slot] != v.type.default}
    named = {ruleset.cards[str(each)].value for step in game.steps[-1:] for each in step.action[2:] if each in special}
    return Needs(frozenset(actions), frozenset(table), frozenset(named))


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
