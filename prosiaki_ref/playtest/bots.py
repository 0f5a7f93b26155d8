"""Greedy bots, which know nothing of any one game."""

from __future__ import annotations

from collections.abc import Collection
from random import Random

from ..engine.model import State
from ..language.actions import Action
from .rules import Rules

HOW_THEY_PLAY = (
    "The bots are greedy. One lays a card whenever it can, out of turn too, and picks at random among those that "
    "leave it the fewest. It makes every call that costs nothing, names the colour of which it holds most, and "
    "catches whoever it can. With no card to lay, it picks any other move of its turn. Where the game waits for "
    "someone, as for the slowest to slap, the lot decides. They plan nothing, so their figures need not be those of "
    "people."
)


class Bots:
    def __init__(self, rules: Rules, careless: float = 0) -> None:
        """`careless` is the chance that a bot takes any legal action at random."""
        self.rules, self.careless, actions = rules, careless, rules.ruleset.actions
        kinds = {name: [each.type.name or each.type.kind for each in a.fields] for name, a in actions.items()}
        self._places = {
            kind: {
                name: [at for at, each in enumerate(fields, 1) if at > 1 and each == kind]
                for name, fields in kinds.items()
            }
            for kind in ("card", "seat", "colour", "flag")
        }

    def choose(self, state: State, legal: list[Action], seats: Collection[int], random: Random) -> Action | None:
        """What one of these seats does next, if any. A lot may also fall on another seat."""
        own = [action for action in legal if action[1] in seats]
        if own and self.careless and random.random() < self.careless:
            return random.choice(own)
        if catches := [action for action in own if self.is_catch(state, action)]:
            return random.choice(catches)
        if laying := [action for action in own if self._places["card"][action[0]] and self._is_a_move(action, legal)]:
            mover = self.rules.mover(state)
            seat = random.choice([action for action in laying if action[1] != mover] or laying)[1]
            return self._laying(state, [action for action in laying if action[1] == seat], random)
        if any(action[0] in self.rules.moves for action in legal):
            options = [action for action in own if self._is_a_move(action, legal)]
            return random.choice(options) if options else None
        return self._by_lot(state, legal, random) if own else None

    def is_catch(self, state: State, action: Action) -> bool:
        """No move, but an action that makes the player whom it names take cards."""
        named = [action[at] for at in self._places["seat"][action[0]] if action[at] not in (None, action[1])]
        if not named or action[0] in self.rules.moves:
            return False
        hands = self.rules.step(state, action).state.hands
        return any(len(hands[seat]) > len(state.hands[seat]) for seat in named)

    def _is_a_move(self, action: Action, legal: list[Action]) -> bool:
        """Also any other action that lays a card, or that is open to one seat alone, as a challenge is."""
        if action[0] in self.rules.moves or self._places["card"][action[0]]:
            return True
        return all(other[1] == action[1] for other in legal if other[0] == action[0] or other[0] in self.rules.moves)

    def _laying(self, state: State, options: list[Action], random: Random) -> Action:
        """First the card, so that one with many ways to play it is no likelier than another."""
        seat = options[0][1]
        left = {action: len(self.rules.step(state, action).state.hands[seat]) for action in options}
        fewest = min(left.values())
        options = [action for action in options if left[action] == fewest]
        card = random.choice(list(dict.fromkeys(map(self._card, options))))
        colours = [self.rules.ruleset.cards[held].colour for held in state.hands[seat]]

        def merit(action: Action) -> tuple[int, int]:
            named = (action[at] for at in self._places["colour"][action[0]] if action[at])
            return sum(action[at] for at in self._places["flag"][action[0]]), sum(map(colours.count, named))

        ways = {action: merit(action) for action in options if self._card(action) == card}
        best = max(ways.values())
        return random.choice([action for action in ways if ways[action] == best])

    def _card(self, action: Action) -> object:
        return action[self._places["card"][action[0]][0]]

    def _by_lot(self, state: State, legal: list[Action], random: Random) -> Action:
        """Nobody has a move. An action that lets play go on comes before any other."""
        for action in random.sample(legal, len(legal)):
            after = self.rules.step(state, action).state
            if self.rules.over(after) or any(each[0] in self.rules.moves for each in self.rules.legal(after)):
                return action
        return random.choice(legal)


def bots_random(seed: int) -> Random:
    """Apart from the numbers that the same seed gives the shuffle."""
    return Random(f"bots {seed}")
