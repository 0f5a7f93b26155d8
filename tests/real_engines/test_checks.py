"""Engines that nobody here wrote keep to their patches. test_findings.py confirms each on the engine alone."""

import json
import re
import sys

import pytest
import yaml

from tests.kit import ROOT, run

EXAMPLES = ROOT / "examples"
ENGINES = ("rlcard", "uno-engine", "open-spiel", "skilluno")
PASSED = {
    "rlcard": "setup.deck setup.shuffle setup.deal setup.starter setup.reverse turn.order turn.lay turn.match "
    "turn.draw turn.must_play card.reverse win.first win.final table.conserved table.refusal",
    "uno-engine": "setup.deck setup.shuffle setup.deal setup.starter turn.lay turn.match turn.draw turn.drawn "
    "turn.unlimited_draws card.reverse card.wild win.first table.conserved score.round",
    "open-spiel": "setup.shuffle setup.starter turn.order turn.lay turn.match turn.draw stack.answer stack.draw_two "
    "stack.instant_skip card.reverse win.final table.conserved table.refusal",
    "skilluno": "setup.shuffle setup.deal setup.starter turn.order turn.match turn.draw turn.drawn card.reverse "
    "win.first win.final table.conserved table.refusal",
}


def read(engine, name):
    return yaml.safe_load((EXAMPLES / engine / name).read_text("utf-8"))


def started(engine):
    folder = EXAMPLES / engine
    if engine == "uno-engine":
        if not (folder / "node_modules").is_dir():
            pytest.skip("uno-engine is not installed: npm install --prefix examples/uno-engine")
        return ["--", "node", folder / "adapter.js"]
    pytest.importorskip({"rlcard": "rlcard", "open-spiel": "pyspiel", "skilluno": "uno.core"}[engine])
    adapter = folder / "adapter.py"
    return ["--", sys.executable, adapter] if engine == "rlcard" else ["--python", f"{adapter}:Adapter"]


def failures_of_a_green_check(engine, folder, *options):
    """Returns the rule of each failure, having asserted that all are known and that the engine's other rules pass."""
    files = ["--rules", EXAMPLES / engine / "uno.yaml", "--known-failures", EXAMPLES / engine / "known.yaml"]
    done = run("check", *files, "--report", "json=report.json", *options, *started(engine), cwd=folder)
    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads((folder / "report.json").read_text("utf-8"))
    assert {rule["id"] for rule in report["rules"] if rule["status"] == "passed"} >= set(PASSED[engine].split())
    return sorted(failure["rule"] for failure in report["failures"])


def test_open_spiel_keeps_to_its_patches_in_a_short_check(tmp_path):
    shown = failures_of_a_green_check("open-spiel", tmp_path, "--budget", 6000)
    assert set(shown) >= {"setup.deal", "setup.reverse", "pile.exhausted", "pile.reshuffle", "turn.drawn"}


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["rlcard", "uno-engine", "skilluno"])
def test_an_engine_keeps_to_its_patches_and_shows_each(engine, tmp_path):
    entries = read(engine, "known.yaml")["failures"]
    assert failures_of_a_green_check(engine, tmp_path) == sorted(entry["rule"] for entry in entries)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["rlcard", "open-spiel"])
def test_with_no_known_failures_the_learned_patches_let_the_other_rules_pass(engine, tmp_path):
    done = run("check", "--rules", EXAMPLES / engine / "uno.yaml", "--format", "json", *started(engine), cwd=tmp_path)
    rules = json.loads(done.stdout)["rules"]
    passed = {rule["id"] for rule in rules if rule["status"] == "passed"}
    assert done.returncode == 1 and passed >= {"setup.starter", "turn.order", "turn.draw", "table.conserved"}
    assert "no patch explains" not in done.stdout


def test_the_manual_gives_the_rules_as_they_are_and_a_row_for_each_entry():
    sections = re.split(r"^## ", (ROOT / "docs/real-engines.md").read_text("utf-8"), flags=re.M)
    for engine in ENGINES:
        [section] = [each for each in sections[1:] if f"examples/{engine}/uno.yaml)" in each]
        assert yaml.safe_load(re.findall(r"```yaml\n(.*?)```", section, re.S)[0]) == read(engine, "uno.yaml")
        rows = re.findall(r"^\| `(\S+)` \| (bug|intended) \|", section, re.M)
        assert rows == [(entry["rule"], entry["kind"]) for entry in read(engine, "known.yaml")["failures"]]
