"""A stored seed and its actions give the game that they gave."""

import pytest

from tests.released.games import played
from tests.released.user import stored

GAMES = stored("games")


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_gives_the_same_game(name):
    game = GAMES[name]
    digests, tables, met = played(game["rules"], game["rulings"], game["start"])
    if "first" in game:
        assert (tables[0], tables[-1]) == (game["first"], game["last"])
    assert (digests, met) == (game["digests"], game["met"])
