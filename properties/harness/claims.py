"""A claim about every step of a game, and the monitor that holds one game to many claims."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from .errors import Beside, Broke
from .scene import Scene
from .session import Session
from .table import MOVES, REPORTS, STARTS, Step
from .trial import Trial


@dataclass(frozen=True)
class Claim:
    check: Callable[[Step, Session], bool | None]
    rules: tuple[str, ...]
    on: tuple[str, ...]  # the types of step that it is about; all, if none
    law: bool
    after_the_win: bool


class Monitor:
    """Shows each step of one game to the claims, until one of them finds it wrong."""

    def __init__(self, game: Scene, watching: Mapping[str, Sequence[tuple[Claim, Trial]]]) -> None:
        self.game, self.watching, self.spoilt = game, watching, False
        game.watcher = self.see

    def see(self, step: Step) -> None:
        over = step.before.winner is not None and step.type not in STARTS
        for claim, trial in () if self.spoilt else self.watching[step.type]:
            try:
                if claim.after_the_win or not over:
                    trial.exercised += bool(claim.check(step, self.game))
            except Beside as reason:
                trial.set_aside(reason)
            except AssertionError as error:
                trial.holds_against(self.game, error)
                self.spoilt = True  # what follows a wrong step would fail claims that are not to blame

    def end(self, reason: Beside | Broke) -> None:
        """Tells the claims that were waiting for the latest answer why it never came."""
        request = self.game.log[-1].request if self.game.log else {"op": "load"}
        for _, trial in () if self.spoilt else self.watching[request.get("action", {}).get("type", request["op"])]:
            if isinstance(reason, Broke):
                trial.holds_against(self.game, reason)
            else:
                trial.set_aside(reason)


def by_type(trials: Mapping[Claim, Trial]) -> dict[str, list[tuple[Claim, Trial]]]:
    types = (*STARTS, *MOVES, *REPORTS)
    return {type: [pair for pair in trials.items() if type in (pair[0].on or types)] for type in types}
