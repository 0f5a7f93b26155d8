"""The tables that whole games start from."""

from __future__ import annotations

from .errors import Beside, Unsupported
from .scene import Scene
from .table import NUMBERS, SPECIALS, Json, colour_of, value_of

_HAND_SIZES = ((2,), (1, 1, 2), (1, 2, 2, 3), (2, 2, 3), (2, 3, 4), (3, 4, 5), (4, 5, 6, 7))
_TABLE_KEYS = ("hands", "draw_pile", "play_pile", "colour", "turn", "direction")


def sit_down(game: Scene, left: Json | None) -> None:
    """A crowded table, a deal, or the table that the last game `left`: whichever comes up and the engine can do."""
    roll = game.random.random()
    first, second = (_deal, crowd) if roll < 0.15 else (crowd, _deal)
    try:
        if left and roll > 0.85:
            game.load(left)
        else:
            first(game)
    except Beside as reason:
        if game.log and not isinstance(reason, Unsupported):
            raise
        game.log.clear()
        second(game)


def _deal(game: Scene) -> None:
    """Often again and again, since few deals open with a special card."""
    for _ in range(game.random.choice((1, 6))):
        game.log.clear()
        if value_of(game.deals().after.top) not in NUMBERS:
            return


def as_loaded(shown: Json) -> Json | None:
    """The table to start a new game from where this one stands, if the engine shows all of it."""
    if all(shown.get(key) is not None for key in _TABLE_KEYS) and shown["turn"] in range(len(shown["hands"])):
        return {key: shown[key] for key in _TABLE_KEYS} if shown["play_pile"] and all(shown["hands"]) else None
    return None


def crowd(game: Scene, thin: bool = True) -> None:
    """Short hands of cards that are alike, so that calls, copies, chains and reshuffles come soon."""
    random, bench = game.random, game.bench
    values = {*random.sample(SPECIALS, random.randint(1, 3)), *random.sample(NUMBERS, random.randint(0, 2))}
    colour, plain = random.choice([None, random.choice(bench.ruleset.colours)]), random.choice([1, 8])

    def lateness(card: str) -> float:
        alike = (0.05 if value_of(card) in values else 1) * (0.1 if colour and colour_of(card) == colour else 1)
        return random.random() * alike * (plain if card in bench.plain else 1) + 100 * (card in bench.left_out)

    game.stock.sort(key=lateness)
    sizes = random.choices(random.choice(_HAND_SIZES), k=game.seats)
    # The cards most alike go round from the mover, or lie anywhere in the hands and the first draws.
    front = random.choice([0, sum(sizes) + 4])
    game.stock[:front] = random.sample(game.stock[:front], len(game.stock[:front]))
    hands: dict[int, list[str]] = {seat: [] for seat in range(game.seats)}
    for held in range(max(sizes)):
        for seat in map(game.seat, range(game.seats)):
            hands[seat] += [game.pick("playable", bool)] if held < sizes[seat] else []
    first = hands[game.mover][0] if random.random() < 0.6 else None
    top = game.pick("playable", lambda card: colour_of(first) in (None, colour_of(card)))
    to_draw = buried = None
    if thin and random.random() < 0.4 and "pile.reshuffle" not in bench.profile.waived:
        to_draw = random.choice([0, 1, 2, 3, 4, 6, 12])
        buried = None if "pile.exhausted" in bench.profile.waived else random.choice([None, None, 0, 1, 2, 5])
    named = game.naming(top) if to_draw is not None or random.random() < 0.5 else {}
    game.arrange(top, hands, only=hands, to_draw=to_draw, buried=buried, **named)
