"""An engine that prints, and reads its moves from a console."""

import sys
from contextlib import redirect_stdout
from io import StringIO
from unittest.mock import patch

from plain_adapter import PlainAdapter
from plain_engine import COLOURS, Engine, Json


class Game(Engine):
    def next_move(self) -> None:
        """Asks until it gets a line that it allows, such as "0 play barwnik red call" or "1 catch 0"."""
        while not self.act(self.parse(input(f"{self.play_pile[0]} is on top> "))):
            print("You cannot do that.")

    def parse(self, line: str) -> Json:
        seat, kind, *words = line.split()
        action: Json = {"type": kind, "seat": int(seat)}
        if kind == "play":
            colour = next((word for word in words if word in COLOURS), None)
            return action | {"card": words[0], "colour": colour, "call": "call" in words}
        return action | {"target": int(words[0])} if words else action


def typed(action: Json) -> str:
    words = [action[key] for key in ("seat", "type", "card", "colour", "target") if action.get(key) is not None]
    return " ".join(map(str, words)) + (" call" if action.get("call") else "") + "\n"


class Adapter(PlainAdapter[Game]):
    def __init__(self) -> None:
        super().__init__(Game())

    def act(self, action: Json) -> bool:
        with patch("sys.stdin", StringIO(typed(action))), redirect_stdout(sys.stderr):
            try:
                self.game.next_move()
            except EOFError:  # It asked again.
                return False
        return True
