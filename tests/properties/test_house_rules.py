"""The properties follow a ruleset's numbers and rulings, and step aside for its own rules."""

import pytest

from benchmarks.properties import PROPERTIES, outcome
from properties import test_any_ruleset
from properties.harness.stating import claims_of
from prosiaki_ref import load_ruleset
from prosiaki_ref.engine.compiled.machine import Machine
from tests.properties.benches import JS_ENGINE, ROOT, bench_for, outcomes

SEVENS = """
rules:
  - id: house.seven
    text: A seven feeds the next player.
    clauses: [{action: play, step: effect, when: value of card is 7, then: [next of seat takes 1]}]
"""
AMENDED = """
rules:
  - id: house.open
    text: Some things are left open.
    clauses:
      - {action: draw, unspecified: size of draw_pile is 0}
      - {action: play, step: effect, unspecified: old size of hand of seat is 3}
      - {action: catch, step: refused, unspecified: slap_due}
      - {action: deal, unspecified: players is 3}
  - id: house.lucky_seven
    text: A Żarłok on a 7 counts twice.
    clauses:
      - action: play
        step: effect
        when: old value of top is 7
        instead_of: stack.zarlok
        only: add 1 to attack_size
        then: add 2 to attack_size
"""
MUST_PLAY = """
rules:
  - id: house.must_play
    text: Whoever can play may not draw.
    clauses: [{action: draw, require: "not for some card held in hand of seat, held is matching"}]
"""


@pytest.fixture
def house(tmp_path):
    def write(text):
        (path := tmp_path / "house.yaml").write_text(f"extends: prosiaki\n{text}", encoding="utf-8")
        return path

    return write


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    ["svintus", *sorted((ROOT / "examples/house-rules").glob("*.yaml"))],
    ids=lambda rules: getattr(rules, "stem", rules),
)
def test_nothing_fails_under_a_shipped_house_rule(rules):
    with bench_for(rules, examples=2) as bench:
        found = outcomes(bench)
    assert [result for result in found.values() if result.startswith("failed")] == []
    assert list(found.values()).count("passed") > len(found) / 2


@pytest.mark.slow
def test_nothing_fails_where_the_rules_give_no_answer_or_amend_single_effects(house):
    with bench_for(house(AMENDED), examples=2) as bench:
        found = outcomes(bench)
    assert [result for result in found.values() if result.startswith("failed")] == []
    assert list(found.values()).count("passed") > len(found) / 3


@pytest.mark.parametrize(
    ("rules", "name", "reason"),
    [
        ("draw-until-playable", "a_turn_has_one_draw_of_one_card", "replaces turn.draw"),
        ("mixed-stacking", "any_number_of_chrapki_cost_one_turn", "overrides stack.chrapek with stack.mixed"),
    ],
)
def test_a_changed_rule_is_skipped_by_name(rules, name, reason):
    with bench_for(ROOT / f"examples/house-rules/{rules}.yaml") as bench:
        assert outcome(name, bench) == f"skipped: {rules} {reason}"


def test_a_removed_rule_is_skipped_and_a_touched_number_is_left_unplayed(house):
    with bench_for(house(f"remove: [call.window]{SEVENS}"), examples=30) as bench:
        assert outcome("the_next_move_ends_the_chance_to_catch", bench) == "skipped: house has no rule call.window"
        assert outcome("a_copy_can_be_laid_out_of_turn", bench) == "passed"


def test_a_new_rule_for_a_special_card_skips_that_cards_properties(house):
    with bench_for(house(SEVENS.replace("is 7", "is zarlok"))) as bench:
        found = outcome("k_zarloki_cost_k_times_as_much", bench)
    assert found == "skipped: house touches the zarlok cards with house.seven"


def test_a_new_rule_excuses_only_an_engine_that_keeps_it(house):
    rules, name = house(MUST_PLAY), "a_turn_has_one_draw_of_one_card"
    with bench_for(rules, examples=12) as bench:
        skip = outcome(name, bench)
        assert skip == "skipped: house makes it untrue (it was refused), by its changes to house.must_play"
    with bench_for(rules, [*JS_ENGINE, "--fault", "second-draw"], examples=12) as bench:
        assert outcome(name, bench).startswith("failed")


