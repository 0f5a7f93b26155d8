import sys
from pathlib import Path

from prosiaki_ref.conformance.protocol.connection import Connection

COMMAND = [sys.executable, "-S", str(Path(__file__).with_name("odd_engine.py"))]


def connect(habit="", **options):
    return Connection([*COMMAND, habit], {"ruleset": "prosiaki"}, **options)


def act(**habits):
    return {"op": "act", **habits}
