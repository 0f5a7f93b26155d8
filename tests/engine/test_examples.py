"""The worked examples are the first tests of every ruleset."""

import pytest

from prosiaki_ref.engine.replay import examples, replay
from prosiaki_ref.language.scenario import read_scenario
from tests.language.helpers import RULESETS, machine, ruleset

OWN = [
    pytest.param(name, example, id=f"{name}-{rule.id}-{index}")
    for name in RULESETS
    for rule in ruleset(name).rules.values()
    for index, example in enumerate(rule.examples)
    if ruleset(name).owns(example)
]
OWN_RULES = [
    (name, str(rule.id)) for name in RULESETS for rule in ruleset(name).rules.values() if ruleset(name).owns(rule.id)
]


def steps(name, rule):
    return [played for game, true in examples(machine(name), rule) if true for played in replay(machine(name), game)]


@pytest.mark.parametrize(("name", "example"), OWN)
def test_an_example_is_true_in_the_ruleset_that_gives_it(name, example):
    game = read_scenario(example, ruleset(name), name)
    assert [played.problem for played in replay(machine(name), game)] == [None] * (len(game.moves) + 1)


def test_the_root_ruleset_inherits_no_example():
    assert all(ruleset().owns(example) for rule in ruleset().rules.values() for example in rule.examples)


@pytest.mark.parametrize(("name", "rule"), OWN_RULES)
def test_a_rule_has_an_example_that_it_allows_or_causes(name, rule):
    clauses = ruleset(name).rules[rule].clauses
    accepted = [played for played in steps(name, rule) if not played.refused_by]
    if any(clause.allow or clause.then for clause in clauses):
        assert any(rule in played.applied for played in steps(name, rule))
    else:
        # A rule that only restricts has to let a move through; a law may be shown by a deal alone.
        assert any(played.move or not clauses for played in accepted)


@pytest.mark.parametrize(
    ("name", "rule"),
    [(n, r) for n, r in OWN_RULES if any(clause.allow or clause.require for clause in ruleset(n).rules[r].clauses)],
)
def test_a_rule_that_can_forbid_has_an_example_that_it_forbids(name, rule):
    assert any(rule in played.refused_by for played in steps(name, rule))


@pytest.mark.parametrize(
    ("name", "outdated"),
    [
        ("prosiaki-120", {"setup.deck"}),
        ("four-cards", {"stack.zarlok"}),
        ("mixed-stacking", {"stack.answer"}),
        ("draw-until-playable", set()),
        ("new-card", {"setup.deck"}),
    ],
)
def test_a_change_outdates_only_the_examples_that_it_touches(name, outdated):
    true = {rule: sum(true for _, true in examples(machine(name), rule)) for rule in ruleset(name).rules}
    assert {rule for rule, shape in ruleset(name).rules.items() if true[rule] < len(shape.examples)} == outdated
