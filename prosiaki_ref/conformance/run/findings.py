"""What a run has seen so far: the rulings left, the games that passed, and a sample of those that did not."""

from __future__ import annotations

from collections import Counter
from typing import Any

from ...explore.curiosity import Curiosity
from ...language.ruleset import DEAL
from ..judge.evidence import Evidence
from ..judge.following import START, Following, Game, Judge

_KEPT_FAULTS = 600
_BEYOND_DOUBT = 1e-9


class Findings:
    def __init__(self, judge: Judge, explorer: Curiosity) -> None:
        self.judge, self.explorer = judge, explorer
        self.alive = judge.declared
        self.evidence = Evidence(judge)
        self.faults: dict[Any, Game] = {}
        self.witnesses: list[Game] = []  # games that narrowed the rulings
        self.conflicts: dict[Any, Game] = {}  # games that keep the rules only under rulings already ruled out
        self.failed = 0
        self.unsupported: Counter[str] = Counter()
        self._choosy, self._luck = 0, 1.0
        self._deals: set[str] = set()

    @property
    def rulings(self) -> tuple[str, ...]:
        return self.judge.space.likeliest(self.found)

    @property
    def found(self) -> int:
        """The combinations left. One that restricts the opener is never proved, but a long run of luck will do."""
        return (self._luck < _BEYOND_DOUBT and self.alive & self._choosy) or self.alive

    def add(self, game: Game, prepared: bool = False) -> Game:
        following = Following(self.judge, game.plan, self.alive, self.judge.machine)
        for action, reply in zip((None, *game.plan.actions), game.replies, strict=False):
            if not self.see(following, action, reply):
                break
        return self.close(game, following, prepared)

    def see(self, following: Following, action: Any, reply: Any) -> bool:
        if type(reply) is dict and reply.get("result") == "unsupported":
            self._count_unsupported(following, action)
        return following.see(action, reply)

    def close(self, game: Game, following: Following, prepared: bool = False) -> Game:
        game.judged, game.combinations, game.fault = following.judged, following.left, following.fault
        if game.fault:
            return self._failed(game)
        self.evidence.add(game, prepared)
        if game.combinations != self.alive:
            self.alive = game.combinations
            self.witnesses.append(self.judge.judge(game, self.judge.declared))
        if following.choosy and game.judged and self._luck >= _BEYOND_DOUBT and isinstance(game.replies[0], dict):
            # An engine with a fixed shuffle repeats its deals, and a repeat is no further luck.
            table = game.replies[0]["table"]
            if (deal := repr((game.plan.seats, sorted(map(sorted, table["hands"]))))) not in self._deals:
                self._deals.add(deal)
                self._choosy, self._luck = following.choosy[0], self._luck * following.choosy[1]
        return game

    def _failed(self, game: Game) -> Game:
        judge, self.failed = self.judge, self.failed + 1
        alone = judge.judge(game, judge.declared) if self.alive != judge.declared else game
        fault = alone.fault or game.fault
        assert fault
        steps = fault.step + 1
        cut = Game(game.plan.until(steps), game.replies[: steps + 1], game.case, earlier=game.earlier)
        cut = judge.judge(cut, judge.declared)
        store = self.faults if alone.fault else self.conflicts
        key = (
            self._symptom(cut) if alone.fault else (bool(game.plan.deal), *judge.space.known(cut.combinations).items())
        )
        if key in store and _size(store[key]) > _size(cut) or key not in store and len(store) < _KEPT_FAULTS:
            store[key] = cut
        return cut

    def _symptom(self, game: Game) -> tuple[Any, ...]:
        fault = game.fault
        assert fault
        if fault.step == START or fault.before is None:
            return fault.kind, fault.keys, bool(game.plan.deal)
        actions = game.plan.actions
        tried = self.explorer.attempt(fault.before, actions[-1], self.judge.space.likeliest(fault.combinations))
        results = [reply.get("result") for reply in game.replies[1:-1] if isinstance(reply, dict)]
        accepted = [action[0] for action, result in zip(actions, results, strict=False) if result == "ok"]
        return fault.kind, fault.keys, actions[-1][0], fault.refusal, tried and tried.shape, *accepted[-1:]

    def _count_unsupported(self, following: Following, action: Any) -> None:
        ruleset = self.judge.ruleset
        if action is None:
            dealing = {site.rule for site in ruleset.sites if site.procedure == DEAL and site.kind == "effect"}
            self.unsupported.update({*dealing, ruleset.law("deck") or ""} if following.plan.deal else ())
        elif tried := self.explorer.attempt(following.readings[0][0], action, self.judge.space.likeliest(self.alive)):
            refusal = tried.shape[1]
            rules = self.judge.machine.refusing(action[0], refusal or 1)
            self.unsupported.update({*rules, *(ruleset.sites[site].rule for site in tried.shape[2])})


def _size(game: Game) -> tuple[bool, int]:
    return bool(game.plan.deal), len(game.plan.actions)
