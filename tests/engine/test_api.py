import re

import pytest

import prosiaki_ref
from prosiaki_ref import Game, SpecError, load_ruleset
from tests.language.helpers import ROOT, ruleset

GAME = Game(ruleset())
TABLE = {"top": "green-3", "hands": [["green-5", "red-1"], ["red-2"]]}
STATE = GAME.load(TABLE)
JUNK = [None, 2.5, 10**5000, b"x", "", "\0", "x" * 5000, [[]], [None], {1: 2}, {"type": []}, object()]


def test_the_public_names():
    assert prosiaki_ref.__all__ == ["Action", "Game", "Refusal", "Ruleset", "SpecError", "State", "load_ruleset"]
    assert all(getattr(prosiaki_ref, name) for name in prosiaki_ref.__all__)


def test_the_code_in_the_manual_prints_what_the_manual_shows(capsys):
    page, names = (ROOT / "docs/python-api.md").read_text("utf-8"), {}
    blocks = re.findall(r"```python\n(.*?)```\s+```text\n(.*?)```", page, re.S)
    assert len(blocks) == page.count("```python") > 0
    for code, shown in blocks:
        exec(code, names)
        assert capsys.readouterr().out == shown
    assert all(f"`{name}" in page for name in prosiaki_ref.__all__)


CALLS = {
    "load_ruleset": load_ruleset,
    "Game": Game,
    "rulings": lambda junk: Game(ruleset("ladder"), junk or 1),
    "ruling": lambda junk: GAME._machine.rulings({"opener": junk}),
    "players": GAME.deal,
    "starter": lambda junk: GAME.deal(2, junk),
    "carried": lambda junk: GAME.deal(2, turn=junk),
    "table": GAME.load,
    "hands": lambda junk: GAME.load(TABLE | {"hands": junk}),
    "hand": lambda junk: GAME.load(TABLE | {"hands": [junk, ["red-2"]]}),
    "top": lambda junk: GAME.load(TABLE | {"top": junk}),
    "turn": lambda junk: GAME.load(TABLE | {"turn": junk}),
    "rest": lambda junk: GAME.load(TABLE | {"rest": junk}),
    "action": lambda junk: GAME.apply(STATE, junk),
    "seat": lambda junk: GAME.apply(STATE, {"type": "draw", "seat": junk}),
    "card": lambda junk: GAME.apply(STATE, {"type": "play", "seat": 0, "card": junk}),
}


@pytest.mark.parametrize("call", CALLS)
def test_bad_input_is_a_spec_error(call):
    for junk in JUNK:
        with pytest.raises(SpecError):
            CALLS[call](junk)


@pytest.mark.parametrize("seed", [None, "7", 0.5])
def test_a_seed_is_a_whole_number(seed):
    for start in (lambda: GAME.deal(2, seed=seed), lambda: GAME.load(TABLE, seed)):
        with pytest.raises(SpecError, match="seed"):
            start()


def test_an_action_means_the_same_in_each_of_its_forms():
    for action in GAME.legal_actions(STATE):
        after = GAME.apply(STATE, action)
        assert after == GAME.apply(STATE, GAME.describe(action)) == GAME.apply(STATE, GAME.wire(action)) != STATE
        assert GAME.wire(GAME.describe(action)) == GAME.wire(action)
        assert GAME.describe(GAME.wire(action)) == GAME.describe(action)


def test_a_refusal_names_every_rule_in_the_way_and_keeps_the_state():
    refusal = GAME.apply(STATE, "0 plays blue-7")
    assert (refusal.rule, refusal.rules, refusal.state) == ("turn.lay", ("turn.lay", "turn.match"), STATE)


def test_scores_are_carried_into_a_deal():
    game = Game(ruleset("svintus"))
    assert game.table(game.deal(2, scores=[4, 9]))["scores"] == [4, 9]
