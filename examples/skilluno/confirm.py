"""Reproduce each departure of SkillUNO from uno.yaml with SkillUNO alone: no adapter, no kit.

Prints one line a finding, and exits 1 if one of them does not reproduce.
"""

import sys
from collections.abc import Callable

from uno.core import Deck, UNOGame
from uno.ui import NullUI

BUG = "bug"
Check = Callable[[], bool]
FINDINGS: list[tuple[str, str, str, Check]] = []

# The game's own names: 红 is red, 蓝 blue and 绿 green, and 万能+4 is the wild draw four.
CARDS = {str(card): card for card in Deck().cards}


def finding(rule: str, kind: str, text: str) -> Callable[[Check], None]:
    return lambda check: FINDINGS.append((rule, kind, text, check))


def turn(hand: str, deck: str, *keys: str) -> UNOGame:
    """Of two players with no skills, the first has this hand on a lone green 3, and types these keys in their turn."""
    typed, console = iter(keys), NullUI()
    console.input = lambda prompt: next(typed)
    game = UNOGame(players=["a", "b"], enabled_seasons=[], human_ui=console)
    zones = [[CARDS[name] for name in zone.split()] for zone in (hand, "蓝1 蓝2", deck, "绿3")]
    game.players[0].hand, game.players[1].hand, game.deck.cards, game.discard_pile[:] = zones
    game.current_color = "绿"
    game.play_turn()
    return game


@finding("turn.lay", BUG, "a card that is played straight after it is drawn does not set the colour to match")
def stale_colour() -> bool:
    game = turn("红1", "蓝3", "", "y")
    top = game.discard_pile[-1]
    return str(top) == "蓝3" and not CARDS["蓝1"].is_playable_on(top, game.current_color)


@finding("pile.exhausted", BUG, "a draw with no other card left takes the top card, and empties the play pile")
def top_drawn() -> bool:
    game = turn("红1", "", "", "n")
    return CARDS["绿3"] in game.players[0].hand and not game.discard_pile


@finding("pile.exhausted", BUG, "a penalty that the piles cannot cover destroys the cards that they did hold")
def cards_lost() -> bool:
    game = turn("万能+4 红1", "红7", "0", "0")
    return len(game.players[1].hand) == 2 and not game.deck.cards and not game.discard_pile


@finding("pile.exhausted", BUG, "the turn after that raises IndexError")
def crash() -> bool:
    game = turn("万能+4 红1", "", "0", "0")
    try:
        game.play_turn()
    except IndexError:
        return True
    return False


def main() -> int:
    missing = 0
    for rule, kind, text, check in FINDINGS:
        try:
            status = "confirmed" if check() else "NOT REPRODUCED"
        except Exception as error:  # another release of SkillUNO may not reach the position at all
            status, text = "NOT REPRODUCED", f"{text} ({error!r})"
        missing += status != "confirmed"
        print(f"{status}  {rule:<15}  {kind:<14}  {text}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
