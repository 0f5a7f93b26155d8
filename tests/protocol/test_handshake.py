import json
import sys

import pytest

from prosiaki_ref.conformance.protocol import reader
from prosiaki_ref.conformance.protocol.connection import Connection, NoVerdict
from prosiaki_ref.conformance.protocol.handshake import read_hello
from tests.protocol.odd import connect

HELLO = {"id": 1, "protocol": 1, "name": "odd"}


def refusal(connection):
    with connection, pytest.raises(NoVerdict) as caught:
        connection.start()
    return str(caught.value)


@pytest.mark.parametrize(
    "output, cure",
    [
        ('{"protocol":1,"name":"x"}\n', "without an id"),
        ('{"id":"1","protocol":1,"name":"x"}\n', 'the string "1"'),
        ('{"id":0,"protocol":1,"name":"x"}\n', "the id 0 while 1"),
        ('{"id":true,"protocol":1,"name":"x"}\n', "the id true"),
        (json.dumps(HELLO, indent=2) + "\n", "pretty-printed"),
        (json.dumps(HELLO, indent=2), "pretty-printed"),
        (json.dumps(HELLO), "no newline"),
        ('{"id":1,"protocol":1,"name":"\xaf"}\n', "not valid UTF-8"),
        ('{"id":1,"error":"only uno"}\n', "declined hello: only uno"),
        ('{"id":1,"result":"unsupported"}\n', 'no "protocol"'),
    ],
)
def test_a_first_mistake_is_named_without_waiting_for_the_time_limit(output, cure, monkeypatch):
    monkeypatch.setattr(reader, "_AFTER_SLIP", 0.05)
    assert cure in refusal(connect("write:" + output, hello_timeout=600))


@pytest.mark.parametrize(
    "habit, cure",
    [
        ("unflushed", "not flushed"),
        ("write:", "did not answer hello within 0.4 s"),
        (f"write:{HELLO}\n", "encode the reply as JSON"),
        ('write:{"id":1,"name":"x"}\n', 'no "protocol"'),
    ],
)
def test_silence_is_explained(habit, cure):
    assert cure in refusal(connect(habit, hello_timeout=0.4))


def test_an_early_exit_shows_the_log():
    message = refusal(connect("exits"))
    assert "exited with status 1" in message and "no module named piglet" in message


@pytest.mark.parametrize(
    "habit",
    [
        "slow",
        f"write:\xef\xbb\xbf{json.dumps(HELLO)}\r\n",
        f'write:{{"id":1,"op":"hello","protocol":1}}\n{json.dumps(HELLO)}\n',
        f"write:loading... {json.dumps(HELLO)}\n",
    ],
)
def test_harmless_habits_pass(habit):
    with connect(habit, timeout=0.1) as connection:
        assert connection.start().name == "odd"


@pytest.mark.skipif(sys.platform == "win32", reason="needs execute permissions and #! lines")
def test_a_command_that_cannot_start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text, mode in [("plain", "", 0o644), ("bare", "words", 0o755), ("lost", "#!/no/such\n", 0o755)]:
        (tmp_path / name).write_text(text)
        (tmp_path / name).chmod(mode)
    cures = {
        "no-such-engine": "does not exist",
        "node adapter.js": "separate words",
        "plain": "write ./plain",
        "./plain": "chmod +x",
        "./bare": "give it a #! line",
        "./lost": "the interpreter on the #! line",
        str(tmp_path): "is a folder",
    }
    for program, cure in cures.items():
        assert cure in refusal(Connection([program], {}))
    assert "no engine was named" in refusal(Connection([], {}))


@pytest.mark.parametrize(
    "keys, words",
    [
        ({"protocol": 2}, "speaks protocol 2"),
        ({"protocol": "1"}, "as a number"),
        ({"protocol": True}, "speaks protocol true"),
        ({"name": None}, "name is missing"),
        ({"name": 7}, "name cannot be 7"),
        ({"rulings": {"opener": 1}}, 'rulings["opener"] cannot be 1'),
        ({"deck": {"green-7": True}}, 'deck["green-7"] cannot be true'),
        ({"deck": {"green-7": 10**9}}, "from 1 to 10000 cards"),
        ({"players": [4, 2]}, "minimum above its maximum"),
        ({"players": [2]}, "players[1] is missing"),
        ({"without": "intercept"}, "Give a list"),
        ({"error": "\x1b[2J"}, "\\u001b[2J"),
    ],
)
def test_an_ill_typed_hello_names_the_field(keys, words):
    with pytest.raises(NoVerdict) as caught:
        read_hello(HELLO | keys)
    assert words in str(caught.value)


def test_hello_is_read_leniently():
    hello = read_hello(HELLO | {"version": 1.2, "rulings": None, "error": None, "players": [2, 4], "colour": "pink"})
    assert (hello.version, hello.rulings, hello.players, hello.extensions) == ("1.2", {}, (2, 4), [])
