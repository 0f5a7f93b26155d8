"""The error for a game that goes against a proof. It is apart from the prover, so that catching it does not load Z3."""

from __future__ import annotations

from ..language.ruleset import Ruleset
from ..language.scenario import Scenario


class Disagreement(Exception):
    """The solver has proved something, and the engine has played a game against it. One of them is wrong."""

    def __init__(self, claim: str, ruleset: Ruleset, game: Scenario) -> None:
        super().__init__(claim, ruleset, game)
        self.claim, self.ruleset, self.game = claim, ruleset, game

    def __str__(self) -> str:
        return (
            f"this is a bug of the kit. The solver ruled out what the engine did in a game ({self.claim}). "
            "Please report it, with your ruleset."
        )
