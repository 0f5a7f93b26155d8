"""An engine with no move for giving in: the victim of an attack draws."""

from plain_adapter import PlainAdapter
from plain_engine import Engine, Json


class Game(Engine):
    def act(self, action: Json) -> bool:
        if action["type"] == "accept":
            raise ValueError("there is no such move")
        giving_in = action["type"] == "draw" and self.attack is not None
        return super().act(action | {"type": "accept"} if giving_in else action)


class Adapter(PlainAdapter[Game]):
    def __init__(self) -> None:
        super().__init__(Game())

    def act(self, action: Json) -> bool:
        if action["type"] not in ("draw", "accept"):
            return self.game.act(action)
        wire_name = "accept" if self.game.attack else "draw"
        return action["type"] == wire_name and self.game.act(action | {"type": "draw"})
