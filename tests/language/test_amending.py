"""The forms that amend other rules: `unspecified`, `after`, `instead_of` with `only` or alone, and `old`."""

import pytest

from prosiaki_ref import Game, Refusal, SpecError, load_ruleset
from prosiaki_ref.engine import interpreter
from prosiaki_ref.engine.chance import Dealer
from prosiaki_ref.engine.compiled.machine import Machine
from prosiaki_ref.language.actions import read_action
from prosiaki_ref.language.scenario_file import load_scenario
from tests.prover.houses import house, rules_named

TABLE = {
    "hands": [["red-1", "red-2"], ["blue-1"]],
    "play_pile": ["red-1"],
    "draw_pile": ["blue-2", "red-2", "blue-1", "blue-2"],
}
PUT, LAY = "0 puts red-2", "action: put, step: lay"
GIVES = "events: {gives: {fields: {who: {type: seat}}, does: {effect: [deal 1 to who, set laid to 50]}}}\n"
THERE, BACK = "move all from hand of 0 to hand of 1", "move all from hand of 1 to hand of 0"


def play(folder, action=PUT, more=GIVES, **rules):
    """Returns what the action comes to, on which the interpreter and the compiled engine agree."""
    ruleset = load_ruleset(house(folder, more + rules_named(**rules)))
    game = Game(ruleset)
    before, asked = game.load(TABLE), read_action(ruleset, action, 2)
    outcome = interpreter.run(ruleset, before, asked, game.rulings, Dealer())
    assert Machine(ruleset).step(before, asked, game.rulings, Dealer()) == outcome
    answer = game.apply(before, asked)
    assert (answer.state if outcome.refusal else answer) == outcome.state
    found = dict(zip(ruleset.variables, outcome.state.variables, strict=True)) | game.table(outcome.state)
    return found | {"answer": answer, "before": before, "listed": asked in game.legal_actions(before)}


@pytest.mark.parametrize(
    ("clause", "listed"),
    [
        ("action: put, unspecified: value of card is 2", False),
        ("action: put, when: seat is 0, unspecified: value of card is 2", False),
        ("action: put, step: look, unspecified: begun", True),
        ("event: gives, unspecified: who is 1", True),
    ],
)
def test_an_unspecified_action_changes_nothing(tmp_path, clause, listed):
    found = play(tmp_path, gap=[clause], gift=[f"{LAY}, then: left of seat gives"])
    assert found["answer"] == Refusal("gap", ("gap",), found["before"], unspecified=True)
    assert found["listed"] is listed


def test_an_unspecified_that_does_not_hold_is_not_felt(tmp_path):
    assert play(tmp_path, gap=["action: put, when: seat is 1, unspecified: value of card is 2"])["laid"] == 1


@pytest.mark.parametrize(("step", "cards"), [("", 1), ("step: refused,", 1), ("step: look,", 2)])
def test_an_unspecified_attempt_is_not_punished(tmp_path, step, cards):
    fine, gap = "action: put, step: refused, then: deal 1 to seat", f"action: put, {step} unspecified: 'yes'"
    found = play(tmp_path, "1 puts blue-1", fine=[fine], gap=[gap])
    assert (len(found["hands"][1]), found["answer"].unspecified) == (cards, cards == 1)


def test_may_is_false_of_an_unspecified_action(tmp_path):
    asking = f"{LAY}, when: not seat may wait, then: deal 1 to 1"
    assert play(tmp_path, ask=[asking])["hands"][1] == ["blue-1"]
    assert play(tmp_path, ask=[asking], gap=["action: wait, unspecified: 'yes'"])["hands"][1] == ["blue-1", "blue-2"]


def test_after_reads_first_and_sets_last(tmp_path):
    later = f"{LAY}, after: z, when: laid is 0, then: add 7 to laid"
    assert play(tmp_path, a=[later], z=[f"{LAY}, then: seat gives"])["laid"] == 7


def test_after_puts_cards_in_order_whatever_the_ids(tmp_path):
    found = play(
        tmp_path,
        a=[f"{LAY}, after: b, then: deal 1 to 0"],
        b=[f"{LAY}, after: c, then: deal 1 to 1"],
        c=[f"{LAY}, then: move blue-2 from draw_pile to play_pile"],
    )
    assert found["hands"] == [["blue-1", "red-1"], ["blue-1", "red-2"]]


@pytest.mark.parametrize(
    ("keys", "laid", "begun", "top"),
    [
        ("only: add 1 to laid", 0, True, "red-2"),
        ("only: add 1 to laid, then: add 5 to laid", 5, True, "red-2"),
        ("only: add 1 to laid, then: add 5 to laid, when: seat is 1", 1, True, "red-2"),
        ("only: [lay card from seat, set begun to yes]", 1, False, "red-1"),
        ("when: seat is 0", 0, False, "red-1"),
        ("when: seat is 1", 1, True, "red-2"),
    ],
)
def test_instead_of_takes_out_what_it_names(tmp_path, keys, laid, begun, top):
    found = play(tmp_path, own=[f"{LAY}, instead_of: small.put, {keys}"])
    assert (found["laid"], found["begun"], found["play_pile"][0]) == (laid, begun, top)


@pytest.mark.parametrize(
    ("effects", "keys"),
    [
        (f"{THERE}, set laid to 3, {BACK}", "only: set laid to 3"),
        (f"{THERE}, {BACK}", f"only: {BACK}, when: seat is 1"),
        (f"deal 0 to 0, {THERE}, deal 1 to 0", f"only: deal 1 to 0, then: {BACK}"),
    ],
)
def test_moves_still_happen_at_once_beside_only(tmp_path, effects, keys):
    rules = {"swap": [f"action: wait, then: [{effects}]"], "own": [f"action: wait, instead_of: swap, {keys}"]}
    assert play(tmp_path, "0 waits", **rules)["hands"] == TABLE["hands"][::-1]


