"""What a user of release 1.0.0 has. Nothing in this folder may import anything else of the kit.

A test that fails here shows a break for that user: mend the kit, and leave `data/` as it is.
"""

import json
import shutil
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from prosiaki_ref.cli import main

DATA = Path(__file__).parent / "data"
SHIPPED = ["prosiaki", "prosiaki-120", "svintus"]
PROSIAKI = [sys.executable, "-m", "prosiaki_ref"]
ENGINE = ["node", str(Path(__file__).parents[2] / "examples/js-engine/adapter.js")]
FAULTY = [*ENGINE, "--fault", "zarlok-flat"]
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="no node on PATH")


def prosiaki(*arguments, status=0, **options):
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)
    assert done.exit_code == status, done.output[-2000:]
    return done.stdout


def stored(name):
    return json.loads((DATA / f"{name}.json").read_text("utf-8"))


def written(name, text):
    Path(name).write_text(text, "utf-8")
    return name
