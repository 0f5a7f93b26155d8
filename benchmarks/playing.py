"""Random legal play on the reference engine and on its peers, with the legal moves listed at each step."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from prosiaki_ref import Action, Game, Refusal, load_ruleset

PLAYERS = 4
LONGEST_GAME = 1000
_HANDS_COUNTED_EVERY = 101  # Seldom, so that counting takes no time to speak of.


@dataclass(frozen=True)
class Played:
    steps_a_second: float
    mean_hand: float
    games_ended: int
    games: int


class Tally:
    def __init__(self) -> None:
        self.hands: list[float] = []
        self.games = self.ended = 0
        self.began = time.perf_counter()

    def played(self, steps: int) -> Played:
        seconds = time.perf_counter() - self.began
        return Played(steps / seconds, sum(self.hands) / len(self.hands) / PLAYERS, self.ended, self.games)


def any_action(legal: list[Action]) -> list[Action]:
    return legal


def a_card_if_possible(legal: list[Action]) -> list[Action]:
    """As in RLCard, nobody draws with a card to play. Nobody breaks an invented rule."""
    return [a for a in legal if a[0] == "play"] or [a for a in legal if a[0] != "break_rule"]


def reference(steps: int, narrowed: Callable[[list[Action]], list[Action]]) -> Played:
    game, choose = Game(load_ruleset()), Random(0).choice
    tally, done = Tally(), 0
    while done < steps:
        state, last = game.deal(PLAYERS, seed=tally.games), min(steps, done + LONGEST_GAME)
        tally.games += 1
        while (legal := game.legal_actions(state)) and done < last:
            if not done % _HANDS_COUNTED_EVERY:
                tally.hands.append(sum(map(len, state.hands)))
            after = game.apply(state, choose(narrowed(legal)))
            assert not isinstance(after, Refusal)
            state, done = after, done + 1
        tally.ended += not legal
    return tally.played(steps)


def rlcard(steps: int) -> Played:
    from rlcard.games.uno.game import UnoGame

    game, choose = UnoGame(num_players=PLAYERS), Random(0).choice
    game.np_random.seed(0)
    tally, done = Tally(), 0
    while done < steps:
        # Each step returns the legal moves, so they are not asked for again.
        state, last = game.init_game()[0], min(steps, done + LONGEST_GAME)
        tally.games += 1
        while not game.is_over() and done < last:
            if not done % _HANDS_COUNTED_EVERY:
                tally.hands.append(sum(len(player.hand) for player in game.players))
            state, done = game.step(choose(state["legal_actions"]))[0], done + 1
        tally.ended += game.is_over()
    return tally.played(steps)


def open_spiel(steps: int) -> Played:
    """Each card dealt or drawn is a step of its own there, by chance. It takes time, but only moves are counted."""
    import pyspiel

    game = pyspiel.load_game("crazy_eights", {"players": PLAYERS})
    choose, tally, done = Random(0).choice, Tally(), 0
    while done < steps:
        state, last = game.new_initial_state(), min(steps, done + LONGEST_GAME)
        tally.games += 1
        while (legal := state.legal_actions()) and done < last:
            if not state.is_chance_node():
                if not done % _HANDS_COUNTED_EVERY:
                    paused = time.perf_counter()
                    tally.hands.append(sum(_held(state.observation_tensor(seat)) for seat in range(PLAYERS)))
                    tally.began += time.perf_counter() - paused
                done += 1
            state.apply_action(choose(legal))
        tally.ended += not legal
    return tally.played(steps)


def _held(observation: list[float]) -> float:
    """An observation starts with two flags for each of the 52 cards: not held, and held."""
    return sum(observation[1:104:2])
