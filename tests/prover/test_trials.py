"""Every positive answer is tried on random games. Here the solver is made to lie, and the games have to tell."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import yaml
from click.testing import CliRunner

from prosiaki_ref.cli import diff, find, prove
from prosiaki_ref.prover import prover, solver
from prosiaki_ref.prover.diff import compare
from prosiaki_ref.prover.disagreement import Disagreement
from prosiaki_ref.prover.induction import Attempt, Induction
from prosiaki_ref.prover.script import Script
from tests.kit import ruleset
from tests.prover.houses import SMALL, house, never_applies, rule, theorem


@pytest.fixture
def lying_solver(monkeypatch):
    monkeypatch.setattr(solver.Solver, "ask", lambda self, assumed=(): solver.UNSAT)
    monkeypatch.setattr(solver.Solver, "needed", lambda self: set())
    # The games before the proof would find the answer first.
    monkeypatch.setattr(prover.Prover, "play", lambda self, names: None)
    monkeypatch.setattr(compare, "_FIRST_LOOK", 0)


def reported(command, *arguments):
    done = CliRunner().invoke(command, list(map(str, arguments)))
    assert done.exit_code == 2 and "a bug of the kit" in done.output, done.output
    return yaml.safe_load(done.output.rsplit("\n\n", 1)[1])


def test_proved(lying_solver, tmp_path):
    path = house(tmp_path, theorem("always: laid < 2") + "remove: [game.can_be_won, rules.all_apply]\n")
    assert len(reported(prove.command, "--rules", path)["actions"]) == 2


def test_impossible(lying_solver):
    assert len(reported(find.command, "laid is 2", "--rules", SMALL)["actions"]) == 2


def test_the_same(lying_solver, tmp_path):
    game = reported(diff.command, SMALL, house(tmp_path, rule("action: wait, require: no")))
    assert "waits" in str(game["actions"][-1])


def test_a_rule_is_not_said_never_to_apply_on_an_invariant_that_a_game_refutes(monkeypatch, tmp_path):
    def proving_all_once_there_are_invariants(self, progress=None):
        relied = {name: {"house.claim"} for name in self.goals} if "house.claim" in self.goals else {}
        return Attempt({}, relied)

    monkeypatch.setattr(Induction, "run", proving_all_once_there_are_invariants)
    text = theorem("always: laid < 2") + rule("action: wait, when: laid is 7319, then: set begun to no")
    with pytest.raises(Disagreement, match=r"a bug of the kit.*house\.claim") as raised:
        never_applies(ruleset(house(tmp_path, text)), "house.rule", {"waiting": "costs"})
    assert raised.value.game.rulings == {"waiting": "costs"}


def test_solvers_in_many_threads_each_give_their_own_core():
    def core(size):
        script = Script()
        number = script.number()
        bounds = [script.named(script.at_most(each, number)) for each in range(size)]
        below = script.named(script.below(number, size - 1))
        asked = solver.Solver(script)
        return asked.ask([*bounds, below]) == solver.UNSAT and asked.needed() == {bounds[-1], below}

    with ThreadPoolExecutor(8) as pool:
        assert all(pool.map(core, [*range(2, 42)] * 2))
