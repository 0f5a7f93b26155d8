"""Random tables that are rare in real play: short hands, thin piles, and many cards of one kind."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import Any

from ..engine.machine import Machine
from ..language.ruleset import Ruleset, Variable
from ..language.tables import Table

_HAND_SIZES = (1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5)


@dataclass(frozen=True)
class Limits:
    """What the games have to keep to."""

    players: tuple[int, int]
    unplayed: frozenset[str] = frozenset()  # cards that are never played, drawn alone or put on top
    avoided: frozenset[int] = frozenset()  # sites that must not decide anything
    unsent: frozenset[str] = frozenset()  # action types


def special_values(ruleset: Ruleset) -> list[str]:
    """The card values that some rule singles out."""
    named = {rule.card for rule in ruleset.rules.values()}
    for clause in (clause for procedure in ruleset.procedures.values() for clause in procedure.clauses):
        tests = [node for node in clause.condition.walk() if node.op == "=="]
        values = {arg.value for test in tests for arg in test.args if arg.op == "const" and arg.type.name == "value"}
        named |= values if len(values) <= 3 else set()
    return [value for value in ruleset.card_names if value in named]


class RareTables:
    def __init__(self, machine: Machine, limits: Limits, random: Random) -> None:
        self.machine, self.random, self.limits = machine, random, limits
        ruleset = machine.ruleset
        self.playable = [card for card in machine.cards if card not in limits.unplayed]
        self.buried = [card for card in machine.cards if card in limits.unplayed]
        self.by_value: dict[str | None, list[str]] = {}
        for card in self.playable:
            self.by_value.setdefault(ruleset.cards[card].value, []).append(card)
        special = [value for value in special_values(ruleset) if value in self.by_value]
        self.themes = [*self.by_value, *special * 3]
        fewest, most = limits.players[0], min(limits.players[1], len(self.playable) - 1)
        self.seats = [min(max(n, fewest), most) for n in (2, 2, 3, 3, 3, 4)] * 3 + [
            *range(fewest, most + 1),
            most,
            most,
        ]
        self.loaded = [variable for variable in ruleset.variables.values() if variable.loaded]
        self.numbers = sorted({0, *ruleset.constants.values()})
        self.decks = [random.sample(self.playable, len(self.playable)) for _ in range(16)]

    def make(self) -> Table:
        while True:
            table = self._cards()
            for attempt in range(6):
                # A variable with a `start` mostly has to follow it, as a colour follows the top card.
                free = [v for v in self.loaded if not v.start or (attempt == 0 and self._colourless(table))]
                chosen = {v.key: self.value(v, len(table["hands"]), attempt < 4) for v in free if v.key}
                state = self.machine.start(table | chosen)
                if self.machine.loadable(state, self.machine.defaults):
                    return table | {key: state[slot] for key, slot, v in self.machine.shown if v.loaded}
            if self.random.random() < 1e-4:
                return table | {key: state[slot] for key, slot, v in self.machine.shown if v.loaded}

    def _colourless(self, table: Table) -> bool:
        return self.machine.ruleset.cards[table["play_pile"][0]].colour is None

    def value(self, variable: Variable, seats: int, wild: bool = True) -> Any:
        kind, pick = variable.type, self.random.choice

        def one() -> Any:
            if kind.kind == "number":
                return max(0, pick(self.numbers) - pick((1, 2, 3, 5, 8, 12))) if wild and pick((0, 1, 0)) else 0
            options = {"seat": range(seats), "flag": (False, True), "card": self.playable}.get(kind.kind, kind.values)
            return pick([*options, *[None] * kind.optional])

        return [one() for _ in range(seats)] if variable.each_seat else one()

    def _cards(self) -> Table:
        random, pick, chance = self.random, self.random.choice, self.random.random
        seats, deck = pick(self.seats), pick(self.decks)
        cut = int(chance() * len(deck))
        rest = deck[cut:] + deck[:cut]
        themes = dict.fromkeys(pick(self.themes) for _ in range(pick((1, 2, 2, 3, 4))))
        theme = [card for value in themes for card in self.by_value[value]]
        colour = self.machine.ruleset.cards[pick(theme)].colour
        random.shuffle(theme)
        if chance() < 0.6:
            cards = self.machine.ruleset.cards
            same = [card for card in rest if cards[card].colour == colour and cards[card].value not in themes][:8]
            theme = sorted(theme + same, key=lambda card: chance() + 0.6 * (cards[card].colour == colour))
        elif chance() < 0.5:
            theme.sort(key=lambda card: self.machine.ruleset.cards[card].colour == colour)
        bias, placed = pick((0.6, 0.85, 1.0)), list[str]()

        def take() -> str:
            roll = chance()
            card = pick(placed) if placed and roll < 0.25 else theme.pop() if theme and roll < bias else rest[-1]
            card = card if card in rest else rest[-1]
            rest.remove(card)
            placed.append(card)
            return card

        # A top card from outside the theme leaves every copy for the hands, which makes long chains.
        plain = next(
            (card for card in rest if self.machine.ruleset.cards[card].colour == colour and card not in theme), None
        )
        if plain and chance() < 0.5:
            rest.remove(plain)
            pile = [plain]
        else:
            pile = [take()]
        sizes = [pick(_HAND_SIZES) if chance() < 0.95 else pick((8, 9, 13, 21)) for _ in range(seats)]
        hands = [[take()] for _ in range(seats)]
        draw = [take()] if rest and chance() < 0.6 else []
        for depth in range(1, max(sizes)):
            for hand, size in zip(hands, sizes, strict=True):
                if depth < size and rest:
                    hand.append(take())
        roll = chance()
        if roll < 0.6:
            under = pick((0, 0, 1, 3))
            return {"hands": hands, "draw_pile": draw + rest[under:] + self.buried, "play_pile": pile + rest[:under]}
        rest = draw + rest
        thin = pick((0, 0, 1, 1, 2, 2, 3, 4, 5, 6, 7))
        under = len(rest) if roll < 0.8 else thin + pick((0, 0, 0, 1, 1, 2, 3, 5))
        (pile if roll < 0.8 and not self.buried else pick(hands)).extend(rest[max(under, thin) :] + self.buried)
        return {"hands": hands, "draw_pile": rest[:thin], "play_pile": pile + rest[thin:under]}
