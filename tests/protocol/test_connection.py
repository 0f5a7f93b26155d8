import os
import time
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prosiaki_ref.conformance.protocol import framing
from prosiaki_ref.conformance.protocol.connection import Breakdown
from tests.protocol.odd import act, connect


def breakdown(connection, request):
    with pytest.raises(Breakdown) as caught:
        connection.ask(request)
    return caught.value


@pytest.mark.parametrize("pipes_can_be_nonblocking", [True, False])
def test_writing_far_ahead_neither_blocks_nor_reorders(pipes_can_be_nonblocking, monkeypatch):
    if not pipes_can_be_nonblocking:
        monkeypatch.delattr(os, "set_blocking")
    requests = [act(echo=(number, "x" * 2000)) for number in range(2000)]
    with connect() as connection:
        connection.send(requests[:1900])
        for request in requests[1900:]:
            connection.send([request])
        assert [connection.receive()["echo"][0] for _ in requests] == list(range(2000))
        assert connection.ask(act(id=77))["id"] == 2002
    assert "id" not in requests[0]


@pytest.mark.parametrize(
    "habit",
    [
        {"log": "x" * 99 + "\n", "times": 50_000},
        {"write": "x" * 99 + "\n", "times": 50_000},
        {"write": '{"level":"info","id":ID}\n[1]\n7\n{"id":0,"result":"ok","table":{}}\n{"id":ID,"op":"act"}\n'},
        {"write": '\xff\xfe\n{"id":ID,"note":"\xff"}\n' + "[" * 5000 + "\n"},
        {"write": 'sending {"id":ID,"result":"ok"}\n{"id":ID,"result":"ok","tab...\n'},
        {"write": "thinking {hard} \xff..."},
        {"write": '{"id":ID,"level":"info"}'},
        {"write": "\xef\xbb\xbf", "end": "\r\n"},
    ],
)
def test_logs_are_not_replies(habit):
    with connect() as connection:
        connection.send([act(echo=number, **habit) for number in range(2)])
        assert [connection.receive()["echo"] for _ in range(2)] == [0, 1]
        assert len(connection.log_tail()) < 15_000


@pytest.mark.parametrize(
    "habit, kind, words",
    [
        ({"do": "crash"}, "crash", "exited with status 3"),
        ({"do": "crash", "write": '{"id":ID,"result":"o'}, "crash", "exited with status 3"),
        ({"write": '{"id":ID,"result":"error","message":"\\u001b[1mouch"}\n'}, "error", "\\u001b[1mouch"),
        ({"write": '{"id":ID,"error":"ouch"}\n'}, "error", "ouch"),
        ({"do": "hang", "write": '{"id":ID,"result":"ok","message":"\xaf"}\n'}, "error", "not valid UTF-8"),
        ({"do": "hang", "write": '{"id":ID,"table":' + "[" * 100_000 + "\n"}, "error", "nested too deeply"),
        ({"do": "hang", "write": '{"id":ID,"result":"ok",}\n'}, "error", "not valid JSON"),
        ({"do": "flood", "with": "x" * 100, "stream": 1}, "hang", "limit of 8 MiB"),
    ],
)
def test_a_breakdown_is_pinned_on_its_request_and_the_engine_restarted(habit, kind, words):
    with connect(timeout=600) as connection:
        connection.send([act(), act(log="last words\n", **habit), act(do="hang")])
        first = connection.receive()
        with pytest.raises(Breakdown) as caught:
            connection.receive()
        assert caught.value.kind == kind and words in caught.value.message and "last words" in caught.value.log
        with pytest.raises(RuntimeError):
            connection.receive()
        assert connection.ask(act())["pid"] != first["pid"]


@pytest.mark.parametrize(
    "habit, words",
    [
        ({"do": "hang"}, "no reply within 0.3 s"),
        ({"do": "nothing", "write": '{"id":9,"result":"ok","table":{}}\n'}, "the id 9 while 2"),
        ({"do": "nothing", "write": '{"result":"unsupported"}\n'}, "without an id"),
        ({"do": "nothing", "write": '{\n"id":ID,\n"result":"unsupported"\n}\n'}, "pretty-printed"),
        ({"end": ""}, "no newline"),
    ],
)
def test_a_hang_is_explained(habit, words):
    with connect(timeout=0.3) as connection:
        failure = breakdown(connection, act(**habit))
    assert failure.kind == "hang" and words in failure.message


@pytest.mark.parametrize("stream", [1, 2])
def test_endless_output_is_a_hang_in_bounded_memory(stream):
    with connect(timeout=0.5) as connection:
        connection.start()
        tracemalloc.start()
        try:
            failure = breakdown(connection, act(do="flood", stream=stream, **{"with": "oink " * 40 + "\n"}))
            peak = tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
    assert failure.kind == "hang" and "oink" in failure.log and peak < 4 << 20


def test_the_limit_runs_for_each_reply_and_not_while_the_kit_is_away():
    with connect(timeout=0.6) as connection:
        connection.send([act(write="log\n", times=400_000 // 4), *[act(sleep=0.2)] * 8])
        time.sleep(0.8)
        assert [connection.receive()["id"] for _ in range(9)] == list(range(2, 11))


def test_restart_drops_what_is_unanswered():
    with connect() as connection:
        pid = connection.ask(act())["pid"]
        connection.send([act(do="hang")])
        connection.restart()
        assert connection.ask(act())["pid"] != pid


def test_the_trace_shows_the_conversation():
    lines = []
    with connect(trace=lines.append) as connection:
        connection.ask(act(write="\x1b[2J\n"))
    assert lines[0] == '> {"id":1,"op":"hello","protocol":1,"ruleset":"prosiaki"}'
    assert [line[0] for line in lines] == list("><>#<") and lines[3] == "# \\u001b[2J"


PIECES = [b"{", b"}", b"[", b"]", b'"id":2', b'"result":', b'"ok"', b'"table":', b",", b"\n", b"\xff", b"9" * 5000]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=4), max_size=20).map(b"".join))
def test_no_output_trips_the_sifting_or_hides_the_reply_after_it(noise):
    slips = [framing.slip_in_line(noise, 2), framing.slip_in_layout(noise, noise, 2)]
    advice = [framing.damage(noise, 2), *(slip.advice for slip in slips if slip)]
    assert all(len(text) < 400 for text in advice if text)
    assert framing.reply_at_end(noise + b'{"table":{},"result":"ok","id":2}', 2)[2]["result"] == "ok"
