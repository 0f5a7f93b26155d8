"""Accounts for each row that diverged: by a failure already found, on evidence, or else by a failure of its own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import chain

from ...engine.replay import START
from ...generate.shrink import Shrinker
from ..ledger import Explanation, Row
from ..oracle.evidence import Evidence
from ..oracle.rulings import RulingSet
from ..oracle.transcript import BREAKDOWNS, Judged, Transcript
from ..results import KnownGame
from .blame import Blame, Blamer, Cause
from .counterfactuals import Leak, leaks, left_by, mends, with_memory, with_mutation
from .findings import Finding, Needs, disputed, needs_of, of_saved_game, with_cause
from .likeness import Likeness
from .retry import Retry, Shown, Wanted
from .symptoms import SIZES, found, ill_formed, outline, symptom
from .tracing import parts_in_order

_ATTEMPTS, _RESTARTS = 40_000, 80  # Past either, a game is no longer shrunk.


class _Recognised(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class Diagnosis:
    def __init__(self, retry: Retry, evidence: Evidence, rows: Sequence[Row], rulings: RulingSet, loads: bool) -> None:
        """`rulings` are those that most of the engine's games agree on."""
        self.retry, self.judge, self.rulings, self.loads = retry, retry.judge, rulings, loads
        self.likeness = Likeness(retry, evidence, rulings, loads)
        self.rows, cases = rows, {game.case for game in evidence.games}
        self.blamer = Blamer(evidence, rulings, [row.game for row in rows if row.game and row.case in cases])
        self._loaded = sum(not game.plan.deal for game in evidence.games)  # and shown rightly
        self.findings: list[Finding] = []
        self._claims: dict[int, list[tuple[Finding, frozenset[str]]]] = {}  # by row, with the rules not cleared
        self._not_leaked: set[frozenset[str]] = set()  # variables that a new process has been tried for
        self._outlines: dict[Hashable, Finding] = {}  # of games that have been shrunk to each finding

    @property
    def explained(self) -> dict[int, list[Explanation]]:
        return {
            number: [Explanation(finding.cause.rule, suspects | finding.suspects) for finding, suspects in claims]
            for number, claims in self._claims.items()
        }

    def replay_known(self, known: KnownGame) -> None:
        def matches(game: Judged) -> bool:
            # A shuffle decides which cards show, so then only their numbers are compared.
            now = found(game)
            keys = ["result", *SIZES.values()] if self.retry.by_luck(game.plan) else [*now, *known.found]
            return all(_as_text(now.get(key, ...)) == _as_text(known.found.get(key, ...)) for key in keys)

        shown = (
            self.retry.afresh().scenario(known.scenario, matches)
            if known.reproducible and self._can_play(known)
            else None
        )
        if shown and shown.game.fault and matches(shown.game):
            finding = of_saved_game(self.blamer, shown, "known failure", known.rule)
            finding.recorded_as.append(known)
            self.findings.append(finding)

    def _can_play(self, known: KnownGame) -> bool:
        """The engine's deck may have changed since."""
        tables = [each.table for each in (*known.scenario.before, known.scenario) if not each.deal]
        return all(
            sorted(chain(*t["hands"], t["draw_pile"], t["play_pile"])) == sorted(self.judge.machine.cards)
            for t in tables
        )

    def run(self) -> None:
        diverged = {number: row.game for number, row in enumerate(self.rows) if row.game}
        misread = [n for n, game in diverged.items() if not game.kept and not game.plan.deal]
        # An adapter that cannot show most tables just loaded makes every other game an echo. Those stay unexplained.
        numbers = misread if len(misread) > self._loaded else list(diverged)
        for number in self._in_order({number: diverged[number] for number in numbers}):
            game, parts = diverged[number], self._parts(diverged[number])
            while parts:
                finding, suspects = self._explain(game, parts.pop(0))
                self._claims.setdefault(number, []).append((finding, suspects))
                # What follows from the rule that is at fault needs no explaining of its own.
                parts = [part for part in parts if finding.cause.rule not in self._behind(game, part)]

    def _in_order(self, games: dict[int, Judged]) -> list[int]:
        """The smallest game of each symptom, then the next of each, so that effort is not spent on one fault alone."""
        seen, ranks = Counter[Hashable](), {}
        for number in sorted(games, key=lambda each: games[each].size):
            game = games[number]
            seen[
                kind := (symptom(game, self._parts(game)[0]), game.plan.actions[-1:] and game.plan.actions[-1][0])
            ] += 1
            # A state leak spoils the shrinking of other games until it is known. A conflict may be any fault's echo.
            ranks[number] = (self.likeness.legal_alone(game), not game.case.endswith("/new-game"), seen[kind])
        return sorted(ranks, key=ranks.__getitem__)

    def _explain(self, game: Judged, part: str) -> tuple[Finding, frozenset[str]]:
        if finding := self._reproduced(game, part):
            return finding, finding.suspects
        seen: list[Hashable] = [outline(self.retry.explorer, game, part)]
        if finding := self._outlines.get(seen[0]):
            return finding, finding.suspects
        assert game.fault
        spent = self.retry.attempts > _ATTEMPTS or self.retry.restarts > _RESTARTS
        # Each try at a breakdown costs a restart, and a fault of the start is as small as it gets.
        if (spent or game.fault.kind in BREAKDOWNS or game.fault.step == START) and (
            joined := self._unshrunk(game, part)
        ):
            return joined
        try:
            finding = None if spent else self._shrunk(game, part, seen)
        except _Recognised as recognised:
            finding = recognised.finding
        if not finding and (joined := self._unshrunk(game, part, repeats=spent or not self.loads)):
            return joined
        finding = finding or self._as_it_stands(game, part, spent)
        self._outlines |= dict.fromkeys(seen, finding)
        return finding, finding.suspects

    def _reproduced(self, game: Judged, part: str) -> Finding | None:
        """The cheap evidence: what gives the replies of a finding's game gives those of this game too."""
        rulings, flaw = self.likeness.rulings_of(game), ill_formed(game)
        for finding in self.findings:
            if flaw and flaw == ill_formed(finding.traced.game):
                return finding
            if mutation := finding.cause.mutation:
                oracle = with_mutation(self.judge, game, rulings, mutation)
                if mends(oracle, game, part) and (part or not oracle.fault):
                    return finding
        return self._leaked(game, rulings)

    def _leaked(self, game: Judged, rulings: RulingSet) -> Finding | None:
        variables = self.judge.ruleset.variables
        for finding in (each for each in self.findings if each.cause.where == "leak"):
            # What one clause sets together, an engine tends to keep together.
            own, setters = finding.cause.variables, self.blamer.slicer.setters(finding.cause.variables)
            together = {e.target for c in setters for e in c.effects if e.op == "set" and not variables[e.target].key}
            for names in dict.fromkeys((own, own | together)):
                left = left_by(self.judge.machine, game.earlier, rulings.likeliest, names)
                if left and with_memory(self.judge, game, rulings, START, left):
                    return finding
        return None

    def _shrunk(self, game: Judged, part: str, seen: list[Hashable]) -> Finding | None:
        """The dear evidence: the game shrinks, on the engine, to one with the same cause. None if it never repeats."""
        retry, wanted = self.retry, self._apart(game, part, self.likeness.like(game, part))

        def unfamiliar(played: Transcript) -> Judged | None:
            smaller = wanted(played)
            if smaller and self._leaked(smaller, self.rulings):
                return None
            if smaller:
                seen.append(outline(retry.explorer, smaller, part))
                if finding := self._reproduced(smaller, part) or self._outlines.get(seen[-1]):
                    raise _Recognised(finding)
            return smaller

        if not self.loads and game.plan.actions[3:]:
            return None
        small = start = retry.alone(game, unfamiliar, self.loads)
        if start:
            small = retry.shrunk(start, unfamiliar, self.likeness.rulings_of(start).likeliest)
            if finding := self._settled(small, part, game.case, wanted, retry.minimal):
                return finding
        # It needs something that this process has, or had, from an earlier game.
        for each in filter(None, (small, game)):
            for leak in leaks(self.judge, each, self.likeness.rulings_of(each), each.earlier):
                if finding := self._of_leak(each, part, game.case, leak, wanted):
                    return finding
        if any(each.cause.where == "leak" for each in self.findings):
            return None
        return self._settled(start, part, game.case, wanted, False) if start and start is not small else None

    def _settled(self, game: Judged, part: str, case: str, wanted: Wanted, shrunk: bool) -> Finding | None:
        """The finding that has this game's cause: an old one, or a new one if a new process confirms it."""
        tracing = self.blamer.traced(game, part)
        blame, conflict = (
            self.blamer.blame(tracing, shrunk and (self.loads or not game.plan.deal)),
            self.likeness.legal_alone(game),
        )
        needs = needs_of(self.judge.ruleset, tracing) if shrunk else None
        old = with_cause(self.findings, blame.possible if conflict else blame.likeliest, None if conflict else needs)
        # Two games, one for each value, show a change of ruling more plainly than one game that has both.
        outdone = [old] if old and conflict and old.cause.of_ruling and not (old.ruling or old.recorded_as) else []
        if old and not outdone:
            return self._joined(old, blame, needs)
        new = Finding(Shown(game), tracing, blame.likeliest[0], blame.suspects, case, None if conflict else needs)
        # Of the games of one fault, the simplest is shown and names the rule, unless the user knows it by another.
        lesser = outdone or [each for each in self.findings if new.accounts_for(each)]
        kept = [
            each for each in self.findings if each.accounts_for(new) and (each not in lesser or each.size <= new.size)
        ]
        if old := next(iter([*kept, *(each for each in lesser if each.recorded_as)]), None):
            old.suspects |= new.suspects
            return old
        shown = self.likeness.with_witness(game, wanted) if conflict else self.retry.confirm(game, wanted)
        finding = self._new(shown, part, blame, case, needs) if shown else None
        for each in lesser if finding else ():
            self._replace(each, self.findings[-1])
        return finding

    def _joined(self, old: Finding, blame: Blame, needs: Needs | None) -> Finding:
        if old.cause.where == "memory" and old.needs and needs and not (old.needs.within(needs) or old.recorded_as):
            old.cause = self.blamer.in_common(old.traced, old.cause)
        old.suspects |= set() if old.cause.mutation else blame.suspects
        return old

    def _replace(self, old: Finding, new: Finding) -> None:
        new.suspects |= old.suspects
        self.findings.remove(old)
        self._outlines = {key: new if each is old else each for key, each in self._outlines.items()}
        for claims in self._claims.values():
            claims[:] = [(new if each is old else each, suspects) for each, suspects in claims]

    def _of_leak(self, game: Judged, part: str, case: str, leak: Leak, wanted: Wanted) -> Finding | None:
        if old := with_cause(self.findings, [Cause("", "leak", None, leak.variables)], None):
            old.cause = old.cause._replace(variables=old.cause.variables | leak.variables)
            return old
        if leak.variables in self._not_leaked:
            return None
        self._not_leaked.add(leak.variables)
        machine, rulings = self.judge.machine, self.likeness.rulings_of(game).likeliest
        left = left_by(machine, [leak.before], rulings, leak.variables)
        before = Shrinker(self.retry.explorer, rulings).shrink(
            leak.before, lambda plan: plan if left_by(machine, [plan], rulings, leak.variables) == left else None
        )
        if not (shown := self.retry.confirm(game, wanted, [before]) or self.retry.confirm(game, wanted, [leak.before])):
            return None
        earlier = [each.plan for each in shown.before]
        if (small := self.retry.shrunk(shown.game, wanted, rulings, earlier)) is not shown.game:
            shown = self.retry.confirm(small, wanted, earlier) or shown
        return self._new(
            shown, part, self.blamer.blame(self.blamer.traced(shown.game, part), True, leak.variables), case
        )

    def _unshrunk(self, game: Judged, part: str, repeats: bool = True) -> tuple[Finding, frozenset[str]] | None:
        """Without the engine's word, a finding whose cause is merely possible will do, and clears no other suspect."""
        blame = self.blamer.blame(tracing := self.blamer.traced(game, part), False)
        old = with_cause(self.findings, blame.likeliest, None)
        if old:
            return old, frozenset() if blame.certain else blame.suspects
        old = None if blame.certain else with_cause(self.findings, blame.possible, None)
        alike = (each for each in self.findings if each.traced.symptom == tracing.symptom and not each.cause.mutation)
        old = old or next((each for each in alike if each.cause.rule in tracing.slice.rules and game.kept), None)
        if not repeats and game.kept:
            # It shows only after other games, on an engine that is known to carry something over from them.
            old = next((each for each in self.findings if each.cause.where == "leak"), old)
        return (old, old.suspects | blame.suspects) if old else None

    def _as_it_stands(self, game: Judged, part: str, spent: bool) -> Finding:
        wanted, shown = self.likeness.like(game, part), None
        if self.likeness.legal_alone(game):
            shown = self.likeness.with_witness(game, wanted)
        elif self.loads and not spent and not game.plan.deal:
            shown = self.retry.with_earlier_games(game, wanted, game.earlier)
        elif not self.retry.needs_its_cards(game.plan):
            shown = self.retry.confirm(game, wanted)
            shown = shown or (None if spent else self.retry.with_earlier_games(game, wanted, game.earlier))
        shown = shown or Shown(self.likeness.latest_start(game, wanted), [], [*game.earlier[-1:], game.plan], False)
        return self._new(shown, part, self.blamer.blame(self.blamer.traced(shown.game, part), False), game.case)

    def _new(self, shown: Shown, part: str, blame: Blame, case: str, needs: Needs | None = None) -> Finding:
        ruling, waived = (
            disputed(self.judge, shown.game, shown.before[-1].rulings if shown.before else self.rulings),
            self.judge.profile.waived,
        )
        flipping = [cause for cause in blame.possible if ruling and cause.where == ("ruling", ruling)]
        # A fault that a rule which the engine does not claim explains as well as any other is no fault.
        cause = next(iter([*flipping, *(each for each in blame.likeliest if each.rule in waived), *blame.likeliest]))
        cause = cause._replace(where=("ruling", ruling)) if ruling else cause
        self.findings.append(
            Finding(shown, self.blamer.traced(shown.game, part), cause, blame.suspects, case, needs, ruling)
        )
        return self.findings[-1]

    def _apart(self, first: Judged, part: str, like: Wanted) -> Wanted:
        """A step that a mutation accounts for has gone wrong in another way, so it may not shrink to that fault."""
        step = (self.likeness.path(first), symptom(first, part))
        same = [each for each in self.findings if (self.likeness.path(each.traced.game), each.traced.symptom) == step]
        if not (others := [each for each in same if each.cause.mutation]):
            return like
        return lambda played: game if (game := like(played)) and self._reproduced(game, part) not in others else None

    def _parts(self, game: Judged) -> list[str]:
        return parts_in_order(self.judge.ruleset, game)

    def _behind(self, game: Judged, part: str) -> set[str]:
        clauses = self.blamer.traced(game, part).clauses
        return self.blamer.slicer.rules_of(clause for clause in clauses if clause.fired) or set(
            self.judge.ruleset.rules
        )


def _as_text(value: object) -> object:
    """A scalar in a file is text."""
    return list(map(_as_text, value)) if isinstance(value, list) else str(value).lower()
