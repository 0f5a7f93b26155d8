import re
import shlex
import shutil

import pytest
from click.testing import CliRunner

from prosiaki_ref.cli.init import command
from prosiaki_ref.conformance.protocol.connection import Breakdown, Connection
from prosiaki_ref.conformance.protocol.server import load_engine

TABLE = {
    "hands": [["green-7", 'ż"\\\n'], []],
    "draw_pile": [],
    "play_pile": ["green-3"],
    "colour": "green",
    "turn": 1,
    "direction": "clockwise",
}
LOAD = {"op": "load", "table": TABLE}
DEAL = {"op": "deal", "players": 2, "starter": 0}

# For load, act and table: keep the table, allow only seat 0, and break at seat 2.
FILLINGS = {
    "python": ("self.now = table", "return [True, False][action['seat']]", "return {**self.now, 'winner': None}"),
    "javascript": (
        "this.now = table;",
        "return [true, false][action.seat];",
        "return { ...this.now, winner: null };",
    ),
    "go": ("now = from; return nil", "return []bool{true, false}[action.Seat], nil", "return now, nil"),
    "java": ("now = table; } Table now; {", "return List.of(true, false).get(action.seat());", "return now;"),
}


def act(seat):
    return {"op": "act", "action": {"type": "draw", "seat": seat}}


def skeleton(language, folder):
    """The file that init wrote, and the engine's command as init printed it."""
    result = CliRunner().invoke(command, [language, str(folder / "my adapter")])
    assert result.exit_code == 0
    engine = shlex.split(result.output.partition("prosiaki check -- ")[2])
    if not shutil.which(engine[0]):
        pytest.skip(f"{engine[0]} is not installed")
    (path,) = (folder / "my adapter").iterdir()
    return path, engine


@pytest.mark.parametrize("language", FILLINGS)
def test_a_skeleton_answers_hello_and_supports_nothing(language, tmp_path):
    _, engine = skeleton(language, tmp_path)
    hello = {"ruleset": "prosiaki", "base": None, "constants": {"hand_size": 8}}
    with Connection(engine, hello, hello_timeout=120) as connection:
        assert connection.start().name == "my-engine"
        connection.send([LOAD, DEAL, act(0), {"op": "dance"}])
        assert [connection.receive()["result"] for _ in range(4)] == ["unsupported"] * 4


@pytest.mark.parametrize("language", FILLINGS)
def test_a_skeleton_works_once_its_marked_places_are_filled(language, tmp_path):
    path, engine = skeleton(language, tmp_path)
    source = path.read_text()
    for place, code in zip(["load", "act", "table"], FILLINGS[language], strict=True):
        source, found = re.subn(rf"(TODO {place}:.*\n(?:\s*(?:#|//).*\n)*\s*).*", rf"\g<1>{code}", source)
        assert found == 1
    path.write_text(source + ("var now Table\n" if language == "go" else ""))
    with Connection(engine, {}, hello_timeout=120) as connection:
        assert connection.ask(LOAD) == {"id": 2, "result": "ok", "table": TABLE | {"winner": None}}
        assert [connection.ask(act(seat))["result"] for seat in (0, 1)] == ["ok", "refused"]
        with pytest.raises(Breakdown, match="reported an error"):
            connection.ask(act(2))


def test_the_python_skeleton_is_also_a_class_for_the_server(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    path, _ = skeleton("python", tmp_path)
    assert load_engine(f"{path}:Adapter").hello({}) == {"name": "my-engine"}


def test_no_file_is_overwritten(tmp_path):
    (tmp_path / "adapter.js").write_text("mine")
    result = CliRunner().invoke(command, ["javascript", str(tmp_path)])
    assert result.exit_code == 2 and "exists already" in result.output
    assert (tmp_path / "adapter.js").read_text() == "mine"


def test_an_unknown_language_lists_the_known(tmp_path):
    result = CliRunner().invoke(command, ["cobol", str(tmp_path)])
    assert result.exit_code == 2 and "javascript" in result.output
