"""Moves, loops over seats, runs of cards and sums, each on a game that shows what it means."""

import pytest

from prosiaki_ref import Game, Refusal, load_ruleset
from tests.language.helpers import house, refusal, written

HANDS = [["red-1", "red-2"], ["green-1"], ["blue-1", "blue-2", "blue-4"]]
TABLE = {"play_pile": ["green-3", "green-4"], "draw_pile": ["red-5", "red-6", "green-6", "red-7"], "hands": HANDS}
TALLY = (
    "variables: {tally: {type: number, key: tally, means: A sum.}, who: {type: seat or nobody, key: who, means: One.}}"
)


def after(folder, *effects, action="0 slaps"):
    listed = "".join(f"          - {each!r}\n" for each in effects)
    rule = "rules:\n  - id: card.stompek\n    text: Ours.\n    clauses:\n      - {action: slap, allow: yes}\n"
    game = Game(house(folder, f"{TALLY}\n{rule}      - action: slap\n        then:\n{listed}"))
    return game.table(game.apply(game.load(TABLE), action))


def test_two_moves_swap_hands(tmp_path):
    table = after(tmp_path, "move all from hand of 0 to hand of 2", "move all cards from hand of 2 to hand of 0")
    assert table["hands"] == HANDS[::-1]


def test_another_effect_between_two_moves_parts_them(tmp_path):
    table = after(
        tmp_path, "move all from hand of 0 to hand of 1", "deal 0 to 0", "move all from hand of 1 to hand of 0"
    )
    assert table["hands"][:2] == [["green-1", "red-1", "red-2"], []]


def test_every_hand_moves_on(tmp_path):
    table = after(tmp_path, "for every seat s, move all from hand of s to hand of left of s")
    assert table["hands"] == [HANDS[2], HANDS[0], HANDS[1]]


def test_a_card_goes_on_top_of_the_play_pile_and_under_the_draw_pile(tmp_path):
    table = after(tmp_path, "move top from play_pile to draw_pile", "move red-6 from draw_pile to play_pile")
    assert (table["play_pile"], table["draw_pile"][1], table["draw_pile"][-1]) == (
        ["red-6", "green-4"],
        "green-6",
        "green-3",
    )


@pytest.mark.parametrize("effect", ["green-7 from hand of 0 to hand of 1", "red-1 from hand of 0 to hand of nobody"])
def test_a_card_that_is_not_there_or_has_nowhere_to_go_stays(tmp_path, effect):
    assert after(tmp_path, f"move {effect}")["hands"] == HANDS


@pytest.mark.parametrize(
    ("seats", "gains"),
    [
        ("s", ["red-5", "red-6", "green-6"]),
        ("s left of seat", ["red-6", "green-6", "red-5"]),
        ("s right of seat", ["red-5", "green-6", "red-6"]),
        ("s left of seat where size of hand of s > 1", ["red-6", None, "red-5"]),
    ],
)
def test_an_effect_for_every_seat_goes_round_in_order(tmp_path, seats, gains):
    hands = after(tmp_path, f"for every seat {seats}, s takes 1", action="1 slaps")["hands"]
    assert [next(iter(set(new) - set(old)), None) for new, old in zip(hands, HANDS, strict=True)] == gains


@pytest.mark.parametrize(
    ("test", "count"), [("matching", 3), ("a card c where value of c is 6", 2), ("a card c where no", 82 + 2)]
)
def test_a_run_ends_with_the_card_that_fits_or_with_the_pile(tmp_path, test, count):
    assert len(after(tmp_path, f"deal to seat until {test}")["hands"][0]) == 2 + count


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("sum of size of hand of s for every seat s", 6),
        ("sum of number of s for every seat s where s is not 1", 2),
        ("sum of (if value of c is 1 then 10 else 1) for every card c in hands", 33),
        ("number of seats s where size of hand of s > 1", 2),
        ("number of cards c in deck where value of c is 1", 8),
        ("number of first seat s left of 0 where size of hand of s > 1", 2),
        ("number of first seat s right of 0 where size of hand of s < 3", 1),
        ("number of first seat s left of 0 where size of hand of s is 2", 0),
        ("number of first seat s left of 0 where no", -1),
    ],
)
def test_sums_counts_and_the_first_seat(tmp_path, expression, value):
    assert after(tmp_path, f"set tally to {expression}")["tally"] == value


