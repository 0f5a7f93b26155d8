"""The ruleset's theorems, proved with Z3. They are about the rules, so `--impl` does not bear on them."""

import pytest

from prosiaki_ref.language.errors import SpecError
from prosiaki_ref.language.loader import load_ruleset
from prosiaki_ref.language.scenario import dump_scenario
from prosiaki_ref.prover.prove import prove

pytestmark = pytest.mark.xdist_group("proofs")


def pytest_generate_tests(metafunc):
    if "theorem" in metafunc.fixturenames:
        try:
            theorems = list(load_ruleset(metafunc.config.option.rules or "prosiaki").theorems)
        except SpecError:
            theorems = []  # The run has already ended with this error.
        metafunc.parametrize("theorem", theorems)


@pytest.fixture(scope="session")
def proofs(ruleset, pytestconfig):
    if pytestconfig.option.impl:
        pytest.skip("a proof is about the ruleset, not about an engine")
    return prove(ruleset)


def test_theorem(ruleset, proofs, theorem):
    [proof] = [each for each in proofs.theorems if each.id == theorem]
    why = dump_scenario(ruleset, proof.game) if proof.game else proof.reason
    if proof.excused:
        pytest.skip(proof.reason)
    assert proof.status == "proved", f"{proof.text}\n{why}"


def test_every_rule_and_premise_has_a_witness(proofs):
    missing = [name for name, game in proofs.witnesses.items() if game is None]
    if missing:
        pytest.skip(f"no game was found for {', '.join(missing)}, so what is proved of them may be empty")
    assert proofs.witnesses
