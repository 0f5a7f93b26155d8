"""`play --from`, and the commands that step through a game and look into it."""

import re
import shutil
from pathlib import Path
from textwrap import dedent

import pytest
import yaml

from tests.ci.running import FAULTY, needs_node
from tests.kit import ROOT
from tests.playtest.test_play import DEAL, invoke, play
from tests.rulebook.books import house

TABLE = "table: {top: red-2, hands: [[red-zarlok, red-1, red-3], [green-zarlok, blue-1, blue-3]]}\n"
ATTACK = TABLE + "actions: [0 plays red-zarlok, 1 plays green-zarlok, 0 accepts]\n"
# Nothing says what seat 0 draws, but for the card that it goes on to play.
DEALT = "deal: {players: 2}\ntable: {top: red-2}\nactions: [0 draws, 0 plays red-7, 1 draws]\n"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(scenario, typed="", *options):
    Path("game.yaml").write_text(scenario, "utf-8")
    return play(typed, "--from", "game.yaml", "--seed", 1, *options)


def answers(shown):
    """The first line after each typed one."""
    return re.findall(r"^> .*\n(.*)", shown, re.M)


def test_it_tells_the_game_and_steps_through_it():
    shown = opened(ATTACK, "next\nback\nshow attack_size\nback all\nback\nnext 2\nshow attack_size\nnext 9\n")
    assert "\n3. seat 0 accepts: seat 0 draws 6" in shown.partition("\n> ")[0]
    assert answers(shown)[:-1] == [
        "there is no later action",
        "after action 2 of 3",
        "2",
        "at the start of the game",
        "this is the start of the game",
        "1. seat 0 plays red-zarlok",
        "2",
    ]
    assert "after action 3 of 3" in shown


def test_show_prints_the_hidden_variables():
    hidden, on_the_table = opened(ATTACK, "back\nshow\n").split("hidden variables:")[1].split("variables on the table:")
    assert "  attack: zarlok\n  attack_size: 2\n" in hidden and "  turn: seat 0\n" in on_the_table


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("show attack_size * zarlok_draw", "6"),
        ("show 0 may accept", "yes"),
        ("show left of turn", "seat 1"),
        ("show winner", "nobody"),
        ("show top", "green-zarlok"),
        ("show colour of top", "green"),
        ("show hand of 1", "blue-1 blue-3"),
        ("show atack_size", "unknown name 'atack_size'; did you mean 'attack_size'?"),
        ("show 1 +", "expected a name or a number, found the end"),
        ("show top + 1", "'top' is a card, but a number is needed here"),
        ("back two", "`back` takes a number of actions or `all`, not 'two'"),
        ("nxet", "unknown command 'nxet'; did you mean 'next'?"),
    ],
)
def test_a_question_gets_its_value_or_a_clear_error(typed, answer):
    assert answers(opened(ATTACK, f"back\n{typed}\n"))[1] == answer


def test_show_takes_a_variable_of_each_seat_and_refuses_history(tmp_path):
    house(
        tmp_path,
        "variables:\n  luck: {type: number, each: seat, means: Luck.}\n"
        "history:\n  draws: {type: number, means: Draws., after: {draw: old draws + 1}}\n",
    )
    shown = opened("rules: house.yaml\n" + ATTACK, "show luck\nshow draws\nshow \x1b[31m\nshow " + "(" * 5000)
    luck, draws, *_ = answers(shown)
    assert luck == "0 for seat 0, 0 for seat 1" and "'draws' is history" in draws and "\x1b" not in shown


@pytest.mark.parametrize("scenario", [ATTACK, DEALT])
@pytest.mark.parametrize("back", [1, 2, 3])
def test_a_game_that_is_played_on_from_any_point_replays(scenario, back):
    opened(scenario, f"back {back}\n" + "1\n" * 12, "--save", "more.yaml")
    judged = invoke("replay", "more.yaml")
    assert judged.stdout.startswith(f"legal: {15 - back} actions"), judged.output


def test_a_card_that_only_a_later_action_revealed_is_kept_when_that_action_is_cut_off():
    opened(DEALT, "back 2\nsave cut.yaml\n")
    assert answers(play("show drawn\n", "--from", "cut.yaml")) == ["red-7"]


