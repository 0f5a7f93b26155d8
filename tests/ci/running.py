"""The command and the example engine, as a user runs them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from prosiaki_ref.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"
ENGINE = ["node", str(EXAMPLES / "js-engine/adapter.js")]
FAULTY = [*ENGINE, "--fault", "zarlok-flat"]
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="no node on PATH")


def prosiaki(*arguments, charset="utf-8"):
    return CliRunner(charset=charset).invoke(main, list(map(str, arguments)), catch_exceptions=False)


def python(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **variables):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTEST_", "NO_COLOR"))}
    command = [sys.executable, "-m", *arguments]
    return subprocess.run(command, env=environment | variables, stdout=stdout, stderr=stderr, timeout=300)
