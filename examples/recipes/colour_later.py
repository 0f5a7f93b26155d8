"""An engine that lays a Barwnik first, and then waits for the colour."""

from copy import deepcopy
from typing import NamedTuple

from plain_adapter import PlainAdapter
from plain_engine import COLOURS, Engine, Json


class Chooser(NamedTuple):
    seat: int
    called: bool


class Game(Engine):
    def load(self, table: Json) -> None:
        super().load(table)
        self.chooser: Chooser | None = None

    def allows(self, action: Json) -> bool:
        # No colour comes with the card, so any will do for the test of whether it may be laid.
        return self.chooser is None and super().allows(action | {"colour": COLOURS[0]})

    def lay(self, seat: int, card: str, named: str | None, called: bool) -> None:
        if card == "barwnik":
            self.hands[seat].remove(card)
            self.play_pile.insert(0, card)
            self.chooser = Chooser(seat, called)
        else:
            super().lay(seat, card, None, called)

    def choose(self, colour: str | None) -> bool:
        if self.chooser is None or colour not in COLOURS:
            return False
        (seat, called), self.chooser = self.chooser, None
        self.hands[seat].append(self.play_pile.pop(0))  # The plain engine lays a card from the hand.
        super().lay(seat, "barwnik", colour, called)
        return True


class Adapter(PlainAdapter[Game]):
    def __init__(self) -> None:
        super().__init__(Game())

    def act(self, action: Json) -> bool:
        colour = action.get("colour")
        if action["type"] == "play" and colour is None:
            trial = deepcopy(self.game)
            if trial.act(action) and trial.chooser and not trial.choose(None):
                return False
        return self.game.act(action) and (not self.game.chooser or self.game.choose(colour))