def test_undo_comes_back_to_the_files_own_game():
    shown = opened(ATTACK, "back 2\n1 accepts\nnext\nundo\nnext\n")
    assert answers(shown)[2:] == ["there is no later action", "taken back: 1 accepts", "2. seat 1 plays green-zarlok"]


def test_a_saved_game_opens_as_it_was_left_and_the_bots_play_on():
    play("", *DEAL, "--bots", "all", "--max-actions", 9, "--ruling", "reshuffle=when_emptied", "--save", "one.yaml")
    assert answers(play("show reshuffle\n", "--from", "one.yaml", "--save", "two.yaml")) == ["when_emptied"]
    assert yaml.safe_load(Path("one.yaml").read_text()) == yaml.safe_load(Path("two.yaml").read_text())
    assert "the game is over" in play("", "--from", "one.yaml", "--bots", "all", "--seed", 0, "--save", "end.yaml")
    assert invoke("replay", "end.yaml").exit_code == 0


def test_the_files_rules_and_patches_hold_and_are_saved_again(tmp_path):
    house(tmp_path, "constants: {catch_penalty: 5}\n")
    header = "rules: house.yaml\npatches: [{constants: {zarlok_draw: 1}}]\n"
    assert "seat 0 draws 2" in opened(header + ATTACK, "", "--save", "elsewhere/copy.yaml")
    assert answers(play("show catch_penalty\nshow zarlok_draw\n", "--from", "elsewhere/copy.yaml")) == ["5", "1"]


def test_options_overrule_the_file(tmp_path):
    rules = house(tmp_path, "constants: {zarlok_draw: 4}\n")
    shown = opened(
        "rules: prosiaki\n" + ATTACK, "show reshuffle", "--rules", rules, "--ruling", "reshuffle=when_emptied"
    )
    assert "seat 0 draws 8" in shown and answers(shown) == ["when_emptied"]


def test_a_game_stops_where_it_breaks_the_rules():
    shown = opened(TABLE + "actions: [0 plays red-1, 1 plays blue-3, 1 draws]\n", "", "--save", "copy.yaml")
    assert "the file and the rules part, at action 2: turn.match refuses it" in shown and "\n3. " not in shown
    assert invoke("replay", "copy.yaml").exit_code == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["missing.yaml"], "missing.yaml"),
        (["game.yaml", "--players", 3], "the saved game has 2 players"),
        (["game.yaml", "--bots", 2], "there is no seat 2"),
        (["game.yaml", "--save", "game.yaml"], "the game that is opened"),
    ],
)
def test_a_mistake_is_exit_2(options, cause):
    Path("game.yaml").write_text(ATTACK)
    result = invoke("play", "--from", *options)
    assert result.exit_code == 2 and cause in result.stderr


@pytest.mark.slow
@needs_node
def test_a_failure_of_check_opens():
    invoke("check", "--budget", 1500, "--", *FAULTY)
    shown = play("back\nshow attack_size\n", "--from", "failures/stack.zarlok.yaml")
    assert answers(shown)[1] == "2" and "warning" not in shown


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["prosiaki", "svintus", "uno"])
def test_a_long_game_with_reshuffles_goes_on_from_its_middle_and_replays(rules):
    bots = "--bots", "all", "--careless", 60, "--seed", 3, "--max-actions", 300
    assert "reshuffled" in play("", "--rules", rules, "--players", 10, *bots, "--save", "one.yaml")
    assert "warning" not in play("back 20\n", "--from", "one.yaml", "--save", "two.yaml")
    play("", "--from", "two.yaml", *bots, "--save", "three.yaml")
    assert invoke("replay", "three.yaml").stdout.startswith("legal: ")


@pytest.mark.slow
@pytest.mark.parametrize("command", [("prove", "stack.zarlok_costs", "--rules"), ("diff", "prosiaki")])
def test_a_counterexample_names_its_house_rule_and_opens_under_it(command):
    shutil.copy(ROOT / "examples/broken-rules/bystander-pays.yaml", "house.yaml")
    printed = invoke(*command, "house.yaml").output
    scenario = dedent(re.search(r"^  format: 1\n(?:  .*\n)+", printed, re.M)[0])
    assert yaml.safe_load(scenario)["rules"] == ("house.yaml" if command[0] == "prove" else "prosiaki")
    assert "warning" not in opened(scenario)