def test_a_house_rule_answers_for_its_own_examples(house):
    false = "{table: {top: green-3, hands: [[red-1], [red-2]]}, actions: [0 plays red-1]}"
    machine = Machine(load_ruleset(house(f"examples: {{turn.match: [{false}]}}")))
    with pytest.raises(pytest.fail.Exception, match="an example of turn.match is false at step 1"):
        test_any_ruleset.test_worked_examples(machine, "turn.match")


def test_another_game_still_faces_the_judge_and_keeps_its_cards():
    with bench_for(ROOT / "tests/engine/ladder.yaml", examples=20) as bench:
        assert outcome("the_judge_accepts_random_games", bench) == "passed"
        assert outcome("the_cards_add_up_under_any_ruleset", bench) == "passed"
        assert outcome("a_turn_has_one_draw_of_one_card", bench).startswith("skipped: ladder is another game")


def test_constants_and_settled_rulings_bind(house):
    rules = house("constants: {zarlok_draw: 5}\nrulings: {intercept_next: direction}")
    with bench_for(rules, [*JS_ENGINE, "--undeclared"], examples=10) as bench:
        assert outcome("k_zarloki_cost_k_times_as_much", bench) == "passed"
        assert outcome("play_goes_on_from_the_interceptor", bench).startswith("failed")


def test_uno_has_all_three_invariants():
    names = ["the_cards_add_up_to_the_deck", "a_finished_turn_goes_to_the_neighbour"]
    names += ["one_zarlok_costs_its_cards_and_the_turn", "a_victim_can_give_in_and_pays_for_the_whole_chain"]
    with bench_for("uno", examples=3) as bench:
        bench.claims = claims_of(PROPERTIES[name] for name in names)
        assert [outcome(name, bench) for name in names] == ["passed"] * len(names)


def test_a_fault_in_a_rule_that_uno_words_anew_is_found(tmp_path):
    rule = "{id: house.any, text: Any 5 matches., clauses: [{extend: matching, with: value of card is 5}]}"
    (path := tmp_path / "fives.yaml").write_text(f"extends: uno\nrules: [{rule}]")
    name = "a_card_needs_the_colour_or_the_value"
    with bench_for("uno", examples=3) as bench:
        assert outcome(name, bench) == outcome("any_number_of_chrapki_cost_one_turn", bench) == "passed"
    with bench_for("uno", played=load_ruleset(path), examples=200) as bench:
        assert outcome(name, bench).startswith("failed: turn.match")


def test_a_fault_in_uno_is_reported_in_its_own_names(tmp_path):
    (path := tmp_path / "three.yaml").write_text("extends: uno\nconstants: {draw_two_penalty: 3}")
    with bench_for("uno", played=load_ruleset(path)) as bench:
        report = outcome("one_zarlok_costs_its_cards_and_the_turn", bench)
    assert report.startswith("failed: stack.draw_two: one draw_two costs") and "took 3" in report
    assert "zarlok" not in report


def test_names_are_followed_through_two_renamings_and_a_swap(house, tmp_path):
    house("rename: {zarlok: glutton, red: blue, blue: red}")
    (path := tmp_path / "again.yaml").write_text("extends: ./house.yaml\nrename: {glutton: hog}")
    with bench_for(path) as bench:
        assert bench.names.own("red-zarlok") == "blue-hog" and bench.names.usual("blue-hog") == "red-zarlok"
        assert bench.house.changes == ()
        assert outcome("k_zarloki_cost_k_times_as_much", bench) == "passed"


def test_a_new_card_with_a_freed_name_is_not_the_old_card(house):
    with bench_for(house("rename: {zarlok: hog}\ncards: {zarlok: {}}\ndeck: {zarlok: 1}")) as bench:
        assert outcome("one_zarlok_costs_its_cards_and_the_turn", bench) == "passed"
        assert outcome("the_cards_add_up_under_any_ruleset", bench) == "passed"
