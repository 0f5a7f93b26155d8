"""One fault of an engine: its game, its cause and the rule that it breaks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...generate.mutations import Mutation
from ..oracle.oracle import Judge
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged
from ..results import KnownGame
from .blame import Blamer
from .causes import Cause, best_causes
from .deviations import Failing, WrongReply
from .leaks import leaks
from .retry import Shown
from .symptoms import ill_formed
from .tracing import Traced, parts_in_order, trace


@dataclass(eq=False)
class Finding:
    shown: Shown
    failing: Failing
    traced: Traced
    case: str
    rule: str
    suspects: frozenset[str]
    causes: list[Cause]  # that of its own game, then those of the games that joined it; none for a state leak
    leaked: frozenset[str] = frozenset()  # the variables that the engine keeps from one game to the next
    ruling: str | None = None  # the one in dispute, where it takes two games to show the fault
    recorded_as: list[KnownGame] = field(default_factory=list)

    @property
    def exact_mutation(self) -> Mutation | None:
        return next((c.deviation for c in self.causes[:1] if c.exact and isinstance(c.deviation, Mutation)), None)

    @property
    def pinned_down(self) -> bool:
        """Its cause says just what the engine does, and when."""
        return any(cause.established and not isinstance(cause.deviation, WrongReply) for cause in self.causes[:1])

    @property
    def also_at(self) -> list[str]:
        """The other types of action at which the same mutation shows."""
        return sorted({cause.step.name for cause in self.causes[1:] if cause.exact} - {self.failing.steps[-1].name})

    def explains(self, game: Failing) -> bool:
        if (flaw := ill_formed(game.game)) != ill_formed(self.failing.game) or flaw:
            return flaw == ill_formed(self.failing.game)
        # A wrong reply is only a likeness, so the rule that is blamed for it has to be at work here too.
        alike = self.rule in game.at_work or self.rule not in self.failing.at_work
        return any(
            cause.explains(game) for cause in self.causes if alike or not isinstance(cause.deviation, WrongReply)
        )

    def take_in(self, other: Finding) -> None:
        """A cause that is established, and explains both games, says better which rule it is."""
        better = other.causes[0].established and not self.causes[0].established and other.explains(self.failing)
        self.causes = [*other.causes, *self.causes] if better else [*self.causes, *other.causes]
        if better and other.rule in self.traced.slice.rules and not self.recorded_as:
            self.rule = other.rule


def finding_of(
    blamer: Blamer, shown: Shown, game: Failing, case: str, others: Sequence[Failing], rule: str = ""
) -> Finding:
    traced = trace(blamer.slicer, game)
    cause, blame = blamer.blame(traced, best_causes(blamer.right, game, others), rule)
    return Finding(shown, game, traced, case, *blame, [cause])


def of_leak(blamer: Blamer, shown: Shown, game: Failing, case: str, variables: frozenset[str]) -> Finding:
    traced = trace(blamer.slicer, game)
    return Finding(shown, game, traced, case, *blamer.of_leak(traced, variables), [], variables)


def disputed(judge: Judge, game: Judged, against: RulingSet) -> str | None:
    """For a game that keeps the rules by itself, the ruling that it needs and that others rule out."""
    alone = judge.judge(game, judge.declared)
    needed = {} if alone.fault else alone.rulings.known
    opposed = [name for name, value in needed.items() if against.known.get(name, value) != value]
    return next(iter([*opposed, *(name for name in needed if name not in judge.declared.known)]), None)


def of_saved_game(
    blamer: Blamer, shown: Shown, case: str, rule: str, others: Sequence[Failing] = (), found: Sequence[Finding] = ()
) -> Finding:
    """A game that was saved under the name of a rule keeps that name, if the rule takes part.

    Where several parts of its table are wrong, it stands for one that nothing `found` so far explains.
    """
    judge, earlier = blamer.judge, [each.plan for each in shown.before]
    parts = [Failing.of(judge, shown.game, p, blamer.right.rulings) for p in parts_in_order(judge.ruleset, shown.game)]
    game = min(
        parts, key=lambda p: (rule not in trace(blamer.slicer, p).slice.rules, any(f.explains(p) for f in found))
    )
    ruling = disputed(judge, shown.game, shown.before[-1].rulings) if shown.before else None
    if leak := None if ruling else next(leaks(judge, shown.game, game.rulings, earlier), None):
        finding = of_leak(blamer, shown, game, case, leak.variables)
    else:
        finding = finding_of(blamer, shown, game, case, others, rule)
    finding.rule, finding.ruling = rule if rule in finding.traced.slice.rules else finding.rule, ruling
    return finding
