"""Puts proposed clauses to the oracle. A patch is taken if it explains its game, and spoils none that agreed."""

from __future__ import annotations

from collections.abc import Sequence, Set
from dataclasses import replace
from itertools import combinations, count, product

from ..conditions.separating import MOST_FACTS
from ..conditions.steps import Followed, Games, Step
from ..failures.findings import Finding
from ..failures.retry import Shown
from ..failures.symptoms import symptom
from ..oracle.transcript import Judged, Transcript
from .changes import Changes, Kind
from .clauses import Part, patch_of
from .model import Model
from .naming import rule_of
from .proposing import Proposal, alike_first, at_other_refusals, exact_patches, outline, unspecified_patch

TRIALS = 4  # patches that are put to the oracle for one game
_MOST_WORDS = 6  # changes and facts, in all the patches for one rule and one symptom


class Patcher:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.parts: dict[Finding, tuple[Part, ...]] = {}  # of each patch that has been learned as clauses
        self._symptoms: dict[Finding, object] = {}  # of the game that each was learned from
        self._follows: set[tuple[Finding, Finding]] = set()  # Each second patch needs an action that the first accepts.
        self._borne_out: set[Finding] = set()  # exact patches that explain many planned games
        self._changes: Changes | None = None
        self._proposed: tuple[Followed | None, Games | None, list[Proposal]] = None, None, []

    @property
    def changes(self) -> Changes:
        if not self._changes or self._changes.ruleset is not self.model.judge.ruleset:
            self._changes = Changes(self.model.games)
        return self._changes

    def proposals(self, seed: Followed) -> list[Proposal]:
        """Returns the exact patches for a game, the best first."""
        if self._proposed[0] is not seed or self._proposed[1] is not self.model.games:
            self._proposed = seed, self.model.games, exact_patches(self.changes, self.model.games, seed)
        return self._proposed[2]

    def by_clauses(
        self, seed: Followed, shown: Shown, near: Sequence[Followed], most: int = MOST_FACTS
    ) -> Finding | None:
        """Returns the finding of a patch that says just what the engine does, once the model has taken it."""
        spoilt: list[Step] = []
        waiting = self.proposals(seed)
        for wide in at_other_refusals(self.model.games, waiting[0]) if waiting else ():
            if finding := self._tried(wide, seed, shown)[0]:
                return finding
        for _ in range(TRIALS):
            waiting = [
                each
                for each in waiting
                if each.facts <= most and 2 * len(each.wrong.keys() & near) >= len(set(near) & self._sampled(seed))
            ]
            if not waiting:
                return None
            proposal = waiting.pop(0)
            finding, games = self._tried(proposal, seed, shown)
            if finding:
                return finding
            if games:
                spoilt += [step for game in games for step in game.steps[: game.kept]]
                mend = tuple(part.change for part in proposal.parts)
                again = exact_patches(self.changes, self.model.games, seed, spoilt, mend)
                waiting = sorted([*again, *waiting], key=lambda each: (-len(each.wrong), each.plainness))
        return None

    def too_long(self, finding: Finding) -> list[Finding]:
        """Returns the learned patches that are like this one, if they are too many to be believed.

        Each then fits only the games so far: what the engine goes by is something that the language cannot say.
        Those that amend one of them are returned too.
        """
        own = self._symptoms.get(finding)
        lost = any(symptom(game).cards in ("made", "lost") for game in finding.alike[:1])
        alike = [
            each
            for each in self._learned
            if self._symptoms.get(each) == own
            and (lost or each not in self._borne_out)
            and (lost or each.rule == finding.rule or self._facts(each) & self._facts(finding))
        ]
        if finding not in alike or not alike[1:] or sum(1 + len(self._facts(each)) for each in alike) <= _MOST_WORDS:
            return []
        for later in self._learned:
            names = {each.patch.file.rules[0].id for each in alike if each.patch}
            amended = {rule for part in self.parts[later] for rule in (part.change.rule, *part.change.waived)}
            alike += [later] if later not in alike and names & amended else []
        return alike

    def _facts(self, finding: Finding) -> set[str]:
        return {fact.text for part in self.parts.get(finding, ())[:1] for fact in part.condition.facts}

    def _sampled(self, seed: Followed) -> set[Followed]:
        return set(alike_first(self.model.games, seed))

    def by_unspecified(self, proposal: Proposal, seed: Followed, shown: Shown) -> Finding | None:
        """Returns the finding of a patch that only says where the engine departs, once the model has taken it."""
        return self._tried(proposal, seed, shown)[0]

    def _tried(self, proposal: Proposal, seed: Followed, shown: Shown) -> tuple[Finding | None, list[Followed]]:
        """Returns the finding if the model takes it, and otherwise the games that it spoils."""
        model, played = self.model, seed.played
        finding = self._finding(proposal, seed, shown, model.games)
        touched = {game for part in proposal.parts for game in part.condition.touched}
        games = model.with_one_more(finding, touched)
        if not games or not model.take(finding, seed, games):
            return None, model.spoilt(games) if games else []
        self._note(finding, proposal)
        finding = self._widened(finding, played) or finding
        self._symptoms[finding] = family(seed.judged, proposal.parts[0].change.kind is Kind.UNSPECIFIED)
        self._follows |= {
            (old, finding) for old in self._learned if old is not finding and self._only_after(old, proposal)
        }
        return finding, []

    def _note(self, finding: Finding, proposal: Proposal) -> None:
        self.parts[finding] = proposal.parts
        if proposal.borne_out and proposal.parts[0].change.kind is not Kind.UNSPECIFIED:
            self._borne_out.add(finding)

    def _only_after(self, old: Finding, proposal: Proposal) -> bool:
        """Returns whether each game of the proposal has an action that only the older patch accepts."""
        accepting = {part.change.procedure for part in self.parts[old] if part.change.kind is Kind.ACCEPTS}
        rulings = old.judge.held_to(self.model.games.rulings.known)
        games = list(proposal.wrong)
        before = (old.judge.failing(played, rulings) for played in self.model.played_under(old.judge, games))
        return bool(accepting) and all(
            then and then.kept < now.kept and symptom(then)[:2] in product(["accepted"], accepting)
            for then, now in zip(before, games, strict=True)
        )

    def _finding(self, proposal: Proposal, seed: Followed, shown: Shown, games: Games) -> Finding:
        wrong = [proposal.wrong[seed], *proposal.wrong.values()] if seed in proposal.wrong else [seed.steps[-1]]
        rule = self.model.listed_rule(rule_of(games, proposal.parts, wrong))
        names = (f"patch.{rule.rpartition('.')[2]}{f'-{number}' * (number > 1)}" for number in count(1))
        name = next(each for each in names if each not in self.model.judge.ruleset.rules)
        patch = patch_of(games.judge.ruleset, name, rule, proposal.parts)
        alike = [game.judged for game in proposal.wrong]
        return Finding(rule, games.judge, shown, seed.played.case, patch, alike=alike)

    def _widened(self, new: Finding, played: Transcript) -> Finding | None:
        """Returns one patch in the place of the new one and an older one, if one does as well.

        The older one has the same change, or is itself what the new one changes.
        """
        model, mend = self.model, tuple(part.change for part in self.parts[new])
        older = [old for old in self._learned if old is not new]
        same = [old for old in older if outline(part.change for part in self.parts[old]) == outline(mend)]
        amended = [old for old in older if old.patch and old.patch.file.rules[0].id == mend[0].rule]
        for old in same:
            games = model.tried(others := [finding for finding in model.findings if finding is not old])
            if games and not model.spoilt(games) and len(games.failing) <= len(model.games.failing):
                model.adopt(others, games)
                return new
        for old in (*same, *amended):
            others = [finding for finding in model.findings if finding not in (old, new)]
            games = model.tried(others)
            seed = games and next((game for game in games.failing if game.played is played), None)
            if not (games and seed and new.shown):
                continue
            if mend[0].kind is Kind.UNSPECIFIED:
                found = list(filter(None, [unspecified_patch(games, seed, (), each) for each in (False, True)]))
                found.sort(key=lambda each: each.facts)
            else:
                found = exact_patches(Changes(games), games, seed, only=mend if old in same else None)
            for proposal in found[:TRIALS]:
                wider = self._finding(proposal, seed, new.shown, games)
                wider.shown, wider.judge = (old.shown, old.judge) if old.shown else (new.shown, new.judge)
                tried = model.tried([*others, wider])
                if tried and not model.spoilt(tried) and len(tried.failing) <= len(model.games.failing):
                    model.adopt([*others, wider], tried)
                    self._note(wider, proposal)
                    return wider
        return None

    def join(self) -> None:
        """Makes one failure of two patches that are two sides of one difference."""
        while any(self._joined(*pair) for pair in combinations(self._learned, 2) if self._one_difference(*pair)):
            pass

    def _joined(self, first: Finding, second: Finding) -> bool:
        """Returns whether the model has taken one patch for the two, in the place of either."""
        model, parts = self.model, self.parts[first] + self.parts[second]
        others = [each for each in model.findings if each not in (first, second)]
        assert first.patch
        for place in dict.fromkeys((model.findings.index(second) - 1, model.findings.index(first))):
            below = model.under(others[:place])
            if not below or any(part.change.procedure not in below.ruleset.procedures for part in parts):
                continue
            patch = patch_of(below.ruleset, first.patch.file.rules[0].id, first.rule, parts)
            joined = replace(first, patch=patch, alike=first.alike + second.alike)
            games = model.tried(findings := [*others[:place], joined, *others[place:]])
            if games and not model.spoilt(games):
                model.adopt(findings, games)
                self.parts[joined], self._symptoms[joined] = parts, self._symptoms.get(first)
                self._follows |= {(joined, later) for earlier, later in self._follows if earlier in (first, second)}
                return True
        return False

    @property
    def _learned(self) -> list[Finding]:
        return [finding for finding in self.model.findings if finding in self.parts]

    def _one_difference(self, first: Finding, second: Finding) -> bool:
        pairs = ((one, other) for one in self.parts[first] for other in self.parts[second])
        loose = all(self.parts[each][0].change.kind is Kind.UNSPECIFIED for each in (first, second))
        if loose and first.rule == second.rule and self._symptoms.get(first) == self._symptoms.get(second):
            return True
        events = self.model.judge.ruleset.events.keys()
        if any(_at_one_event(one, other, events) for one in self.parts[first] for other in self.parts[second]):
            return True
        return (first, second) in self._follows or any(
            _two_sides(one, other, first.rule == second.rule) for one, other in pairs
        )


