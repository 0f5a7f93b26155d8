"""The verdict, on ledgers that are written by hand."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prosiaki_ref.conformance.ledger import Explanation, Gap, Row
from prosiaki_ref.conformance.verdict import Demand, rule_results

CATCH = Demand("catch", acts_in=frozenset({"one", "two"}), own=frozenset({"one"}))
AGREED = [Row("one", "agreed", True), Row("two", "agreed", True)]


def diverged(*rules, case="random", whole=False):
    return Row(case, "diverged", whole, taking_part=frozenset(rules))


def unsupported(what, *rules):
    return Row("random", "unsupported", False, (Gap(what, frozenset(rules)),))


def of_catch(rows, explained=None, demand=CATCH):
    [result] = rule_results([demand], rows, explained or {}, "within the budget")
    return result


def test_a_rule_passes_once_all_its_cases_agree():
    assert (of_catch(AGREED).status, of_catch(AGREED).reason) == ("passed", "")


def test_a_case_that_was_not_sent_is_counted():
    result = of_catch(AGREED[:1])
    assert (result.status, result.reason) == ("unchecked", "1 of 2 cases ran within the budget")


def test_a_clause_that_no_game_decided_keeps_the_rule_unchecked():
    result = of_catch(AGREED, demand=replace(CATCH, shortfall="no game came to it"))
    assert (result.status, result.reason, result.exercised) == ("unchecked", "no game came to it", False)


def test_one_failure_outweighs_any_number_of_games_that_agreed():
    assert of_catch([diverged("catch"), *AGREED * 500], {0: [Explanation("catch")]}).status == "failed"


def test_a_game_that_nothing_explains_holds_back_only_the_rules_in_it():
    result = of_catch([*AGREED, diverged("catch", "draw"), diverged("catch"), diverged("draw")])
    assert result.status == "unchecked" and "takes part in 2 of the failing games" in result.reason
    assert of_catch([*AGREED, diverged("draw")]).status == "passed"


@pytest.mark.parametrize(
    ("claims", "status"),
    [
        ([Explanation("draw")], "passed"),
        ([], "unchecked"),
        ([Explanation("win")], "unchecked"),
        ([Explanation("draw"), Explanation("win")], "unchecked"),
        ([Explanation("draw", frozenset({"catch"}))], "unchecked"),
    ],
    ids=["takes part", "no claim", "takes no part", "one of two takes no part", "not cleared"],
)
def test_only_a_failure_of_a_rule_that_takes_part_clears_the_others(claims, status):
    assert of_catch([diverged("catch", "draw"), *AGREED], {0: claims}).status == status


def test_a_case_that_another_fault_stops_is_blocked_until_it_gets_round():
    rows, explained = [diverged("draw", case="one"), AGREED[1]], {0: [Explanation("draw")]}
    result = of_catch(rows, explained)
    assert (result.status, result.reason, result.blocked_by) == ("unchecked", "blocked by draw", ("draw",))
    assert of_catch([*rows, AGREED[0]], explained).status == "passed"


def test_a_condition_that_another_fault_hides_blocks_the_rule():
    rows, demand = [diverged("draw", case="two", whole=True), AGREED[0]], replace(CATCH, undecided=frozenset({"two"}))
    assert of_catch(rows, {0: [Explanation("draw")]}, demand).blocked_by == ("draw",)


def test_a_case_that_was_set_aside_gives_its_reason():
    result = of_catch([Row("one", "set aside", False, reason="the engine had died"), AGREED[1]])
    assert result.status == "unchecked" and result.reason.endswith("the engine had died")


def test_what_could_not_be_asked_is_named_and_counted():
    result = of_catch([*AGREED, *[unsupported("`catch`", "catch")] * 2, unsupported("`draw`", "draw")])
    assert (result.status, result.unsupported, result.lacking) == ("unchecked", 2, True)
    assert result.reason == "the engine could not be asked: `catch`"


RULES = ["catch", "draw", "lay", "win"]
RULE, CASE = st.sampled_from(RULES), st.sampled_from("abc")
SOME_RULES, SOME_CASES = st.frozensets(RULE, max_size=2), st.frozensets(CASE, max_size=2)
CLAIMS = st.lists(st.builds(Explanation, RULE, st.frozensets(RULE, max_size=1)), max_size=2)
GAPS = st.tuples(st.builds(Gap, st.just("`draw`"), SOME_RULES))
NO = st.just(False)
# Each row, with what is claimed of it.
ENTRIES = st.lists(
    st.tuples(st.builds(Row, CASE, st.just("agreed"), st.just(True)), st.just([]))
    | st.tuples(st.builds(Row, CASE, st.just("diverged"), st.booleans(), taking_part=SOME_RULES), CLAIMS)
    | st.tuples(st.builds(Row, CASE, st.just("unsupported"), NO, GAPS), st.just([]))
    | st.tuples(st.builds(Row, CASE, st.just("set aside"), NO, reason=st.sampled_from(["why", "else"])), st.just([])),
    max_size=8,
)
DEMANDS = st.tuples(*(st.builds(Demand, st.just(rule), SOME_CASES, SOME_CASES) for rule in RULES))
quickly = settings(derandomize=True, deadline=None, max_examples=150)


def results(demands, entries):
    explained = {number: claims for number, (_, claims) in enumerate(entries) if claims}
    return rule_results(demands, [row for row, _ in entries], explained, "")


def having(status, demands, entries):
    return {result.id for result in results(demands, entries) if result.status == status}


@quickly
@given(DEMANDS, ENTRIES)
def test_a_rule_fails_if_and_only_if_a_failure_names_it(demands, entries):
    assert having("failed", demands, entries) == {claim.rule for _, claims in entries for claim in claims}


@quickly
@given(DEMANDS, ENTRIES)
def test_a_rule_passes_only_with_nothing_against_it_and_has_a_reason_otherwise(demands, entries):
    for demand, result in zip(demands, results(demands, entries), strict=True):
        assert bool(result.reason) == (result.status == "unchecked")
        if result.status == "passed":
            assert demand.acts_in <= {row.case for row, _ in entries}
            for row, claims in entries:
                assert not any(demand.rule in gap.rules for gap in row.gaps)
                assert demand.rule not in row.taking_part or row.taking_part & {claim.rule for claim in claims}


@quickly
@given(DEMANDS, ENTRIES, st.sets(st.integers(0, 7)))
def test_dropping_explanations_never_makes_a_rule_pass(demands, entries, dropped):
    # As in a check, a claim speaks only of rules that take part.
    entries = [
        (replace(row, taking_part=row.taking_part.union(*({rule, *others} for rule, others in claims))), claims)
        for row, claims in entries
    ]
    fewer = [(row, [] if number in dropped else claims) for number, (row, claims) in enumerate(entries)]
    assert having("passed", demands, fewer) <= having("passed", demands, entries)


@quickly
@given(DEMANDS, ENTRIES, st.randoms(use_true_random=False))
def test_the_order_of_the_rows_changes_no_status(demands, entries, random):
    shuffled = random.sample(entries, len(entries))
    assert having("passed", demands, shuffled) == having("passed", demands, entries)
