import json

import cvc5
import pytest

from prosiaki_ref.engine.compiled.machine import watching
from prosiaki_ref.engine.replay import replay
from prosiaki_ref.prover.induction import induct, smtlib
from tests.kit import ROOT, edited, ruleset, run

HOUSE_RULES = sorted((ROOT / "examples/house-rules").glob("*.yaml"))


@pytest.mark.parametrize("rules", ["prosiaki-120", "svintus"])
def test_everything_is_proved_and_witnessed(rules):
    done = run("prove", "--rules", rules, "--format", "json")
    found = json.loads(done.stdout)
    assert done.returncode == 0 and "play" in done.stderr
    assert len(found["theorems"]) >= 25 and {each["status"] for each in found["theorems"]} == {"proved"}
    assert len(found["witnesses"]) >= 45 and all(found["witnesses"].values())


@pytest.mark.parametrize("path", HOUSE_RULES, ids=lambda path: path.stem)
def test_house_rules_are_proved(path):
    assert induct(ruleset(path), ruleset(path).theorems) == {}


def test_a_missing_invariant_is_unknown_and_not_refuted(tmp_path):
    (tmp_path / "house.yaml").write_text("extends: prosiaki\nremove: [stack.counts_this_attack]\n")
    done = run("prove", "--rules", tmp_path / "house.yaml", "--timeout", 4)
    assert done.returncode == 2 and "REFUTED" not in done.stdout
    assert "UNKNOWN stack.zarlok_costs" in done.stdout and "helper invariant" in " ".join(done.stdout.split())


def test_a_broken_rule_is_refuted_with_a_game(tmp_path):
    from prosiaki_ref.language.scenario import read_scenario

    path = edited(tmp_path, ("zarlok_draw * attack_size", "zarlok_draw"))
    done = run("prove", "--rules", path, "--format", "json")
    [game] = [each["scenario"] for each in json.loads(done.stdout)["theorems"] if each["id"] == "stack.zarlok_costs"]
    assert done.returncode == 1 and len(game["actions"]) == 3
    steps = replay(watching(ruleset(path)), read_scenario(game, ruleset(path), "game"))
    assert [played.problem for played in steps] == [None] * 4


@pytest.mark.parametrize("case", ["play", "others"])
def test_cvc5_agrees(case):
    answers = []
    for name, script in smtlib(ruleset("prosiaki")):
        if (name == "play") != (case == "play"):
            continue
        terms = cvc5.TermManager()
        solver, symbols = cvc5.Solver(terms), cvc5.SymbolManager(terms)
        solver.setOption("incremental", "true")
        parser = cvc5.InputParser(solver, symbols)
        # The last question is a control: the assumptions alone must not be contradictory.
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script + "(check-sat)", name)
        while not (command := parser.nextCommand()).isNull():
            answers += command.invoke(solver, symbols).split()
        assert answers.pop() == "sat"
    assert len(answers) >= 15 and set(answers) == {"unsat"}
