"""The rules live in YAML alone."""

import re
import subprocess
import sys
from random import Random

import pytest

from prosiaki_ref import Game
from prosiaki_ref.language.errors import plain
from prosiaki_ref.language.files import shipped
from tests.language.helpers import ROOT, ruleset

SOURCES = [
    path
    for part in ("language", "engine", "generate", "prover")
    for path in (ROOT / "prosiaki_ref" / part).rglob("*.py")
]


def words_of_the_game():
    words = set()
    for rules in map(ruleset, shipped()):
        words |= {*rules.rules, *rules.rulings, *rules.constants, *rules.cards}
        words |= {value for value in rules.card_names if not value.isdigit()}
    return words - {"skip", "reverse", "wild"}  # cards of uno, but everyday words too


def test_no_source_names_a_card_a_rule_a_ruling_or_a_penalty():
    pattern = re.compile(rf"(?<![a-z0-9_])(?:{'|'.join(map(re.escape, words_of_the_game()))})(?![a-z0-9_])")
    assert pattern.search(plain("a Żarłok")) and len(SOURCES) > 20
    found = {str(path.relative_to(ROOT)): set(pattern.findall(plain(path.read_text("utf-8")))) for path in SOURCES}
    assert {path: words for path, words in found.items() if words} == {}


def test_another_game_refuses_by_its_own_rules():
    game = Game(ruleset("ladder"))
    state = game.load({"top": "sun-low", "rung": 2, "hands": [["sun-mid", "moon-high"], ["comet"]]})
    assert [game.describe(action) for action in game.legal_actions(state)] == ["0 climbs moon-high", "0 stumbles"]
    assert game.apply(state, "0 climbs sun-mid").rule == "ladder.higher"
    assert game.table(game.apply(game.apply(state, "0 climbs moon-high"), "1 climbs comet"))["champion"] == 1


@pytest.mark.parametrize("seed", range(5))
def test_another_game_is_played_to_its_end(seed):
    game, random = Game(ruleset("ladder")), Random(seed)
    state = game.deal(3, starter=1, seed=seed)
    while actions := game.legal_actions(state):
        state = game.apply(state, random.choice(actions))
    table = game.table(state)
    assert table["hands"][table["champion"]] == []
    assert len(sum(table["hands"], table["draw_pile"] + table["play_pile"])) == 13


def test_the_engine_loads_no_solver_test_tool_or_command_line():
    code = """import sys, prosiaki_ref as p
game = p.Game(p.load_ruleset())
game.legal_actions(game.deal(2))
print(sorted({"z3", "hypothesis", "pytest", "click", "yaml"} & set(sys.modules)))"""
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == "['yaml']"
