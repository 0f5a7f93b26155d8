import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prosiaki_ref.conformance.oracle.slices import traced
from prosiaki_ref.conformance.protocol.errors import Breakdown, KitBug
from prosiaki_ref.generate.mutations import Mutation
from tests.kit import ROOT, ruleset
from tests.oracle.transcripts import judge_of, played, without_keys

RULES = ruleset("prosiaki")
JUDGE = judge_of(RULES)
TABLE = {"hands": [["green-5", "red-1"], ["green-5", "red-2", "red-3"], ["blue-0"]], "direction": "counterclockwise"}


def game(*actions, **rulings):
    return played(RULES, TABLE, *actions, rulings=rulings)


def test_a_right_game_is_kept_whole_and_narrows_only_the_rulings_that_it_shows():
    judged = JUDGE.judge(game("0 plays green-5", "1 plays green-5", intercept_next="direction"), JUDGE.every)
    assert (judged.fault, judged.kept, judged.rulings.known) == (None, 3, {"intercept_next": "direction"})


def test_a_game_under_a_ruling_that_is_ruled_out_is_a_fault():
    left = JUDGE.every.where({"intercept_next": "left"})
    fault = JUDGE.judge(game("0 plays green-5", "1 plays green-5", intercept_next="direction"), left).fault
    assert (fault.step, fault.kind, fault.keys) == (1, "table", ("turn",))


@pytest.mark.parametrize(
    ("change", "kind", "keys"),
    [
        ({"turn": 1}, "table", ("turn",)),
        ({"turn": None}, "reply", ()),
        ({"turn": 2.0}, "reply", ()),
        ({"winner": 0, "turn": None}, "table", ("turn", "winner")),
        ({"colour": None}, "table", ("colour",)),
        ({"hands": [["red-1", 7], [], []]}, "reply", ()),
        ({"hands": ["", "", ""]}, "reply", ()),
        ({"draw_pile": []}, "table", ("draw_pile",)),
        ({"top": "red-1"}, "table", ("top",)),
    ],
)
def test_a_wrong_table_is_told_from_an_ill_formed_one(change, kind, keys):
    wrong = game("0 plays green-5")
    wrong.replies[1]["table"] |= change
    judged = JUDGE.judge(wrong, JUDGE.every)
    assert (judged.kept, judged.fault.step, judged.fault.kind, judged.fault.keys) == (1, 0, kind, keys)


def test_the_wrong_result_comes_with_the_reasons_that_the_rules_give():
    wrong = game("0 plays red-1")
    wrong.replies[1]["result"] = "ok"
    fault = JUDGE.judge(wrong, JUDGE.every).fault
    assert (fault.kind, fault.refusal.rules) == ("accepted", ("turn.match",))


def test_a_breakdown_is_a_fault_at_its_step():
    broken = game("0 plays green-5", "2 draws")
    broken.replies[2] = Breakdown("hang", "no reply")
    fault = JUDGE.judge(broken, JUDGE.every).fault
    assert (fault.step, fault.kind, len(fault.expected.hands[2])) == (1, "hang", 2)


def test_an_optional_key_may_be_left_out_and_a_required_one_may_not():
    assert JUDGE.judge(without_keys(game("0 draws"), "colour", "direction", "draw_pile"), JUDGE.every).kept == 2
    assert "table.winner is missing" in JUDGE.judge(without_keys(game(), "winner"), JUDGE.every).fault.message


def test_another_game_needs_neither_turn_nor_winner_and_is_held_to_its_own_keys():
    ladder = ruleset(ROOT / "tests/engine/ladder.yaml")
    judge, climbed = (
        judge_of(ladder),
        played(ladder, {"top": "sun-low", "hands": [["sun-mid"], ["comet"]]}, "0 stumbles"),
    )
    assert judge.judge(climbed, judge.every).kept == 2
    climbed.replies[1]["table"]["climber"] = 0
    assert judge.judge(climbed, judge.every).fault.keys == ("climber",)


def test_a_situation_that_the_engine_does_not_claim_ends_the_game_with_no_fault():
    judge = judge_of(RULES, without=["intercept"])
    judged = judge.judge(game("0 plays green-5", "1 plays green-5"), judge.every)
    assert (judged.fault, judged.kept) == (None, 2)


LEAVES = st.none() | st.booleans() | st.integers(-1, 3) | st.floats() | st.sampled_from(["", "red-1", "green"])
JSON = st.recursive(
    LEAVES, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("a"), inner), max_leaves=6
)
KEYS = st.sampled_from(["hands", "top", "play_pile", "draw_pile", "turn", "winner", "colour", "direction"])


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.dictionaries(KEYS, JSON, min_size=1, max_size=2), st.integers(0, 1), st.booleans())
def test_any_table_is_judged_with_no_exception(changes, step, reshuffled):
    odd = played(RULES, TABLE | {"rest": "play_pile" if reshuffled else "draw_pile"}, "0 draws")
    right = odd.replies[step]["table"]
    odd.replies[step]["table"] = right | changes
    harmless = all(not value or value == right.get(key, right["play_pile"][0]) for key, value in changes.items())
    assert JUDGE.judge(odd, JUDGE.every).fault or harmless


def test_a_bug_of_the_kit_is_not_turned_into_a_finding():
    def broken(site, value):
        raise TypeError("a bug")

    with pytest.raises(TypeError, match="a bug"):
        JUDGE.judge(game("0 draws"), JUDGE.every, broken)


def test_an_expectation_that_the_interpreter_does_not_share_is_never_shown():
    judge = judge_of(RULES)
    mutation = next(Mutation(site.index, "false") for site in RULES.sites if site.text == "seat holds card")
    judge.machine, judge.stop = judge.watching, mutation.watch
    accused = judge.judge(game("0 plays green-5"), judge.every)
    assert accused.fault
    with pytest.raises(KitBug, match="disagree"):
        traced(RULES, accused.fault.before, accused.fault.way)
