"""Which of the rules that take part in a fault its author has to fix.

A game that has been shrunk needs everything in it, so whatever the rules do not need gives the cause away: an earlier
game, a refused action, a deal, a needless word. Failing that, the suspects are the mutations that would give the
engine's replies and the clauses that act, and the one blamed is that which the fewest right games speak for.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from ...engine.model import Stored, Visit
from ...generate.mutations import Mutation, touched, tracer
from ...generate.plans import IN_ORDER
from ...language.tree import YES
from ..oracle.evidence import Evidence
from ..oracle.rulings import RulingSet
from ..oracle.slices import Slicer, acts, reads_fields
from ..oracle.transcript import Judged
from .counterfactuals import mends, with_memory, with_mutation
from .symptoms import Symptom, symptom
from .tracing import Traced, trace


class Cause(NamedTuple):
    rule: str
    where: Hashable  # tells it from other faults of that rule
    mutation: Mutation | None = None  # that gives the engine's replies, and that no right game contradicts
    variables: frozenset[str] = frozenset()  # that the engine remembers wrongly

    @property
    def of_ruling(self) -> bool:
        return isinstance(self.where, tuple) and self.where[0] == "ruling"


@dataclass(frozen=True)
class Blame:
    likeliest: list[Cause]  # nothing sets these apart; the first is named
    possible: list[Cause]
    certain: bool  # no right game speaks against the likeliest
    suspects: frozenset[str]  # the rules that are not cleared


class Blamer:
    def __init__(self, evidence: Evidence, found: RulingSet, failing: Iterable[Judged] = ()) -> None:
        """`found` holds the rulings that most of the engine's games agree on."""
        self.evidence, self.found, self.judge, self.ruleset = evidence, found, evidence.judge, evidence.judge.ruleset
        self.slicer = Slicer(self.ruleset)
        self.failing: dict[Symptom | None, Counter[Mutation]] = {}  # the games whose last step each would touch
        for game in failing:
            if (fault := game.fault) and (way := fault.way) and way.action:
                visits: list[Visit] = []
                self.judge.watching.step(
                    fault.before, way.action, way.rulings.likeliest, way.dealer.again(), tracer(visits)
                )
                for part in fault.parts:
                    self.failing.setdefault(symptom(game, part), Counter()).update(touched(self.ruleset, visits))

    def traced(self, game: Judged, part: str) -> Traced:
        return trace(self.judge, self.slicer, game, part, self.found)

    def blame(self, game: Traced, shrunk: bool, leaked: frozenset[str] = frozenset()) -> Blame:
        acting = self._acting(game)
        mutations, clauses = self._by_mutation(game, acting), self._by_clause(game)
        exact = [cause for _, cause in mutations if cause.mutation]
        plain = [*self._by_law(game), *self._by_leak(game, leaked), *(self._by_refusal(game) if shrunk else ())]
        ways = (self._by_deal, self._by_word, self._by_bystander, self._by_hand, self._by_top_card)
        needed = [cause for way in ways for cause in way(game)] if shrunk and not exact else []
        # A clause that goes wrong more often than right is likelier than a mutation that often does not hold.
        never = [cause for share, cause in clauses if not share]
        mostly = [cause for share, cause in clauses if share < 1]
        ranked = (clauses if game.shuffles else mutations) or clauses or mutations
        choices = (plain[:1], exact, needed[:1], never, mostly[:1], [c for rank, c in ranked if rank == ranked[0][0]])
        best = [cause for cause in next(filter(None, choices), []) if cause.rule in game.slice.rules]
        best = best or [Cause(min(game.slice.rules), game.symptom)]
        possible = [*best, *(cause for _, cause in (*mutations, *clauses))]
        uncleared = set() if best == exact else acting | game.leading_up | {cause.rule for cause in needed}
        return Blame(best, possible, best in (exact, never), self._suspects(game, best, uncleared))

    def in_common(self, game: Traced, cause: Cause) -> Cause:
        """Where actions of several rules upset one memory, the fault lies with the rule that keeps and reads it."""
        if cause.rule == self.ruleset.law("refusal"):  # That they were refused is what those actions have in common.
            return cause
        setters = {clause.rule for clause in self.slicer.setters(cause.variables)}
        return cause._replace(rule=next((r for r in game.readers(cause.variables) if r in setters), cause.rule))

    def _suspects(self, game: Traced, best: list[Cause], uncleared: set[str]) -> frozenset[str]:
        keepers = [c.rule for c in self.slicer.setters(best[0].variables) if c not in self.ruleset.deal.clauses]
        laws = [self.ruleset.law("conservation") or ""] * (game.symptom.how in ("made", "lost"))
        return frozenset({*uncleared, *keepers, *laws, *(cause.rule for cause in best)})

    def _acting(self, game: Traced) -> set[str]:
        """The rules that do something in the slice, rather than stand by with a condition that does not hold."""
        sites, last = self.ruleset.sites, game.steps[-1].trace if game.steps else []
        fields = {f.name for step in game.steps[-1:] for f in self.ruleset.procedures[step.action[0]].fields[1:]}
        clauses = [c for c in game.clauses if acts(c) or (c.held and any(read.name in fields for read in c.reads))]
        if game.symptom.kind == "accepted":  # Where nothing allows an action, whatever might have is in its way.
            clauses += [clause for clause in game.slice.clauses[-1] if clause.clause.kind == "allow"]
        rules = {c.clause.rule for c in (*clauses, *(c for c in last if c.held and c.clause.kind == "concerns"))}
        for clause in clauses:
            rules |= {sites[site].rule for site, value in clause.visits if value is True or not clause.held}
        return rules & self.ruleset.rules.keys()

    # What the game needs

    def _by_law(self, game: Traced) -> Iterator[Cause]:
        fault, wrong, law = game.game.fault, game.symptom, self.ruleset.law
        assert fault
        if wrong.at_start and game.game.plan.deal and wrong.how in ("made", "lost") and (rule := law("deck")):
            yield Cause(rule, wrong)
        if wrong.kind == "table" and fault.refusal and fault.expected == fault.before and (rule := law("refusal")):
            yield Cause(rule, wrong.part)
        if wrong.at_start and not game.steps:
            variable = self.ruleset.shown.get(wrong.part)
            setters = sorted(
                self.slicer.setters([variable.name] if variable else []), key=lambda c: c.condition.bare != YES
            )
            dealing = [clause for clause in self.ruleset.deal.clauses if clause in setters or game.game.plan.deal]
            rules = [clause.rule for clause in (*sorted(dealing, key=lambda c: c.condition.bare != YES), *setters)]
            yield from (
                Cause(rule, wrong) for rule in (*rules, law("conservation")) if rule in self.ruleset.rules and rule
            )

    def _by_leak(self, game: Traced, leaked: frozenset[str]) -> Iterator[Cause]:
        if leaked:
            yield from (Cause(rule, "leak", None, leaked) for rule in self._keepers(leaked, game.readers(leaked)))

    def _by_refusal(self, game: Traced) -> Iterator[Cause]:
        for place, step in enumerate(game.steps[:-1]):
            if step.outcome.refusal and step.outcome.state == step.before and (rule := self.ruleset.law("refusal")):
                changed = self._changed_after(game, place)
                yield Cause(rule, "memory" if changed else game.symptom, None, changed)

    def _by_deal(self, game: Traced) -> Iterator[Cause]:
        """No loaded table shows it, so the deal has set something off."""
        if game.game.plan.deal and not game.symptom.at_start:
            opener = (
                self.ruleset.cards[top].value
                if (top := next(iter(game.steps[0].outcome.state.play_pile), None))
                else None
            )
            yield from (Cause(c.rule, ("deal", opener)) for c in self.ruleset.deal.clauses if c.condition.bare != YES)

    def _by_word(self, game: Traced) -> Iterator[Cause]:
        """A field that could be left out, as far as the rules go."""
        machine, rulings = self.judge.machine, game.rulings.likeliest
        for action, before, outcome, _ in game.steps:
            procedure = self.ruleset.procedures[action[0]]
            for place, field in enumerate(procedure.fields, 1):
                plain = (*action[:place], field.type.default, *action[place + 1 :])
                if field.offered and plain != action and not outcome.refusal:
                    same = machine.step(before, plain, rulings, IN_ORDER) == machine.step(
                        before, action, rulings, IN_ORDER
                    )
                    readers = [
                        c.rule
                        for c in procedure.clauses
                        if same and c.kind != "concerns" and field.name in reads_fields(c)
                    ]
                    yield from (Cause(rule, (field.name, game.symptom)) for rule in readers)

    def _by_bystander(self, game: Traced) -> Iterator[Cause]:
        """An action after which the engine remembers something else, although the rules leave that alone."""
        for place, step in list(enumerate(game.steps))[1:-1]:
            if not any(clause.fired for clause in game.slice.clauses[place]) and (
                changed := self._changed_after(game, place)
            ):
                own = [clause.clause.rule for clause in step.trace if clause.clause.kind == "allow" and clause.held]
                yield from (Cause(rule, "memory", None, changed) for rule in self._keepers(changed, own))

    def _by_hand(self, game: Traced) -> Iterator[Cause]:
        """A verdict that goes wrong only with a big hand lies with the guard that looks into it."""
        if game.steps and game.has_big_hand and game.symptom.kind in ("accepted", "refused"):
            guards = [c for c in game.slice.clauses[-1] if not c.fired and any(r.kind == "cards" for r in c.reads)]
            yield from (Cause(guard.clause.rule, "a big hand") for guard in guards)

    def _by_top_card(self, game: Traced) -> Iterator[Cause]:
        """A part of the table that the step leaves alone, and that goes wrong only under a special card."""
        for step in game.steps[-1:]:
            yield from (Cause(rule, game.symptom) for rule in self.slicer.owners(step, game.symptom.part))

    def _changed_after(self, game: Traced, place: int) -> frozenset[str]:
        """The unseen variables of which another value after that step would give the engine's replies."""
        step, changed = game.steps[place], set[str]()
        for name in game.slice.unseen & self.ruleset.variables.keys():
            variable = self.ruleset.variables[name]
            now, kind = step.outcome.state.variables[variable.slot], variable.type
            others: list[Stored] = [
                kind.default,
                *kind.values,
                *(step.outcome.state.hands[step.action[1]] if kind.kind == "card" else ()),
            ]
            others += (
                [now + 1] if kind.kind == "number" and isinstance(now, int) else [True] if kind.kind == "flag" else []
            )
            if any(
                with_memory(self.judge, game.game, game.rulings, game.index(place), {name: v})
                for v in others
                if v != now
            ):
                changed.add(name)
        # The game needs all its steps, so what they have set is likelier than what they never touch.
        written = {write.name for each in game.steps for clause in each.trace for write in clause.writes}
        return frozenset(changed & written or changed)

    def _keepers(self, names: frozenset[str], otherwise: list[str]) -> list[str]:
        """How long a thing is remembered is up to the rule that most often clears it. Where none does, `otherwise`."""
        defaults = {name: self.ruleset.variables[name].type.default for name in names}
        setters, clearing = self.slicer.setters(names), Counter[str]()
        for clause in setters:
            sets = [(e.target, e.args[0].bare) for e in clause.effects if e.op == "set" and e.target in names]
            clearing[clause.rule] += any(value.op == "const" and value.value == defaults[name] for name, value in sets)
        most = [rule for rule, count in clearing.items() if count == max(clearing.values())]
        return [rule for rule in (*(most if len(most) == 1 else ()), *otherwise, *most) if rule in self.ruleset.rules]

    # What the right games say

    def _by_mutation(self, game: Traced, acting: set[str]) -> list[tuple[int, Cause]]:
        """Each with the number of right games against it. Past the fewest so far, they are not counted out."""
        sites, found = self.ruleset.sites, dict[Mutation, int]()
        for place, clauses in enumerate(game.slice.clauses):
            for mutation in touched(self.ruleset, (visit for clause in clauses for visit in clause.visits)):
                if (sites[mutation.site].rule in acting or sites[mutation.site].ruling) and mutation not in found:
                    ways = (
                        with_mutation(self.judge, game.game, game.rulings, mutation, at)
                        for at in (None, game.index(place))
                    )
                    found |= {mutation: place} if any(mends(way, game.game, game.symptom.part) for way in ways) else {}
        # If the rules do not need the first step, the engine does, for the step that follows it.
        if game.starts_idle(self.ruleset) and 1 in found.values():
            found = {m: place for m, place in found.items() if place == 1 or not self.evidence.against(m, 1)}
        played = {self.ruleset.cards[v].value for s in game.steps for v in s.action[2:] if v in self.ruleset.cards}
        own = {clause.clause.rule for clause in game.clauses} | {
            r.id for r in self.ruleset.rules.values() if r.card in played
        }
        free = {m for m in found if sites[m.site].ruling and sites[m.site].ruling not in self.judge.declared.known}
        order = sorted(
            found,
            key=lambda m: (m not in free, -found[m], sites[m.site].rule not in own, sites[m.site].kind != "allow"),
        )
        counts, fewest = dict[Mutation, int](), None
        for mutation in sorted(order, key=lambda each: sum(1 for _ in self.evidence.touching(each))):
            counts[mutation] = self.evidence.against(mutation, None if fewest is None else fewest + 1)
            fewest = min(counts.values())
        return [(counts[m], self._of_mutation(m, counts[m] == 0)) for m in sorted(order, key=counts.__getitem__)]

    def _of_mutation(self, mutation: Mutation, exact: bool) -> Cause:
        site = self.ruleset.sites[mutation.site]
        where = ("ruling", site.ruling) if site.ruling else (site.clause, site.text, mutation.way)
        return Cause(site.rule, where, mutation if exact else None)

    def _by_clause(self, game: Traced) -> list[tuple[Fraction, Cause]]:
        """Each with how many right games it acts in, for each that fails as this one does."""
        would_run = [c for step in game.steps[-1:] for c in step.trace if c.fired and game.symptom.kind == "refused"]
        failing, found = self.failing.get(game.symptom, Counter()), []
        for clause in reversed([*game.clauses, *would_run]):
            site = clause.clause.effects[0].site if clause.fired else clause.clause.condition.value
            if acts(clause) and site is not None and clause.clause.kind != "fixed":
                undone = Mutation(site, "true" if clause.clause.kind == "require" else "false")
                right = sum(1 for _ in self.evidence.touching(undone))
                if not right or clause not in would_run:
                    cause = Cause(clause.clause.rule, (self.ruleset.sites[site].clause, game.symptom))
                    found.append((Fraction(right, failing[undone] or 1), -failing[undone], cause))
        return [(share, cause) for share, _, cause in sorted(found, key=lambda each: each[:2])]
