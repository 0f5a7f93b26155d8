"""OpenSpiel's Crazy Eights behind the Prosiaki protocol. It translates names and leaves every decision to OpenSpiel.

prosiaki check --rules examples/open-spiel/uno.yaml --python examples/open-spiel/adapter.py:Adapter
"""

import random
from collections import Counter
from importlib.metadata import version
from typing import Any

import pyspiel

Json = dict[str, Any]

# One draw a turn, and no end after 100 cards: the nearest to UNO that the game's own parameters come.
OPTIONS = {"use_special_cards": True, "reshuffle": True, "max_draw_cards": 1, "max_turns": 10**6}
COLOURS = ["red", "yellow", "green", "blue"]  # clubs, diamonds, hearts, spades
VALUES = ["draw_two", "3", "4", "5", "6", "7", "wild", "9", "0", "1", "skip", "2", "reverse"]  # 2 to 10, J, Q, K, A
CARDS = [value if value == "wild" else f"{colour}-{value}" for value in VALUES for colour in COLOURS]
DRAW, PASS = 52, 53
NOMINATE = {colour: 54 + suit for suit, colour in enumerate(COLOURS)}


class Adapter:
    def __init__(self) -> None:
        self.random = random.Random(0)

    def hello(self, request: Json) -> Json:
        return {
            "name": "open-spiel",
            "version": version("open_spiel"),
            "deck": Counter(CARDS),
            "players": [2, 5],  # six or more play with two decks, and `hello` has room for one
            "draws": "random",
            "without": ["call"],
            "extensions": ["legal", "views"],
        }

    def after(self, state: Any, step: int) -> Any:
        """A copy of the state, after this step and the chance nodes that follow it."""
        state = state.child(step)
        while state.is_chance_node():
            cards, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(self.random.choices(cards, chances)[0])
        return state

    def name_of_draw(self) -> str:
        """OpenSpiel has one name for two moves. The Draw that costs the turn is the kit's `accept`."""
        state = self.state.child(DRAW)
        while state.is_chance_node():  # any card will do, and asking must not use up the game's luck
            state.apply_action(state.legal_actions()[0])
        return "draw" if state.current_player() == self.state.current_player() else "accept"

    def deal(self, players: int, starter: int) -> None:
        game = pyspiel.load_game("crazy_eights", {"players": players, **OPTIONS})
        # The first chance node picks the dealer, who sits before the starter.
        self.state = self.after(game.new_initial_state(), len(CARDS) + (starter - 1) % players)

    def act(self, action: Json) -> bool:
        kind, seat = action["type"], action["seat"]
        if kind == "play":
            steps = [card for card, name in enumerate(CARDS) if name == action["card"]]
        else:
            steps = {"draw": [DRAW], "accept": [DRAW], "pass": [PASS]}.get(kind, [])
        # apply_action() validates nothing: its callers are meant to choose from legal_actions().
        legal = [step for step in steps if step in self.state.legal_actions(seat)]
        if not legal or (legal == [DRAW] and kind != self.name_of_draw()):
            return False
        state = self.after(self.state, legal[0])
        if set(NOMINATE.values()) & set(state.legal_actions()):  # the suit is a step of its own
            if action.get("colour") not in NOMINATE:
                return False
            state = self.after(state, NOMINATE[action["colour"]])
        self.state = state
        return True

    def moves_of(self, step: int) -> list[Json]:
        if step in (DRAW, PASS):
            return [{"type": "pass" if step == PASS else self.name_of_draw()}]
        play = {"type": "play", "card": CARDS[step]}
        return [play | {"colour": colour} for colour in NOMINATE] if CARDS[step] == "wild" else [play]

    def legal(self) -> list[Json]:
        mover = {"seat": self.state.current_player()}
        return [move | mover for step in self.state.legal_actions() for move in self.moves_of(step)]

    def view(self, seat: int) -> Json:
        # A seat sees two slots a card (not held, held), the top card, the suit, and the size of each next hand.
        seen, seats = self.state.observation_tensor(seat), self.state.num_players()
        own = [name for name, held in zip(CARDS, seen[1:104:2], strict=True) if held]
        hands = [own, *(seen[start : start + 53].index(1) for start in range(160, 160 + 53 * (seats - 1), 53))]
        return {
            "hands": [hands[(owner - seat) % seats] for owner in range(seats)],
            "top": CARDS[seen[104:156].index(1)],
            "colour": COLOURS[seen[156:160].index(1)],
        }

    def views(self) -> list[Json]:
        return [self.view(seat) for seat in range(self.state.num_players())]

    def table(self) -> Json:
        views = self.views()  # Python is given the hands, the top card and the suit in no other way
        hands = [view["hands"][seat] for seat, view in enumerate(views)]
        clockwise = self.state.observation_tensor(0)[-1]  # to the next higher seat
        over = self.state.is_terminal()
        return {
            "hands": hands,
            "draw_pile": [name for name, left in zip(CARDS, self.state.get_dealer_deck(), strict=True) if left],
            "top": views[0]["top"],
            "colour": views[0]["colour"],
            "turn": None if over else self.state.current_player(),
            "direction": "clockwise" if clockwise else "counterclockwise",
            "winner": hands.index([]) if over and [] in hands else None,
        }
