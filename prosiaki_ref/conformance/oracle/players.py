"""What the players of one game have been shown, by the extensions `legal` and `views`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ...engine.compiled.machine import Machine
from ...engine.model import State
from ...language.actions import Action
from ...language.tables import Table
from .moves import Moves
from .rulings import RulingSet, branches
from .views import VIEWS, WrongView, wrong_views


class WrongList(NamedTuple):
    step: int
    action: Action  # one that it offers or hides


class Players:
    """Something is wrong only if it is so in every state that the game may be in. None of it ends the game."""

    def __init__(self, machine: Machine, moves: Moves | None, has_views: bool) -> None:
        self.machine, self.moves, self.has_views = machine, moves, has_views
        self.misleading: Mapping[Action, bool] = {}  # what the latest list is wrong about, and whether it offers that
        self.wrong_list: WrongList | None = None  # the first
        self.wrong_views: dict[str, tuple[int, WrongView]] = {}  # the first for each part, with its step

    def see(self, step: int, possible: Sequence[tuple[State, RulingSet]], reply: Table) -> None:
        """Raises IllFormed."""
        if self.moves:
            offered = self.moves.offered(reply, len(possible[0][0].hands))
            first, *others = (self.moves.wrong(state, rulings, offered) for state, rulings in possible)
            self.misleading = {action: way for action, way in first.items() if all(action in each for each in others)}
            if self.misleading and not self.wrong_list:
                self.wrong_list = WrongList(step, next(iter(self.misleading)))
        if self.has_views:
            found = [self._wrong_views(state, rulings, reply.get(VIEWS)) for state, rulings in possible]
            for part, wrong in found[0].items():
                if all(part in each for each in found):
                    self.wrong_views.setdefault(part, (step, wrong))

    def _wrong_views(self, state: State, rulings: RulingSet, views: object) -> dict[str, WrongView]:
        over = any(ended for ended, _ in branches(rulings, partial(self.machine.over, state)))
        return {each.part: each for each in reversed([*wrong_views(self.machine.shown, state, views, over)])}
