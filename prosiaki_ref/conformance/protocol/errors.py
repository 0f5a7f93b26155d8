"""The two ways in which a conversation with an engine ends early."""

from typing import Literal

Kind = Literal["crash", "hang", "error"]


class NoVerdict(Exception):
    """The engine cannot be judged at all. The message names the cause and the cure."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class Breakdown(Exception):
    """The engine crashed, hung or reported an error instead of answering a request."""

    def __init__(self, kind: Kind, message: str, log: str = "") -> None:
        super().__init__(kind, message, log)
        self.kind = kind
        self.message = message
        self.log = log

    def __str__(self) -> str:
        return self.message
