"""House rules for the prover's tests."""

from pathlib import Path

from prosiaki_ref.conformance.referee import referee
from prosiaki_ref.engine.compiled.machine import watching
from prosiaki_ref.language.scenario import read_scenario, scenario_data
from prosiaki_ref.prover.find import never_applying
from prosiaki_ref.prover.prove import prove
from tests.kit import ruleset

SMALL = Path(__file__).with_name("small.yaml")


def house(folder, text="", extends=SMALL, name="house"):
    (path := folder / f"{name}.yaml").write_text(f"extends: {extends}\n{text}")
    return path


def rule(*clauses, name="house.rule"):
    listed = ", ".join(f"{{{each}}}" for each in clauses)
    return f"rules: [{{id: {name}, text: A rule., clauses: [{listed}]}}]\n"


def rules_named(**rules):
    """Returns the YAML for rules with these ids, each with its list of clauses."""
    listed = [rule(*clauses, name=name).removeprefix("rules: [").removesuffix("]\n") for name, clauses in rules.items()]
    return f"rules: [{', '.join(listed)}]\n"


def theorem(claim):
    return f"theorems: [{{id: house.claim, text: A claim., {claim}}}]\n"


def proofs(folder, text, **more):
    return {each.id: each for each in prove(ruleset(house(folder, text, **more))).theorems}


def last_state(rules, game):
    """Of a game that is legal once it has been saved and read again."""
    steps = list(referee(watching(rules), read_scenario(scenario_data(rules, game), rules, "game"), {}).steps)
    assert [each.problem for each in steps if each.problem] == []
    return steps[-1].state


def never_applies(rules, rule, fixed, only_in=None, clause=None):
    return bool(never_applying(rules, [(rule, clause)], fixed, only_in))
