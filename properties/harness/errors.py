"""The ways in which a game can end early."""

from __future__ import annotations

from collections.abc import Sequence

from .log import Exchange


class Beside(Exception):
    """This game says nothing about the property. The message is the reason."""


class Unsupported(Beside):
    """The engine cannot be asked this, and nothing changed."""


class Broke(AssertionError):
    """The engine gave no proper answer. No ruleset excuses that."""


class Inconsistent(AssertionError):
    """The engine read a ruling the other way in an earlier game."""

    def __init__(self, message: str, earlier: Sequence[Exchange]) -> None:
        super().__init__(message)
        self.earlier = earlier
