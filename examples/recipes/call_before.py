"""An engine in which the call is an action of its own, made before the play."""

from plain_adapter import PlainAdapter
from plain_engine import Engine, Json


class Game(Engine):
    def load(self, table: Json) -> None:
        super().load(table)
        self.callers: set[int] = set()

    def call(self, seat: int) -> None:
        """It stands until that seat lays a card."""
        self.callers.add(seat)

    def lay(self, seat: int, card: str, named: str | None, called: bool) -> None:
        super().lay(seat, card, named, seat in self.callers)
        self.callers.discard(seat)


class Adapter(PlainAdapter[Game]):
    def __init__(self) -> None:
        super().__init__(Game())

    def act(self, action: Json) -> bool:
        if action.get("call") and self.game.allows(action):
            self.game.call(action["seat"])
        return self.game.act(action)
