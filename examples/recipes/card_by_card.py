"""An engine in which a penalty is owed, and then drawn one card at a time."""

from plain_adapter import PlainAdapter
from plain_engine import Engine, Json


class Game(Engine):
    def load(self, table: Json) -> None:
        super().load(table)
        self.owed: list[int] = []  # a seat for each card

    def allows(self, action: Json) -> bool:
        return not self.owed and super().allows(action)

    def take(self, seat: int, count: int) -> list[str]:
        self.owed += [seat] * count
        return []

    def draw_owed(self) -> None:
        super().take(self.owed.pop(), 1)

    def draw(self, seat: int) -> None:
        if cards := super().take(seat, 1):
            self.drawn = cards[0]
        else:
            self.end_turn()


class Adapter(PlainAdapter[Game]):
    def __init__(self) -> None:
        super().__init__(Game())

    def act(self, action: Json) -> bool:
        accepted = self.game.act(action)
        while self.game.owed:
            self.game.draw_owed()
        return accepted
