"""What the search makes of the games of an independent engine. The final check is in test_command.py."""

from functools import partial
from pathlib import Path

import pytest

from prosiaki_ref.conformance.check import connect
from prosiaki_ref.conformance.fit.house_rule import Base, HouseRule, one_line_each
from prosiaki_ref.conformance.fit.nearest import nearest
from prosiaki_ref.conformance.fit.objections import kept_to
from prosiaki_ref.conformance.fit.search import improved, searched
from prosiaki_ref.conformance.fit.survey import survey
from prosiaki_ref.conformance.fit.trials import Trials
from prosiaki_ref.conformance.results import Options
from prosiaki_ref.language.files import shipped
from tests.kit import JS, python_engine

OUTPUT = Path("rules.yaml")


def js(flags, plays="prosiaki"):
    return [*JS, "--plays", plays, *flags.split()]


def surveyed(command, surveys=1):
    base = Base("prosiaki", OUTPUT)
    with connect(base.ruleset, command, Options()) as connection:
        trials = Trials(connection.start())
        best = trials.of(HouseRule(base))
        for seed in range(surveys):
            trials.add(survey(connection, best.judge, seed))
            best = improved(best)
    return best


def lines(trial):
    return list(one_line_each(searched(trial.rule)))


def met(command):
    bases = [Base(name, OUTPUT) for name in sorted(shipped())]
    return nearest(partial(connect, command=command, options=Options()), bases, 0)


def test_other_rulings_are_no_variant():
    best = surveyed(js("--undeclared --entropy --ruling unplayable_draw=ends_turn --ruling opener=number"))
    assert (lines(best), best.failing) == ([], [])


def test_a_variant_and_a_constant_are_found_beside_a_fault():
    kept = kept_to(surveyed(js("--variant must-play --constant catch_penalty=2 --fault zarlok-flat"), 2))
    assert lines(kept) == ["constants: {catch_penalty: 2}", "variants: [must-play]"]
    assert kept.failing


@pytest.mark.slow
def test_deals_alone_will_do():
    best = surveyed(js("--no-load --entropy --undeclared --variant no-stacking --constant hand_size=5"), 3)
    assert lines(kept_to(best)) == ["constants: {hand_size: 5}", "variants: [no-stacking]"]


def test_a_number_that_holds_only_for_most_seat_counts_is_left_as_a_fault(tmp_path):
    body = """
    def deal(self, players, starter):
        super().deal(players, starter)
        for hand in self.hands if players > 2 else ():
            self.draw_pile.append(hand.pop())
"""
    best = surveyed(python_engine(tmp_path, body))
    assert (lines(best), lines(kept_to(best))) == (["constants: {hand_size: 7}"], [])


def test_a_penalty_that_one_seat_pays_as_printed_is_left_as_a_fault(tmp_path):
    """The base fails some of those games earlier, at another seat. They are no sign of a second fault."""
    body = """
    def act(self, action):
        self.constants = self.constants | {"breach_penalty": 2 if action["seat"] == 2 else 1}
        return super().act(action)
"""
    best = surveyed(python_engine(tmp_path, body), 2)
    assert (lines(best), lines(kept_to(best))) == (["constants: {breach_penalty: 1}"], [])


@pytest.mark.slow
def test_a_ruling_that_flips_is_no_variant_though_a_second_fault_comes_with_it():
    variants = "--variant any-card-after-draw --variant auto-play --variant unlimited-draws"
    faults = "--fault reshuffle-copies-top --fault flips-unanswerable-attack"
    best = surveyed(js(f"--undeclared --ruling unanswerable_attack=automatic {variants} {faults}"), 3)
    assert lines(kept_to(best)) == ["variants: [any-card-after-draw, auto-play, unlimited-draws]"]


@pytest.mark.parametrize("name", ["prosiaki", "prosiaki-120", "svintus", "uno"])
def test_the_base_is_the_ruleset_with_the_nearest_deck(name):
    found = met(js("--undeclared", name))
    assert (found.base.written, list(found.deck.differences(found.base.ruleset))) == (name, [])


@pytest.mark.parametrize("flags", ["", pytest.param("--minimal-table", marks=pytest.mark.slow)])
def test_a_deck_is_read_from_the_deals(flags):
    found = met(js(f"--fault deck-one-zero {flags}"))
    assert list(one_line_each(found.deck.differences(found.base.ruleset))) == ["deck: {0: 1}"]
