"""`pytest properties` as a user types it."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from tests.properties.benches import JS_ENGINE, ROOT


def run(*arguments, cwd=ROOT):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", "--assert=plain", *arguments]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout + done.stderr


@pytest.mark.slow
def test_the_javascript_engine_passes_under_xdist():
    status, output = run("properties/test_stacking.py", "--impl", shlex.join(JS_ENGINE), "-n", "1", "-k", "k_zarloki")
    assert status == 0 and "1 passed" in output


@pytest.mark.slow
def test_no_hello_is_one_message_and_no_verdict():
    status, output = run("properties", "--impl", shlex.join([sys.executable, "-c", "pass"]))
    assert status == 2 and output.count("before it answered hello") == 1 and "Traceback" not in output


@pytest.mark.slow
def test_nothing_tried_is_no_verdict():
    status, output = run("properties/test_stacking.py", "--impl", shlex.join([*JS_ENGINE, "--without=stack"]))
    assert status == 2 and "no property could be tried" in output


@pytest.fixture
def copy(tmp_path):
    shutil.copytree(ROOT / "properties", tmp_path / "properties", ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


@pytest.mark.slow
def test_the_invariants_come_first_and_the_header_names_the_ruleset():
    _, output = run("properties", "--rules", "uno", "--collect-only", "--ignore", "properties/test_proofs.py")
    assert re.findall(r"<Module test_(\w+).py>", output)[:3] == ["conservation", "turn_order", "stacking"]
    assert f"prosiaki rules: {ROOT / 'spec/uno.yaml'}" in output


@pytest.mark.slow
def test_the_example_in_the_docs_runs_as_it_stands_and_has_statistics(copy):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/properties.md").read_text("utf-8"), re.S)
    (copy / "properties/test_mine.py").write_text(example, "utf-8")
    status, output = run("properties/test_mine.py", "--hypothesis-show-statistics", cwd=copy)
    assert status == 0 and "2 passed" in output, output
    assert "20 passing" in output and "240 passing" in output and "2 players" in output
    assert "Reaction(" not in output


@pytest.mark.slow
def test_a_failure_gives_a_command_that_repeats_it(copy):
    engine = shlex.join([*JS_ENGINE, "--fault", "zarlok-flat"])
    status, output = run("properties", "--impl", engine, "-k", "k_zarloki", "--hypothesis-seed", "7", cwd=copy)
    assert status == 1 and "stacking arithmetic: 1 failed" in output
    [command] = re.findall(r"^pytest (.*)", output, re.M)
    assert command.endswith("--hypothesis-seed=7")
    status, again = run(*shlex.split(command), cwd=copy)
    first, second = (re.search(r"^stack.zarlok.*?to run it again", each, re.S | re.M)[0] for each in (output, again))
    assert status == 1 and first == second
