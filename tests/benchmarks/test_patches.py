"""The measures of patches: the generated house rules, and the counting."""

from random import Random

import pytest

from benchmarks import faults, real_engines, stored
from benchmarks.causes import Explained, explained_tables
from benchmarks.random_rules import BASES, HouseRules, house_rules, random_clause
from benchmarks.running import Run
from benchmarks.seeded import Seeded, shipped
from benchmarks.told import Said, Told, is_exact, others_unchecked, told_nothing
from benchmarks.witnesses import reproduces
from prosiaki_ref import Game, load_ruleset
from prosiaki_ref.conformance.results import Report, RuleResult
from prosiaki_ref.language.patches import Patch

pytestmark = pytest.mark.slow

NO_LAST_NUMBER = {"action": "play", "require": "not (card is numbered and size of hand of seat is 1)"}


def fault(name, engine="Python", clashes=""):
    return Seeded(engine, name, (name,), (), frozenset(clashes))


def test_a_job_that_raises_is_a_miss_and_is_named(tmp_path, capsys):
    run = Run(tmp_path)
    assert run.alone().each("sixths", lambda n: 6 // n, [2, 0, 3], lambda _: None) == [3, None, 2]
    [(name, error)] = run.raised
    assert name == "sixths: 0" and error.startswith("ZeroDivisionError")
    assert "sixths 3/3" in capsys.readouterr().err


@pytest.mark.parametrize("base", BASES)
def test_generated_clauses_load_and_are_of_every_kind(base):
    random = Random(0)
    clauses = [random_clause(base, random) for _ in range(40)]
    assert {"require", "allow", "waive", "then", "instead_of"} <= {key for clause in clauses for key in clause}
    # Two clauses may not replace the same effect.
    apart = {clause.get("only", number): clause for number, clause in enumerate(clauses)}
    assert len(HouseRules("", base, tuple(apart.values())).ruleset().rules) == len(shipped(base).rules) + len(apart)


def test_house_rules_are_seeded_and_their_file_is_the_same_game(tmp_path):
    rules = house_rules("uno", 1, "a seed")
    assert rules == house_rules("uno", 1, "a seed")
    served, [games] = Game(load_ruleset(rules.write(tmp_path / "house.yaml"))), rules.witnesses()
    assert games and all(reproduces(served, game) for game in games)
    assert not any(reproduces(Game(shipped("uno")), game) for game in games)


def test_a_clause_that_changes_nothing_has_no_witness():
    idle = {"action": "draw", "require": "players > 1"}
    assert list(map(bool, HouseRules("", "uno", (NO_LAST_NUMBER, idle)).witnesses())) == [True, False]


@pytest.mark.parametrize(
    "clause",
    [
        {"action": "play", "unspecified": "card is numbered and size of hand of seat is 1"},
        {"action": "play", "require": "not (card is numbered and size of hand of seat is 1 and players is 2)"},
    ],
)
def test_a_patch_that_is_unspecified_or_too_narrow_does_not_reproduce_a_house_rule(clause):
    [games], game = (
        HouseRules("", "uno", (NO_LAST_NUMBER,)).witnesses(),
        Game(HouseRules("", "uno", (clause,)).ruleset()),
    )
    assert not all(reproduces(game, each) for each in games)


def test_only_a_patch_with_nothing_unspecified_is_exact():
    def patch(clause):
        return Patch.of({"rules": [{"id": "patch.one", "text": "One.", "clauses": [clause]}]})

    patches = [patch(NO_LAST_NUMBER), patch({"action": "draw", "unspecified": "yes"}), None]
    assert list(map(is_exact, patches)) == [True, False, False]


def test_unchecked_rules_count_if_they_can_arise_and_are_claimed():
    rules = [
        RuleResult("a", "unchecked", "the engine does not claim it", lacking=True),
        RuleResult("b", "unchecked", "the engine could not be asked: `deal`", lacking=True),
        RuleResult("c", "unchecked", "it cannot arise", can_arise=False),
        RuleResult("d", "failed"),
    ]
    assert others_unchecked(Report(shipped(), "", None, [], 0, 0, {}, frozenset(), rules, [])) == ["b"]


def test_a_single_fault_that_raised_counts_against_every_target():
    good = Told((fault("a"),), [Said("a", "", "", exact=True)], [1], True, frozenset())
    figures, _, exceptions = faults.singly([good, told_nothing((fault("b"),))])
    for row in ("Found", "Exactly one failure, under a right rule", "Every failure has an exact patch"):
        assert f"| {row} | 1 (50.0%) |" in figures
    assert "`b` (Python)" in exceptions and "`a` (Python)" not in exceptions


def test_an_engine_that_raised_does_not_flatter_the_failures_for_each_cause():
    group = [Explained("good", 4, "abcd", 3, "ef"), Explained("bad", 4, "abcdef", 2, "ghi")]
    figures, missed = explained_tables({"Some": [*group, Explained("broken", 2, "", 0, "abcd", raised=True)]})
    assert "| Some | 3 | 10 | 1.25 | 3, 4 | 1 (33.3%) | 5 (50.0%) |" in figures
    assert "| bad | too many failures, too many rules unchecked, too few exact patches |" in missed
    assert "| broken | it raised |" in missed and "good" not in missed


def test_a_further_fault_goes_to_an_engine_that_can_take_it(tmp_path):
    one, other = (stored.Stored((fault(name),), tmp_path) for name in "ab")
    further = [fault("a"), fault("c", clashes="b"), fault("d", clashes="ab"), fault("e", "JavaScript")]
    jobs = stored.with_further_faults([one, other], further)
    assert [(job.stored, job.further[0].name) for job in jobs] == [(other, "a"), (one, "c")]


def test_learned_patches_have_to_match_the_written_ones_in_number_and_in_what_passes():
    written = real_engines.Checked(3, 3, 3, frozenset("ab"), [], [])
    assert not list(real_engines.misses(written, written))
    assert len(list(real_engines.misses(written, real_engines.Checked(4, 3, 4, frozenset("a"), list("bcd"), [])))) == 3
    assert list(real_engines.misses(None, written)) == ["written: it raised"]
