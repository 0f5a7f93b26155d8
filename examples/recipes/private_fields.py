"""An engine that deals and takes moves, and lets nobody see or set its state."""

from copy import deepcopy

from plain_engine import Engine, Json

SAME_NAME = ("hands", "draw_pile", "play_pile", "colour", "turn")
STEPS = {"clockwise": 1, "counterclockwise": -1}


class Game:
    def __init__(self) -> None:
        self.__state = Engine()

    def deal(self, players: int, starter: int) -> None:
        self.__state.deal(players, starter)

    def act(self, action: Json) -> bool:
        return self.__state.act(action)


class Adapter:
    def __init__(self) -> None:
        self.game = Game()

    def fields(self) -> Json:
        state: object = vars(self.game)["_Game__state"]
        return vars(state)

    def load(self, table: Json) -> None:
        self.game.deal(len(table["hands"]), table["turn"])
        self.fields().update({key: deepcopy(table[key]) for key in SAME_NAME}, step=STEPS[table["direction"]])

    def deal(self, players: int, starter: int) -> None:
        self.game.deal(players, starter)

    def act(self, action: Json) -> bool:
        return self.game.act(action)

    def table(self) -> Json:
        fields = self.fields()
        direction = next(name for name, step in STEPS.items() if step == fields["step"])
        return {key: fields[key] for key in (*SAME_NAME, "winner")} | {"direction": direction}
