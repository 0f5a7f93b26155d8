"""For every theorem, a broken ruleset on which the solver fails to prove it and the engine plays a game against it."""

import pytest

from prosiaki_ref.language.built_in import ALL_APPLY, CAN_BE_WON, NO_CLASH
from prosiaki_ref.prover.find import invariants
from prosiaki_ref.prover.induction import Induction
from prosiaki_ref.prover.moments import Observer
from prosiaki_ref.prover.prove import breaches
from prosiaki_ref.prover.reach import Effort, Reach
from prosiaki_ref.prover.solver import SAT, Solver
from tests.kit import edited, ruleset

UNHELD = "require: seat holds card", "require: yes"
SPEAK = "then: [seat takes speak_penalty, set silencer to nobody]}"
PASS = "{action: pass, step: hand_on, then: [seat ends_turn]}"
CATCH = "target takes catch_penalty, set forgetful to nobody"
SERVED = "is served\n        then: [turn gives_in]"
BREAKS = {
    "cards.conserved": ("play", UNHELD),
    "cards.in_bounds": ("play", UNHELD),
    "pile.top_stays": ("pass", (PASS, PASS.replace("[seat", "[lay drawn from seat, seat"))),
    "refusal.changes_nothing": (
        "speak#refused",
        (SPEAK, SPEAK + "\n      - {action: speak, step: refused, then: [seat takes 1]}"),
    ),
    "game.no_deadlock": ("#load", ("allow: not has_drawn", "allow: not has_drawn and size of draw_pile > 0")),
    "win.one_winner": (
        "play",
        ("when: size of hand of seat is 0", "when: size of hand of seat is 0 and not intercepting"),
    ),
    "win.is_final": ("draw", ("action: every, require", "action: play, require")),
    "turn.one_mover": ("draw", ("[draw, pass, accept], require", "[draw, accept], require")),
    "turn.after_play": ("play", ("then left of who else right of who", "then left of who else left of who")),
    "turn.after_interception": ("play", ("left then left of seat else", "left then left of turn else")),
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
    "stack.victim_must_give_in": ("draw", ("draw, require: attack is none", "draw, require: attack is not zarlok")),
    "stack.kinds_never_mix": ("play", ("with: value of card is attack", "with: card is not numbered")),
    "call.protects": ("play", ("when: size of hand of seat is 1 and not call", "when: size of hand of seat is 1")),
    "call.caught_once": ("catch", (CATCH, "target takes catch_penalty")),
    "call.catch_costs": ("catch", ("when: owed > 0 or emptying", "when: emptying")),
    "setup.equal_hands": ("deal", ("deal hand_size to everyone", "deal hand_size - 1 to everyone")),
    "setup.starter_begins": ("deal", ("[set turn to seat,", "[set turn to left of seat,")),
    "setup.opening_card": ("deal", ("then: [turn up until numbered]", "then: [turn up a card]")),
    "turn.lays_own_card": ("play", ("[set colour to colour of card]", "[set colour to colour]")),
    "turn.play_moves_one_card": ("play", ("set colour to named_colour", "set colour to named_colour, turn takes 4")),
    "turn.others_keep_their_cards": ("catch", (CATCH, CATCH + ", seat takes 1")),
    "turn.match_decides": ("play#refused", ("with: value of card is value of top", "with: card is top")),
    "turn.draw_is_open": ("draw", ("seat takes 1, set has_drawn", "seat takes 0, set has_drawn")),
    "turn.only_the_drawn_card": ("draw", ("require: card is drawn", "require: yes")),
    "pile.shuffled_when_due": ("draw", ("emptying and reshuffle is when_emptied", "emptying")),
    "pile.nothing_to_draw": ("draw", ("last_dealt is none and exhausted_draw is ends_turn", "last_dealt is none")),
    "stack.attacks_the_next": ("play", ("then: [set attack to chrapek]}", "then: [set attack to none]}")),
    "stack.same_kind_answers": ("play#refused", ("require: card is answering", "require: no")),
    "intercept.only_a_copy": ("play", ("allow: intercepting and card is top", "allow: intercepting")),
    "intercept.who_and_when": ("play", ("require: intercept_self is allowed", "require: yes")),
    "call.silence_is_caught": ("play", ("and seat is not target and", "and")),
    "call.until_the_next_move": ("draw", ("{action: [play, draw], step: begin", "{action: play, step: begin")),
    "win.last_zarlok": ("play", ("attack is zarlok and last_zarlok is served", "attack is zarlok")),
    "card.barwnik_gives_the_colour": ("play", ("set colour to named_colour", "set colour to blue")),
    "card.silence_lasts": ("speak", ("when: seat is silencer", "when: no")),
    "card.speaker_pays": ("speak", ("seat takes speak_penalty", "turn takes speak_penalty")),
    "card.one_slap_each": ("slap", (", set slap_due to no]", "]")),
    "card.slowest_pays": ("slap", ("seat takes slap_penalty", "turn takes slap_penalty")),
    "card.rule_stays": (
        "break_rule#refused",
        ("takes breach_penalty]", "takes breach_penalty, set rule_invented to no]"),
    ),
    "card.breaker_pays": ("break_rule", ("seat takes breach_penalty", "turn takes breach_penalty")),
    NO_CLASH: ("play", ("        instead_of: turn.lay\n", "")),
}


