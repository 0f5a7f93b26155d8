"""What the solver's counts of a few cards do not show, under conditions that random games do not meet."""

import pytest

from prosiaki_ref.prover import goals
from prosiaki_ref.prover.diff import diff
from prosiaki_ref.prover.diff.pair import Pair
from prosiaki_ref.prover.diff.sameness import proved_the_same
from prosiaki_ref.prover.induction import Induction
from prosiaki_ref.prover.moments import Observer
from prosiaki_ref.prover.time_limit import UNLIMITED
from tests.kit import ruleset
from tests.prover.houses import SMALL, house, last_state, rule, theorem

SWAP = "[move all from hand of seat to hand of left of seat, move all from hand of left of seat to hand of seat]"
BURY = "[move all from hand of seat to draw_pile, move all from hand of left of seat to draw_pile]"
RARE = "players is 7 and size of draw_pile is 0 and size of play_pile is 9"
CODE = "variables: {code: {type: number, key: code, means: A number.}}\n"
BURYING = CODE + "actions: {bury: {verb: buries, means: Bury two hands., steps: [swap, bury]}}\n"
PASSING = "actions: {pass: {steps: [hand_on, swap, bury]}}\n"


@pytest.mark.parametrize(
    ("parent", "head", "action", "rare"),
    [
        (SMALL, BURYING, "bury", "code is 7319 and size of draw_pile is 1 and size of play_pile is 2"),
        pytest.param("prosiaki", PASSING, "pass", RARE, marks=pytest.mark.slow),
    ],
    ids=["small", "prosiaki"],
)
def test_hands_that_are_swapped_before_they_are_buried_make_another_game(parent, head, action, rare, tmp_path):
    bury = house(tmp_path, head + rule(f"action: {action}, step: bury, when: {rare}, then: {BURY}"), parent)
    swap = rule(f"action: {action}, step: swap, when: {rare}, then: {SWAP}", name="house.swap")
    [found] = diff(ruleset(bury), ruleset(house(tmp_path, swap, bury, "swap"))).differences
    assert found.subject == "house.swap" and list(found.outcomes[0]) == ["draw_pile"]
    assert list(last_state(found.played_by, found.game).draw_pile) in [each["draw_pile"] for each in found.outcomes]


def test_a_card_laid_before_the_opener_is_not_one_laid_after_it(tmp_path):
    def dealing(name, *effects):
        clause = f"action: deal, step: turn_up, instead_of: small.deal, then: [{', '.join(effects)}]"
        return ruleset(house(tmp_path, rule(clause), name=name))

    one = dealing("one", "turn up a card", "lay red-1 from 0", "lay blue-2 from 0")
    other = dealing("other", "lay red-1 from 0", "turn up a card", "lay blue-2 from 0")
    assert proved_the_same(Pair(one, other), UNLIMITED)


def test_a_swap_of_cards_that_nothing_names_is_a_change(tmp_path):
    alike = "size of hand of 0 is size of hand of 1 and count of top in hands is 0 and size of play_pile > 0"
    text = "cards: {4: {}, 5: {}}\nactions: {swap: {verb: swaps, means: Swap hands.}}\n"
    text += rule(f"action: swap, when: players is 2 and {alike}, then: {SWAP}")
    rules = ruleset(house(tmp_path, text + theorem("steps: [{after: swap, then: unchanged}]")))
    goal = goals.breaking(Observer(rules), rules.theorems["house.claim"].claims)
    assert list(Induction(rules, {"goal": goal}).run().gaps) == ["goal"]
