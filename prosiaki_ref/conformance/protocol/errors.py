"""The ways in which a conversation with an engine ends early."""

from typing import Literal

Kind = Literal["crash", "hang", "error"]


class NoVerdict(Exception):
    """The engine cannot be judged at all. The message names the cause and the cure."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Declined(NoVerdict):
    """The engine works, but does not play the ruleset that hello names."""


class NothingChecked(NoVerdict):
    """The engine answered, but no game put any of the selected rules to the test."""


class KitBug(NoVerdict):
    """The kit has caught itself out, and so says nothing of the engine."""

    def __init__(self, what: str) -> None:
        super().__init__(f"this is a bug of the kit, not of your engine; please report it with your ruleset: {what}")


class Breakdown(Exception):
    """The engine crashed, hung or reported an error instead of answering a request."""

    def __init__(self, kind: Kind, message: str, log: str = "") -> None:
        super().__init__(kind, message, log)
        self.kind = kind
        self.message = message
        self.log = log

    def __str__(self) -> str:
        return self.message
