"""The kit's model of an engine: the ruleset, a list of patches, and the games that have been judged by them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from ...language.errors import SpecError
from ...language.patches import Patch
from ..conditions.steps import Followed, Games, Vocabulary
from ..failures.findings import Finding
from ..judges import Judges, translated
from ..oracle.oracle import Judge
from ..oracle.transcript import Transcript
from ..protocol.errors import NoVerdict


class Model:
    def __init__(self, judges: Judges, findings: Iterable[Finding] = ()) -> None:
        self.judges, self.findings = judges, list(findings)
        self.judge = judges.under(patches_of(self.findings))
        self.games = Games(self.judge, self.judge.declared, ())
        self._vocabularies: dict[object, Vocabulary] = {}

    def under(self, findings: Iterable[Finding]) -> Judge | None:
        """Returns the judge with the patches of these findings, or None if those do not go together."""
        try:
            return self.judges.under(patches_of(findings))
        except (SpecError, NoVerdict):
            return None

    def judged(self, judge: Judge, played: Iterable[Transcript], rulings: dict[str, str]) -> Games:
        """Returns games of the present rules as judged by other rules, with these rulings as far as they go."""
        ruleset = judge.ruleset
        names = (*ruleset.variables, *ruleset.constants.items(), *ruleset.variants, *sorted(ruleset.definitions))
        vocabulary = self._vocabularies.setdefault(names, Vocabulary())
        return Games(judge, judge.held_to(rulings), translated(played, self.judge.ruleset, ruleset), vocabulary)

    def tried(self, findings: Sequence[Finding], any_rulings: bool = False) -> Games | None:
        """Returns all the games under these findings, in the same order; None if their patches do not go together."""
        judge, played = self.under(findings), [game.played for game in self.games.all]
        return self.judged(judge, played, {} if any_rulings else self.games.rulings.known) if judge else None

    def with_one_more(self, finding: Finding, touched: Collection[int]) -> Games | None:
        """Returns the same as `tried`, for a patch that can change only the games with these identities."""
        if not (judge := self.under([*self.findings, finding])):
            return None
        games = (game.played if game.fault or id(game.played) in touched else game for game in self.games.all)
        return Games(judge, judge.held_to(self.games.rulings.known), games, self.games.vocabulary)

    def spoilt(self, tried: Games) -> list[Followed]:
        """Returns the present games that go wrong earlier among those that were tried."""
        return [old for old, new in zip(self.games.all, tried.all, strict=True) if new.fault and new.kept < old.kept]

    def further(self, tried: Games) -> list[Followed]:
        """Returns the present games whose wrong reply is allowed, or left unspecified, among those that were tried."""
        pairs = zip(self.games.all, tried.all, strict=True)
        return [old for old, new in pairs if old.fault and (new.kept > old.kept or new.unspecified)]

    def played_under(self, judge: Judge, games: Iterable[Followed]) -> list[Transcript]:
        """Returns games of the present rules in the actions of another judge's."""
        return translated([game.played for game in games], self.judge.ruleset, judge.ruleset)

    def take(self, finding: Finding, seed: Followed, tried: Games) -> bool:
        """Returns whether it has adopted the finding: `tried` under it, the seed goes further and no game is spoilt."""
        if taken := not self.spoilt(tried) and seed in self.further(tried):
            self.adopt([*self.findings, finding], tried)
        return taken

    def adopt(self, findings: Sequence[Finding], games: Games) -> None:
        self.findings, self.judge, self.games = list(findings), games.judge, games

    def listed_rule(self, rule: str) -> str:
        """Returns the rule of the plain ruleset that answers for one, which may be a patch's or a variant's."""
        plain = self.judges.plain.ruleset.rules
        if rule in plain:
            return str(rule)
        files = [(each.rule, each.patch.file) for each in reversed(self.findings) if each.patch]
        own = (name for name, file in files if any(shape.id == rule for shape in file.rules))
        return next(own, None) or next(
            (name for name, file in files if file.variants or file.remove), next(iter(plain))
        )


def patches_of(findings: Iterable[Finding]) -> list[Patch]:
    return [finding.patch for finding in findings if finding.patch]
