"""Every property fails on a ruleset with a fitting mistake in it."""

import shutil
import sys

import pytest

from prosiaki_ref.language.loader import load_ruleset
from tests.properties.benches import PROPERTIES, ROOT, bench_for, outcome

# The file, the text, what it becomes, and the properties that have to notice.
MISTAKES = [
    ("deck", "barwnik: 4}", "barwnik: 3}", "the_cards_add_up_to_the_deck"),
    ("turn", "then: [lay card from seat]", "then: []", "a_card_leaves_a_hand_only_for_the_top_of_the_pile"),
    ("setup", "deal hand_size to", "deal 7 to", "everyone_is_dealt_a_full_hand"),
    ("setup", "set turn to seat,", "set turn to left of seat,", "the_youngest_starts"),
    (
        "turn",
        "require: seat is turn",
        "require: yes",
        "only_the_mover_moves_unless_with_a_copy nobody_moves_in_the_movers_place",
    ),
    (
        "turn",
        "[next of who begins_turn]",
        "[left of who begins_turn]",
        "a_finished_turn_goes_to_the_neighbour a_round_gives_every_seat_one_turn the_judge_accepts_random_games",
    ),
    (
        "specials",
        "then counterclockwise else clockwise",
        "then clockwise else counterclockwise",
        "a_baleryna_and_nothing_else_turns_the_direction a_baleryna_sends_the_turn_back",
    ),
    ("turn", "with: value of card is value of top", "with: no", "a_number_needs_the_colour_or_the_value"),
    ("turn", "allow: not has_drawn", "allow: yes", "a_turn_has_one_draw_of_one_card"),
    ("turn", "require: card is drawn", "require: yes", "after_a_draw_only_the_drawn_card_can_be_laid"),
    (
        "stack",
        "zarlok_draw * attack_size",
        "zarlok_draw * attack_size - 1",
        "one_zarlok_costs_its_cards_and_the_turn",
    ),
    ("stack", "add 1 to attack_size", "set attack_size to 1", "k_zarloki_cost_k_times_as_much"),
    ("stack", "          - set attack_size to 0\n", "", "a_new_attack_counts_from_one"),
    ("stack", "[set attack to none, who ends_turn]", "[set attack to none]", "any_number_of_chrapki_cost_one_turn"),
    ("stack", "require: card is answering", "require: yes", "a_victim_has_no_other_way_out"),
    ("intercept", "set attack_size to 1]", "set attack_size to 3]", "an_intercepting_zarlok_adds_or_restarts"),
    (
        "call",
        "is 1 and not call",
        "is 1",
        "a_player_who_called_is_safe an_interceptor_has_to_call_too every_catch_answers_a_lapse",
    ),
    (
        "call",
        "[target takes catch_penalty,",
        "[seat takes catch_penalty, target begins_turn,",
        "a_forgotten_call_is_paid_for_once catches_and_reports_leave_the_turn_alone a_debt_ends_with_the_last_card",
    ),
    ("call", "action: [play, draw], step", "action: play, step", "the_next_move_ends_the_chance_to_catch"),
    (
        "intercept",
        "allow: intercepting and card is top",
        "allow: intercepting and card is not top",
        "a_copy_can_be_laid_out_of_turn a_mere_match_cannot intercepting_ones_own_card_follows_the_ruling"
        " intercepting_a_barwnik_follows_the_ruling",
    ),
    ("intercept", "then left of seat else", "then next of seat else", "play_goes_on_from_the_interceptor"),
    ("intercept", "[set just_played to no]", "[]", "the_chance_lasts_as_long_as_the_ruling_says"),
    (
        "piles",
        "when: owed > 0 or",
        "when: owed is 0 or",
        "an_empty_draw_pile_is_refilled_from_under_the_top_card a_penalty_runs_on_across_the_reshuffle"
        " the_play_pile_shrinks_only_to_refill_the_draw_pile",
    ),
    ("piles", "exhausted_draw is ends_turn", "exhausted_draw is waits", "the_game_goes_on_with_nothing_to_draw"),
    (
        "win",
        "[set winner to seat]",
        "[set winner to left of seat]",
        "the_winner_is_the_one_with_no_cards an_interception_can_win"
        " any_last_card_wins_and_only_a_zarlok_may_still_cost",
    ),
    ("win", "action: every,", "action: play,", "nothing_happens_after_the_win"),
    (
        "turn",
        "{action: draw, concerns: yes}",
        "{action: every, step: refused, then: [seat takes 1]}",
        "a_refusal_leaves_the_table_as_it_was",
    ),
    (
        "turn",
        "{action: draw, concerns: yes}",
        "{action: every, step: refused, then: [set has_drawn to yes]}",
        "a_game_is_the_same_without_its_refusals",
    ),
    ("specials", "allow: rule_invented", "allow: yes", "an_action_with_nothing_to_answer_is_refused"),
    ("wrong-move", "takes wrong_move_penalty]", "takes 1]", "a_punished_move_costs_its_cards_and_the_movers_turn"),
]
# The default deck has no two identical Żarłoki, and punishes nothing.
RULES = {
    "an_intercepting_zarlok_adds_or_restarts": "prosiaki-120",
    "a_punished_move_costs_its_cards_and_the_movers_turn": "svintus",
}


def broken_spec(folder, rules, file, old, new):
    spec = shutil.copytree(ROOT / "spec", folder / "spec")
    (path,) = spec.glob(f"*/{file}.yaml")
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1
    # An effect that is taken out becomes one that changes nothing.
    path.write_text(text.replace(old, new.replace("[]", "[set rule_invented to rule_invented]")), encoding="utf-8")
    main = spec / f"{rules}.yaml"
    main.write_text(main.read_text(encoding="utf-8").replace("extends: prosiaki", "extends: ./prosiaki.yaml"), "utf-8")
    return main


def test_no_property_is_left_out():
    assert sorted(name for *_, names in MISTAKES for name in names.split()) == sorted(PROPERTIES)


@pytest.mark.parametrize(("file", "old", "new", "names"), MISTAKES, ids=[each[3].split()[0] for each in MISTAKES])
def test_a_mistake_fails_its_properties(tmp_path, file, old, new, names):
    rules = RULES.get(names, "prosiaki")
    played = load_ruleset(broken_spec(tmp_path, rules, file, old, new))
    with bench_for(rules, played=played, examples=300) as bench:
        for name in names.split():
            assert outcome(name, bench).startswith("failed"), name


def test_a_served_mistake_is_shrunk_to_a_short_game(tmp_path):
    broken = broken_spec(tmp_path, "prosiaki", "stack", "add 1 to attack_size", "set attack_size to 1")
    command = [sys.executable, "-m", "prosiaki_ref", "serve", "--rules", str(broken)]
    with bench_for(command=command, examples=60, shrinks=100) as bench:
        report = outcome("k_zarloki_cost_k_times_as_much", bench)
    assert report.startswith("failed: stack.zarlok, stack.answer: cards owed by seat 0: 6; taken: 3")
    assert "\n  2 players\n" in report
    assert report.count("plays") == 2
