import json
import signal
import subprocess
import sys

import psutil
import pytest

from prosiaki_ref.conformance.protocol.connection import Breakdown
from tests.protocol.odd import COMMAND, act, connect

KIT = """
import json, signal, sys
from prosiaki_ref.conformance.protocol.connection import Connection
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
with Connection(sys.argv[1:], {}, timeout=30) as connection:
    print(json.dumps(connection.ask({"op": "act", "do": "spawn"})), flush=True)
    connection.ask({"op": "act", "do": "hang"})
"""


def survivors(reply):
    alive = []
    for pid in [reply["pid"], *reply["children"]]:
        try:
            if psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                alive.append(pid)
        except psutil.NoSuchProcess:
            pass
    return alive


def test_closing_leaves_no_process():
    with connect() as connection:
        reply = connection.ask(act(do="spawn"))
        assert len(survivors(reply)) == 3
    assert survivors(reply) == []


@pytest.mark.parametrize("kind", ["hang", "crash"])
def test_a_breakdown_leaves_no_process_though_children_hold_the_pipes(kind):
    with connect() as connection:
        reply = connection.ask(act(do="spawn"))
        # A child in a session of its own is known after a crash only if a count has seen it.
        connection.ask(act(sleep=1.5 if kind == "crash" else 0))
        connection.timeout = 0.2 if kind == "hang" else 30
        with pytest.raises(Breakdown) as caught:
            connection.ask(act(do=kind))
        assert caught.value.kind == kind and survivors(reply) == []


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_process(name):
    with subprocess.Popen([sys.executable, "-c", KIT, *COMMAND], stdout=subprocess.PIPE) as kit:
        reply = json.loads(kit.stdout.readline())
        kit.send_signal(getattr(signal, name))
        assert kit.wait(20) == -getattr(signal, name)
    assert survivors(reply) == []
