"""Which of the rules that take part in a fault its author has to fix: the one whose words the cause breaks."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...engine.model import ClauseTrace, Visit
from ...generate.mutations import Mutation
from ...language.ruleset import DEAL
from ...language.tree import YES
from ..oracle.slices import Slicer, acts, reads_fields
from .causes import Cause, RightSteps
from .deviations import WrongMemory, WrongReply
from .facts import TABLE, Condition
from .tracing import Traced

_KINDS = ("effect", "allow", "require", "concerns")  # of site, from the one that says most about a step
_PRECISION = (Mutation, WrongMemory, WrongReply)


class Blame(NamedTuple):
    rule: str
    suspects: frozenset[str]  # the rules that the evidence does not clear


class Blamer:
    def __init__(self, right: RightSteps) -> None:
        self.right, self.judge, self.ruleset = right, right.judge, right.judge.ruleset
        self.slicer = Slicer(self.ruleset)

    def blame(self, game: Traced, causes: Sequence[Cause], named: str = "") -> tuple[Cause, Blame]:
        """Picks one of the causes, which are equally good. A rule that is `named` is kept, if it takes part."""
        # A game stops before anything that a rule under `without` concerns, so the fault is never such a rule's.
        claimed = game.slice.rules - self.judge.profile.waived or game.slice.rules
        rules = {cause: [r for r in self._rules(game, cause) if r in claimed] for cause in causes}
        cause = min(causes, key=lambda c: (not rules[c], named not in rules[c][:1], *self._rank(c)))
        rule = named if named in claimed else next(iter(rules[cause]), min(claimed))
        suspects = {rule, *(rule for each in rules.values() for rule in each)}
        if not cause.exact:
            suspects |= self.acting(game) | game.leading_up
            suspects.update(*(self.speaking_of(game, condition) for each in causes for condition in each.conditions))
        if game.symptom.how in ("made", "lost"):
            suspects.add(self.ruleset.law("conservation") or rule)
        return cause, Blame(rule, frozenset(suspects & self.ruleset.rules.keys()))

    def of_leak(self, game: Traced, variables: frozenset[str]) -> Blame:
        rules = [r for r in self._keepers(variables, game.readers(variables)) if r in game.slice.rules]
        return Blame(next(iter(rules), min(game.slice.rules)), frozenset(self.acting(game).union(rules)))

    def acting(self, game: Traced) -> set[str]:
        """The rules that do something in the slice, rather than stand by with a condition that does not hold."""
        return {self.ruleset.sites[visit.site].rule for visit in self._at_work(game, all_steps=True)}

    def open_ruling(self, cause: Cause) -> str | None:
        """The ruling of which the cause is just another value, if the engine is free to choose."""
        ruling = self.ruleset.sites[cause.deviation.site].ruling if isinstance(cause.deviation, Mutation) else None
        return None if ruling in self.judge.declared.known else ruling

    def _rank(self, cause: Cause) -> tuple[object, ...]:
        """The later step first, then the more precise deviation, then the clause that came nearest to holding."""
        deviation, sites = cause.deviation, self.ruleset.sites
        rank = not self.open_ruling(cause), not cause.exact, -cause.step.oracle.kept, _PRECISION.index(type(deviation))
        if not isinstance(deviation, Mutation):
            return rank
        site, read = sites[deviation.site], [sites[each.site] for each in cause.step.visits]
        near = sum((each.rule, each.clause) == (site.rule, site.clause) for each in read) * (site.kind == "allow")
        # Where the games cannot tell two rules apart, the engine more likely lacks the house rule.
        usual = self.ruleset.rules[site.rule].source.keys().isdisjoint(("variant", "house"))
        return *rank, -near, self.right.open_to(deviation).bit_count(), self._site_rank(deviation.site), usual

    def _site_rank(self, site: int) -> int:
        kind = self.ruleset.sites[site].kind
        return _KINDS.index(kind) if kind in _KINDS else len(_KINDS)

    def _rules(self, game: Traced, cause: Cause) -> list[str]:
        """The likeliest first."""
        deviation, step = cause.deviation, cause.step
        # The engine refused as it should, and the table or its memory changed all the same.
        penalised = any(self.ruleset.sites[visit.site].kind == "effect" for visit in step.visits)
        shown = game.symptom.kind == "table" and not penalised
        changed = step.refused and (shown or isinstance(deviation, WrongMemory))
        refusal = [self.ruleset.law("refusal") or ""] * changed
        if isinstance(deviation, Mutation):
            return [*refusal, self.ruleset.sites[deviation.site].rule]
        if isinstance(deviation, WrongReply):
            return refusal + self._of_reply(game, cause)
        acting = self._rarest(cause, [visit for visit in sorted(step.visits) if visit.value is True])[:1]
        # A deal sets up everything, and a part of the table is not a memory that some rule keeps.
        unkept = step.name == DEAL or bool(self.ruleset.variables[deviation.variable].key)
        return refusal + acting * unkept + self._keepers(frozenset([deviation.variable]), acting)

    def _of_reply(self, game: Traced, cause: Cause) -> list[str]:
        sites, wrong, dealing = self.ruleset.sites, game.symptom, cause.step.name == DEAL
        visits = [each for each in self._at_work(game) if sites[each.site].rule in game.slice.rules]
        visits = [each for each in visits if cause.established or sites[each.site].kind != "concerns"]
        if wrong.kind == "refused":  # What the effects would have asked along the way is no reason to refuse.
            asked = {v for c in game.steps[-1].trace if c.clause.kind == "when" for v in c.visits}
            visits = [each for each in visits if each not in asked or sites[each.site].kind == "effect"]
        common = self._in_all_games(cause, visits)
        # An action is refused for want of what allows it, unless something rarer is at work whenever it is.
        allowing = [each for each in visits if sites[each.site].kind == "allow" and wrong.kind == "refused"]
        rules = self._rarest(cause, allowing + (common or visits)) or self._setters(wrong.part)
        # What the rules ignore here, such as a needless word or the top card, is the business of the rule that has it.
        ignored = self.slicer.speaking(game.game).union(*(self.slicer.owners(s, wrong.part) for s in game.steps[-1:]))
        named = [rule for each in cause.conditions for rule in self._named_by(each, cause.step.name) if rule in ignored]
        # A game needs its middle steps, so an effect there that would have stood in the way has been left out.
        for each in cause.games[0].deviations() if wrong.kind == "accepted" else ():
            if isinstance(each, Mutation) and sites[each.site].kind == "effect":
                named += [sites[each.site].rule for step in cause.games[0].origins(each) if step.oracle.kept > 1]
        law = [self.ruleset.law("deck" if dealing else "conservation") or ""]
        return law * (wrong.how in ("made", "lost") and (dealing or not common)) + (named + rules or law)

    def _at_work(self, game: Traced, all_steps: bool = False) -> list[Visit]:
        """The sites that decide the last step. An action that is wrongly refused is denied all that it would do."""
        last = game.steps[-1].trace if game.steps else []
        # A deal that was shown to be right has no hand in what goes wrong later.
        clauses = [c for c in game.clauses if c in last or (all_steps and c.procedure != DEAL)]
        if last and game.steps[-1].outcome.refusal:
            against = [v for c in clauses if c in last and not c.held for v in c.visits if v.value is False]
            return against + [v for c in clauses if acts(c) for v in c.visits if v.value is True and all_steps]
        clauses = [*clauses, *(c for c in last if game.symptom.kind == "refused" or c.clause.kind == "concerns")]
        return _holding(clauses) or _holding(last)

    def _in_all_games(self, cause: Cause, visits: list[Visit]) -> list[Visit]:
        origins = [[step for step in game.origins(cause.deviation) if cause.holds(step)] for game in cause.games]
        return [visit for visit in visits if all(any(visit in step.visits for step in each) for each in origins)]

    def _rarest(self, cause: Cause, visits: list[Visit]) -> list[str]:
        """The rules of these sites, from that which is at work in the fewest right steps."""
        sites, wrong = self.ruleset.sites, cause.deviation if isinstance(cause.deviation, WrongReply) else None
        alike, refused = self.right.open_to(wrong) if wrong else -1, wrong and wrong.symptom.kind == "refused"

        def rank(visit: Visit) -> tuple[int, bool, int]:
            having = self.right.by(visit, lambda step: visit in step.visits)[True]
            return (
                (having & alike).bit_count(),
                not (refused and sites[visit.site].kind == "allow"),
                self._site_rank(visit.site),
            )

        last_first = [visit for visit in reversed(visits) if not sites[visit.site].ruling]
        return [sites[visit.site].rule for visit in sorted(last_first, key=rank)]

    def speaking_of(self, game: Traced, condition: Condition) -> list[str]:
        """The rules whose words or memory a condition is made of."""
        name, sites = condition.fact[1], self.ruleset.sites
        if condition.fact[0] == TABLE and (variable := self.ruleset.variables.get(name)) and not variable.key:
            return self._keepers(frozenset([variable.name]), [])
        visited = [sites[visit.site] for step in game.steps for clause in step.trace for visit in clause.visits]
        spoken = [site.rule for site in visited if site.text == name and condition.value is not False]
        return spoken + [rule for step in game.steps[-1:] for rule in self._named_by(condition, step.action[0])]

    def _named_by(self, condition: Condition, action: str) -> list[str]:
        """The rules of a kind of card, or those that read a field which is filled in."""
        procedure = self.ruleset.procedures.get(action)
        clauses = procedure.clauses if procedure and condition.value is True else []
        cards = [rule.id for rule in self.ruleset.rules.values() if rule.card and rule.card == condition.value]
        return cards + [c.rule for c in clauses if c.kind != "concerns" and condition.fact[1] in reads_fields(c)]

    def _setters(self, part: str) -> list[str]:
        variable = self.ruleset.shown.get(part)
        clauses = self.slicer.setters([variable.name] if variable else [])
        return [clause.rule for clause in sorted(clauses, key=lambda each: each.condition.bare != YES)]

    def _keepers(self, names: frozenset[str], otherwise: list[str]) -> list[str]:
        """How long a thing is remembered is up to the rule that most often clears it. Where none does, `otherwise`."""
        defaults = {name: self.ruleset.variables[name].type.default for name in names}
        setters, clearing = self.slicer.setters(names), Counter[str]()
        for clause in (each for each in setters if each not in self.ruleset.deal.clauses):
            sets = [(e.target, e.args[0].bare) for e in clause.effects if e.op == "set" and e.target in names]
            clearing[clause.rule] += any(value.op == "const" and value.value == defaults[name] for name, value in sets)
        most = [rule for rule, count in clearing.items() if count == max(clearing.values())]
        return [*(most if len(most) == 1 else ()), *otherwise, *most, *clearing]


def _holding(clauses: Sequence[ClauseTrace]) -> list[Visit]:
    """`concerns` does nothing, so the definitions that it reads are not at work."""
    visits = (each.visits[-1:] if each.clause.kind == "concerns" else each.visits for each in clauses if each.held)
    return [visit for each in visits for visit in each if visit.value is True]
