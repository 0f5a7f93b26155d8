"""From one failing game to its finding: shrinks it on the engine, finds its cause, and confirms it if that is new."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ...generate.shrink import Shrinker
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged, Transcript
from ..results import KnownGame
from .blame import Blamer
from .causes import RightSteps
from .deviations import Failing
from .findings import Finding, disputed, finding_of, of_leak, of_saved_game
from .grouping import same_fault
from .leaks import Leak, leaks, left_by, shows_leak
from .likeness import Likeness
from .retry import Retry, Shown, Wanted
from .symptoms import outline
from .tracing import trace

_ATTEMPTS, _RESTARTS = 40_000, 80  # Past either, a game is no longer shrunk.
_ALIKE, _UNLIKE = 50, 30  # other failing games that a cause is tried on: with the same kind of symptom, and without
_EARLIER = 10  # the same, from each failure found


class _Recognised(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class Explainer:
    def __init__(self, retry: Retry, agreed: Sequence[Judged], rulings: RulingSet, loads: bool) -> None:
        """`rulings` are those that most of the engine's games agree on."""
        self.retry, self.judge, self.rulings, self.loads = retry, retry.judge, rulings, loads
        self.likeness = Likeness(retry, agreed, rulings, loads)
        self.blamer = Blamer(RightSteps(self.judge, rulings, agreed))
        self.findings: list[Finding] = []
        self._not_leaked: set[frozenset[str]] = set()  # variables that a new process has been tried for
        self._outlines: dict[Hashable, Finding] = {}  # of games that have been shrunk to each finding

    def failing(self, game: Judged, part: str) -> Failing:
        return Failing.of(self.judge, game, part, self.rulings)

    def replay_known(self, known: KnownGame, waiting: Sequence[Failing]) -> None:
        if shown := self.retry.known(known):
            others = _sample(waiting, shown.game)
            finding = of_saved_game(self.blamer, shown, "known failure", known.rule, others, self.findings)
            finding.recorded_as.append(known)
            self.findings.append(finding)
            self._outlines.setdefault(outline(self.retry.explorer, shown.game, finding.failing.symptom.part), finding)

    def explains(self, finding: Finding, game: Failing) -> bool:
        """The cheap evidence: what gives the replies of a finding's game gives those of this game too."""
        if self._lacks_its_witness(finding) and self.likeness.legal_alone(game.game):
            return False
        return finding.explains(game) or self.leaks_into(finding, game)

    def leaks_into(self, finding: Finding, game: Failing) -> bool:
        return bool(finding.leaked) and shows_leak(self.judge, game.game, game.rulings, finding.leaked)

    def explain(self, game: Failing, waiting: Sequence[Failing]) -> Finding:
        """For a game that no finding explains. `waiting` are all such games."""
        seen: list[Hashable] = [outline(self.retry.explorer, game.game, game.symptom.part)]
        others = _sample(waiting, game.game)
        spent = self.retry.attempts > _ATTEMPTS or self.retry.restarts > _RESTARTS or self.retry.stopped
        try:
            finding = self._outlines.get(seen[0]) or (None if spent else self._shrunk(game, others, seen))
            finding = finding or self._as_it_stands(game, others, spent)
        except _Recognised as recognised:
            finding = recognised.finding
        self._outlines |= dict.fromkeys(seen, finding)
        return finding

    def _shrunk(self, first: Failing, others: list[Failing], seen: list[Hashable]) -> Finding | None:
        """The dear evidence: the game shrinks, on the engine, to one with the same cause. None if it never repeats."""
        retry, game, like = self.retry, first.game, self.likeness.like(first)
        if not self.loads and game.plan.actions[3:]:
            return None
        unfamiliar = self._unfamiliar(like, first, seen)
        small = start = retry.alone(game, unfamiliar, self.loads)
        if start:
            small = retry.shrunk(start, unfamiliar, first.rulings.likeliest)
            if finding := self._confirmed(small, first, others):
                return finding
        # It needs something that this process has, or had, from an earlier game.
        for each in filter(None, (small, None if retry.needs_its_cards(game.plan) else game)):
            for leak in leaks(self.judge, each, first.rulings, each.earlier):
                if finding := self._of_leak(each, first, leak):
                    return finding
        return self._confirmed(start, first, others) if start and start is not small and not self._leak else None

    def _unfamiliar(self, like: Wanted, first: Failing, seen: list[Hashable]) -> Wanted:
        """Ends the shrinking at the first game that a finding explains."""
        part, refusal = first.symptom.part, first.game.fault and first.game.fault.refusal
        # An action that is accepted against several reasons has several faults, any of which will do.
        several = refusal and refusal.number > 1

        def wanted(played: Transcript) -> Judged | None:
            if not (smaller := like(played)):
                # A near miss says more about the cause than any other right game.
                judged = self.judge.judge(played, self.rulings)
                self.blamer.right.note([] if judged.fault else [judged])
                return None
            failing = self.failing(smaller, part)
            explaining = (each for each in self.findings if self.explains(each, failing))
            finding = next((e for e in explaining if e.rule in trace(self.blamer.slicer, failing).slice.rules), None)
            # Such a finding would explain the first game too, so the shrinking has slipped to another fault.
            if finding and (finding.leaked or (finding.pinned_down and not several)):
                return None
            seen.append(outline(self.retry.explorer, smaller, part))
            if finding := finding or self._outlines.get(seen[-1]):
                raise _Recognised(finding)
            return smaller

        return wanted

    def _confirmed(self, game: Judged, first: Failing, others: list[Failing]) -> Finding | None:
        """The finding that has this game's cause: an old one, or a new one if a new process confirms it."""
        endings, like = list(self.retry.with_other_endings(game, self.rulings)), self.likeness.like(first)
        self.blamer.right.note(each for each in endings if not each.fault)
        new = self._proposed(game, first, [self.failing(e, e.fault.parts[0]) for e in endings if e.fault] + others)
        if old := self._joined(new):
            return old
        shown = self.likeness.with_witness(game, like) if new.ruling else self.retry.confirm(game, like)
        return self._added(new, shown) if shown else None

    def _as_it_stands(self, first: Failing, others: list[Failing], spent: bool) -> Finding:
        game, retry, like, shown = first.game, self.retry, self.likeness.like(first), None
        if self._leak and game.kept and self.loads and not spent:
            # It shows only after other games, on an engine that is known to carry something over from them.
            return self._leak
        if old := self._joined(new := self._proposed(game, first, others)):
            return old
        if new.ruling:
            shown = self.likeness.with_witness(game, like)
        elif not retry.needs_its_cards(game.plan):
            shown = retry.confirm(game, like) if spent or game.plan.deal or not self.loads else None
            shown = shown or (None if spent else retry.with_earlier_games(game, like, game.earlier))
        shown = shown or Shown(self.likeness.latest_start(game, like), [], [*game.earlier[-1:], game.plan], False)
        return self._added(new, shown)

    def _proposed(self, game: Judged, first: Failing, others: list[Failing]) -> Finding:
        # An earlier cause may have been too narrow, so its games are there for a wider one to take in.
        alike = [old for old in self.findings if old.failing.symptom == first.symptom and not old.exact_mutation]
        others = others + [each for old in alike for cause in old.causes[:1] for each in cause.games[:_EARLIER]]
        new = finding_of(self.blamer, Shown(game), self.failing(game, first.symptom.part), first.game.case, others)
        new.ruling = disputed(self.judge, game, self.rulings) if self.likeness.legal_alone(game) else None
        return new

    def _joined(self, new: Finding) -> Finding | None:
        if new.ruling and new.ruling in map(self._lacks_its_witness, self.findings):
            return None
        for old in self.findings:
            echo = any(cause.spoils(new.failing) for cause in old.causes)
            if echo or (old.rule in new.traced.slice.rules and same_fault(self.blamer, old, new)):
                if not echo:
                    old.take_in(new)
                old.suspects |= new.suspects
                return old
        return None

    def _added(self, new: Finding, shown: Shown) -> Finding:
        same = (old for old in self.findings if new.ruling and self._lacks_its_witness(old) == new.ruling)
        if (finding := next(same, new)) is new:
            self.findings.append(new)
        else:
            finding.causes += new.causes
            finding.rule, finding.ruling, finding.suspects = new.rule, new.ruling, finding.suspects | new.suspects
        finding.shown = shown
        finding.traced = trace(self.blamer.slicer, self.failing(shown.game, new.failing.symptom.part))
        return finding

    def _lacks_its_witness(self, finding: Finding) -> str | None:
        """The ruling, for one game that has two of its values. Two games, one for each, show that more plainly."""
        settled = finding.ruling or finding.recorded_as or finding.leaked
        return None if settled else self.blamer.open_ruling(finding.causes[0])

    @property
    def _leak(self) -> Finding | None:
        return next((each for each in self.findings if each.leaked), None)

    def _of_leak(self, game: Judged, first: Failing, leak: Leak) -> Finding | None:
        if old := next((each for each in self.findings if each.leaked & leak.variables), None):
            old.leaked |= leak.variables
            return old
        if leak.variables in self._not_leaked:
            return None
        self._not_leaked.add(leak.variables)
        retry, machine, rulings, like = (
            self.retry,
            self.judge.machine,
            first.rulings.likeliest,
            self.likeness.like(first),
        )
        left = left_by(machine, [leak.before], rulings, leak.variables)
        before = Shrinker(retry.explorer, rulings).shrink(
            leak.before, lambda plan: plan if left_by(machine, [plan], rulings, leak.variables) == left else None
        )
        # If only the whole of the earlier game will do, these variables are a poor guess, and a known leak a better.
        shown = retry.confirm(game, like, [before]) or (
            None if self._leak else retry.confirm(game, like, [leak.before])
        )
        if not shown:
            return None
        earlier = [each.plan for each in shown.before]
        if (small := retry.shrunk(shown.game, like, rulings, earlier)) is not shown.game:
            shown = retry.confirm(small, like, earlier) or shown
        failing = self.failing(shown.game, first.symptom.part)
        self.findings.append(of_leak(self.blamer, shown, failing, first.game.case, leak.variables))
        return self.findings[-1]


def _sample(waiting: Sequence[Failing], game: Judged) -> list[Failing]:
    fault = game.fault
    assert fault
    alike = [each for each in waiting if each.symptom.kind == fault.kind and each.symptom.part in fault.parts][:_ALIKE]
    return alike + [each for each in waiting[: _ALIKE + _UNLIKE] if each not in alike][:_UNLIKE]
