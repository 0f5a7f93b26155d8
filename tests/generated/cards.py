"""The seats, the cards and a small deck."""

from itertools import cycle, islice

from tests.generated.dice import Dice
from tests.generated.vocabulary import Vocabulary
from tests.generated.written import Keys, text


def players(dice: Dice, game: Vocabulary) -> list[int]:
    game.players = dice.pick([(2, 2), (2, 3), (2, 3), (3, 3), (2, 4), (3, 4)])
    return list(game.players)


def cards(dice: Dice, game: Vocabulary, values: list[str]) -> Keys:
    written: Keys = {}
    for value in values:
        # With no colour, a card named by a digit would be read as a number.
        game.coloured[value] = value.isdigit() or (bool(game.colours) and not dice.chance(3))
        written[value] = {"coloured": None if game.coloured[value] else False}
        written[value]["name"] = dice.maybe(1, lambda: text(dice, "Piece"))
    return written


def deck(dice: Dice, game: Vocabulary, copies: dict[str, int]) -> dict[str, int]:
    """Sets the copies of some values and single cards, and then adds what the deal needs."""
    for value, count in copies.items():
        game.deck |= dict.fromkeys(game.cards_of(value), count)
    single = {card: dice.pick([1, 0, 3]) for card in dice.distinct(game.cards, 0, 2, 3)}
    game.deck |= single
    needed = game.players[1] * game.constants[game.hand_size] + dice.pick([3, 1, 5, 7])
    for card in islice(cycle(game.cards), max(needed - sum(game.deck.values()), 0)):
        game.deck[card] = single[card] = game.deck.get(card, 0) + 1
    return copies | single
