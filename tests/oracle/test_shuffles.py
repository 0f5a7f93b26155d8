"""Rules that decide on a card just drawn from a shuffled pile, whose order the kit has not seen."""

import pytest

from prosiaki_ref.conformance.failures.scenarios import as_scenario
from prosiaki_ref.conformance.referee import referee
from prosiaki_ref.generate.plans import Plan
from prosiaki_ref.language.scenario import Deal
from tests.kit import ruleset
from tests.oracle.transcripts import driver_of, house, judge_of, plan_of, without_keys

RULE = "rules:\n- id: house.rule\n  text: A rule.\n  clauses:\n"
MISFIT = "last_dealt is not none and last_dealt is not matching"


def on_draws(*steps):
    """One more step of `draw` for each condition and its effects."""
    names = [f"more{number}" for number in range(len(steps))]
    clauses = (
        f"  - {{action: draw, step: {n}, when: {w}, then: [{t}]}}\n" for n, (w, t) in zip(names, steps, strict=True)
    )
    return f"actions: {{draw: {{steps: [begin, take, {', '.join(names)}, look]}}}}\n{RULE}{''.join(clauses)}"


HOUSES = {
    "a second draw": f"{RULE}  - {{action: draw, step: look, when: {MISFIT}, then: [seat takes 1]}}",
    "up to ten draws": on_draws(*[(MISFIT, "seat takes 1")] * 9),
    "by several seats": on_draws(
        (MISFIT, "left of seat takes 1"),
        ("colour of last_dealt is red", "right of seat takes 2"),
        ("last_dealt is numbered", "seat takes 2"),
    ),
    "on a hand": on_draws(
        ("'for some card c in hand of seat, colour of c is blue'", "seat takes 2, left of seat takes 1")
    ),
    "laid at once": on_draws(("last_dealt is matching", "lay last_dealt from seat, left of seat takes 1")),
    "laid and shuffled in": on_draws(
        ("yes", "lay last_dealt from seat, seat takes 1"),
        ("last_dealt is numbered", "lay last_dealt from seat, shuffle play_pile into draw_pile, left of seat takes 1"),
    ),
}
TABLE = {"hands": [["red-1"], ["red-2"], ["red-3"]], "rest": "play_pile"}


def games(rules, hidden):
    """A draw across a reshuffle; then each card of the hand is offered, which shows what is remembered of it."""
    start = plan_of(rules, TABLE, "0 draws")
    for seed in range(12):
        hand = driver_of(rules, seed=seed).play(start).replies[-1]["table"]["hands"][0]
        offers = [("play", 0, card, "red", False) for card in hand]
        yield without_keys(driver_of(rules, seed=seed).play(Plan(start.table, (*start.actions, *offers))), *hidden)


@pytest.mark.parametrize("hidden", [(), ("draw_pile", "play_pile")], ids=["piles shown", "piles hidden"])
@pytest.mark.parametrize("name", HOUSES)
def test_every_order_of_the_cards_is_followed(name, hidden, tmp_path):
    judge = judge_of(rules := house(tmp_path, HOUSES[name]))
    for game in games(rules, hidden):
        judged = judge.judge(game, judge.every)
        assert judged.fault is None and judged.kept >= 2
        assert judged.kept == len(game.replies) or name in ("up to ten draws", "laid and shuffled in")


# Where any card may have been buried, there are too many ways to rule them all out.
@pytest.mark.parametrize("name", [name for name in HOUSES if name != "laid and shuffled in"])
def test_an_engine_without_the_rule_is_still_caught(name, tmp_path):
    judge = judge_of(house(tmp_path, HOUSES[name]))
    assert any(judge.judge(game, judge.every).fault for game in games(ruleset("prosiaki"), ()))


@pytest.mark.parametrize("name", HOUSES)
def test_the_game_is_saved_so_that_the_referee_finds_it_legal(name, tmp_path):
    judge = judge_of(rules := house(tmp_path, HOUSES[name]))
    for game in games(rules, ()):
        judged = judge.judge(game, judge.every)
        scenario = as_scenario(judge, judge.judge(game.through(judged.kept - 2), judge.every))
        assert [played.problem for played in referee(judge.machine, scenario, {}).steps if played.problem] == []


