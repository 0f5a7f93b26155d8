"""Correct engines pass in all their shapes, faulty ones fail, and what does not apply is skipped."""

import sys

import psutil
import pytest

from benchmarks.properties import PROPERTIES, outcome
from properties.harness.stating import claims_of
from tests.properties.benches import JS_ENGINE, bench_for, outcomes

OTHER_RULINGS = [
    f"--ruling={name}={ruling}"
    for name, ruling in {
        "intercept_next": "direction",
        "intercept_window": "while_on_top",
        "last_zarlok": "served",
        "unplayable_draw": "ends_turn",
        "unanswerable_attack": "automatic",
        "reshuffle": "when_emptied",
        "opener_effect": "applies",
        "exhausted_draw": "waits",
    }.items()
]
OWN_DECK = """
import sys
from prosiaki_ref import load_ruleset
from prosiaki_ref.conformance.protocol.server import serve
from prosiaki_ref.conformance.reference import Reference
class Own(Reference):
    def hello(self, request):
        return super().hello(request) | {"deck": self.ruleset.deck}
serve(Own(load_ruleset(sys.argv[1])))
"""
# Answers hello and load as the reference does, and meets every action with its argument.
BREAKING = """
import json, sys, time
for line in sys.stdin:
    request = json.loads(line)
    reply = {"protocol": 1, "name": "breaking"} if request["op"] == "hello" else {"result": "unsupported"}
    if request["op"] == "load":
        reply = {"result": "ok", "table": request["table"] | {"winner": None}}
    if request["op"] == "act":
        exec(sys.argv[1])
    print(json.dumps({"id": request["id"], **reply}), flush=True)
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "flags", "name", "reason"),
    [
        (
            "prosiaki-120",
            ["--undeclared", "--minimal-table", "--random-draws", *OTHER_RULINGS],
            "the_play_pile_shrinks_exactly_when_the_draw_pile_runs_out",
            "the engine does not show the play pile",
        ),
        (
            "prosiaki",
            ["--no-load"],
            "k_zarloki_cost_k_times_as_much",
            "the engine does not support the `load` it needs",
        ),
        (
            "prosiaki",
            ["--without=intercept", "--without=turn.drawn", "--without=stack.answer", "--without=card"],
            "a_copy_can_be_laid_out_of_turn",
            "the engine does not claim intercept.copy",
        ),
        ("uno", ["--undeclared"], "a_mere_match_cannot", "uno has no rule intercept.copy"),
        ("svintus", ["--no-deal"], "a_deal_carries_the_scores_over", "the engine does not support the `deal` it needs"),
    ],
)
def test_a_correct_engine_is_never_accused(rules, flags, name, reason):
    with bench_for(rules, JS_ENGINE + flags, examples=2) as bench:
        found = outcomes(bench)
    assert [result for result in found.values() if result.startswith("failed")] == []
    assert found["the_judge_accepts_random_games"] == found["the_cards_add_up_to_the_deck"] == "passed"
    assert found[name] == f"skipped: {reason}"


@pytest.mark.parametrize("length", ["flat", "by_players"])
def test_either_length_of_a_match_passes_undeclared(length):
    with bench_for("svintus", [*JS_ENGINE, "--undeclared", f"--ruling=match_length={length}"], examples=30) as bench:
        assert outcome("the_winner_scores_the_cards_left_and_the_target_wins_the_match", bench) == "passed"


@pytest.mark.parametrize(
    ("flags", "name"),
    [
        ("--fault both-copies-removed --minimal-table", "a_card_leaves_a_hand_only_for_the_top_of_the_pile"),
        ("--fault negative-modulo --no-load", "a_finished_turn_goes_to_the_neighbour"),
        ("--fault zarlok-doubles --undeclared", "k_zarloki_cost_k_times_as_much"),
        ("--fault catch-after-draw --without intercept", "the_next_move_ends_the_chance_to_catch"),
        ("--fault fresh-deck --random-draws", "the_cards_add_up_to_the_deck"),
        ("--fault silence-survives", "a_new_game_remembers_nothing_of_the_last"),
        ("--fault refusal-forgets-draw", "a_game_is_the_same_without_its_refusals"),
    ],
)
def test_a_fault_fails_the_fitting_property(flags, name):
    with bench_for(command=JS_ENGINE + flags.split(), examples=300) as bench:
        assert outcome(name, bench).startswith("failed")


def test_a_script_that_leans_on_an_unclaimed_rule_accuses_nobody():
    with bench_for(
        command=[*JS_ENGINE, "--fault=starter-always-zero", "--without=setup.starter"], examples=30
    ) as bench:
        assert outcome("a_new_game_remembers_nothing_of_the_last", bench) == "passed"


@pytest.mark.slow
def test_a_whole_game_is_shrunk_to_the_steps_that_matter():
    with bench_for(command=[*JS_ENGINE, "--fault", "slap-charges-mover"], examples=20, shrinks=600) as bench:
        report = outcome("a_stompek_has_one_slap_and_the_slowest_pays", bench)
    *before, play, slap = [line for line in report.splitlines() if line.startswith("  seat")]
    assert len(before) <= 1
    assert "the cards owed by" in report and "\n  2 players\n" in report
    assert "-stompek" in play and "slaps last" in slap


def test_an_engine_has_to_keep_to_an_undeclared_ruling():
    with bench_for(command=[*JS_ENGINE, "--fault", "flips-intercept-next", "--undeclared"], examples=20) as bench:
        report = outcome("play_goes_on_from_the_interceptor", bench)
    assert "which the engine played by earlier" in report and "\n  earlier:\n" in report


def test_an_engine_is_tried_with_its_own_deck(tmp_path):
    own = tmp_path / "own.yaml"
    own.write_text("extends: prosiaki\ncards: {comet: {coloured: false}}\ndeck: {comet: 4, 7: 1}\n")
    (tmp_path / "own.py").write_text(OWN_DECK)
    with bench_for(command=[sys.executable, str(tmp_path / "own.py"), str(own)], examples=8, steps=3) as bench:
        assert outcome("one_zarlok_costs_its_cards_and_the_turn", bench) == "passed"
        assert outcome("the_cards_add_up_to_the_deck", bench) == "passed"


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        ("sys.exit('out of \\x1b[31mcheese')", "out of \\u001b[31mcheese"),
        ("reply = {'result': 'error', 'message': 'no table'}", "the engine reported an error: no table"),
        ("reply = {'result': 'ok', 'table': {'hands': 7}}", "the reply is malformed: table.hands"),
    ],
)
def test_a_breakdown_is_a_failure(deed, words):
    with bench_for(command=[sys.executable, "-c", BREAKING, deed]) as bench:
        report = outcome("a_turn_has_one_draw_of_one_card", bench)
    assert report.startswith("failed") and words in report and "draws" in report


def test_whole_games_stop_after_ten_breakdowns_and_pass_nothing():
    with bench_for(command=[sys.executable, "-c", BREAKING, "sys.exit()"], examples=50, hasty=False) as bench:
        bench.claims = claims_of(PROPERTIES.values())
        assert outcome("the_cards_add_up_to_the_deck", bench).startswith("failed")
        skip = "skipped: the engine broke down 10 times in whole games"
        assert outcome("a_loaded_table_is_shown_as_it_was_given", bench) == skip


def test_hangs_fail_then_end_the_run_and_leave_no_process():
    before = psutil.Process().children(recursive=True)
    with bench_for(command=[sys.executable, "-c", BREAKING, "time.sleep(60)"], shrinks=100, timeout=0.2) as bench:
        reports = [outcome("a_turn_has_one_draw_of_one_card", bench) for _ in range(4)]
    assert all("found:    the engine gave no reply within 0.2 s" in report for report in reports[:3])
    assert reports[3] == "skipped: the engine has hung 3 times"
    assert set(psutil.Process().children(recursive=True)) <= set(before)


def test_an_unsupported_action_is_no_pass():
    with bench_for(command=[sys.executable, "-c", BREAKING, "pass"], examples=2, steps=10) as bench:
        assert outcome("an_action_with_nothing_to_answer_is_refused", bench).startswith("skipped: the engine does not")
        assert outcome("a_refusal_leaves_the_table_as_it_was", bench).startswith("skipped")
