"""A Python engine in the kit's own process, behind the same messages as one on the wire."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from pydantic_core import from_json, to_json

from .connection import checked
from .errors import Breakdown
from .handshake import read_hello
from .messages import PROTOCOL, Hello
from .server import answer


class InProcess:
    """A Transport with no process: `make` gives a new engine wherever a Connection would start one."""

    timeout = 0.0  # Nothing is waited for.

    def __init__(self, make: Callable[[], object], hello: dict[str, Any]) -> None:
        self._make, self._hello = make, {"op": "hello", "protocol": PROTOCOL, **hello}
        self._engine: object = None
        self._shown: list[str] = []
        self._waiting: deque[dict[str, Any]] = deque()

    def start(self) -> Hello:
        self.restart()
        self._engine = self._make()
        return read_hello(self._answer(self._hello))

    def send(self, requests: Sequence[dict[str, Any]]) -> None:
        if requests and self._engine is None:
            self.start()
        self._waiting += requests

    def receive(self) -> dict[str, Any]:
        try:
            return checked(self._answer(self._waiting.popleft()))
        except Breakdown:
            self.restart()
            raise

    def restart(self) -> None:
        self._engine = None
        self._waiting.clear()

    close = restart

    def log_tail(self) -> str:
        return ""

    def _answer(self, request: dict[str, Any]) -> dict[str, Any]:
        reply: dict[str, Any] = from_json(answer(self._engine, to_json(request), self._shown))
        return reply
