"""What the players of one game have been shown, by the extensions `legal` and `views`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ...engine.compiled.machine import Machine
from ...engine.model import State
from ...generate.plans import IN_ORDER
from ...language.actions import Action
from ...language.tables import Table
from .moves import IllFormed, Moves
from .rulings import RulingSet, branches
from .views import VIEWS, WrongView, wrong_views


class WrongList(NamedTuple):
    step: int
    action: Action | None  # one that it offers or hides; none if the list is ill-formed
    offered: bool = False
    kind: str = ""  # what sets it apart from other faults of lists: the rule against the action, or else its type
    problem: str = ""  # of an ill-formed list


class Players:
    """Something is wrong only if it is so in every state that the game may be in. None of it ends the game."""

    def __init__(self, machine: Machine, moves: Moves | None, has_views: bool) -> None:
        self.machine, self.moves, self.has_views = machine, moves, has_views
        self.wrong_list: WrongList | None = None  # the first
        self.wrong_views: dict[str, tuple[int, WrongView]] = {}  # the first for each part, with its step

    def see(self, step: int, possible: Sequence[tuple[State, RulingSet]], reply: Table) -> None:
        if self.moves and not self.wrong_list:
            self.wrong_list = _wrong_list(self.moves, step, possible, reply)
        if self.has_views:
            found = [self._wrong_views(state, rulings, reply.get(VIEWS)) for state, rulings in possible]
            for part, wrong in found[0].items():
                if all(part in each for each in found):
                    self.wrong_views.setdefault(part, (step, wrong))

    def _wrong_views(self, state: State, rulings: RulingSet, views: object) -> dict[str, WrongView]:
        over = any(ended for ended, _ in branches(rulings, partial(self.machine.over, state)))
        return {each.part: each for each in reversed([*wrong_views(self.machine.shown, state, views, over)])}


def _wrong_list(moves: Moves, step: int, possible: Sequence[tuple[State, RulingSet]], reply: Table) -> WrongList | None:
    """Returns the plainest thing that the list is wrong about: an action with few reasons against it comes first."""
    (state, rulings), seats = possible[0], len(possible[0][0].hands)
    try:
        offered = moves.offered(reply, seats)
    except IllFormed as problem:
        return WrongList(step, None, kind="form", problem=str(problem))
    first, *others = (moves.wrong(*each, offered) for each in possible)
    wrong = [action for action in first if all(action in each for each in others)]
    reasons = {each: moves.machine.step(state, each, rulings.likeliest, IN_ORDER).refusal for each in wrong}
    for action in sorted(wrong, key=lambda each: refusal.number if (refusal := reasons[each]) else 0):
        return WrongList(step, action, first[action], refusal.rules[0] if (refusal := reasons[action]) else action[0])
    return None
