"""The shortcuts of the compiled engine, where they could change what it lists or deals."""

from random import Random

import pytest

from prosiaki_ref import Game
from prosiaki_ref.engine import interpreter
from prosiaki_ref.engine.chance import Dealer
from tests.language.helpers import house, rule

TABLE = {"top": "green-7", "hands": [["red-1", "blue-7", "red-1", "green-7"], ["red-2"]]}
CARD = "{type: card}"


def shown(folder, field, condition, more=""):
    actions = f"actions: {{show: {{fields: {{piece: {field}}}}}}}\n"
    rules = house(folder, more + actions + rule(f"{{action: show, allow: {condition}}}"))
    state = (game := Game(rules)).load(TABLE)
    listed = game.legal_actions(state)
    assert sorted(listed, key=repr) == sorted(interpreter.legal_actions(rules, state, game.rulings), key=repr)
    return [action[2] for action in listed if action[:2] == ("show", 0)], list(rules.deck)


def test_the_cards_of_a_hand_come_once_each_and_in_its_order(tmp_path):
    assert shown(tmp_path, CARD, "seat holds piece")[0] == ["blue-7", "green-7", "red-1"]


def test_a_settled_ruling_does_not_change_the_order(tmp_path):
    cards, deck = shown(tmp_path, CARD, "opener is number or seat holds piece")
    assert cards == sorted(cards, key=deck.index) != sorted(cards)


@pytest.mark.parametrize("condition", ["seat holds piece", "piece is top", "piece is none or piece is top"])
@pytest.mark.parametrize("offered", ["yes", "no"])
def test_a_field_is_filled_in_only_where_it_is_offered(tmp_path, condition, offered):
    cards, _ = shown(tmp_path, f"{{type: card or none, offered: {offered}}}", condition)
    assert any(cards) == (offered == "yes")


def test_a_card_that_the_deck_lacks_is_not_listed(tmp_path):
    assert shown(tmp_path, CARD, "piece is (if has_drawn then red-1 else red-3)", "deck: {red-3: 0}\n")[0] == []


@pytest.mark.parametrize("size", [0, 1, 2, 3, 63, 64, 65, 920])
def test_a_shuffle_is_that_of_the_standard_library(size):
    random, cards = Random(size), list(map(str, range(size)))
    dealt = Dealer().shuffle(tuple(cards), size)
    random.shuffle(cards)
    assert dealt == (tuple(cards), random.getrandbits(64))
