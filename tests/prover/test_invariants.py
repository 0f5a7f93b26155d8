"""The three invariants come first, can be proved alone, and refute a rule that changes who pays or moves."""

import json
import shutil

import pytest
from click.testing import CliRunner

from benchmarks.altered_steps import altered_steps
from benchmarks.invariants import CHANGES, HouseRule, house_rules, outcome
from prosiaki_ref import SpecError
from prosiaki_ref.cli import main
from tests.kit import ROOT, ruleset, run
from tests.prover.houses import house, proofs, rule, rules_named, theorem

FIRST = "invariants: {first: {title: The first, text: It comes first.}}\n"
EVEN = "variables: {even: {type: number, means: A count.}}\n" + rule("action: wait, then: add 2 to even")


def test_the_theorems_of_the_invariants_come_first_in_every_shipped_game():
    for name in ("prosiaki", "uno", "svintus"):
        order = [each.shape.invariant for each in ruleset(name).theorems.values()]
        assert list(dict.fromkeys(order)) == ["conservation", "turn_order", "stacking", None]
        assert order == sorted(order, key=order.index)


def test_a_mistyped_invariant_or_theorem_gets_a_suggestion(tmp_path):
    with pytest.raises(SpecError, match="did you mean 'first'"):
        ruleset(house(tmp_path, FIRST + theorem("invariant: frist, always: laid >= 0")))
    done = CliRunner().invoke(main, ["prove", "stack.zarlok_cost"])
    assert done.exit_code == 2 and "did you mean 'stack.zarlok_costs'" in done.stderr


def test_a_chosen_theorem_is_proved_with_what_it_needs_and_no_other(tmp_path):
    listed = [
        "{id: a.false, text: No., always: even is 0}",
        "{id: b.never_below, text: Yes., always: even >= 0}",
        "{id: c.grows, text: Yes., invariant: first, steps: [{after: wait, then: even >= 2}]}",
    ]
    path = house(tmp_path, f"{EVEN}{FIRST}theorems: [{', '.join(listed)}]")
    done = run("prove", "first", "--rules", path, "--format", "json")
    found = json.loads(done.stdout)
    assert done.returncode == 0 and [(each["id"], each["status"]) for each in found["theorems"]] == [
        ("c.grows", "proved")
    ]
    assert "b.never_below" in found["needed"] and "a.false" not in found["needed"]
    assert found["files"][0] == str(path.resolve())
    assert run("prove", "a", "--rules", path).returncode == 1


def test_a_theorem_that_only_a_false_one_would_prove_is_refuted(tmp_path):
    listed = (
        "{id: a.false, text: No., always: even is 0}, {id: b.two, text: No., steps: [{after: wait, then: even is 2}]}"
    )
    assert run("prove", "b.two", "--rules", house(tmp_path, f"{EVEN}theorems: [{listed}]")).returncode == 1


def test_an_unknown_theorem_says_what_was_tried_and_shows_no_state(tmp_path):
    reason = proofs(tmp_path, EVEN + theorem("always: even is not 777"))["house.claim"].reason
    assert "the action `wait`" in reason and "up to 6 actions" in reason and "775" not in reason


def test_a_clash_names_the_variable_and_both_rules(tmp_path):
    rules = rules_named(**{f"house.{name}": [f"action: wait, then: set even to {n}"] for n, name in enumerate("ab", 1)})
    reason = proofs(tmp_path, EVEN.splitlines()[0] + "\n" + rules)["rules.never_clash"].reason
    assert all(word in reason for word in ("`even`", "house.a", "house.b"))


def test_a_user_may_have_the_names_that_the_theorems_use_privately(tmp_path):
    own = "variables: {victim: {type: flag, means: A mark.}, due: {type: flag, means: A mark.}}"
    assert not ruleset(house(tmp_path, own, "prosiaki")).outdated


def test_a_checkout_whose_rules_are_not_read_is_told_so(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "spec", tmp_path / "spec")
    (tmp_path / "prosiaki_ref").mkdir()
    monkeypatch.chdir(tmp_path)
    done = CliRunner().invoke(main, ["prove", "win.is_final"])
    assert done.exit_code == 0 and "python -m prosiaki_ref prove" in done.stderr
    assert f"read: {(ROOT / 'spec/prosiaki.yaml').resolve()}" in done.stdout
    assert "python -m prosiaki_ref rules" in CliRunner().invoke(main, ["rules", "stack.zarlok"]).stderr


@pytest.mark.slow
def test_a_theorem_that_takes_six_actions_and_a_reshuffle_is_refuted(tmp_path):
    text = "variants: [no-interception]\nconstants: {catch_penalty: 1}\n" + theorem("always: attack_size <= 4")
    done = run("prove", "house.claim", "--rules", house(tmp_path, text, "prosiaki"), "--format", "json")
    assert [each["status"] for each in json.loads(done.stdout)["theorems"]] == ["refuted"]


@pytest.mark.slow
def test_a_theorem_that_takes_six_different_cards_and_five_seats_is_refuted(tmp_path):
    text = theorem("always: not (players is 5 and attack_size is 4 and silencer is 0 and rule_invented)")
    done = run("prove", "house.claim", "--rules", house(tmp_path, text, "prosiaki"), "--format", "json")
    assert [each["status"] for each in json.loads(done.stdout)["theorems"]] == ["refuted"]


@pytest.mark.slow
def test_a_short_game_that_the_solver_gave_up_on_is_sought_again_with_more_effort():
    [narrow] = [each for each in house_rules() if "instead_of: call.catch" in each.clause]
    assert outcome(narrow) == "refuted"


