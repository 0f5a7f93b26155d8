"""SkillUNO's hot-seat game behind the Prosiaki protocol. It answers the game's prompts and decides nothing.

prosiaki check --rules examples/skilluno/uno.yaml --python examples/skilluno/adapter.py:Adapter
"""

import random
from collections import Counter
from importlib.metadata import version
from queue import SimpleQueue
from threading import Thread
from typing import Any

from uno.core import Card, Deck, UNOGame
from uno.ui import NullUI

Json = dict[str, Any]

# No skills, and nobody is put out for holding 16 cards: the nearest to UNO that the game's own options come.
OPTIONS = {"enabled_seasons": [], "initial_skill_count": 0, "hand_limit": 108}
COLOURS = {"红": "red", "蓝": "blue", "绿": "green", "黄": "yellow"}  # in the order of the game's menu
SIGNS = {colour: sign for sign, colour in COLOURS.items()}
VALUES = {"跳过": "skip", "反转": "reverse", "+2": "draw_two"}
WILDS = {"万能": "wild", "万能+4": "wild_draw_four"}
WHICH_CARD, PLAY_IT, WHICH_COLOUR = "请选择要出的牌", "抽到的牌可以出", "请输入颜色序号"
REFUSALS = {"这张牌不能出，请重选。", "序号无效。"}


def name_of(card: Card) -> str:
    return WILDS.get(card.type) or f"{COLOURS[card.color]}-{VALUES.get(card.type, card.value)}"


CARDS = {name_of(card): card for card in Deck().cards}


class Console(NullUI):  # type: ignore[misc]
    """The game asks for its moves, so it runs in a thread. Only one of the two threads is ever awake."""

    def __init__(self) -> None:
        self.prompts: SimpleQueue[str | Exception] = SimpleQueue()
        self.answers: SimpleQueue[str | None] = SimpleQueue()

    def show(self, text: str = "") -> None:
        self.shown = text

    def input(self, prompt: str = "") -> str:
        self.prompts.put(prompt)
        if (answer := self.answers.get()) is None:
            raise SystemExit
        return answer

    def run(self, game: UNOGame) -> None:
        try:
            while not game.check_winner():  # as UNOGame.run() does, which also writes the result to a file
                game.play_turn()
            self.prompts.put("")
        except Exception as error:  # a crash inside SkillUNO is a finding, never a refusal
            self.prompts.put(error)

    def wait(self) -> None:
        if isinstance(prompt := self.prompts.get(), Exception):
            raise prompt
        self.prompt = prompt

    def enter(self, answer: object) -> None:
        self.shown = ""
        self.answers.put(str(answer))
        self.wait()


class Adapter:
    def __init__(self) -> None:
        random.seed(0)  # the game shuffles with the module's generator
        self.console = Console()

    def hello(self, request: Json) -> Json:
        deck = Counter(map(name_of, Deck().cards))
        return {
            "name": "skilluno",
            "version": version("skilluno"),
            "deck": deck,
            "players": [2, 4],
            "without": ["call"],
        }

    def seat(self, players: int, mover: int) -> None:
        self.console.answers.put(None)
        self.console = Console()
        self.game = UNOGame(players=[str(seat) for seat in range(players)], human_ui=self.console, **OPTIONS)
        self.game.setup()
        self.game.current_player_idx = mover

    def start(self) -> None:
        Thread(target=self.console.run, args=[self.game], daemon=True).start()
        self.console.wait()

    def deal(self, players: int, starter: int) -> None:
        self.seat(players, starter)
        self.start()

    def load(self, table: Json) -> None:
        if table["colour"] is None:
            raise NotImplementedError("SkillUNO always has a colour to match")
        self.seat(len(table["hands"]), table["turn"])
        for player, hand in zip(self.game.players, table["hands"], strict=True):
            player.hand = [CARDS[name] for name in hand]
        self.game.deck.cards = [CARDS[name] for name in reversed(table["draw_pile"])]
        self.game.discard_pile[:] = [CARDS[name] for name in reversed(table["play_pile"])]  # the deck shares this list
        self.game.current_color = SIGNS[table["colour"]]
        self.game.direction = 1 if table["direction"] == "clockwise" else -1
        self.start()

    def act(self, action: Json) -> bool:
        kind, card, console = action["type"], action.get("card"), self.console
        if action["seat"] != self.game.current_player_idx:
            return False  # SkillUNO asks its mover alone
        if card in WILDS.values() and action.get("colour") is None:
            raise NotImplementedError("SkillUNO lays a wild first, and then asks until it gets a colour")
        hand = [name_of(held) for held in self.game.current_player().hand]
        menu: dict[str, object] = {}  # what the prompt offers
        if console.prompt.startswith(WHICH_CARD):
            menu = {"draw": "", "play": hand.index(card) if card in hand else len(hand)}
        elif console.prompt.startswith(PLAY_IT):
            menu = {"pass": "n", "play": "y"} if card == hand[-1] else {"pass": "n"}
        if kind not in menu:
            return False
        console.enter(menu[kind])
        if console.prompt.startswith(WHICH_COLOUR):
            console.enter(list(SIGNS).index(action["colour"]))
        return console.shown not in REFUSALS

    def table(self) -> Json:
        game, winner = self.game, self.game.check_winner()
        return {
            "hands": [[name_of(card) for card in player.hand] for player in game.players],
            "draw_pile": [name_of(card) for card in reversed(game.deck.cards)],
            "play_pile": [name_of(card) for card in reversed(game.discard_pile)],
            "colour": COLOURS[game.current_color],
            "turn": game.current_player_idx,
            "direction": "clockwise" if game.direction == 1 else "counterclockwise",
            "winner": game.players.index(winner) if winner else None,
        }
