"""Accounts for each row that diverged: by a failure already found, on evidence, or else by a failure of its own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from ..ledger import Explanation, Row
from ..oracle.slices import part_of
from ..oracle.transcript import CARDS, Judged
from ..results import BESIDE_PLAY, KnownGame
from .deviations import Failing, WrongReply
from .explainer import Explainer
from .findings import Finding
from .tracing import parts_in_order, trace


class Diagnosis:
    def __init__(self, explainer: Explainer, rows: Sequence[Row]) -> None:
        self.explainer, self.findings, self._ledger = explainer, explainer.findings, rows
        self._rows = self._in_order(_worth_explaining(rows, explainer.likeness.agreed))  # by each of their wrong parts
        self._waiting = list(self._rows)
        self._claims: dict[Failing, Finding] = {}
        self._behind_path: dict[Hashable, set[str]] = {}

    def run(self, known: Iterable[KnownGame] = ()) -> dict[int, list[Explanation]]:
        """By row number."""
        for each in (each for each in known if each.found.get("result") not in BESIDE_PLAY):
            self.explainer.replay_known(each, self._waiting)
        for finding in self.findings:
            self._sweep(finding)
        while self._waiting:
            before = {each: (len(each.causes), each.leaked) for each in self.findings}
            self._claim(self._waiting[:1], finding := self.explainer.explain(self._waiting[0], self._waiting))
            if before.get(finding) != (len(finding.causes), finding.leaked):
                self._sweep(finding)
        explained: dict[int, list[Explanation]] = {}
        for game, finding in self._claims.items():
            suspects = finding.suspects | (set() if self._reproduces(finding, game) else self._behind(game))
            explained.setdefault(self._rows[game], []).append(Explanation(finding.rule, suspects))
        return explained

    def _sweep(self, finding: Finding) -> None:
        games = [game for game in self._waiting if finding.rule in self._ledger[self._rows[game]].taking_part]
        self._claim([game for game in games if self.explainer.explains(finding, game)], finding)

    def _claim(self, games: Sequence[Failing], finding: Finding) -> None:
        """Another wrong part of the same table needs no explaining, if it follows from this part or from its rule."""
        self._claims |= dict.fromkeys(games, finding)
        settled: dict[int, set[str]] = {}
        for game in games:
            settled.setdefault(self._rows[game], {finding.rule}).add(game.symptom.part)
        self._waiting = [
            game
            for game in self._waiting
            if game not in self._claims and not ((done := settled.get(self._rows[game])) and done & self._behind(game))
        ]

    def _reproduces(self, finding: Finding, game: Failing) -> bool:
        """A mere likeness clears none of the rules that act in the game, unless the same rare rule is at work."""
        rare = finding.rule in finding.traced.conditional & game.at_work
        precise = [cause for cause in finding.causes if rare or not isinstance(cause.deviation, WrongReply)]
        return any(cause.explains(game) for cause in precise) or self.explainer.leaks_into(finding, game)

    def _behind(self, game: Failing) -> set[str]:
        """The rules that act in the slice of a wrong part, and the other parts that it is worked out from."""
        if (key := (game.steps[-1].visits, game.symptom)) not in self._behind_path:
            blamer, keys = self.explainer.blamer, {v.name: key for key, v in game.judge.ruleset.shown.items()}
            traced = trace(blamer.slicer, game)
            read = {part_of(read) for clause in traced.clauses if clause.fired for read in clause.reads}
            self._behind_path[key] = blamer.acting(traced) | {keys.get(name, CARDS) for name in read & {*keys, CARDS}}
        return self._behind_path[key]

    def _in_order(self, rows: dict[int, Judged]) -> dict[Failing, int]:
        """The smallest game of each kind, then the next of each, so that effort is not spent on one fault alone."""
        explainer, seen, ranks, numbers = self.explainer, Counter[Hashable](), {}, {}
        for number, game in sorted(rows.items(), key=lambda each: each[1].size):
            # A conflict of rulings may be any fault's echo. A state leak spoils all shrinking until it is known.
            late = explainer.likeness.legal_alone(game), explainer.retry.needs_its_cards(game.plan)
            for place, part in enumerate(parts_in_order(explainer.judge.ruleset, game)):
                numbers[failing := explainer.failing(game, part)] = number
                seen[kind := (failing.symptom, failing.steps[-1].visits)] += 1
                ranks[failing] = *late, not game.case.endswith("/new-game"), place, seen[kind]
        return {failing: numbers[failing] for failing in sorted(ranks, key=ranks.__getitem__)}


def _worth_explaining(rows: Sequence[Row], agreed: Sequence[Judged]) -> dict[int, Judged]:
    """An adapter that cannot show most tables just loaded makes every other game an echo. Those stay unexplained."""
    diverged = {number: row.game for number, row in enumerate(rows) if row.game}
    misread = {number: game for number, game in diverged.items() if not game.kept and not game.plan.deal}
    return misread if len(misread) > sum(not game.plan.deal for game in agreed) else diverged
