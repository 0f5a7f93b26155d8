"""What each rule needs in order to pass. A clause is decided once a game that agreed rules out a mutation of it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import chain

from ..engine.model import Rulings
from ..generate.mutations import Mutation, all_mutations, overrules, silences
from ..language.ruleset import DEAL, Ruleset
from ..language.tree import YES
from .cases.library import Library
from .cases.solved import proved_idle
from .fairness.samples import DEALS, Fairness
from .ledger import Row
from .oracle.evidence import Evidence
from .oracle.transcript import Judged
from .verdict import Demand


def demands(
    evidence: Evidence,
    library: Library,
    rows: Sequence[Row],
    loads: bool,
    rulings: Rulings,
    selected: Collection[str] | None,
) -> list[Demand]:
    """`rulings` are those that the engine is known to keep to. The law of the shuffle has `of_the_shuffle` instead."""
    coverage, rules = _Coverage(evidence, library, rows, loads, rulings), evidence.judge.ruleset.rules
    wanted = [rule for rule in rules if (selected is None or rule in selected) and rules[rule].law != "shuffle"]
    return list(map(coverage.demand, wanted))


def of_the_shuffle(rule: str, fairness: Fairness, unsent: str) -> Demand:
    """It passes on a whole sample of deals. `unsent` says why there may have been fewer."""
    few = f"{fairness.deals:,} of {DEALS:,} deals were tested {unsent}" * (fairness.deals < DEALS)
    return Demand(rule, shortfall=fairness.doubt or few, can_arise=fairness.can_be_tested)


class _Coverage:
    def __init__(self, evidence: Evidence, library: Library, rows: Sequence[Row], loads: bool, rulings: Rulings):
        self.rulings = rulings
        self.evidence, self.library, self.loads, self.ruleset = evidence, library, loads, evidence.judge.ruleset
        self.stopped = {row.case for row in rows if row.end == "diverged" or not row.whole}
        self.deals, sites = _dealing(self.ruleset), self.ruleset.sites
        self.aims = {mutation: case.id for case in library.cases for mutation in case.decides}
        if not library.cases:  # No table can be loaded, so nothing is known of what can be decided.
            self.aims = {m: "" for m in all_mutations(self.ruleset) if sites[m.site].procedure != DEAL}
        games = {game.case: game for game in evidence.games if game.case}
        self.shown = {m for m, case in self.aims.items() if case in games and evidence.rules_out(m, games[case])}

    def demand(self, rule: str) -> Demand:
        law, dealing = self.ruleset.rules[rule].law, rule in self.deals
        own = [mutation for mutation in self.aims if self.ruleset.sites[mutation.site].rule == rule]
        decided = list(map(self._deciding, _by_clause(self.ruleset, own)))
        in_deal = self._deciding(self.deals[rule]) if dealing else None
        dealing = bool(in_deal) or dealing and not self._idle(rule, DEAL)
        decided += [in_deal] * dealing
        can_arise = bool(decided or law) or not (rule in self.library.impossible or self._idle(rule))
        # An engine with no `load` cannot be sent the prepared cases, and is not held to them.
        cases = [case for case in self.library.cases if case.actions] if self.loads and can_arise else []
        return Demand(
            rule,
            frozenset(case.id for case in cases if law or dealing or rule in case.rules),
            frozenset(case.id for case in cases if case.rule == rule),
            frozenset(self.aims[m] for m in own if self.aims[m] in self.stopped and not self._deciding([m])),
            self._shortfall(law, decided) if can_arise else "it cannot arise with this deck and these rulings",
            can_arise,
            len(own) + dealing,
            len(self.shown.intersection(own).union(filter(None, decided))),
        )

    def _idle(self, rule: str, only_in: str | None = None) -> bool:
        claimed = rule not in self.evidence.judge.profile.unclaimed
        return claimed and proved_idle(self.ruleset, rule, self.rulings, only_in)

    def _deciding(self, mutations: list[Mutation]) -> Mutation | None:
        aimed_at = (mutation for mutation in mutations if mutation in self.shown)
        return next(chain(aimed_at, (each for each in mutations if self.evidence.against(each))), None)

    def _shortfall(self, law: str | None, decided: list[Mutation | None]) -> str:
        if all(decided) and (_law_shown(self.ruleset, law, self.evidence.games) if law else decided):
            return ""
        counted = f"the games decided {sum(map(bool, decided))} of its {len(decided)} clause{'s' * (len(decided) > 1)}"
        why = "no game came to it" if law else counted if decided else "no case could be made for it"
        return why if self.loads else f"{why}, and the engine has no `load`"


def _by_clause(ruleset: Ruleset, mutations: list[Mutation]) -> list[list[Mutation]]:
    clauses: dict[int, list[Mutation]] = {}
    # A rule that only holds something back is at work too where a ruling lets it through.
    for mutation in [m for m in mutations if silences(ruleset, m)] or [m for m in mutations if overrules(ruleset, m)]:
        clauses.setdefault(ruleset.sites[mutation.site].clause, []).append(mutation)
    return list(clauses.values())


def _dealing(ruleset: Ruleset) -> dict[str, list[Mutation]]:
    """For each rule of the deal, its effects there, each skipped. Those that always run come first."""
    always = {
        effect.site for clause in ruleset.deal.clauses if clause.condition.bare == YES for effect in clause.effects
    }
    found: dict[str, list[Mutation]] = {}
    for mutation in sorted(all_mutations(ruleset), key=lambda each: each.site not in always):
        if (site := ruleset.sites[mutation.site]).procedure == DEAL and site.kind == "effect":
            found.setdefault(site.rule, []).append(mutation)
    return found


def _law_shown(ruleset: Ruleset, law: str, games: Sequence[Judged]) -> bool:
    if law == "deck":
        return set(ruleset.players) <= {game.plan.seats for game in games if game.plan.deal}
    results = ([reply["result"] for reply in game.replies[1:] if isinstance(reply, dict)] for game in games)
    if law == "conservation":
        return any("ok" in each for each in results)
    return any("refused" in each and "ok" in each[each.index("refused") :] for each in results)
