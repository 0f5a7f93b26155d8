"""What we say of other people's engines reproduces on those engines alone, and their adapters hide none of it."""

import json
import shutil
import subprocess
import sys
from collections import Counter
from importlib.util import find_spec
from pathlib import Path

import pytest

from prosiaki_ref.conformance.protocol import PYTHON_SERVER

EXAMPLES = Path(__file__).parents[2] / "examples"
MODULES = {"rlcard": "rlcard", "open-spiel": "pyspiel", "skilluno": "uno"}
CLASSES = {"open-spiel", "skilluno"}  # their adapters are run with --python


def run(engine, script, stdin=""):
    if engine in MODULES:
        if find_spec(MODULES[engine]) is None:
            pytest.skip(f"{engine} is not installed: pip install -e '.[dev]'")
        command = [sys.executable, EXAMPLES / engine / f"{script}.py"]
        if script == "adapter" and engine in CLASSES:
            command = [*PYTHON_SERVER, f"{command[1]}:Adapter"]
    else:
        if shutil.which("node") is None or not (EXAMPLES / engine / "node_modules/uno-engine").is_dir():
            pytest.skip("uno-engine is not installed: npm install --prefix examples/uno-engine")
        command = ["node", EXAMPLES / engine / f"{script}.js"]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.splitlines()


def ask(engine, *requests):
    lines = [json.dumps({"id": number, **request}) + "\n" for number, request in enumerate(requests)]
    replies = [json.loads(line) for line in run(engine, "adapter", "".join(lines))]
    assert [reply["id"] for reply in replies] == list(range(len(requests)))
    return replies


def act(kind, seat, **fields):
    return {"op": "act", "action": {"type": kind, "seat": seat, **fields}}


def position(engine, hands, top="green-3"):
    [hello] = ask(engine, {"op": "hello", "protocol": 1, "ruleset": "uno"})
    rest = Counter(hello["deck"]) - Counter([top, *(card for hand in hands for card in hand)])
    piles = {"draw_pile": sorted(rest.elements()), "play_pile": [top], "colour": "green"}
    return {"op": "load", "table": {"hands": hands, **piles, "turn": 0, "direction": "counterclockwise"}}


@pytest.mark.parametrize(
    ("engine", "rules"),
    [
        (
            "rlcard",
            {"card.wild", "card.wild_draw_four", "turn.drawn", "pile.reshuffle", "pile.exhausted", "setup.opener"},
        ),
        ("uno-engine", {"turn.order", "call.needed", "call.early", "call.long_catch", "pile.reshuffle", "win.final"}),
        ("open-spiel", {"setup.deal", "setup.reverse", "turn.drawn", "pile.reshuffle", "pile.exhausted"}),
        ("skilluno", {"turn.lay", "pile.exhausted"}),
    ],
)
def test_each_finding_reproduces_and_stays_in_the_check(engine, rules):
    findings = [line.split() for line in run(engine, "confirm")]
    assert {words[0] for words in findings} == {"confirmed"}
    assert {words[1] for words in findings} >= rules
    [hello] = ask(engine, {"op": "hello", "protocol": 1, "ruleset": "uno"})
    assert not set(hello["without"]) & (rules | {rule.split(".")[0] for rule in rules})


@pytest.mark.parametrize("engine", ["rlcard", "uno-engine"])
def test_adapter_translates_both_ways(engine):
    load = position(engine, [["wild", "red-1", "red-2"], ["blue-1"], ["yellow-draw_two", "blue-2", "blue-4"]])
    replies = ask(
        engine,
        load,
        act("play", 0, card="red-1"),
        act("play", 0, card="wild"),
        act("play", 1, card="blue-1"),
        act("challenge", 0),
        act("play", 0, card="wild", colour="yellow"),
        act("play", 2, card="yellow-draw_two"),
    )
    assert [r["result"] for r in replies] == ["ok", "refused", "refused", "refused", "refused", "ok", "ok"]
    first, last = replies[0]["table"], replies[-1]["table"]
    assert all(first[key] == load["table"][key] for key in ("hands", "draw_pile", "colour", "turn", "direction"))
    assert (last["hands"][1], last["colour"], last["turn"]) == (["blue-1", *first["draw_pile"][:2]], "yellow", 0)


def test_rlcard_shows_a_wrong_colour_only_after_its_own_play():
    hands = [["wild", "green-1", "green-1"], ["blue-1"]]
    loaded, played = ask("rlcard", position("rlcard", hands, top="wild"), act("play", 0, card="wild", colour="blue"))
    wilds = [{"card": "wild", "colour": colour} for colour in ("red", "green", "blue", "yellow")]
    assert loaded["legal"] == [{"type": "play", "seat": 0, **play} for play in (*wilds, {"card": "green-1"})]
    assert loaded["views"][1] == {"hands": [3, ["blue-1"]], "top": "wild", "colour": "green", "turn": 0}
    assert played["table"]["colour"] == "blue" != played["views"][1]["colour"]


@pytest.mark.parametrize("engine", ["rlcard", "uno-engine", "open-spiel", "skilluno"])
def test_adapter_deals_the_same_games_each_run(engine):
    deal = {"op": "deal", "players": 4, "starter": 2}
    first, second = ask(engine, deal, deal)
    assert ask(engine, deal) == [first]
    assert len(first["table"]["hands"]) == 4
    assert first["table"]["hands"] != second["table"]["hands"]  # or the adapter would make a fair shuffle look uneven
