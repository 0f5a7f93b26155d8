import pytest

from prosiaki_ref import Game
from prosiaki_ref.engine.compiled.expressions import Writer
from prosiaki_ref.engine.interpreter import Reader
from prosiaki_ref.language.errors import Word
from prosiaki_ref.language.loader import read_condition
from tests.language.helpers import ruleset

GAME = Game(ruleset())
STATE = GAME.load({"top": "green-3", "turn": 2, "hands": [["green-5", "green-5"], ["barwnik"], ["red-zarlok"]]})
TRUE = [
    "2 + 3 * 4 is 14",
    "players - 2 - 1 is 0",
    "(zarlok_draw + 1) * players is 12",
    "players-1 is 2",
    "1 - 2 - players < 0",
    "yes or no and no",
    "no implies no implies no",
    "not players is 2",
    "players != 2 and players == 3",
    "left of turn is 0 and right of 0 is turn and next of turn is 0",
    "left of winner is nobody and number of winner is 0 - 1 and size of hand of winner is 0",
    "winner is not 7",
    "colour of barwnik is none and value of top is 3 and 3 is value of top",
    "green is colour and direction is clockwise and intercept_next is not direction",
    "value of top is not one of zarlok, chrapek",
    "0 holds green-5 and not 1 holds drawn",
    "count of green-5 in hands is 2 and count of barwnik in deck is 4 and size of draw_pile is 87",
    "green-5 is matching and red-zarlok is not matching",
    "for some seat s, size of hand of s is 2",
    "for every card c in hand of 0, colour of c is green",
    "for every card c in hand of winner, no",
    "not for every seat a, for every seat b, a is b",
    "(if has_drawn then 1 else if players > 2 then 2 else 3) is 2",
]


@pytest.mark.parametrize("text", TRUE)
def test_a_true_condition_and_its_negation(text):
    conditions = [read_condition(ruleset(), Word(each)) for each in (text, f"not ({text})")]
    assert [Reader(ruleset(), STATE, GAME.rulings).value(node) for node in conditions] == [True, False]
    assert [Writer(ruleset()).function(node)(STATE, GAME.rulings) for node in conditions] == [True, False]