def test_the_new_words_are_still_names(tmp_path):
    names = "".join(
        f"  {name}: {{type: number, key: {name}, means: Ours.}}\n" for name in ("move", "all", "until", "where")
    )
    text = f"""variables:\n{names}  first: {{type: seat, means: Ours.}}
definitions:
  sum: {{of: {{n: number}}, is: n + 1}}
events:
  seat: {{fields: {{who: {{type: seat}}, n: {{type: number}}}}, does: {{effect: set until to n}}}}
  happens: {{fields: {{n: {{type: number}}}}, does: {{effect: set all to n + 3}}}}
rules:
  - id: own.words
    text: Ours.
    clauses:
      - {{action: draw, step: take, then: [set where to sum of move, first seat 7]}}
      - {{action: draw, step: look, then: move happens}}
"""
    game = Game(house(tmp_path, text))
    table = game.table(game.apply(game.load(TABLE), "0 draws"))
    assert (table["where"], table["until"], table["all"]) == (1, 7, 3)


def test_a_waiver_lifts_one_rule_and_only_where_it_says(tmp_path):
    text = (
        "rules: [{id: own.ones, text: Ours., clauses: [{action: play, when: value of card is 1, waive: turn.match}]}]"
    )
    game = Game(house(tmp_path, text))
    results = [game.apply(game.load(TABLE), each) for each in ("0 plays red-1", "0 plays red-2", "0 plays blue-1")]
    assert [each.rule if isinstance(each, Refusal) else None for each in results] == [None, "turn.match", "turn.lay"]


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        (
            "give card to left of seat",
            "unknown effect 'give card to left of seat'; did you mean one of 'move CARD from",
        ),
        ("swap hands", "unknown effect 'swap hands'; did you mean one of 'move all from"),
        ("seat draws 2", "unknown effect 'seat draws 2'; did you mean one of 'deal NUMBER to SEAT'"),
        ("seat draws 2", "'WHO takes COUNT'"),
        ("mvoe all from hand of seat to draw_pile", "did you mean one of 'move all from ZONE to ZONE'"),
        ("for each seat s, s takes 1", "did you mean one of 'for every seat s, EFFECT'"),
        ("if has_drawn then seat takes 1", "'when: CONDITION'"),
        ("deal to seat until next", "'next' is not about a card"),
        ("seat takse 2", "did you mean 'takes'?"),
        ("move all from hands to draw_pile", "cards move between `hand of SEAT`, `draw_pile` and `play_pile`"),
        ("for every seat s, add 1 to tally", "has to act on a seat, and this one does not; did you mean `sum of`?"),
        ("seat slap", "the event is recursive"),
    ],
)
def test_a_wrong_effect_is_called_that_in_the_users_file(tmp_path, effect, words):
    error = refusal(after, tmp_path, effect)
    assert words in error.cause and error.place.file.endswith("house.yaml")


def test_a_new_field_or_step_keeps_the_others(tmp_path):
    play = house(tmp_path, "actions: {play: {fields: {target: {type: seat or nobody}}, steps: [lay, aim]}}").actions[
        "play"
    ]
    assert [field.name for field in play.fields] == ["seat", "card", "named_colour", "call", "target"]
    assert play.steps == ("begin", "lay", "aim", "effect", "hand_on", "aftermath")


def test_some_steps_in_another_order_are_refused(tmp_path):
    error = refusal(house, tmp_path, "actions: {play: {steps: [effect, lay]}}")
    assert "'lay' comes before 'effect'" in error.cause and error.place.file.endswith("house.yaml")


def test_a_field_that_nothing_reads_can_still_be_dropped(tmp_path):
    written(tmp_path, "extends: prosiaki\nactions: {slap: {fields: {hard: {type: flag}}}}", "parent.yaml")
    child = load_ruleset(written(tmp_path, "extends: parent.yaml\nactions: {slap: {fields: {soft: {type: flag}}}}"))
    assert [field.name for field in child.actions["slap"].fields] == ["seat", "soft"]


@pytest.mark.parametrize(
    ("text", "culprit"),
    [
        ("variables:\n  has_drawn: {type: number, means: Ours.}", "'has_drawn'"),
        ("definitions:\n  next: {is: turn}", "'next'"),
        ("choices:\n  direction: [up, down]", "'direction'"),
        ("actions:\n  catch: {fields: {target: {type: card}}}", "'catch'"),
    ],
)
def test_an_inherited_line_that_a_house_rule_breaks_is_reported_at_the_house_rule(tmp_path, text, culprit):
    error = refusal(house, tmp_path, f"constants: {{hand_size: 7}}\n{text}")
    assert (error.place.file, error.place.line) == (str(tmp_path / "house.yaml"), 4)
    assert culprit in error.cause and "no longer reads" in error.cause
