"""One fault of an engine, and when another game shows the same."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

from ...generate.mutations import Mutation
from ..oracle.oracle import Judge
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged
from ..results import KnownGame
from .blame import Blamer
from .causes import Cause, best_causes
from .deviations import Failing, WrongMemory, WrongReply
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


def same_fault(blamer: Blamer, old: Finding, new: Finding) -> bool:
    """Whether two games with causes of their own still show one fault. The suspects of both stay suspects."""
    if not old.causes:
        return False
    own, its = old.causes[0], new.causes[0]
    if (ruling := old.ruling or blamer.open_ruling(own)) and ruling in (new.ruling, blamer.open_ruling(its)):
        return True
    if _places(blamer, own, its.established) & _places(blamer, its, its.established):
        # The same fault at one more type of action is news to whoever has recorded it.
        return not its.exact or all(its.step.name in known.also_at for known in old.recorded_as)
    if own.exact:
        return False
    if new.explains(old.failing):
        return True
    # Conditions that are not established say little, and then the deviation alone has to do.
    if not its.established and (_reproduces(own, new) or (not own.established and _reproduces(its, old))):
        return True
    return not its.exact and not old.pinned_down and _alike(blamer, old, new)


def _reproduces(cause: Cause, finding: Finding) -> bool:
    return not isinstance(cause.deviation, WrongReply) and bool(finding.failing.origins(cause.deviation))


def _alike(blamer: Blamer, old: Finding, new: Finding) -> bool:
    """The same part goes wrong, and the old rule has a hand in it. The surer the causes, the more of a hand."""
    own, its = old.causes[0], new.causes[0]
    if old.failing.symptom[:2] != new.failing.symptom[:2]:
        return False
    if old.rule == new.rule:
        shared = any(each in own.conditions and not each.names_the_action for each in its.conditions)
        return shared or not (own.established and its.established)
    needed = {rule for condition in its.conditions for rule in blamer.speaking_of(new.traced, condition)}
    if not own.established:
        # A shrunk game needs every effect in it that does not always run.
        needed |= new.traced.conditional if its.established else new.suspects
    elif not its.established:
        needed |= {rule for rule in new.suspects if blamer.ruleset.rules[rule].law}
    return old.rule in needed


def _places(blamer: Blamer, cause: Cause, with_conditions: bool) -> set[Hashable]:
    """One clause may serve several actions or set several variables, and one kind of condition have several values."""
    deviation = cause.deviation
    if isinstance(deviation, Mutation):
        site = blamer.ruleset.sites[deviation.site]
        facts = frozenset(each.fact for each in cause.conditions if with_conditions)
        return {(site.rule, site.clause, site.text, deviation.way, facts)}
    setters = blamer.slicer.setters([deviation.variable] if isinstance(deviation, WrongMemory) else [])
    return {(id(clause), cause.step.refused) for clause in setters}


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
