"""Shorthands for the tests that run the kit from end to end."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from prosiaki_ref import load_ruleset
from prosiaki_ref.conformance.check import check
from prosiaki_ref.conformance.protocol import PYTHON_SERVER
from prosiaki_ref.conformance.results import Options

ROOT = Path(__file__).parents[1]
JS = ["node", str(ROOT / "examples/js-engine/adapter.js")]
PROSIAKI = [sys.executable, "-m", "prosiaki_ref"]
ENOUGH = 9000  # actions, for all the prepared cases of the shipped rules and a little random play

ruleset = cache(load_ruleset)


def checked(command, rules="prosiaki", budget=ENOUGH, **options):
    return check(ruleset(str(rules)), command, Options(budget=budget, **options))


def faulty(*faults):
    return [*JS, *(word for fault in faults for word in ("--fault", fault))]


def with_status(report, status):
    return {rule.id for rule in report.rules if rule.status == status}


def run(*arguments, cwd=ROOT):
    done = subprocess.run([*PROSIAKI, *map(str, arguments)], cwd=cwd, capture_output=True, encoding="utf-8")
    assert "Traceback" not in done.stderr, done.stderr
    return done


def edited(folder, *edits, rules="prosiaki"):
    """A copy of the specification in which each old text, found exactly once, is replaced."""
    shutil.copytree(ROOT / "spec", folder / "spec")
    for old, new in edits:
        [path] = [p for p in (folder / "spec/prosiaki").glob("*.yaml") if old in p.read_text("utf-8")]
        assert path.read_text("utf-8").count(old) == 1, old
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    return folder / f"spec/{rules}.yaml"


def python_engine(folder, body):
    """The command for the Python example engine, with these methods overridden."""
    home = str(ROOT / "examples/python-engine")
    head = f"import os, sys, time\nsys.path.insert(0, {home!r})\nfrom engine import Engine\n"
    (folder / "odd.py").write_text(f"{head}class Odd(Engine):{body}")
    return [*PYTHON_SERVER, f"{folder / 'odd.py'}:Odd"]