def test_no_theorem_is_left_out():
    """The two that a game proves, and no game refutes, are in test_built_in.py."""
    assert {*BREAKS, ALL_APPLY, CAN_BE_WON} == set(ruleset("prosiaki").theorems)


AT_ONCE = "and unanswerable_attack is automatic\n        then: [turn gives_in]\n    examples:\n      - name: {en: two "
BYSTANDER = "turn takes 1, next of turn takes zarlok_draw * attack_size - 1, set attack to none, set attack_size to 0"
SWAP = "move all from hand of seat to hand of left of seat, move all from hand of left of seat to hand of seat"


def served(cards, effects):
    """Returns the edit that gives other effects to a chain of these cards that is served at once."""
    return AT_ONCE + cards, AT_ONCE.replace("turn gives_in", effects) + cards


MORE_BREAKS = [
    ("stack.automatic_costs", "play", served("Żarłoki", BYSTANDER + ", turn ends_turn")),
    ("stack.automatic_costs", "play", (SERVED, SERVED.replace("[turn", "[next of turn"))),
    ("stack.chrapek_costs", "play", served("Chrapki", "next of turn gives_in")),
    ("turn.after_play", "play", served("Żarłoki", "turn gives_in, seat begins_turn")),
    (
        "turn.others_keep_their_cards",
        "pass",
        (
            PASS,
            f"{PASS}\n      - {{action: pass, step: begin, when: size of hand of seat is size of hand of left of seat, "
            f"then: [{SWAP}]}}",
        ),
    ),
    (
        "call.until_the_next_move",
        "catch",
        ("allow: target is forgetful and", "allow: (target is forgetful or seat is not left of target) and"),
    ),
    ("turn.only_the_drawn_card", "play", ("require: card is drawn", "require: card is drawn or card is barwnik")),
    ("turn.play_moves_one_card", "play", (SERVED, SERVED.replace("gives_in", "takes 1"))),
    ("turn.others_keep_their_cards", "pass", (PASS, PASS.replace("[seat", "[seat takes 1, seat"))),
]


@pytest.mark.parametrize(
    ("theorem", "action", "edit"), [*((name, *each) for name, each in BREAKS.items()), *MORE_BREAKS]
)
def test_a_broken_ruleset_refutes(theorem, action, edit, tmp_path):
    observer = Observer(broken := ruleset(edited(tmp_path, edit)))
    goals, known = breaches(observer)[theorem], {name: each.invariant for name, each in invariants(observer).items()}
    case, _ = Induction(broken, goals, known).case(action, lambda _: None, goals)
    solver, reach = Solver(case.rules.script), Reach(observer)
    assert SAT in [solver.ask([*case.assumed.values(), met]) for met in case.met.values()]
    assert any(reach.by_play(goals, 50) for _ in range(60))


@pytest.mark.parametrize("theorem", ["stack.zarlok_costs", "call.caught_once", "cards.conserved"])
def test_the_solver_alone_finds_the_game_too(theorem, tmp_path):
    observer = Observer(ruleset(edited(tmp_path, BREAKS[theorem][1])))
    name, goal = next(iter(breaches(observer)[theorem].items()))
    assert list(Reach(observer).by_solver({name: goal}, 3, Effort()))