def test_a_clause_with_after_still_sets_first_beside_only(tmp_path):
    later = f"{LAY}, after: small.put, then: [seat gives, set laid to 9]"
    assert (
        play(tmp_path, later=[later], own=[f"{LAY}, instead_of: later, only: set laid to 9, when: 'no'"])["laid"] == 50
    )


@pytest.mark.parametrize(
    ("clause", "laid"),
    [
        ("instead_of: five, only: add 5 to laid, then: add 6 to laid", 6),
        ("instead_of: five", 0),
        ("instead_of: five, when: seat is 1", 5),
        ("instead_of: small.put", 0),
        ("after: five, then: add 8 to laid", 8),
    ],
)
def test_a_rule_with_only_can_be_amended_in_turn(tmp_path, clause, laid):
    five = f"{LAY}, instead_of: small.put, only: add 1 to laid, then: add 5 to laid"
    assert play(tmp_path, five=[five], also=[f"{LAY}, {clause}"])["laid"] == laid
    assert play(tmp_path, also=[f"{LAY}, {clause}"], five=[five])["laid"] == laid


def test_of_two_rules_that_replace_one_effect_the_first_written_prevails(tmp_path):
    five, six = (f"{LAY}, instead_of: small.put, only: add 1 to laid, then: add {n} to laid" for n in (5, 6))
    assert play(tmp_path, z=[five], a=[six])["laid"] == 5


def test_old_reads_the_state_as_the_action_or_event_began(tmp_path):
    clause = "action: put, step: look, when: old top is red-1, then: set laid to 10 * old size of hand of seat + laid"
    assert play(tmp_path, own=[clause])["laid"] == 21
    event = (
        "events: {counts: {fields: {who: {type: seat}}, steps: [a, b], does: {a: deal 2 to who, b: set laid to %s}}}\n"
    )
    raising = "action: put, step: look, then: seat counts"
    assert play(tmp_path, more=event % "old size of hand of who", own=[raising])["laid"] == 1


@pytest.mark.parametrize(
    ("clauses", "at", "cause"),
    [
        ("action: put, unspecified: laid", "laid", "a flag is needed"),
        ("action: put, unspecified: begun, then: deal 1 to seat", "put", "and one of"),
        ("action: put, unspecified: begun, instead_of: small.put", "small.put", "goes with `then`, or alone"),
        ("action: put, step: lai, unspecified: begun", "lai", "did you mean 'lay'"),
        ("action: put, unspecified: old begun", "old", "in clauses with a `step`"),
        ("action: put, require: old begun", "old", "in clauses with a `step`"),
        (f"{LAY}, then: set begun to new begun", "new", "theorems about steps"),
        (f"{LAY}, when: old last_dealt is none, then: deal 1 to 0", "last_dealt", "no meaning here"),
        (f"{LAY}, when: 'for some seat turn, old turn is 0', then: deal 1 to 0", "turn is 0", "cannot read 'turn'"),
        (f"{LAY}, then: 'for every seat s, deal old number of s to s'", "s to s", "cannot read 's'"),
        (f"{LAY}, after: small.pot, then: deal 1 to 0", "small.pot", "did you mean 'small.put'"),
        (f"{LAY}, after: small.win, then: deal 1 to 0", "small.win", "has no effect in the step lay"),
        ("action: put, after: small.put, require: begun", "small.put", "only with `then`"),
        (f"{LAY}, after: [own], then: deal 1 to 0}}, {{{LAY}, after: own, then: deal 2 to 0", "own]", "in a circle"),
        (f"{LAY}, only: add 1 to laid, then: deal 1 to 0", "add 1", "the one rule under `instead_of`"),
        (f"{LAY}, instead_of: [small.put, small.win], only: add 1 to laid", "add 1", "the one rule"),
        (f"{LAY}, instead_of: small.put, only: add 1 to laid, after: small.put", "add 1", "takes no `after`"),
        (f"{LAY}, instead_of: small.put, only: add 2 to laid", "add 2", "did you mean 'add 1 to laid'"),
        (f"{LAY}, instead_of: small.put, only: add 1 to laid, concerns: begun", "small.put", "or alone"),
        (f"{LAY}, instead_of: put, only: add 1 to laid", "add 1", "put is an action or an event"),
        ("action: put, instead_of: small.put", "put,", "say in which `step`"),
        ("instead_of: small.put", "own", "has `action` or `event`"),
    ],
)
def test_a_mistake_is_an_error_with_its_place(tmp_path, clauses, at, cause):
    with pytest.raises(SpecError) as error:
        load_ruleset(house(tmp_path, text := rules_named(own=[clauses])))
    assert cause in error.value.cause
    assert (error.value.place.line, error.value.place.column) == (2, text.index(at) + 1)


def test_a_scenario_lays_its_patches_over_the_ruleset(tmp_path):
    (path := tmp_path / "game.yaml").write_text("patches: [{constants: {hand_size: 3}}]\ndeal: {players: 2}\n")
    assert load_scenario(path)[0].constants["hand_size"] == 3
    path.write_text("deal: {players: 2}\npatches: [{extends: uno}]\n")
    with pytest.raises(SpecError, match="a patch cannot have `extends`") as error:
        load_scenario(path)
    assert error.value.place.line == 2
