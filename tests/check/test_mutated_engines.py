"""The reference engine with mutations of its rules, held to the rules as shipped. There is no process."""

from functools import partial, reduce
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from hypothesis import example, given, note
from hypothesis import strategies as st

from prosiaki_ref.conformance import check
from prosiaki_ref.conformance.oracle.profile import greeting
from prosiaki_ref.conformance.protocol.in_process import InProcess
from prosiaki_ref.conformance.reference import Reference
from prosiaki_ref.conformance.results import Options, Report
from prosiaki_ref.conformance.verdict import rule_results
from prosiaki_ref.generate.mutations import all_mutations, mutated
from tests.generated.trials import tried_on
from tests.kit import ENOUGH, ruleset, with_status
from tests.oracle.transcripts import judge_of

RULES = ruleset("prosiaki")
JUDGE = judge_of(RULES, **Reference(RULES).hello({}))
MUTATIONS = [each for each in all_mutations(RULES) if RULES.sites[each.site].rule in RULES.rules]


class Run(NamedTuple):
    """A report, with what its verdict was drawn from."""

    report: Report
    demands: list
    rows: list
    explained: dict

    def passed(self, explained):
        return {rule.id for rule in rule_results(self.demands, self.rows, explained, "") if rule.status == "passed"}

    def exposes(self, mutation):
        """All by itself, the mutation gives every reply of some game that diverged."""
        games = (JUDGE.judge(row.game, JUDGE.declared, mutation.watch) for row in self.rows if row.game)
        return any(game.kept == len(game.replies) for game in games)


def checked_with(mutations):
    seen = []

    def noting(demands, rows, explained, unsent):
        seen.extend([list(demands), rows, explained])
        return rule_results(*seen, unsent)

    engine = InProcess(partial(Reference, reduce(mutated, mutations, RULES)), greeting(RULES))
    with patch.object(check, "rule_results", noting):
        return Run(check.check_over(engine, RULES, Options(budget=ENOUGH)), *seen)


def test_with_no_mutation_every_rule_passes():
    run = checked_with([])
    assert run.passed({}) == with_status(run.report, "passed") == set(RULES.rules)


@tried_on(1, shrink=False)
@given(st.integers(0, 2**32))
@example(62459348)
def test_no_mutated_rule_that_the_games_exposed_is_passed(seed):
    # Drawn from one seed, since shrinking a list would cost a whole check at each step.
    random = Random(seed)
    mutations = list({each.site: each for each in random.sample(MUTATIONS, random.randint(1, 6))}.values())
    note([(RULES.sites[each.site].rule, RULES.sites[each.site].text, each) for each in mutations])
    run = checked_with(mutations)
    passed = with_status(run.report, "passed")
    assert not passed & {RULES.sites[each.site].rule for each in mutations if run.exposes(each)}
    # No failing game is dropped, and less diagnosis is never greener.
    assert bool(run.report.failures) == any(row.end == "diverged" for row in run.rows)
    half = {number: claims for number, claims in run.explained.items() if random.random() < 0.5}
    assert run.passed({}) <= run.passed(half) <= passed
