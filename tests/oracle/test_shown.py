"""The extensions `legal` and `views`, on single games."""

import pytest

from prosiaki_ref import load_ruleset
from tests.oracle.transcripts import house, judge_of, played

RULES = load_ruleset()
TABLE = {"hands": [["green-5", "red-1", "barwnik"], ["green-3", "red-2"]]}
COLOURS = ("red", "orange", "green", "blue")


def play(card, seat=0, **more):
    return {"type": "play", "seat": seat, "card": card, **more}


DRAW = {"type": "draw", "seat": 0}
RIGHT = [DRAW, play("green-5"), *(play("barwnik", colour=colour) for colour in COLOURS)]


def wrongly_listed(legal, rules=RULES, table=TABLE, **hello):
    game, judge = played(rules, table), judge_of(rules, extensions=["legal"], **hello)
    game.replies[0]["legal"] = legal
    if not (wrong := judge.follow_players(game, judge.declared).wrong_list):
        return None
    listed = judge.as_listed(game, wrong, judge.declared)
    return listed.fault.message or (listed.plan.actions[-1][:3], listed.fault.kind)


@pytest.mark.parametrize(
    "legal",
    [
        RIGHT,
        RIGHT[::-1] + RIGHT,
        [each | {"call": True, "score": [1]} for each in RIGHT],
        [DRAW, play("green-5", colour="green"), *RIGHT[2:]],
        [*RIGHT, {"type": "shrug", "seat": 0}],
    ],
)
def test_a_right_list(legal):
    assert wrongly_listed(legal) is None


@pytest.mark.parametrize(
    ("legal", "wrong"),
    [
        (RIGHT[1:], (("draw", 0), "refused")),
        (RIGHT[:-1], (("play", 0, "barwnik"), "refused")),
        ([*RIGHT, play("red-1")], (("play", 0, "red-1"), "accepted")),
        ([*RIGHT, play("barwnik")], (("play", 0, "barwnik"), "accepted")),
        ([*RIGHT, play("red-2", 1)], (("play", 1, "red-2"), "accepted")),
        ([*RIGHT, {"type": "pass", "seat": 0}], (("pass", 0), "accepted")),
    ],
)
def test_a_list_that_offers_or_hides_a_move(legal, wrong):
    assert wrongly_listed(legal) == wrong


@pytest.mark.parametrize(
    ("legal", "words"),
    [("draw", 'legal is "draw"'), (["draw"], "legal[0]"), ([DRAW, play("green-55")], "legal[1]"), ([{}], "`seat`")],
)
def test_an_ill_formed_list_is_named(legal, words):
    assert words in wrongly_listed(legal)


def test_moves_of_a_rule_that_is_not_claimed_are_not_judged():
    assert wrongly_listed(RIGHT[:2], without=["card.barwnik"]) is None


def test_a_field_that_is_not_listed_may_be_left_out_or_given(tmp_path):
    rules, table = house(tmp_path, "variants: [seven-zero]"), {"hands": [["green-7", "red-1"], ["red-2"], ["red-3"]]}
    key = rules.actions["play"].fields[-1].key
    assert wrongly_listed([DRAW, play("green-7")], rules, table) is None
    assert wrongly_listed([DRAW, play("green-7", **{key: 1}), play("green-7", **{key: 2})], rules, table) is None
    assert wrongly_listed([DRAW], rules, table) == (("play", 0, "green-7"), "refused")


def wrong_parts(change, **hello):
    game, judge = played(RULES, TABLE, "0 plays barwnik naming red"), judge_of(RULES, **hello)
    for reply in game.replies:
        hands = reply["table"]["hands"]
        reply["views"] = [{"hands": [hands[0][::-1], len(hands[1])]}, {"hands": [len(hands[0]), hands[1]]}]
    game.replies[-1]["views"][1] |= change
    del game.replies[-1]["table"]["colour"]
    oracle = judge.follow_players(game, judge.declared)
    assert not oracle.fault
    return set(oracle.wrong_views)


@pytest.mark.parametrize(
    ("change", "parts"),
    [
        ({"top": "barwnik", "turn": 1, "colour": "red", "mood": "glad"}, set()),
        ({"colour": "green"}, {"colour"}),
        ({"top": "green-3", "turn": True}, {"top", "turn"}),
        ({"hands": [["green-5", "red-1"], ["green-3", "red-2"]]}, {"secrets"}),
        ({"hands": [3, ["green-3", "red-2"]]}, {"counts"}),
        ({"hands": [2, 2]}, {"own hand"}),
        ({"hands": None}, {"form"}),
        ({"draw_pile": ["blue-7", "red-3"]}, {"draw_pile"}),
        ({"draw_pile": 80}, set()),
        ({"draw_pile": [None, "?"]}, set()),
    ],
)
def test_a_view(change, parts):
    assert wrong_parts(change, extensions=["views"]) == parts
    assert wrong_parts(change) == set()
