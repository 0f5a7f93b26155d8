"""From transcripts to rows of the ledger, and on to a status."""

from functools import reduce
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prosiaki_ref.conformance.campaign.recorder import Recorder
from prosiaki_ref.conformance.cases.library import default_cases
from prosiaki_ref.conformance.conditions.steps import Games
from prosiaki_ref.conformance.failures.tracing import taking_part
from prosiaki_ref.conformance.gaps import Gaps
from prosiaki_ref.conformance.oracle.slices import Slicer
from prosiaki_ref.conformance.protocol.errors import Breakdown
from prosiaki_ref.conformance.reference import Reference
from prosiaki_ref.conformance.verdict import Demand, Run, rule_results
from prosiaki_ref.generate.mutations import mutated
from prosiaki_ref.generate.novelty_search import NoveltySearch
from tests.kit import ruleset
from tests.oracle.transcripts import driver_of, judge_of, played

RULES = ruleset("prosiaki")
JUDGE = judge_of(RULES, **Reference(RULES).hello({}))
TABLE = {"hands": [["green-5", "red-1"], ["green-zarlok", "red-2", "red-3"], ["blue-0"]]}


def rows_of(*games, judge=JUDGE):
    recorder = Recorder(judge)
    for game in games:
        recorder.add(game)
    recorder.settle()
    return recorder.rows


def game(*actions):
    return played(RULES, TABLE, *actions)


def test_each_game_is_one_row():
    right, wrong, crashed, declined = (game("0 plays green-5", "1 catches 0") for _ in range(4))
    wrong.replies[2]["table"]["turn"] = 2
    crashed.replies[1:] = [Breakdown("crash", "gone")]
    declined.replies[2] = {"result": "unsupported"}
    rows = rows_of(right, wrong, crashed, declined)
    # A game goes on past an action that is unsupported.
    assert [(row.end, row.game.kept) for row in rows] == [
        ("agreed", 3),
        ("diverged", 2),
        ("diverged", 1),
        ("unsupported", 3),
    ]
    assert "call.catch" in taking_part(Slicer(RULES), rows[1].failing)


def test_a_rule_that_has_no_hand_in_the_step_takes_no_part():
    short = game("0 plays green-5", "1 plays green-zarlok", "2 accepts")
    table = short.replies[3]["table"]
    table["draw_pile"].insert(0, table["hands"][2].pop())
    [row] = rows_of(short)
    assert "stack.zarlok" in (rules := taking_part(Slicer(RULES), row.failing))
    assert not rules & {"call.catch", "card.milczek", "setup.deal", "table.refusal", "win.first"}


def test_what_hello_disowns_is_no_gap():
    declined = game("0 plays green-5", "1 catches 0")
    declined.replies[2] = {"result": "unsupported"}
    judges = [judge_of(RULES, without=without) for without in ([], ["call"])]
    gaps = [
        Gaps(rows_of(declined, judge=each), explorer(each), Games(each, each.declared, ()), None) for each in judges
    ]
    assert [[gap.request for gap in each.described((), ())] for each in gaps] == [["catch"], []]


def explorer(judge):
    return NoveltySearch(RULES, judge.profile.limits, Random(0))


@pytest.fixture(scope="module")
def aims():
    """For each mutation, the prepared case that is there to show it."""
    return {each: case for case in default_cases(RULES) for each in case.decides if case.rule in RULES.rules}


@settings(derandomize=True, deadline=None, max_examples=30)
@given(data=st.data())
def test_a_mutated_rule_takes_part_in_a_game_that_exposes_it_and_so_does_not_pass(aims, data):
    chosen = data.draw(st.lists(st.sampled_from(sorted(aims)), min_size=1, max_size=5, unique_by=lambda m: m.site))
    driver = driver_of(reduce(mutated, chosen, RULES))
    rows = rows_of(*(driver.play(aims[each].plan) for each in chosen))
    # Nothing is demanded of any rule, so only the rows can hold one back.
    run = Run((), unexplained=[taking_part(Slicer(RULES), row.failing) for row in rows if row.failing])
    passed = {each.id for each in rule_results(map(Demand, RULES.rules), run) if each.status == "passed"}
    for mutation in chosen:
        again = [JUDGE.judge(row.failing, JUDGE.declared, mutation.watch) for row in rows if row.failing]
        if any(each.kept == len(each.replies) for each in again):
            assert RULES.sites[mutation.site].rule not in passed