def family(game: Judged, at_any_request: bool = False) -> tuple[str, ...]:
    """Returns what the games of one fault have in common, however much else of their tables differs."""
    own = symptom(game)
    return (own.kind, own.cards, "") if at_any_request and own.cards else (own.kind, own.request)


def _at_one_event(one: Part, other: Part, events: Set[str]) -> bool:
    """Returns whether two procedures both leave out one event, by the same terms. The fault is then in the event."""
    raised = [events & {word for text in part.change.only for word in text.split()} for part in (one, other)]
    terms = [[term.text for term in part.condition.terms] for part in (one, other)]
    left_out = one.change.kind is other.change.kind is Kind.LEAVES_OUT
    return left_out and bool(raised[0] & raised[1]) and terms[0] == terms[1] != []


def _two_sides(one: Part, other: Part, same_rule: bool) -> bool:
    """Returns whether two changes, with their conditions, are alike enough to be reported as one fault."""
    facts = [{fact.text for fact in part.condition.facts} for part in (one, other)]
    nested = facts[0] <= facts[1] or facts[1] <= facts[0]
    if one.change.procedure == other.change.procedure:
        terms = [[term.text for term in part.condition.terms] for part in (one, other)]
        alike = (one.change.kind, one.change.rule, facts[0]) == (other.change.kind, other.change.rule, facts[1])
        if alike and one.change.sets and other.change.sets and (same_rule or facts[0]):
            return True
        if facts[0] == facts[1] and len(facts[0]) > 1:  # Two faults would hardly have one long condition.
            return True
        if same_rule and nested and all(facts) and one.change.sets and one.change.sets == other.change.sets:
            return True
        return one.change == other.change and terms[0] == terms[1] and bool(terms[0])
    if {one.change.kind, other.change.kind} == {Kind.ACCEPTS, Kind.REFUSES}:
        return nested and all(facts)
    alike = replace(one.change, procedure="", step=None) == replace(other.change, procedure="", step=None)
    return alike and nested and (same_rule or all(facts))