def test_a_run_of_cards_is_as_long_as_the_draw_before_it_allows(tmp_path):
    effects = "[seat takes 1, deal to seat until numbered]"
    clause = f"  - {{action: gamble, then: {effects}}}\n  - {{action: gamble, allow: yes}}"
    judge = judge_of(rules := house(tmp_path, f"actions: {{gamble: {{}}}}\n{RULE}{clause}"))
    for seed in range(30):
        game = without_keys(driver_of(rules, seed=seed).play(plan_of(rules, TABLE, "0 gamble")), "draw_pile")
        assert len(game.replies[1]["table"]["hands"][0]) >= 3
        assert judge.judge(game, judge.every).fault is None


def test_a_deal_that_looks_at_a_hand_and_then_adds_to_it():
    """The victim of an opening Żarłok has no answer, and may well draw one."""
    rules, rulings = ruleset("prosiaki"), {"opener_effect": "applies", "unanswerable_attack": "automatic"}
    judge, driver = judge_of(rules, rulings=rulings), driver_of(rules, rulings)
    deals = [driver.play(Plan({}, (), Deal(2, 0))) for _ in range(1500)]
    served = [
        deal for deal in deals if len(hand := deal.replies[0]["table"]["hands"][0]) == 11 and "zarlok" in str(hand)
    ]
    assert served and all(judge.judge(deal, judge.declared).kept == 1 for deal in served)


def test_too_many_cards_are_a_fault_however_many_ways_there_are_to_pick_the_right_number(tmp_path):
    judge, greedy = judge_of(ruleset("prosiaki")), house(tmp_path, "constants: {catch_penalty: 40, hand_size: 9}")
    caught = plan_of(
        greedy, {"hands": [["green-5", "red-1"], ["red-2"]], "rest": "play_pile"}, "0 plays green-5", "1 catches 0"
    )
    for plan in (caught, Plan({}, (), Deal(10, 0))):
        assert "hands" in judge.judge(driver_of(greedy).play(plan), judge.every).fault.keys


def test_a_move_from_a_pile_that_does_not_happen_excuses_no_wrong_draw_or_deal(tmp_path):
    clause = "{event: takes, step: rest, when: owed > 50, then: [move top from play_pile to hand of who]}"
    judge = judge_of(rules := house(tmp_path, f"{RULE}  - {clause}"))
    for plan in (plan_of(rules, TABLE, "0 draws"), Plan({}, (), Deal(3, 0))):
        game = driver_of(rules).play(plan)
        assert judge.judge(game, judge.every).fault is None
        game.replies[-1]["table"]["turn"] = 2
        assert judge.judge(game, judge.every).fault.keys == ("turn",)


def test_a_draw_of_a_whole_shuffled_pile_is_judged_although_a_card_moves_by_a_pile(tmp_path):
    clause = "{action: draw, step: look, then: [move top from play_pile to hand of seat]}"
    judge = judge_of(rules := house(tmp_path, f"{RULE}  - {clause}"))
    table = {"hands": [["red-1"], ["red-2"], ["red-3"]], "play_pile": ["green-3", "blue-5"], "rest": 1}
    game = driver_of(rules).play(plan_of(rules, table, "0 draws"))
    assert judge.judge(game, judge.every).fault is None
    game.replies[-1]["table"]["turn"] = 2
    assert judge.judge(game, judge.every).fault.keys == ("turn",)


def test_a_numbered_opener_speaks_for_that_ruling_even_where_the_other_bars_a_card_too():
    judge = judge_of(rules := ruleset("uno"))
    game = driver_of(rules, {"opener": "number"}).play(Plan({}, (), Deal(2, 0)))
    opener = judge.follow(without_keys(game, "draw_pile", "play_pile"), judge.every).opener
    assert (opener.rulings.known["opener"], opener.chance) == ("number", 76 / 104)
