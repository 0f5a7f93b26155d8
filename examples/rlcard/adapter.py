"""RLCard's UNO game behind the Prosiaki protocol. It translates names and leaves every decision to RLCard.

prosiaki check --rules examples/rlcard/uno.yaml -- python examples/rlcard/adapter.py
"""

import json
import sys
from collections import Counter
from typing import Any

import rlcard
from rlcard.games.uno.card import UnoCard
from rlcard.games.uno.game import UnoGame
from rlcard.games.uno.utils import init_deck

Json = dict[str, Any]

COLOURS = {"r": "red", "y": "yellow", "g": "green", "b": "blue"}
LETTERS = {colour: letter for letter, colour in COLOURS.items()}
VALUES = {"draw_2": "draw_two"}
WILDS = {"wild": "wild", "wild_draw_4": "wild_draw_four"}


def name_of(card: UnoCard) -> str:
    return WILDS.get(card.trait) or f"{COLOURS[card.color]}-{VALUES.get(card.trait, card.trait)}"


CARDS = {name_of(card): card for card in init_deck()}
# RLCard writes a card, and the step that plays it, as "g-7". A wild is written with any of the four colours.
NAMES = {card.str: name_of(card) for card in init_deck()}
HELLO = {
    "protocol": 1,
    "name": "rlcard-uno",
    "version": rlcard.__version__,
    "deck": Counter(map(name_of, init_deck())),
    "players": [2, 10],
    # Only what RLCard has no notion of. A rule that it plays differently stays in the check.
    "without": ["call"],
    "extensions": ["legal", "views"],
}


def cards_named(names: list[str]) -> list[UnoCard]:
    return [UnoCard(card.type, card.color, card.trait) for card in (CARDS[name] for name in names)]


def move_of(step: str) -> Json:
    if step == "draw":
        return {"type": "draw"}
    play = {"type": "play", "card": NAMES[step]}
    return play | {"colour": COLOURS[step[0]]} if NAMES[step] in WILDS.values() else play


class Adapter:
    def __init__(self) -> None:
        self.game = UnoGame()
        self.game.np_random.seed(0)

    def deal(self, players: int, starter: int) -> None:
        self.game.configure({"game_num_players": players})
        self.game.init_game()
        # RLCard always starts with its player 0, so that player is given the starter's seat.
        self.seats = [(starter + player) % players for player in range(players)]

    def load(self, table: Json) -> None:
        if table["colour"] is None:
            raise NotImplementedError("RLCard's top card always has a colour")
        self.deal(len(table["hands"]), 0)
        for player, hand in zip(self.game.players, table["hands"], strict=True):
            player.hand = cards_named(hand)
        self.game.dealer.deck = cards_named(table["draw_pile"][::-1])
        play = self.game.round
        play.played_cards = cards_named(table["play_pile"][::-1])
        play.target = play.played_cards[-1]
        play.target.color = LETTERS[table["colour"]]
        play.target.str = play.target.get_str()  # or the first view would be wrong through our own doing
        play.current_player = table["turn"]
        play.direction = 1 if table["direction"] == "clockwise" else -1

    def act(self, action: Json) -> bool:
        if action["seat"] != self.seats[self.game.get_player_id()]:
            return False  # RLCard offers steps to its mover alone
        step = action["type"]
        if action["type"] == "play":
            card = CARDS[action["card"]]
            letter = LETTERS.get(action.get("colour", "")) if card.type == "wild" else card.color
            step = f"{letter}-{card.trait}"
        # RLCard's step() validates nothing: its callers are meant to ask these two questions first.
        if self.game.is_over() or step not in self.game.get_legal_actions():
            return False
        self.game.step(step)
        return True

    def table(self) -> Json:
        play = self.game.round
        hands = {seat: player.hand for seat, player in zip(self.seats, self.game.players, strict=True)}
        return {
            "hands": [[name_of(card) for card in hands[seat]] for seat in sorted(hands)],
            "draw_pile": [name_of(card) for card in reversed(self.game.dealer.deck)],
            "play_pile": [name_of(card) for card in reversed(play.played_cards)],
            "colour": COLOURS[play.target.color],
            "turn": self.seats[play.current_player],
            "direction": "clockwise" if play.direction == 1 else "counterclockwise",
            "winner": self.seats[play.winner[0]] if play.winner else None,
        }

    def legal(self) -> list[Json]:
        steps = [] if self.game.is_over() else self.game.get_legal_actions()
        return [{"seat": self.seats[self.game.get_player_id()], **move_of(step)} for step in dict.fromkeys(steps)]

    def view(self, seat: int) -> Json:
        state = self.game.get_state(self.seats.index(seat))
        hands = dict(zip(self.seats, state["num_cards"], strict=True)) | {seat: [NAMES[c] for c in state["hand"]]}
        return {
            "hands": [hands[owner] for owner in sorted(hands)],
            "top": NAMES[state["target"]],
            "colour": COLOURS[state["target"][0]],
            "turn": self.seats[state["current_player"]],
        }

    def shown(self) -> Json:
        return {"table": self.table(), "legal": self.legal(), "views": [self.view(seat) for seat in sorted(self.seats)]}

    def answer(self, request: Json) -> Json:
        match request["op"]:
            case "hello":
                return HELLO
            case "load":
                self.load(request["table"])
            case "deal":
                self.deal(request["players"], request["starter"])
            case "act":
                if not self.act(request["action"]):
                    return {"result": "refused", **self.shown()}
            case op:
                raise NotImplementedError(f"unknown op {op!r}")
        return {"result": "ok", **self.shown()}


def main() -> None:
    adapter = Adapter()
    for line in sys.stdin:
        request_id = None
        try:
            request = json.loads(line)
            request_id = request["id"]
            reply = adapter.answer(request)
        except NotImplementedError as reason:
            reply = {"result": "unsupported", "message": str(reason)}
        except Exception as error:  # a crash inside RLCard is a finding, never a refusal
            reply = {"result": "error", "message": f"{type(error).__name__}: {error}"}
        print(json.dumps({"id": request_id, **reply}), flush=True)


if __name__ == "__main__":
    main()
