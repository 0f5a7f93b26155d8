"""Tells a broken adapter from a faulty engine: with the first, most games go wrong before any action is sent."""

from __future__ import annotations

from collections import Counter

from ..oracle.transcript import Judged
from ..protocol.errors import Breakdown, NoVerdict

_BROKEN, _WRONG = 6, 30  # starts that break down, or show a wrong table, before most of them are taken to


class Starts:
    def __init__(self) -> None:
        self.right, self.wrong, self._broken = Counter[str](), Counter[str](), Counter[str]()  # by `load` and `deal`
        self._has_acted, self._broken_actions = False, Counter[str]()  # by type

    def hopeless(self, game: Judged, loads: bool) -> str:
        """Returns why the run should stop, if most loads go wrong. Raises NoVerdict if they mostly break down.

        A deal that goes wrong may be a house rule. One that breaks down ends the run only if there is no `load`.
        """
        request, first = _request(game), game.replies[0]
        self.right[request] += game.kept > 0
        self.wrong[request] += bool(game.fault and not game.kept)
        self._broken[request] += isinstance(first, Breakdown)
        broken, right = self._broken[request], self.right[request]
        if isinstance(first, Breakdown) and broken >= _BROKEN and broken > right and (request == "load" or not loads):
            cure = f"Mend the adapter's `{request}`, or answer `unsupported` if the engine has none."
            counted = f"the adapter broke down at {broken} of its first {broken + right} `{request}` requests"
            raise NoVerdict("\n".join(filter(None, [f"{counted}: {first.message}", first.log, cure])))
        self._note_actions(game)
        return "before the run was stopped, since most loads went wrong" if self.mostly_wrong("load") else ""

    def _note_actions(self, game: Judged) -> None:
        """Raises NoVerdict if the adapter has broken down at actions of several types, and has answered none."""
        reply = game.replies[game.kept] if game.fault and game.kept else None
        self._has_acted |= game.kept > 1 or not isinstance(reply, Breakdown | None)
        if isinstance(reply, Breakdown) and not self._has_acted:
            self._broken_actions[game.plan.actions[0][0]] += 1
            if (broken := self._broken_actions.total()) >= _BROKEN and len(self._broken_actions) > 1:
                said = f"the adapter broke down at each of its first {broken} `act` requests: {reply.message}"
                raise NoVerdict("\n".join(filter(None, [said, reply.log, "Mend the adapter's `act`."])))

    def mostly_wrong(self, request: str) -> bool:
        return self.wrong[request] >= _WRONG and self.wrong[request] > self.right[request]

    def some_were_right(self, game: Judged) -> bool:
        """Returns whether enough has gone right to say what sets apart the one that broke down."""
        if game.kept:
            return self._has_acted or self._broken_actions.total() >= _BROKEN
        return self.right[_request(game)] >= _WRONG or self._broken[_request(game)] >= _BROKEN


def _request(game: Judged) -> str:
    return "deal" if game.plan.deal else "load"