@pytest.mark.slow
@pytest.mark.parametrize("kind", CHANGES)
def test_a_generated_house_rule_is_refuted(kind):
    assert outcome(next(each for each in house_rules() if each.kind == kind)) == "refuted"


@pytest.mark.parametrize("name", ["prosiaki", pytest.param("svintus", marks=pytest.mark.slow)])
def test_the_invariants_notice_a_card_more_or_less_and_another_mover_or_direction_after_any_step(name):
    altered = list(altered_steps(ruleset(name), 100))
    assert {each.moment.action[0] for each in altered} >= {"deal", "play", "draw", "pass", "accept", "catch"}
    assert [(each.how, each.moment.action) for each in altered if not each.noticed] == []


def test_a_missing_theorem_leaves_altered_steps_unnoticed(tmp_path):
    weaker = ruleset(house(tmp_path, "remove: [setup.equal_hands]", "prosiaki"))
    assert {each.moment.action[0] for each in altered_steps(weaker, 12) if not each.noticed} == {"deal"}


DODGING = "action: draw, when: attack is chrapek and players is 3, waive: stack.answer}, {"
SETTLING = "action: challenge, step: settle, when: players is 3 and bluffer is"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("base", "clause"),
    [
        ("prosiaki", f"{DODGING}action: draw, step: begin, when: attack is chrapek, then: set attack to none"),
        ("prosiaki", "action: accept, allow: value of top is barwnik and players is 3"),
        ("prosiaki", "action: deal, step: aftermath, when: value of top is 5, then: left of seat begins_turn"),
        ("prosiaki", "action: pass, step: refused, when: players is 3 and winner is nobody, then: seat takes 2"),
        ("uno", f"{SETTLING} not nobody, after: card.challenge, then: next of seat takes 1"),
        ("uno", f"{SETTLING} nobody, after: card.challenge, then: next of next of seat begins_turn"),
    ],
)
def test_a_change_to_the_deal_a_refusal_or_a_challenge_is_refuted(base, clause):
    assert outcome(HouseRule("", base, clause)) == "refuted"


REVERSES = "then: set direction to if direction is clockwise then counterclockwise else clockwise"
AFTERMATH = "action: play, step: aftermath, when:"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("base", "variant", "clause"),
    [
        ("prosiaki-120", "", "action: play, allow: intercepting and value of card is 5 and attack is none"),
        ("prosiaki", "", "action: catch, allow: players is 5 and seat is not target and size of hand of target is 1"),
        ("prosiaki", "", "action: play, when: attack is zarlok and attack_size is 2, require: no"),
        ("prosiaki", "", f"{AFTERMATH} card is red-0 and size of hand of seat is 3, then: set winner to seat"),
        ("prosiaki", "", "action: play, step: effect, when: value of card is bystrzak, then: set slap_due to yes"),
        ("svintus", "", f"action: pass, step: refused, when: wrong_move is penalty and seat is not turn, {REVERSES}"),
        ("prosiaki", "false-catch-penalty", f"action: catch, step: refused, when: winner is nobody, {REVERSES}"),
        ("prosiaki", "choose-colour", f"action: choose, step: name, {REVERSES}"),
        ("prosiaki", "separate-call", "action: call, when: attack is chrapek, then: set attack to none"),
        (
            "prosiaki",
            "must-play",
            f"{AFTERMATH} winner is nobody and attack is zarlok and turn is not defenceless "
            "and next of turn holds barwnik and players is 3, then: turn gives_in",
        ),
        (
            "prosiaki",
            "mixed-stacking",
            f"{AFTERMATH} winner is seat and attack is zarlok and value of card is chrapek, instead_of: win.first",
        ),
    ],
)
def test_a_change_to_who_may_act_or_to_a_variant_is_refuted(tmp_path, base, variant, clause):
    path = house(tmp_path, f"variants: [{variant}]\n{rule(clause)}", base)
    done = run("prove", "conservation", "turn_order", "stacking", "--timeout", 60, "--rules", path, "--format", "json")
    assert "refuted" in [each["status"] for each in json.loads(done.stdout)["theorems"]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("base", "declared", "clause", "broken"),
    [
        (
            "prosiaki",
            "actions: {draw: {steps: [look, late]}}",
            "action: draw, step: late, when: turn is not seat and players is 3, then: set has_drawn to yes",
            "turn.only_the_drawn_card",
        ),
        (
            "prosiaki",
            "definitions: {numbered: {of: {card: card}, is: 'value of card is one of 0, 1, 2, 3, 4, 5, 6'}}",
            "action: play, step: effect, when: value of card is 7, then: right of seat takes 5",
            "turn.play_moves_one_card",
        ),
        (
            "uno",
            "",
            "action: choose, step: name, when: seat holds red-5 and size of hand of seat > 1, "
            "then: move red-5 from hand of seat to hand of left of seat",
            "setup.colour_comes_first",
        ),
    ],
)
def test_a_lost_draw_a_costly_number_or_a_gift_is_refuted(tmp_path, base, declared, clause, broken):
    done = run("prove", broken, "--rules", house(tmp_path, f"{declared}\n{rule(clause)}", base))
    assert f"REFUTED {broken}" in done.stdout


def test_a_counterexample_names_a_file_that_is_called_as_a_shipped_ruleset_is(tmp_path):
    (tmp_path / "svintus").write_text("extends: prosiaki\n" + theorem("always: attack is none"))
    assert "rules: ./svintus\n" in run("prove", "house.claim", "--rules", "./svintus", cwd=tmp_path).stdout
