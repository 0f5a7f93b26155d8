"""What each rule needs in order to pass. A clause is decided once a game that agreed rules out a mutation of it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from ..generate.mutations import Mutation, all_mutations, overrules, silences
from ..language.ruleset import DEAL, Ruleset
from ..language.tree import YES
from .cases.library import Library
from .ledger import Row
from .oracle.evidence import Evidence
from .oracle.transcript import Judged
from .verdict import Demand


def demands(
    evidence: Evidence, library: Library, rows: Sequence[Row], loads: bool, selected: Collection[str] | None
) -> Iterator[Demand]:
    """An engine with no `load` cannot be sent the prepared cases, and is not held to them."""
    stopped = {row.case for row in rows if row.end == "diverged" or not row.whole}
    ruleset, by_case = evidence.judge.ruleset, {game.case: game for game in evidence.games}
    aims = {mutation: case.id for case in library.cases for mutation in case.decides}
    if not library.cases:  # No table can be loaded, so nothing is known of what can be decided.
        aims = {mutation: "" for mutation in all_mutations(ruleset) if ruleset.sites[mutation.site].procedure != DEAL}
    shown = {m for m, case in aims.items() if case and case in by_case and evidence.rules_out(m, by_case[case])}
    deals = _dealing(ruleset)
    for rule in (rule for rule in ruleset.rules if selected is None or rule in selected):
        shape = ruleset.rules[rule]
        own = [mutation for mutation in aims if ruleset.sites[mutation.site].rule == rule]
        clauses = _by_clause(ruleset, own) + ([deals[rule]] if rule in deals else [])
        decided = [
            next((m for m in each if m in shown), None) or next((m for m in each if evidence.against(m, 1)), None)
            for each in clauses
        ]
        can_arise = bool(clauses or shape.law or rule not in library.impossible)
        if shape.law:
            shortfall = "" if all(decided) and _law_shown(ruleset, shape.law, evidence.games) else "no game came to it"
        elif clauses:
            shortfall = (
                "" if all(decided) else f"the games decided {sum(map(bool, decided))} of its {len(clauses)} clauses"
            )
        else:
            shortfall = (
                "no case could be made for it" if can_arise else "it cannot arise with this deck and these rulings"
            )
        cases = library.cases if loads and can_arise else []
        yield Demand(
            rule,
            frozenset(case.id for case in cases if shape.law or rule in deals or rule in case.rules),
            frozenset(case.id for case in cases if case.rule == rule),
            frozenset(aims[m] for m in own if aims[m] in stopped and m not in shown and not evidence.against(m, 1)),
            shortfall + (", and the engine has no `load`" if shortfall and can_arise and not loads else ""),
            can_arise,
            len(own) + (rule in deals),
            len({*own, *decided} & {*shown, *filter(None, decided)}),
        )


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
