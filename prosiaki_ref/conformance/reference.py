"""The reference engine, in the shape that the protocol's server drives."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..engine.expressions import State
from ..engine.game import Game, Refusal
from ..language.ruleset import Ruleset


class Reference:
    def __init__(self, ruleset: Ruleset, rulings: Mapping[str, str] | None = None, seed: int = 0) -> None:
        self.game, self.seed = Game(ruleset, rulings), seed
        self.state: State | None = None

    def hello(self, request: dict[str, Any]) -> dict[str, Any]:
        ruleset = self.game.ruleset
        return {
            "name": f"{ruleset.name}-reference",
            "rulings": {name: value for name, value in self.game.rulings.items() if not ruleset.rulings[name].quiet},
            "extensions": sorted({v.extension for v in ruleset.variables.values() if v.extension}),
        }

    def load(self, table: dict[str, Any]) -> None:
        self.seed += 1
        keys = {"hands", "draw_pile", "play_pile", *(v.key for v in self.game.ruleset.variables.values() if v.loaded)}
        self.state = self.game.load({key: value for key, value in table.items() if key in keys}, self.seed)

    def deal(self, players: int, starter: int, **more: Any) -> None:
        self.seed += 1
        keys = {v.key for v in self.game.ruleset.variables.values() if v.carried}
        self.state = self.game.deal(players, starter, self.seed, **{k: v for k, v in more.items() if k in keys})

    def act(self, action: dict[str, Any]) -> bool | str:
        if action.get("type") not in self.game.ruleset.actions:
            raise NotImplementedError
        result = self.game.apply(self._started(), action)
        self.state = result.state if isinstance(result, Refusal) else result
        return result.rule if isinstance(result, Refusal) else True

    def table(self) -> dict[str, Any]:
        return self.game.table(self._started())

    def _started(self) -> State:
        if self.state is None:
            raise ValueError("no game has started: send `load` or `deal` first")
        return self.state
