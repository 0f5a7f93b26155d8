import io
import json
import subprocess
import sys

import pytest

from prosiaki_ref.conformance.protocol import PYTHON_SERVER
from prosiaki_ref.conformance.protocol.connection import Breakdown, Connection
from prosiaki_ref.conformance.protocol.server import load_engine, serve

SERVER = [*PYTHON_SERVER]
NOISY = """
import os
print("importing", end="")
class Noisy:
    def act(self, action):
        print('{"id":2,"result":"refused"}', flush=True)
        os.write(1, b'{"id":2,"result":"refused"}\\n')
        return True if action["type"] == "draw" else os._exit(9)
    def table(self):
        return {}
class Needy:
    def __init__(self, seats): ...
"""


class Toy:
    dealt = None

    def hello(self, request):
        return {"version": request["ruleset"]}

    def deal(self, players, starter, scores="none"):
        self.dealt = (players, starter, scores)

    def act(self, action):
        print("thinking")
        if action["type"] == "slap":
            raise NotImplementedError
        return {"draw": True, "pass": False, "play": "no match", "speak": None}[action["type"]]

    def table(self):
        return {"dealt": self.dealt}


def talk(*requests):
    lines = [line if isinstance(line, bytes) else json.dumps({"id": 5, **line}).encode() for line in requests]
    out = io.BytesIO()
    serve(Toy(), io.BytesIO(b"\n".join(lines)), out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_hello_is_named_after_the_class():
    assert talk({"op": "hello", "ruleset": "r"}) == [{"id": 5, "protocol": 1, "name": "Toy", "version": "r"}]
    assert "only protocol 1" in talk({"op": "hello", "protocol": 2})[0]["error"]


def test_what_act_returns_or_raises_becomes_the_result(capsys):
    replies = talk(
        *({"op": "act", "action": {"type": kind}} for kind in ["draw", "pass", "play", "slap", "speak", "oink"])
    )
    assert [reply["result"] for reply in replies] == ["ok", "refused", "refused", "unsupported", "error", "error"]
    assert replies[2] == {"id": 5, "result": "refused", "message": "no match", "table": {"dealt": None}}
    assert "act must return" in replies[4]["message"] and replies[5]["message"] == "KeyError: 'oink'"
    printed = capsys.readouterr()
    assert printed.out == "" and "Traceback" in printed.err and "thinking" in printed.err


def test_deal_gets_the_extensions_that_it_takes():
    deal = {"op": "deal", "players": 2, "starter": 1}
    replies = talk(deal, deal | {"scores": [3, 4], "weather": "fine"})
    assert [reply["table"]["dealt"] for reply in replies] == [[2, 1, "none"], [2, 1, [3, 4]]]


def test_the_loop_outlives_bad_requests():
    replies = talk(b"{", b"\xff", b"[]", b"", {}, {"op": "act"}, {"op": "load", "table": {}}, {"op": "table"})
    assert [reply["result"] for reply in replies] == ["error"] * 5 + ["unsupported"] * 2


def test_text_streams_serve_too():
    out = io.StringIO()
    serve(Toy(), io.StringIO('{"id":1,"op":"hello","ruleset":"ż"}\n'), out)
    assert json.loads(out.getvalue())["version"] == "ż"


def test_prints_do_not_pass_for_replies_and_a_crash_is_pinned_on_its_request(tmp_path):
    (tmp_path / "random.py").write_text(NOISY)
    with Connection([*SERVER, f"{tmp_path / 'random.py'}:Noisy"], {}) as connection:
        connection.send([{"op": "act", "action": {"type": kind}} for kind in ["draw"] * 50 + ["play"]])
        assert [connection.receive()["result"] for _ in range(50)] == ["ok"] * 50
        with pytest.raises(Breakdown, match="status 9"):
            connection.receive()


@pytest.mark.parametrize(
    "spec, words",
    [
        ("noisy.py", "names no class"),
        ("absent.py:Noisy", "there is no file absent.py"),
        ("absent_module:Noisy", "No module named 'absent_module'"),
        ("noisy.py:Quiet", "it defines Noisy, Needy"),
        ("noisy.py:Needy", "with no arguments"),
        ("broken.py:Noisy", r"ZeroDivisionError.*broken.py, line 2"),
    ],
)
def test_a_bad_spec_is_explained(spec, words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    (tmp_path / "noisy.py").write_text(NOISY)
    (tmp_path / "broken.py").write_text("\n1 / 0\n")
    with pytest.raises(ValueError, match=words):
        load_engine(spec)


def test_an_engine_is_found_by_module():
    assert load_engine("collections:Counter") == {}


def test_the_server_starts_light_and_fails_plainly():
    run = subprocess.run([sys.executable, "-X", "importtime", *SERVER[1:], "nonsense"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in run.stderr.splitlines()}
    assert run.returncode == 2 and "Traceback" not in run.stderr and "pydantic_core" in imported
    assert not imported & {"pydantic", "z3", "pytest", "hypothesis", "psutil", "yaml"}
