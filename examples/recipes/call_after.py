"""An engine in which the call is an action of its own, made after the play."""

from plain_adapter import PlainAdapter
from plain_engine import Engine, Json


class Game(Engine):
    def lay(self, seat: int, card: str, named: str | None, called: bool) -> None:
        super().lay(seat, card, named, False)

    def call(self, seat: int) -> None:
        if self.uncalled == seat:
            self.uncalled = None


class Adapter(PlainAdapter[Game]):
    def __init__(self) -> None:
        super().__init__(Game())

    def act(self, action: Json) -> bool:
        accepted = self.game.act(action)
        if accepted and action.get("call"):
            self.game.call(action["seat"])
        return accepted
