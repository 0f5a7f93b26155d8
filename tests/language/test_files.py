"""A file as people save it gives the same result as a clean one."""

import codecs
import unicodedata

import pytest

from prosiaki_ref import load_ruleset
from prosiaki_ref.language.scenario_file import load_scenario
from tests.language.helpers import problems, refusal, written

HOUSE_RULE = """extends: prosiaki
title: Żarłok
constants:
  zarlok_draw: 4        # more than printed
rulings:
  intercept_next: direction
"""
SCENARIO = """name: dwa Żarłoki
table: {top: green-3, hands: [[green-zarlok, red-1, red-2], [blue-zarlok, red-4, red-5], [blue-0]]}
actions: [0 plays green-zarlok, 1 plays blue-zarlok, 2 accepts]
expect: {hand_sizes: [2, 2, 7], turn: 0}
"""
SAVED = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 with no mark": lambda text: text.encode("utf-16-le"),
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n \t\n"),
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "no last line break": str.rstrip,
    "no-break spaces": lambda text: text.replace("\n  ", "\n\xa0\xa0").replace(": ", ":\xa0"),
    "document marks": lambda text: f"---\n{text}...\n",
    "empty keys": lambda text: f"format:\n{text}deck:\n  # zarlok: 2\n",
}


@pytest.mark.parametrize("saved", SAVED)
def test_a_house_rule(tmp_path, saved):
    rules = load_ruleset(str(written(tmp_path, SAVED[saved](HOUSE_RULE), "nasze zasady.yml")))
    assert (rules.title.en, rules.base, rules.constants["zarlok_draw"]) == ("Żarłok", "prosiaki", 4)
    assert rules.rulings["intercept_next"].values == ("direction",)


def check(path):
    rules, game = load_scenario(path)
    assert [move.action[2:3] for move in game.moves] == [("green-zarlok",), ("blue-zarlok",), ()]
    assert (game.expect, problems(rules, game)) == ({"hand_sizes": [2, 2, 7], "turn": 0}, [])


@pytest.mark.parametrize("saved", SAVED)
def test_a_scenario(tmp_path, saved):
    check(written(tmp_path, SAVED[saved](SCENARIO), "game.yml"))


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("green-", "Green-"),
        ("zarlok", "żarłok"),
        ("zarlok", "ŻARŁOK"),
        ("zarlok", unicodedata.normalize("NFD", "żarłok")),
        ("0 plays", "Seat 0  Play"),
        ("2 accepts", "2 accepts."),
    ],
)
def test_spellings_in_a_scenario(tmp_path, clean, typed):
    check(written(tmp_path, SCENARIO.replace(clean, typed)))


def test_windows_1250_is_refused_by_name(tmp_path):
    error = refusal(load_ruleset, written(tmp_path, HOUSE_RULE.encode("cp1250")))
    assert "Windows-1250" in error.cause and (error.place.line, error.place.column) == (2, 8)


def test_a_missing_file_or_a_folder(tmp_path):
    written(tmp_path, HOUSE_RULE, "house.yml")
    assert "did you mean" in refusal(load_ruleset, tmp_path / "house.yaml").cause
    assert "no such file" in refusal(load_scenario, tmp_path / "game.yaml").cause
    assert "not a file" in refusal(load_scenario, tmp_path).cause
