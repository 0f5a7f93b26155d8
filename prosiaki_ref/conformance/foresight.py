"""What any correct engine shows after each action of a case, however it shuffles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..engine.chance import Cards, Dealer
from ..engine.expressions import State
from ..engine.machine import Machine
from ..engine.replay import measured
from ..language.actions import Action
from ..language.tables import Table

Sight = dict[str, Any]
"""The `result` of an action, and those keys of the measured table that are certain."""


class _Looked(Exception):
    """A rule has asked which card a shuffle gave."""


class _FaceDown(str):
    """A shuffled card. It can be moved and counted; whatever tells it from another card raises."""

    def __eq__(self, other: object) -> bool:
        raise _Looked

    def __ne__(self, other: object) -> bool:
        raise _Looked

    def __hash__(self) -> int:
        raise _Looked


class _BlindDealer(Dealer):
    """Turns shuffled cards face down, except `first`, which the first shuffle puts on top."""

    def __init__(self, first: str | None = None) -> None:
        self.first = first
        self.shuffled: Cards = ()

    def shuffle(self, cards: Cards, seed: int) -> tuple[Cards, int]:
        face_up = (self.first,) if self.first and not self.shuffled else ()
        self.shuffled = self.shuffled or cards
        # They sort last in a hand, so that a search for a card that is known to be there never reaches them.
        return (*face_up, *(_FaceDown("\U0010ffff") for _ in cards[len(face_up) :])), seed


def foresee(machine: Machine, table: Table, actions: Sequence[Action], rulings: Any) -> list[Sight]:
    """A sight for each action, up to the first whose result a shuffle decides."""
    start, dealer = machine.start(table), _BlindDealer()
    sights = list(_play(machine, start, actions, rulings, dealer))
    if len(sights) == len(actions):
        return sights
    # A rule looked at a shuffled card. Most often that is the first, so try each and keep what they all share.
    games = [_play(machine, start, actions, rulings, _BlindDealer(card)) for card in dict.fromkeys(dealer.shuffled)]
    sights = []
    for first, *others in zip(*games, strict=False):
        shared = {key: value for key, value in first.items() if all(agrees(other, {key: value}) for other in others)}
        if "result" not in shared:
            break
        sights.append(shared)
    return sights


def agrees(sight: Sight, claim: Sight) -> bool:
    return all(key in sight and sight[key] == value for key, value in claim.items())


def _play(machine: Machine, state: State, actions: Sequence[Action], rulings: Any, dealer: Dealer) -> Iterator[Sight]:
    for action in actions:
        try:
            refusal, state = machine.steps[action[0]](state, action, rulings, dealer, None)
            over = machine.over(state, rulings)
        except _Looked:
            return
        moot = {key for key, _, variable in machine.shown if over and not variable.final}
        table = measured(machine.table(state))
        certain = {key: value for key, value in table.items() if key not in moot and _face_up(value)}
        yield certain | {"result": "refused" if refusal else "ok"}


def _face_up(value: object) -> bool:
    if not isinstance(value, list):
        return type(value) is not _FaceDown
    kinds = set(map(type, value))
    return all(map(_face_up, value)) if list in kinds else _FaceDown not in kinds
