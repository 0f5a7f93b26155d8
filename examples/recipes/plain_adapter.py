"""What the adapters of these recipes share: each request goes to the engine as it is."""

from typing import Generic, TypeVar

from plain_engine import Engine, Json

G = TypeVar("G", bound=Engine)


class PlainAdapter(Generic[G]):
    def __init__(self, game: G) -> None:
        self.game = game

    def hello(self, request: Json) -> Json:
        return self.game.hello(request)

    def load(self, table: Json) -> None:
        self.game.load(table)

    def deal(self, players: int, starter: int) -> None:
        self.game.deal(players, starter)

    def act(self, action: Json) -> bool:
        return self.game.act(action)

    def table(self) -> Json:
        return self.game.table()
