"""An engine that moves for every seat that no person has."""

from plain_adapter import PlainAdapter
from plain_engine import COLOURS, Engine, Json


class Game(Engine):
    def __init__(self, people: int = 1) -> None:
        super().__init__()
        self.people = people  # They have the first seats.

    def is_bot(self, seat: int) -> bool:
        return seat >= self.people

    def act(self, action: Json) -> bool:
        accepted = super().act(action)
        while accepted and self.winner is None and self.is_bot(self.turn):
            super().act(next(filter(self.allows, self.ideas(self.turn))))
        return accepted

    def ideas(self, seat: int) -> list[Json]:
        plays = [{"type": "play", "seat": seat, "card": card, "colour": COLOURS[0]} for card in self.hands[seat]]
        return plays + [{"type": kind, "seat": seat} for kind in ("slap", "accept", "draw", "pass")]


class Adapter(PlainAdapter[Game]):
    def __init__(self) -> None:
        super().__init__(Game(people=10))
