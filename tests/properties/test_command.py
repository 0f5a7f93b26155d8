"""`pytest properties` as a user types it."""

import shlex
import subprocess
import sys

from tests.properties.benches import JS_ENGINE, ROOT


def run(*arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--assert=plain", *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    return done.returncode, done.stdout + done.stderr


def test_the_javascript_engine_passes_under_xdist():
    status, output = run("properties", "--impl", shlex.join(JS_ENGINE), "-n", "1", "-k", "k_zarloki or one_draw")
    assert status == 0 and "2 passed" in output


def test_no_hello_is_one_message_and_no_verdict():
    status, output = run("properties", "--impl", shlex.join([sys.executable, "-c", "pass"]))
    assert status == 2 and output.count("before it answered hello") == 1 and "Traceback" not in output


def test_nothing_tried_is_no_verdict():
    status, output = run("properties/test_stacking.py", "--impl", shlex.join([*JS_ENGINE, "--without=stack"]))
    assert status == 2 and "no property could be tried" in output


def test_a_house_rule_answers_for_its_own_examples(tmp_path):
    false = "{table: {top: green-3, hands: [[red-1], [red-2]]}, actions: [0 plays red-1]}"
    (rules := tmp_path / "house.yaml").write_text(f"extends: prosiaki\nexamples: {{turn.match: [{false}]}}")
    status, output = run("properties/test_any_ruleset.py::test_worked_examples", "--rules", str(rules))
    assert status == 1 and "1 failed" in output and "an example of turn.match is false at step 1" in output
