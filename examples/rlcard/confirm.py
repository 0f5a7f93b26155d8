"""Reproduce each departure of RLCard's UNO from uno.yaml with RLCard alone: no adapter, no kit.

Prints one line a finding, and exits 1 if one of them does not reproduce.
"""

import sys
from collections.abc import Callable

from rlcard.games.uno.game import UnoGame
from rlcard.games.uno.utils import cards2list, init_deck

BUG, OTHER_GAME = "bug", "different game"
Check = Callable[[], bool]
FINDINGS: list[tuple[str, str, str, Check]] = []


def finding(rule: str, kind: str, text: str) -> Callable[[Check], None]:
    return lambda check: FINDINGS.append((rule, kind, text, check))


def dealt(seed: int = 0) -> UnoGame:
    game = UnoGame(num_players=3)
    game.np_random.seed(seed)
    game.init_game()
    return game


def opened_by(trait: str) -> UnoGame:
    return next(game for game in map(dealt, range(1000)) if game.round.target.trait == trait)


def position(*hands: str, deck: str = "y-1 y-2 y-3 y-4", pile: str = "g-3", steps: str = "") -> UnoGame:
    """Three players, player 0 to move, piles top card first; then `steps`, each one legal by RLCard's own list."""
    game = opened_by("3")
    zones = [[next(c for c in init_deck() if c.str == name) for name in zone.split()] for zone in (*hands, deck, pile)]
    for player, hand in zip(game.players, zones[:-2], strict=True):
        player.hand = hand
    game.dealer.deck, game.round.played_cards, game.round.target = zones[-2][::-1], zones[-1][::-1], zones[-1][0]
    for step in steps.split():
        if step not in game.get_legal_actions():
            raise ValueError(f"RLCard does not allow {step}")
        game.step(step)
    return game


def hand(game: UnoGame, player: int) -> list[str]:
    return list(cards2list(game.players[player].hand))


@finding("setup.opener", OTHER_GAME, "an opening wild is given a random colour")
def opening_wild() -> bool:
    return opened_by("wild").round.target.color in ("r", "g", "b", "y")


@finding("stack.draw_two", BUG, "an opening draw-two costs two cards but, unlike a played one, not the turn")
def opening_draw_two() -> bool:
    game = opened_by("draw_2")
    return len(hand(game, 0)) == 9 and game.get_player_id() == 0


@finding("turn.auto_play", OTHER_GAME, "a drawn wild is played at once, in a random colour")
def drawn_wild() -> bool:
    return bool(position("r-1", "b-1", "b-2", deck="r-wild y-1", steps="draw").round.target.trait == "wild")


@finding("turn.auto_play", BUG, "a drawn wild draw four is laid, but costs the next player neither cards nor the turn")
def drawn_draw_four() -> bool:
    game = position("r-1", "b-1", "b-2", deck="r-wild_draw_4 y-1 y-2 y-4 y-5", steps="draw")
    return game.round.target.trait == "wild_draw_4" and hand(game, 1) == ["b-1"] and game.get_player_id() == 1


@finding("turn.drawn", BUG, "a drawn card that matches only by value can never be played that turn")
def drawn_value() -> bool:
    game = position("r-1", "b-1", "b-2", deck="b-3 y-1", steps="draw")
    return hand(game, 0) == ["r-1", "b-3"] and game.get_player_id() == 1


@finding("card.wild_draw_four", OTHER_GAME, "a wild draw four is refused while any other card could be played")
def draw_four_comes_last() -> bool:
    return bool(position("r-wild_draw_4 b-3", "b-1", "b-2").get_legal_actions() == ["b-3"])


@finding("card.wild", BUG, "after a wild, the state shown to agents does not give the colour that was named")
def stale_target() -> bool:
    game = position("r-wild r-1", "b-1", "b-2", steps="b-wild")
    return bool(game.get_legal_actions() == ["b-1"] and game.get_state(1)["target"] == "r-wild")


@finding("pile.reshuffle", BUG, "the reshuffle takes the top card too, and leaves the play pile empty")
def top_reshuffled() -> bool:
    game = position("r-1", "b-1", "b-2", deck="", pile="g-3 y-1 y-2 y-4 y-5 y-6 y-7", steps="draw")
    return not game.round.played_cards and "g-3" in cards2list(game.dealer.deck)


@finding("pile.reshuffle", OTHER_GAME, "a penalty that the draw pile cannot cover reshuffles its last card too")
def early_reshuffle() -> bool:
    def last_card_stays(seed: int) -> bool:
        game = position("g-draw_2 r-1", "b-1", "b-2", deck="r-7", pile="g-3 y-1 y-2 y-4 y-5 y-6 y-7")
        game.np_random.seed(seed)
        game.step("g-draw_2")
        return "r-7" in cards2list(game.dealer.deck)

    return any(map(last_card_stays, range(10)))  # a shuffle may deal it out all the same


@finding("pile.exhausted", BUG, "a draw with no card left anywhere raises IndexError")
def exhausted() -> bool:
    game = position("g-draw_2 r-1", "b-1", "b-2", deck="", steps="g-draw_2")
    try:
        game.step(*game.get_legal_actions())
    except IndexError:
        return True
    return False


@finding("pile.exhausted", BUG, "a penalty with no other card left is paid with the top card and the card just played")
def penalty_from_the_top() -> bool:
    game = position("g-draw_2 r-1", "b-1", "b-2", deck="", steps="g-draw_2")
    return sorted(hand(game, 1)) == ["b-1", "g-3", "g-draw_2"]


@finding("pile.exhausted", BUG, "a draw with no other card left takes the top card and plays it again")
def top_played_again() -> bool:
    return bool(position("r-1", "b-1", "b-2", deck="", pile="g-skip", steps="draw").get_player_id() == 2)


@finding("win.first", BUG, "the last of three players is paid -1 for winning")
def winner_paid_as_loser() -> bool:
    game = position("g-1 r-1", "g-2 r-2", "g-4", steps="g-1 g-2 g-4")
    return bool(game.round.winner == [2] and game.get_payoffs()[2] == -1)


def main() -> int:
    missing = 0
    for rule, kind, text, check in FINDINGS:
        try:
            status = "confirmed" if check() else "NOT REPRODUCED"
        except Exception as error:  # another release of RLCard may not reach the position at all
            status, text = "NOT REPRODUCED", f"{text} ({error!r})"
        missing += status != "confirmed"
        print(f"{status}  {rule:<15}  {kind:<14}  {text}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
