"""`prosiaki fit`, and the hints of `check`, as a user runs them."""

import json
import shlex

import pytest
import yaml

from benchmarks import fit as benchmark
from tests.kit import ENOUGH, JS, ROOT, python_engine, run

PLAYS = [*JS, "--plays", "prosiaki"]
PYTHON = f"{ROOT / 'examples/python-engine/engine.py'}:Engine"


def test_a_correct_engine_gets_a_file_of_one_key(tmp_path):
    done = run("fit", "--output", "rules.yaml", "--python", PYTHON, cwd=tmp_path)
    written = yaml.safe_load((tmp_path / "rules.yaml").read_text("utf-8"))
    assert (done.returncode, written["extends"]) == (0, "prosiaki")
    assert written.keys() <= {"extends", "rulings"}
    assert "conforms:" in done.stdout


@pytest.mark.slow
def test_from_fit_to_a_green_job(tmp_path):
    (tmp_path / "mine.yaml").write_text("extends: prosiaki\nconstants: {catch_penalty: 2}\n")
    engine = ["--", *PLAYS, "--constant", "catch_penalty=2", "--variant", "must-play", "--fault", "zarlok-flat"]
    done = run("fit", "--rules", "mine.yaml", "--output", "out/rules.yaml", *engine, cwd=tmp_path)
    text = (tmp_path / "out/rules.yaml").read_text("utf-8")
    assert (done.returncode, yaml.safe_load(text)) == (1, {"extends": "../mine.yaml", "variants": ["must-play"]})
    assert "# The engine: refused. Without this: accepted.\n  - must-play" in text
    [again] = [line.partition("again: prosiaki ")[2] for line in done.stdout.splitlines() if "again:" in line]
    assert "stack.zarlok" in again and run(*shlex.split(again), cwd=tmp_path).returncode == 1
    check = ["check", "--rules", "out/rules.yaml"]
    assert run(*check, "--write-known-failures", "known.yaml", *engine, cwd=tmp_path).returncode == 1
    assert run(*check, "--known-failures", "known.yaml", *engine, cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("method", ["hello", "table"])
def test_no_verdict_leaves_the_old_file(method, tmp_path):
    (tmp_path / "rules.yaml").write_text("mine")
    engine = python_engine(tmp_path, f"\n    def {method}(self, *_): os._exit(3)")
    done = run("fit", "--rules", "prosiaki", "--output", "rules.yaml", "--", *engine, cwd=tmp_path)
    assert (done.returncode, (tmp_path / "rules.yaml").read_text()) == (2, "mine")
    assert done.stderr.startswith("no verdict:")


def test_the_rules_that_it_starts_from_are_not_written_over(tmp_path):
    (tmp_path / "rules.yaml").write_text("extends: prosiaki\n")
    done = run("fit", "--rules", "rules.yaml", "--output", "rules.yaml", "--", *JS, cwd=tmp_path)
    assert (done.returncode, (tmp_path / "rules.yaml").read_text()) == (2, "extends: prosiaki\n")


def test_check_hints_at_a_variant_and_not_at_a_bug(tmp_path):
    engine = ["--", *PLAYS, "--variant", "any-card-after-draw", "--fault", "zarlok-flat"]
    done = run("check", "--budget", ENOUGH, "--report", "json=report.json", *engine, cwd=tmp_path)
    failures = json.loads((tmp_path / "report.json").read_text("utf-8"))["failures"]
    hints = {failure["rule"]: failure["meant"] for failure in failures}
    assert hints == {"turn.drawn": ["variants: [any-card-after-draw]"], "stack.zarlok": []}
    assert "  meant? `variants: [any-card-after-draw]` in your rules would allow this;" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_random_engine(seed, tmp_path):
    result = benchmark.tried(benchmark.engine(f"test {seed}", tmp_path))
    assert result.recovered and not result.hid_a_fault, result
