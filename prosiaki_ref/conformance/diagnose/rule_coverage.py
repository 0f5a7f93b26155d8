"""Each rule's status. A rule passes only when the engine's own games would have exposed a mutation in each clause."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

from ...generate.mutations import Mutation, all_mutations, overrules, silences
from ...language.ruleset import DEAL
from ..results import RuleResult
from .evidence import Evidence
from .steps import conditional_effects


class RuleCoverage:
    def __init__(self, evidence: Evidence, aims: Iterable[tuple[str, Mutation]]) -> None:
        """`aims` pairs each mutation that some case decides with that case's id."""
        self.evidence, self.ruleset = evidence, evidence.judge.ruleset
        self.decidable: dict[str, dict[Mutation, str]] = {rule: {} for rule in self.ruleset.rules}
        for case, mutation in aims:
            self.decidable[self.ruleset.sites[mutation.site].rule][mutation] = case

    def result(
        self, rule: str, impossible: bool, unsupported: Counter[str], shortfall: Mapping[str, str]
    ) -> RuleResult:
        """`shortfall` says why cases may have been missed, for the keys `deal` and `act`."""
        shape, sites = self.ruleset.rules[rule], self.ruleset.sites
        aims = self.decidable[rule]
        games = self.evidence.by_case
        seen = {b for b, case in aims.items() if case in games and self.evidence.rules_out(b, games[case])}
        clauses: dict[object, list[Mutation]] = {}
        # A rule that only holds something back is at work too where a ruling lets it through.
        at_work = [mutation for mutation in aims if silences(self.ruleset, mutation)]
        for mutation in at_work or [mutation for mutation in aims if overrules(self.ruleset, mutation)]:
            clauses.setdefault(sites[mutation.site].clause, []).append(mutation)
        dealing = [
            b for b in all_mutations(self.ruleset) if (sites[b.site].rule, sites[b.site].procedure) == (rule, DEAL)
        ]
        effects = [mutation for mutation in dealing if sites[mutation.site].kind == "effect"]
        clauses |= {DEAL: sorted(effects, key=lambda b: b.site in conditional_effects(self.ruleset))} if dealing else {}
        missed = None
        for clause, mutations in clauses.items():
            if found := next((b for b in mutations if b in seen), None) or next(filter(self._exposed, mutations), None):
                seen.add(found)
            elif missed is None:
                missed = shortfall[DEAL if clause == DEAL else "act"]
        if shape.law and not self._law_shown(shape.law):
            missed = shortfall[DEAL if shape.law == "deck" else "act"]
        elif not clauses and not shape.law:
            missed = (
                "it cannot arise with this deck and these rulings" if impossible else "no case could be made for it"
            )
        if missed and unsupported[rule]:
            missed = f"the engine answered `unsupported` {unsupported[rule]} times"
        return RuleResult(
            rule,
            "unchecked" if missed else "passed",
            missed or "",
            can_arise=not (impossible and not clauses and not shape.law),
            conditions=len(aims) + bool(dealing),
            conditions_checked=len(seen),
            unsupported=unsupported[rule],
        )

    def _exposed(self, mutation: Mutation) -> bool:
        return self.evidence.against(mutation, tries=4000)

    def _law_shown(self, law: str) -> bool:
        games = self.evidence.games
        if law == "deck":
            dealt = {game.plan.seats for game in games if game.plan.deal}
            return set(self.ruleset.players) <= dealt
        results = ([reply["result"] for reply in game.replies[1:] if isinstance(reply, dict)] for game in games)
        if law == "conservation":
            return any("ok" in each for each in results)
        return any("refused" in each and "ok" in each[each.index("refused") :] for each in results)
