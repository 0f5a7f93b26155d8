"""Rule ids, ruling names and their values are permanent. More may be added."""

import pytest

from prosiaki_ref.language.files import shipped
from tests.language.helpers import ruleset

MARKS = {
    "printed": """setup.shuffle setup.deal setup.starter turn.order turn.lay turn.match turn.draw turn.drawn
        call.needed call.catch call.window intercept.copy intercept.window intercept.next stack.answer stack.chrapek
        stack.zarlok win.first win.final""",
    "inferred": "setup.deck card.baleryna card.barwnik card.milczek card.stompek card.bystrzak pile.reshuffle",
    "convention": "setup.opener pile.exhausted table.conserved table.refusal",
}
RULINGS = {
    "intercept_next": ("left", "direction"),
    "intercept_window": ("next_move", "while_on_top"),
    "intercept_self": ("refused", "allowed"),
    "intercept_barwnik": ("allowed", "refused"),
    "intercepted_zarlok": ("adds", "restarts"),
    "baleryna_for_two": ("passes", "repeats"),
    "last_zarlok": ("ignored", "served"),
    "unplayable_draw": ("waits", "ends_turn"),
    "unanswerable_attack": ("waits", "automatic"),
    "reshuffle": ("when_needed", "when_emptied"),
    "opener": ("any", "number"),
    "opener_effect": ("none", "applies"),
    "exhausted_draw": ("ends_turn", "waits"),
    "catch_after_lost_turn": ("closed", "open"),
}


@pytest.mark.parametrize("name", ["prosiaki", "prosiaki-120"])
def test_the_rules_and_rulings(name):
    marks = {rule: [mark] for mark, rules in MARKS.items() for rule in rules.split()}
    assert (len(marks), len(RULINGS)) == (30, 14)
    assert {rule: list(shape.source) for rule, shape in ruleset(name).rules.items()} == marks
    assert {key: ruling.values for key, ruling in ruleset(name).rulings.items() if not ruling.quiet} == RULINGS


@pytest.mark.parametrize(("name", "size"), [("prosiaki", 92), ("prosiaki-120", 120), ("svintus", 112)])
def test_the_decks(name, size):
    assert sum(ruleset(name).deck.values()) == size


@pytest.mark.parametrize("name", shipped())
def test_every_rule_is_in_both_languages_and_a_printed_one_cites_its_section(name):
    for rule in ruleset(name).rules.values():
        assert rule.text.pl and all(note.pl for note in rule.notes), rule.id
        assert rule.source.get("printed") != "", rule.id
