"""For every theorem, a broken ruleset on which the solver fails to prove it and the engine plays a game against it."""

import pytest

from prosiaki_ref.prover import goals
from prosiaki_ref.prover.induction import NO_CLASH, build_case
from prosiaki_ref.prover.moments import Observer
from prosiaki_ref.prover.reach import Reach
from prosiaki_ref.prover.solver import SAT, Solver
from tests.kit import edited, ruleset

UNHELD = "require: seat holds card", "require: yes"
SPEAK = "then: [seat takes speak_penalty, set silencer to nobody]}"
PASS = "{action: pass, step: hand_on, then: [seat ends_turn]}"
CATCH = "target takes catch_penalty, set forgetful to nobody"
BREAKS = {
    "cards.conserved": ("play", UNHELD),
    "cards.in_bounds": ("play", UNHELD),
    "pile.top_stays": ("pass", (PASS, PASS.replace("[seat", "[lay drawn from seat, seat"))),
    "refusal.changes_nothing": (
        "speak",
        (SPEAK, SPEAK + "\n      - {action: speak, step: refused, then: [seat takes 1]}"),
    ),
    "game.no_deadlock": ("draw", ("allow: not has_drawn", "allow: not has_drawn and size of draw_pile > 0")),
    "win.one_winner": (
        "play",
        ("when: size of hand of seat is 0", "when: size of hand of seat is 0 and not intercepting"),
    ),
    "win.is_final": ("draw", ("action: every, require", "action: play, require")),
    "turn.one_mover": ("draw", ("[draw, pass, accept], require", "[draw, accept], require")),
    "turn.after_play": ("play", ("then left of who else right of who", "then left of who else left of who")),
    "turn.after_interception": ("play", ("then left of seat else", "then left of turn else")),
    "turn.after_draw": ("draw", ("seat takes 1, set has_drawn to yes", "seat takes 2, set has_drawn to yes")),
    "turn.after_pass_or_accept": ("pass", (PASS, PASS.replace("ends_turn", "begins_turn"))),
    "turn.only_baleryna_reverses": (
        "play",
        ("then counterclockwise else clockwise", "then counterclockwise else direction"),
    ),
    "turn.reports_move_nothing": ("catch", (CATCH, CATCH + ", seat ends_turn")),
    "turn.interception_needs_a_copy": ("play", ("allow: intercepting and card is top", "allow: intercepting")),
    "turn.one_thing_waits": ("draw", ("{action: draw, require: attack is none}", "{action: draw, require: yes}")),
    "stack.counts_this_attack": ("accept", ("          - set attack_size to 0\n", "")),
    "stack.zarlok_costs": ("accept", ("zarlok_draw * attack_size", "zarlok_draw")),
    "stack.automatic_costs": ("play", ("zarlok_draw * attack_size", "zarlok_draw * attack_size + 1")),
    "stack.chrapek_costs": ("accept", ("[set attack to none, who ends_turn]", "[who ends_turn]")),
    "stack.kinds_never_mix": ("play", ("with: value of card is attack", "with: card is not numbered")),
    "call.protects": ("play", ("is 1 and not call", "is 1")),
    "call.caught_once": ("catch", (CATCH, "target takes catch_penalty")),
    "call.catch_costs": ("catch", ("when: owed > 0 or emptying", "when: emptying")),
    NO_CLASH: ("play", ("        instead_of: turn.lay\n", "")),
}


def test_no_theorem_is_left_out():
    assert set(BREAKS) == {*ruleset("prosiaki").theorems, NO_CLASH}


@pytest.mark.parametrize("theorem", BREAKS)
def test_a_broken_ruleset_refutes(theorem, tmp_path):
    action, edit = BREAKS[theorem]
    broken = ruleset(edited(tmp_path, edit))
    case = build_case(broken, broken.theorems, action, {})
    assert Solver(case.world.script).ask([*case.assumed.values(), case.broken[theorem]]) == SAT
    observer = Observer(broken)
    goal = goals.clashing(observer) if theorem == NO_CLASH else goals.breaking(observer, broken.theorems[theorem])
    assert Reach(observer, {}).by_play({theorem: goal}, 3000)


@pytest.mark.parametrize("theorem", ["stack.zarlok_costs", "call.caught_once", "cards.conserved"])
def test_the_solver_alone_finds_the_game_too(theorem, tmp_path):
    broken = ruleset(edited(tmp_path, BREAKS[theorem][1]))
    observer = Observer(broken)
    assert Reach(observer, {}).by_solver({theorem: goals.breaking(observer, broken.theorems[theorem])}, 3, 120)
