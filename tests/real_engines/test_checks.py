"""What `fit` and `check` find in engines that nobody here wrote. test_findings.py confirms each on the engine alone."""

import json
import re
import sys

import pytest
import yaml

from tests.kit import ROOT, run

EXAMPLES = ROOT / "examples"
FAILED = {
    "rlcard": {"card.wild_draw_four", "pile.reshuffle", "pile.exhausted", "setup.opener", "stack.draw_two"},
    "uno-engine": {"turn.order", "call.early", "call.long_catch", "pile.reshuffle", "win.final"},
    "open-spiel": {"setup.deal"},
    "skilluno": {"turn.lay", "pile.exhausted"},
}
PASSED = {
    "rlcard": {"setup.deck", "setup.shuffle", "table.conserved", "table.refusal"},
    "uno-engine": {"setup.deck", "setup.shuffle", "setup.deal", "setup.starter"},
    "open-spiel": {"setup.shuffle", "turn.match", "card.wild", "table.conserved", "table.refusal"},
    "skilluno": {"setup.shuffle", "setup.deal", "setup.starter", "table.refusal"},
}
# A rule, and a failed one that keeps it unchecked.
BLOCKED = {
    "rlcard": {"setup.deal": "setup.opener", "win.first": "pile.reshuffle"},
    "uno-engine": {"table.conserved": "pile.reshuffle"},
    "open-spiel": {"setup.starter": "setup.deal"},
    "skilluno": {"turn.draw": "pile.exhausted", "table.conserved": "turn.lay"},
}
# Their adapters cannot load every table or send every action, so these are neither accused nor passed.
NOT_ASKED = {
    "uno-engine": {"setup.opener", "turn.match", "call.catch", "card.wild_draw_four", "score.round"},
    "skilluno": {"setup.opener", "card.wild", "card.wild_draw_four"},
}
# The failures of a list of moves, a view or a shuffle.
BESIDE_THE_TABLE = {"rlcard": {("view", "card.wild")}}


def described(engine):
    return yaml.safe_load((EXAMPLES / engine / "uno.yaml").read_text("utf-8"))


def started(engine):
    folder = EXAMPLES / engine
    if engine == "uno-engine":
        if not (folder / "node_modules").is_dir():
            pytest.skip("uno-engine is not installed: npm install --prefix examples/uno-engine")
        return ["--", "node", folder / "adapter.js"]
    pytest.importorskip({"rlcard": "rlcard", "open-spiel": "pyspiel", "skilluno": "uno.core"}[engine])
    adapter = folder / "adapter.py"
    return ["--", sys.executable, adapter] if engine == "rlcard" else ["--python", f"{adapter}:Adapter"]


@pytest.mark.slow
@pytest.mark.parametrize("engine", FAILED)
def test_fit_writes_the_file_and_leaves_the_bugs(engine, tmp_path):
    done = run("fit", "--output", "uno.yaml", *started(engine), cwd=tmp_path)
    assert yaml.safe_load((tmp_path / "uno.yaml").read_text("utf-8")) == described(engine)
    assert set(re.findall(r"^FAILED (\S+)", done.stdout, re.M)) >= FAILED[engine]


@pytest.mark.slow
@pytest.mark.parametrize("engine", FAILED)
def test_which_rules_pass_are_blocked_or_could_not_be_asked(engine, tmp_path):
    options = ["--rules", EXAMPLES / engine / "uno.yaml", "--report", "json=report.json"]
    assert run("check", *options, *started(engine), cwd=tmp_path).returncode == 1
    report = json.loads((tmp_path / "report.json").read_text("utf-8"))
    rules = {rule["id"]: rule for rule in report["rules"]}
    assert {name for name, rule in rules.items() if rule["status"] == "failed"} >= FAILED[engine]
    assert {name for name, rule in rules.items() if rule["status"] == "passed"} >= PASSED[engine]
    assert {name for name, rule in rules.items() if "could not be asked" in rule["reason"]} >= NOT_ASKED.get(
        engine, set()
    )
    for name, failed in BLOCKED[engine].items():
        assert failed in rules[name]["blocked_by"]
    found = {(each["kind"], each["rule"]) for each in report["failures"] if each["kind"] in ("legal", "view", "uneven")}
    assert found == BESIDE_THE_TABLE.get(engine, set())


@pytest.mark.slow
def test_a_bug_of_a_python_class_replays_by_its_name(tmp_path):
    engine, rules = started("skilluno"), EXAMPLES / "skilluno/uno.yaml"
    done = run("check", "--rules", rules, "--only", "turn.lay", "--budget", 1500, *engine, cwd=tmp_path)
    assert f"again: prosiaki replay failures/turn.lay.yaml {' '.join(engine)}\n" in done.stdout
    assert run("replay", "failures/turn.lay.yaml", *engine, cwd=tmp_path).returncode == 1


def test_the_manual_gives_the_files_as_they_are():
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/real-engines.md").read_text("utf-8"), re.S)
    assert list(map(yaml.safe_load, blocks)) == list(map(described, FAILED))
