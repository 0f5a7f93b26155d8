"""From what the games have shown to a status for each rule."""

from hypothesis import given, settings
from hypothesis import strategies as st

from prosiaki_ref.conformance.results import Gap
from prosiaki_ref.conformance.verdict import Demand, Run, rule_results

CATCH = Demand("call.catch", frozenset({"a", "b"}))
UNDECIDED = Demand("call.catch", frozenset({"a"}), "the games decided 1 of its 2 clauses")
GAP = Gap("load", "direction is counterclockwise", 7, {"call.catch": 3})


def of_catch(demand=CATCH, sent=("a", "b"), **run):
    [result] = rule_results([demand], Run(set(sent), "within the budget", **run))
    return result


def test_a_rule_passes_once_its_cases_were_sent_and_its_clauses_are_decided():
    assert of_catch().status == "passed"


def test_a_case_that_was_not_sent_is_counted():
    assert of_catch(sent=["a"]).reason == "1 of 2 cases ran within the budget"


def test_a_clause_that_no_game_decided_keeps_the_rule_unchecked():
    assert (of_catch(UNDECIDED).status, of_catch(UNDECIDED).reason) == ("unchecked", UNDECIDED.shortfall)


def test_one_failure_outweighs_any_number_of_games_that_agreed():
    assert of_catch(failed={"call.catch"}).status == "failed"


def test_the_failure_of_another_rule_holds_back_nothing():
    assert of_catch(failed={"call.window"}).status == "passed"


def test_a_game_that_nothing_explains_holds_back_only_the_rules_in_it():
    held = of_catch(failed={"turn.order"}, unexplained=[frozenset({"call.catch", "turn.order"})])
    assert (held.status, held.blocked_by) == ("unchecked", ("turn.order",))
    assert of_catch(unexplained=[frozenset({"turn.order"})]).status == "passed"


def test_a_gap_holds_back_only_a_rule_that_other_games_leave_undecided():
    assert (of_catch(gaps=[GAP]).status, of_catch(gaps=[GAP]).unsupported) == ("passed", 3)
    lacking = of_catch(UNDECIDED, gaps=[GAP])
    assert lacking.lacking and lacking.reason.endswith("`load` where direction is counterclockwise")


RULES, CASES = st.sampled_from(["r", "s", "t"]), st.frozensets(st.sampled_from("abc"))
DEMANDS = st.builds(Demand, RULES, CASES, st.sampled_from(["", "short"]))
RUNS = st.builds(Run, CASES, st.just("in time"), st.frozensets(RULES), st.lists(st.frozensets(RULES), max_size=3))


@settings(derandomize=True)
@given(DEMANDS, RUNS)
def test_a_rule_passes_only_with_nothing_against_it_and_has_a_reason_otherwise(demand, run):
    [result] = rule_results([demand], run)
    clear = not demand.shortfall and demand.planned <= run.sent and not any(demand.rule in e for e in run.unexplained)
    assert (result.status == "failed") == (demand.rule in run.failed)
    assert (result.status == "passed") == (clear and demand.rule not in run.failed)
    assert bool(result.reason) == (result.status == "unchecked")
