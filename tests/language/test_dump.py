from dataclasses import replace
from random import Random

import pytest

from prosiaki_ref import Game
from prosiaki_ref.engine.replay import examples
from prosiaki_ref.engine.tables import gained
from prosiaki_ref.language.scenario import Deal, Move, Scenario, dump_scenario
from prosiaki_ref.language.scenario_file import load_scenario
from tests.language.helpers import FORMAT_1, RULESETS, house, machine, problems, ruleset, scenario, written


def essence(game):
    """Without the places in a file, and the order within hands."""
    table = game.table | ({"hands": list(map(sorted, game.table["hands"]))} if "hands" in game.table else {})
    moves = tuple(replace(move, place=None) for move in game.moves)
    return replace(game, table=table, moves=moves, before=tuple(map(essence, game.before)))


@pytest.mark.parametrize("name", ["prosiaki", "svintus", "ladder"])
def test_every_example_reads_back(name):
    games = [game for rule in ruleset(name).rules for game, _ in examples(machine(name), rule)]
    assert games
    for game in games:
        assert essence(scenario(dump_scenario(ruleset(name), game), name)) == essence(game)


@pytest.mark.parametrize("name", RULESETS)
def test_a_recorded_game_reads_back_and_replays(name):
    rules, random = ruleset(name), Random(name)
    game, moves = Game(rules), []
    state = game.deal(rules.players[1], seed=1)
    table = machine(name).loaded_table(state)
    while len(moves) < 80 and (actions := game.legal_actions(state)):
        before, state = state, game.apply(state, action := random.choice(actions))
        moves.append(Move(action, gets=gained(before, state)))
    record = Scenario(table, tuple(moves), expect={"hands": game.table(state)["hands"]})
    back = scenario(dump_scenario(rules, record), name)
    assert essence(back) == essence(record)
    assert problems(rules, back) == []


def test_the_header_brings_back_the_ruleset_and_the_deck(tmp_path):
    rules, game = load_scenario(FORMAT_1 / "scenario.yaml")
    text = dump_scenario(rules, game, rules=str(FORMAT_1 / "ruleset.yaml"), deck=rules.deck)
    again, back = load_scenario(written(tmp_path, text))
    assert (again.deck, essence(back)) == (rules.deck, essence(game))


def test_a_card_named_like_a_field_reads_back(tmp_path):
    rules = house(tmp_path, "cards: {call: {coloured: false}}\ndeck: {call: 1}")
    game = Scenario({}, (Move(("play", 0, "call", None, False)),), deal=Deal(2, 0))
    _, back = load_scenario(written(tmp_path, dump_scenario(rules, game, rules="house.yaml"), "game.yaml"))
    assert essence(back) == game
