"""Which rule the author has to fix.

Each mutation that a failing game touches is tried at each of its steps. One that accounts for what the engine did is a
suspect, and is the likelier the less has to be assumed to square it with the games that the engine got right: nothing,
one fact of the step ("only for a 0"), or several. Where none will do, the most particular rule that acted is blamed.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...engine.replay import START
from ...generate.mutations import Mutation
from ...language.ruleset import DEAL
from ...language.tree import YES
from ..oracle.compare import breaks_conservation
from ..oracle.oracle import Judge
from ..oracle.transcript import Fault, Judged
from .clues import Clues
from .evidence import Evidence
from .steps import Facts, Step, conditional_effects, steps_of
from .suspects import BYSTANDER, CERTAIN, PARTICULAR, PER_ASSUMPTION, RELATED, Suspect

_CARDS = frozenset({"hands", "top", "play_pile", "draw_pile"})


class Blame:
    def __init__(self, judge: Judge, evidence: Evidence, loads: bool = False) -> None:
        """With `loads`, a fault that stays in a dealt game is one that no loaded table could show."""
        self.loads = loads
        self.judge, self.evidence, self.ruleset = judge, evidence, judge.ruleset
        clauses = self.ruleset.clauses
        self.conditional = conditional_effects(self.ruleset)
        self.clause_of = {effect.site: clause for clause in clauses for effect in clause.effects}
        own = {site.index for site in self.ruleset.sites if site.procedure in self.ruleset.procedures}
        self.clause_of |= {n.value: c for c in clauses for n in c.condition.walk() if n.op == "site" and n.value in own}
        self.clues = Clues(judge, self.clause_of)

    def suspects(self, game: Judged, shrunk: bool = False, before: Judged | None = None) -> list[Suspect]:
        """Likeliest first. In a shrunk game every action is needed, as is the game `before` it, which says more."""
        fault = game.fault
        assert fault
        steps = steps_of(self.judge, game, fault.rulings)
        found = [*self._by_law(game, fault), *self._by_acting(steps[-1], fault)]
        found += self.clues.bystanders(steps, game) if shrunk else []
        found += [suspect for step in steps if shrunk for suspect in self.clues.needless_words(step)]
        if game.plan.deal and 0 <= fault.step < 8 and self.loads and not before:
            opening = [clause.rule for clause in self.ruleset.deal.clauses if clause.condition.bare != YES]
            found += [Suspect(BYSTANDER / 2, rule) for rule in opening[:1]]
        found += self.clues.state_leaks(steps, before) if before else []
        for step in steps:
            # If the last step needs nothing from the others, and yet the fault does, the cause lies before it.
            needless = shrunk and step is steps[-1] and step.index > 0 and self.clues.stands_alone(step)
            for mutation in sorted(step.touched):
                found += [
                    replace(each, doubt=each.doubt + 2 * needless) for each in self._by_mutation(mutation, step, fault)
                ]
        if fault.step == START:
            # What the deal sets off is the deal's to get right.
            sites = self.ruleset.sites
            found = [each for each in found if each.mutation is None or sites[each.mutation.site].procedure == DEAL]
        return sorted(found, key=lambda suspect: suspect.doubt)

    def explains(self, mutation: Mutation, game: Judged) -> bool:
        assert game.fault
        steps = steps_of(self.judge, game, game.fault.rulings)
        return any(mutation in step.touched and step.mutated(mutation.watch) is None for step in steps)

    def _by_mutation(self, mutation: Mutation, step: Step, fault: Fault) -> Iterator[Suspect]:
        mutated, site, clause = (
            step.mutated(mutation.watch),
            self.ruleset.sites[mutation.site],
            self.clause_of.get(mutation.site),
        )
        verdict = fault.kind in ("accepted", "refused")
        if mutated and not (verdict and mutated.step == fault.step and mutated.kind == "table"):
            if (
                site.kind == "effect"
                and mutated.step == fault.step
                and self._moved(fault, mutated) & wrong_parts(fault)
            ):
                yield Suspect(RELATED, site.rule, mutation)
            return
        assumptions, facts = self._assumptions(mutation, step)
        doubt = assumptions * PER_ASSUMPTION + 0.7 * bool(mutated) + 0.3 * (step.index < fault.step)
        if site.ruling:
            doubt -= 0.3  # Another ruling is the most natural departure of all.
        elif not self._natural(mutation, step, fault):
            doubt += (0.6, 2.5, 6, 6)[assumptions]
        elif fault.kind == "refused" and clause and clause.kind == "require":
            doubt += 0.5
        # Of two guards that would do, the one with less to do is the likelier.
        doubt += 0.2 * (site.kind in ("allow", "require")) + 0.5 * self.evidence.share(mutation)
        yield Suspect(doubt, site.rule, mutation, mutated is None)
        # It goes wrong only where a later rule comes into it.
        cards = fault.kind == "table" and "cards" in wrong_parts(fault)
        later = step.effects[step.effects.index(mutation.site) + 1 :] if mutation.site in step.effects else step.effects
        telling = {fact[1] for fact in facts if fact[0] in ("effect", "again")} & self.conditional
        for place, other in enumerate(each for each in later if each in telling):
            rule = self.ruleset.sites[other].rule
            permitted = fault.kind == "refused" and clause and clause.kind == "allow" and step.index == fault.step
            if cards or (permitted and not self.ruleset.rules[rule].card):
                yield Suspect(doubt - 0.1 - place / 1000, rule, mutation, mutated is None)

    def _natural(self, mutation: Mutation, step: Step, fault: Fault) -> bool:
        """It takes away something that a rule did here, as most faults do, and wakes no rule that had no part."""
        site, clause = self.ruleset.sites[mutation.site], self.clause_of.get(mutation.site)
        if fault.kind == "accepted" and step.index == fault.step and step.action:
            return bool(fault.refusal and site.rule in fault.refusal.rules)
        if clause and clause.kind == "when":
            return (clause.condition.value, True) in step.visits
        return mutation.way == "false" or not clause or clause.kind == "allow"

    def _assumptions(self, mutation: Mutation, step: Step) -> tuple[int, Facts]:
        """How much of the step's facts the mutation must depend on, not to contradict a game that passed."""
        against = self.evidence.against
        if not against(mutation):
            return 0, frozenset()
        kind = frozenset(fact for fact in step.facts if fact[0] == "type")
        telling = [fact for fact in step.facts if not against(mutation, kind | {fact})]
        if telling:
            return 1, frozenset(telling)
        return 3 if against(mutation, step.facts) else 2, frozenset()

    def _moved(self, fault: Fault, mutated: Fault) -> set[str]:
        one, other = fault.expected, mutated.expected
        if one is None or other is None:
            return set()
        moved = {key for key, v in self.judge.machine.shown.items() if one.variables[v.slot] != other.variables[v.slot]}
        zones = [(state.hands, state.draw_pile, state.play_pile) for state in (one, other)]
        return moved if zones[0] == zones[1] else moved | {"cards"}

    def _by_acting(self, step: Step, fault: Fault) -> Iterator[Suspect]:
        """The rules that acted at the fault. One that acts only sometimes, and last, is the most particular."""
        sites, evidence = self.ruleset.sites, self.evidence
        if step.action is None:
            yield Suspect(RELATED - 1, self._starter(step, fault))
        elif fault.refusal:
            refusing = [(site, True) for site, value in step.visits if sites[site].kind == "require" and not value]
            for site, _ in refusing:
                yield Suspect(PARTICULAR + evidence.share(Mutation(site, "true")), sites[site].rule)
            yield from (Suspect(RELATED, rule) for rule in fault.refusal.rules)
        else:
            yield from (
                Suspect(RELATED + 0.5, sites[s].rule) for s, value in step.visits if sites[s].kind == "allow" and value
            )
        if fault.kind in ("accepted", "refused"):
            return
        particular = [site for site in step.effects if site in self.conditional]
        bearing = [site for site in step.effects if self._bears(step, site, fault)]
        ranked = [site for site in particular if site in bearing][::-1] + bearing[::-1] + particular[::-1]
        rules = list(dict.fromkeys(sites[site].rule for site in ranked))
        for site in dict.fromkeys(ranked):
            rank = rules.index(sites[site].rule)
            if step.action or self.clause_of[site].instead_of or site in particular:
                yield Suspect(min(PARTICULAR + rank, RELATED), sites[site].rule, Mutation(site, "false"))

    def _bears(self, step: Step, site: int, fault: Fault) -> bool:
        mutated = step.mutated(Mutation(site, "false").watch)
        return fault.kind == "table" and (mutated is None or bool(self._moved(fault, mutated) & wrong_parts(fault)))

    def _starter(self, step: Step, fault: Fault) -> str:
        """The rule that sets what is wrong with a new game."""
        ruleset, dealt = self.ruleset, bool(step.game.plan.deal)
        names = {variable.name for variable in ruleset.variables.values() if variable.key in fault.keys}
        cards = not fault.keys or "cards" in wrong_parts(fault)
        effects = [(c, e) for p in (ruleset.deal, *ruleset.actions.values()) for c in p.clauses for e in c.effects]
        effects.sort(key=lambda pair: pair[0].condition.bare != YES)
        for clause, effect in effects if dealt or not cards else ():
            if clause.rule in ruleset.rules and (effect.op == "deal_everyone" if cards else effect.target in names):
                return clause.rule
        return ruleset.law("conservation") or next(iter(ruleset.rules))

    def _by_law(self, game: Judged, fault: Fault) -> Iterator[Suspect]:
        reply, law = game.replies[fault.step + 1], None
        if fault.kind == "table" and isinstance(reply, dict):
            if fault.step == START and game.plan.deal and breaks_conservation(self.judge.machine.cards, reply["table"]):
                law = self.ruleset.law("deck")
            elif fault.refusal and fault.expected == fault.before:
                law = self.ruleset.law("refusal")
        yield from [Suspect(CERTAIN, law)] if law else []


def wrong_parts(fault: Fault) -> set[str]:
    return {"cards" if key in _CARDS else key for key in fault.keys}
