"""A proof covers every start that the engine allows."""

import pytest

from prosiaki_ref import Game
from prosiaki_ref.language.errors import Word
from prosiaki_ref.language.loader import read_condition
from prosiaki_ref.prover.find import find
from prosiaki_ref.prover.goals import reaching
from prosiaki_ref.prover.induction import Induction
from prosiaki_ref.prover.moments import Observer
from tests.kit import ruleset
from tests.prover.houses import house, last_state, proofs, rule, theorem

STOCK = "variables: {stock: {type: number, key: stock, loaded: false, means: A count., start: %s}}\n"
ROUND = "variables: {round: {type: number, key: round, carried: true, means: Deals so far.}}\nloadable: round is 0\n"
COUNTING = rule("action: deal, step: hands, then: add 1 to round")
OPENED = "history: {opened: {type: number, means: The play pile at first., after: {deal: size of play_pile}}}\n"
BURYING = rule("action: deal, step: turn_up, when: waiting is costs, instead_of: small.deal, then: turn up until low")
LOW = "definitions: {low: {of: {card: card}, is: value of card is 1}}\n"
FALSE_AT_A_DEAL = {
    "a start value": (STOCK % "size of hands + size of draw_pile + size of play_pile", "stock is 8"),
    "a start value from the top card": (STOCK % "if top is none then 0 else 1", "stock is 1"),
    "a carried value": (ROUND + COUNTING, "round <= 1"),
    "a carried value below zero": (ROUND + COUNTING, "round >= 0"),
    "cards under the opener": (OPENED + LOW + BURYING, "opened <= 1"),
}


@pytest.mark.parametrize(("text", "claim"), FALSE_AT_A_DEAL.values(), ids=FALSE_AT_A_DEAL)
def test_what_is_false_after_some_deal_is_refuted_by_that_deal(text, claim, tmp_path):
    proof = proofs(tmp_path, text + theorem(f"always: {claim}"))["house.claim"]
    rules = ruleset(tmp_path / "house.yaml")
    assert proof.status == "refuted" and proof.game.deal and not proof.game.moves
    assert last_state(rules, proof.game)
    # The random games would have saved the verdict, so ask the solver alone.
    goal = reaching(Observer(rules), read_condition(rules, Word(f"not ({claim})")))
    assert Induction(rules, {"goal": goal}).run().gaps["goal"].case == "deal"


def test_the_prover_and_the_engine_agree_on_a_start_value(tmp_path):
    text = STOCK % "size of hands + size of draw_pile + size of play_pile" + theorem("always: stock is 0 or stock is 8")
    assert proofs(tmp_path, text)["house.claim"].status == "proved"
    game = Game(ruleset(tmp_path / "house.yaml"))
    assert game.table(game.deal(2))["stock"] == 0


def test_cards_may_lie_below_a_numbered_opener(tmp_path):
    rules = ruleset(house(tmp_path, OPENED, "prosiaki"))
    found = find(rules, read_condition(rules, Word("opened > 1")), {})
    assert found.game.rulings == {"opener": "number"} and len(last_state(rules, found.game).play_pile) == 2


def test_two_cards_are_told_apart_in_a_deck_too_large_to_track():
    rules = ruleset("prosiaki")
    goal = reaching(Observer(rules), read_condition(rules, Word("red-1 is not blue-2")))
    assert list(Induction(rules, {"goal": goal}).run().gaps) == ["goal"]
