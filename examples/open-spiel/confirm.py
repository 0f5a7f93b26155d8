"""Reproduce each departure of OpenSpiel's Crazy Eights from uno.yaml with OpenSpiel alone: no adapter, no kit.

Prints one line a finding, and exits 1 if one of them does not reproduce.
"""

import sys
from collections.abc import Callable
from typing import Any

import pyspiel

BUG, OTHER_GAME = "bug", "different game"
OPTIONS = {"use_special_cards": True, "reshuffle": True, "max_draw_cards": 1}
Check = Callable[[], bool]
FINDINGS: list[tuple[str, str, str, Check]] = []


def finding(rule: str, kind: str, text: str) -> Callable[[Check], None]:
    return lambda check: FINDINGS.append((rule, kind, text, check))


def moves(state: Any) -> dict[str, int]:
    return {state.action_to_string(action): action for action in state.legal_actions()}


def step(state: Any, *names: str) -> None:
    """Each step has to be legal by OpenSpiel's own list."""
    for name in names:
        state.apply_action(moves(state)[name])


def dealt(*hands: str, top: str) -> Any:
    """The last player deals, so player 0 is the starter. A card is its suit and its rank."""
    state = pyspiel.load_game("crazy_eights", {"players": len(hands), **OPTIONS}).new_initial_state()
    step(state, f"Decide Player {len(hands) - 1} to be the dealer")
    rounds = zip(*map(str.split, hands), strict=True)
    step(state, *(f"Deal {card}" for cards in rounds for card in cards), f"Deal {top}")
    return state


def for_three(top: str = "C3") -> Any:
    return dealt("C4 C5 C6 C7 C9", "D4 D5 D6 D7 D9", "H4 H5 H6 H7 H9", top=top)


def drawn_out() -> Any:
    """Everyone has drawn and passed until the only card in no hand is the top one."""
    state = for_three()
    while any(state.get_dealer_deck()):
        step(state, "Draw")
        state.apply_action(state.legal_actions()[0])
        step(state, "Pass")
    return state


@finding("setup.deal", OTHER_GAME, "two players are dealt 7 cards each, and more players 5")
def seven_for_two() -> bool:
    state = dealt("C4 C5 C6 C7 C9 CT CJ", "D4 D5 D6 D7 D9 DT DJ", top="C3")
    return bool(sum(state.get_dealer_deck()) == 52 - 2 * 7 - 1 and sum(for_three().get_dealer_deck()) == 52 - 3 * 5 - 1)


@finding("setup.opener", OTHER_GAME, "an eight that is turned up goes back, and another card is turned up")
def no_opening_eight() -> bool:
    state = for_three(top="C8")
    return bool(state.is_chance_node() and "Deal C8" in moves(state))


@finding("card.wild", OTHER_GAME, "an eight that wins the game needs no suit")
def last_eight() -> bool:
    state = dealt("CQ DQ HQ SQ S3 H3 D8", "C4 C5 C6 C7 C9 D4 D5", top="C3")
    step(state, "Play CQ", "Play DQ", "Play HQ", "Play SQ", "Play S3", "Draw", "Deal H4", "Pass")
    step(state, "Play H3", "Draw", "Deal H5", "Pass", "Play D8")
    return bool(state.is_terminal())


@finding("setup.reverse", OTHER_GAME, "an opening reverse counts as the dealer's play, so their other neighbour starts")
def opening_reverse() -> bool:
    return bool(for_three(top="CA").current_player() == 1)


@finding("pile.exhausted", OTHER_GAME, "with no card left to draw, the mover may not try")
def no_empty_draw() -> bool:
    return "Draw" not in moves(drawn_out())


@finding("turn.drawn", OTHER_GAME, "with no card left to draw, the mover may pass without a draw")
def free_pass() -> bool:
    return "Pass" in moves(drawn_out())


@finding("pile.reshuffle", OTHER_GAME, "an empty draw pile is refilled as soon as a card is covered")
def refilled_by_a_play() -> bool:
    state = drawn_out()
    step(state, "Play C4")
    return bool(sum(state.get_dealer_deck()) == 1)


@finding("win.first", OTHER_GAME, "with no card left to draw, a round of passes ends the game with no winner")
def blocked() -> bool:
    state = drawn_out()
    step(state, "Pass", "Pass", "Pass")
    return bool(state.is_terminal() and max(state.returns()) < 0)


@finding("score.round", BUG, "a number card costs its index in the deck plus 2, not its face value")
def scored_by_index() -> bool:
    state = dealt("CQ DQ HQ SQ S3 H3 D3", "C4 C5 C6 C7 C9 D4 D5", top="C3")
    step(state, "Play CQ", "Play DQ", "Play HQ", "Play SQ", "Play S3", "Draw", "Deal H4", "Pass")
    step(state, "Play H3", "Draw", "Deal H5", "Pass", "Play D3")
    # Player 1 is left with three 4s, three 5s, a 6, a 7 and a 9, which the game's own header scores as 49.
    return bool(state.returns() == [0, -(10 + 11 + 12 + 14 + 15 + 16 + 18 + 22 + 30)])


def main() -> int:
    missing = 0
    for rule, kind, text, check in FINDINGS:
        try:
            status = "confirmed" if check() else "NOT REPRODUCED"
        except Exception as error:  # another release of OpenSpiel may not reach the position at all
            status, text = "NOT REPRODUCED", f"{text} ({error!r})"
        missing += status != "confirmed"
        print(f"{status}  {rule:<15}  {kind:<14}  {text}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main())
