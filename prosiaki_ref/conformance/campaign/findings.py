"""What a run has seen so far: the rulings left, the games that passed, and a sample of those that did not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple, TypeVar

from ...engine.model import Reasons, Rulings, State
from ...engine.replay import START
from ...generate.novelty_search import NoveltySearch, Path
from ...language.actions import Action
from ...language.ruleset import DEAL
from ..oracle.oracle import Judge, Opener, Oracle
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged, Kind, Transcript

_KEPT_FAULTS = 600
KEPT_REPLIES = 12_000
_BEYOND_DOUBT = 1e-9


class Symptom(NamedTuple):
    kind: Kind
    keys: tuple[str, ...]
    action: str  # or `load` or `deal`
    refusal: Reasons | None = None
    path: Path | None = None
    after: str | None = None  # the type of the accepted action before it


class Findings:
    def __init__(self, judge: Judge, explorer: NoveltySearch) -> None:
        self.judge, self.explorer = judge, explorer
        self.alive = judge.declared
        self.passed: list[Judged] = []
        self.room = KEPT_REPLIES
        self.faults: dict[Symptom, Judged] = {}
        self.witnesses: list[Judged] = []  # games that narrowed the rulings
        self.conflicts: dict[Hashable, Judged] = {}  # games that keep the rules only under rulings already ruled out
        self.failed = 0
        self.unsupported: Counter[str] = Counter()
        self._opener = Opener(judge.declared, 1.0)
        self._deals: set[str] = set()

    @property
    def rulings(self) -> Rulings:
        return self.found.likeliest

    @property
    def found(self) -> RulingSet:
        """The combinations left. One that restricts the opener is never proved, but a long run of luck will do."""
        return (self._opener.chance < _BEYOND_DOUBT and self.alive & self._opener.rulings) or self.alive

    def add(self, game: Transcript, prepared: bool = False) -> Judged:
        return self.close(game, self.judge.follow(game, self.alive), prepared)

    def close(self, played: Transcript, oracle: Oracle, prepared: bool = False) -> Judged:
        game = oracle.judged(played)
        for state, action in oracle.unsupported:
            self._count_unsupported(state, action, bool(game.plan.deal))
        if game.fault:
            return self._failed(game)
        if game.kept and (self.room > 0 or prepared):
            self.room -= game.kept
            self.passed.append(oracle.judged(Transcript(game.plan, game.replies[: game.kept], game.case)))
        if game.rulings != self.alive:
            self.alive = game.rulings
            self.witnesses.append(self.judge.judge(game, self.judge.declared))
        if oracle.opener and game.kept and self._opener.chance >= _BEYOND_DOUBT and isinstance(game.replies[0], dict):
            # An engine with a fixed shuffle repeats its deals, and a repeat is no further luck.
            table = game.replies[0]["table"]
            if (deal := repr((game.plan.seats, sorted(map(sorted, table["hands"]))))) not in self._deals:
                self._deals.add(deal)
                self._opener = Opener(oracle.opener.rulings, self._opener.chance * oracle.opener.chance)
        return game

    def _failed(self, game: Judged) -> Judged:
        judge, self.failed = self.judge, self.failed + 1
        alone = judge.judge(game, judge.declared) if self.alive != judge.declared else game
        fault = alone.fault or game.fault
        assert fault
        cut = judge.judge(game.through(fault.step), judge.declared)
        if alone.fault:
            _keep_the_smaller(self.faults, self._symptom(cut), cut)
        else:
            _keep_the_smaller(self.conflicts, (bool(game.plan.deal), *cut.rulings.known.items()), cut)
        return cut

    def _symptom(self, game: Judged) -> Symptom:
        fault, actions = game.fault, game.plan.actions
        assert fault
        if fault.step == START or fault.before is None:
            return Symptom(fault.kind, fault.keys, DEAL if game.plan.deal else "load")
        tried = self.explorer.attempt(fault.before, actions[-1], fault.rulings.likeliest)
        results = [reply.get("result") for reply in game.replies[1:-1] if isinstance(reply, dict)]
        accepted = [action[0] for action, result in zip(actions, results, strict=False) if result == "ok"]
        return Symptom(fault.kind, fault.keys, actions[-1][0], fault.refusal, tried and tried.path, *accepted[-1:])

    def _count_unsupported(self, state: State, action: Action | None, dealt: bool) -> None:
        ruleset = self.judge.ruleset
        if action is None:
            dealing = {site.rule for site in ruleset.sites if site.procedure == DEAL and site.kind == "effect"}
            self.unsupported.update({*dealing, ruleset.law("deck") or ""} if dealt else ())
        elif tried := self.explorer.attempt(state, action, self.alive.likeliest):
            refusal, allowing = tried.path.refusal, ruleset.actions[action[0]].of_kind("allow")
            rules = refusal.rules if refusal else [clause.rule for clause in allowing]
            self.unsupported.update({*rules, *(ruleset.sites[site].rule for site in tried.path.effects)})


Key = TypeVar("Key")


def _keep_the_smaller(store: dict[Key, Judged], key: Key, game: Judged) -> None:
    def size(each: Judged) -> tuple[bool, int]:
        return bool(each.plan.deal), len(each.plan.actions)

    if size(game) < size(store[key]) if key in store else len(store) < _KEPT_FAULTS:
        store[key] = game
