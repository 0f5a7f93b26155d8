"""What `fit` makes of an independent engine. The command and its files are in test_command.py."""

from functools import partial
from pathlib import Path

import pytest

from prosiaki_ref.conformance.check import connect
from prosiaki_ref.conformance.fit.fitting import fit
from prosiaki_ref.conformance.fit.house_rule import Base, one_line_each
from prosiaki_ref.conformance.fit.nearest import nearest
from prosiaki_ref.conformance.results import Options
from prosiaki_ref.language.files import shipped
from tests.kit import ENOUGH, JS, python_engine

OUTPUT = Path("rules.yaml")


def js(flags, plays="prosiaki"):
    return [*JS, "--plays", plays, *flags.split()]


def fitted(command, base="prosiaki", budget=ENOUGH):
    """The entries of the file but for its rulings, and the rules that still fail."""
    options = Options(budget=budget)
    found = fit(partial(connect, command=command, options=options), [Base(base, OUTPUT)], options)
    entries = [each for each in found.rule.differences if each.key != "rulings"]
    return list(one_line_each(entries)), [failure.rule for failure in found.report.failures]


def met(command):
    bases = [Base(name, OUTPUT) for name in sorted(shipped())]
    return nearest(partial(connect, command=command, options=Options()), bases, 0)


@pytest.mark.slow
def test_other_rulings_are_no_variant():
    assert fitted(js("--undeclared --entropy --ruling unplayable_draw=ends_turn --ruling opener=number")) == ([], [])


def test_a_variant_and_a_constant_are_found_beside_a_fault():
    found = fitted(js("--variant must-play --constant catch_penalty=2 --fault zarlok-flat"))
    assert found == (["constants: {catch_penalty: 2}", "variants: [must-play]"], ["stack.zarlok"])


@pytest.mark.slow
def test_deals_alone_will_do():
    found = fitted(js("--no-load --entropy --undeclared --variant no-stacking --constant hand_size=5"))
    assert found == (["constants: {hand_size: 5}", "variants: [no-stacking]"], [])


@pytest.mark.slow
def test_playing_on_is_found_for_uno_without_its_scores():
    found = fitted(js("--variant play-on", "uno"), "uno")
    assert found == (["variants: [play-on]", "remove: [score.match, score.round]"], [])


def test_a_number_that_holds_only_for_most_seat_counts_is_left_as_a_fault(tmp_path):
    body = """
    def deal(self, players, starter):
        super().deal(players, starter)
        for hand in self.hands if players > 2 else ():
            self.draw_pile.append(hand.pop())
"""
    assert fitted(python_engine(tmp_path, body), budget=3000) == ([], ["setup.deal"])


@pytest.mark.parametrize("other", [2, pytest.param(5, marks=pytest.mark.slow)])
def test_a_penalty_that_one_seat_does_not_pay_is_left_as_a_fault(tmp_path, other):
    body = f"""
    def act(self, action):
        self.constants = self.constants | {{"breach_penalty": {other} if action["seat"] == 2 else 1}}
        return super().act(action)
"""
    lines, failed = fitted(python_engine(tmp_path, body), budget=3000)
    assert (lines, set(failed)) == ([], {"card.bystrzak"})


@pytest.mark.slow
def test_a_ruling_that_flips_is_no_variant_though_a_second_fault_comes_with_it():
    variants = "--variant any-card-after-draw --variant auto-play --variant unlimited-draws"
    faults = "--fault reshuffle-copies-top --fault flips-unanswerable-attack"
    lines, failed = fitted(js(f"--undeclared --ruling unanswerable_attack=automatic {variants} {faults}"))
    assert lines == ["variants: [any-card-after-draw, auto-play, unlimited-draws]"] and failed[1:]


@pytest.mark.parametrize("name", ["prosiaki", "prosiaki-120", "svintus", "uno"])
def test_the_base_is_the_ruleset_with_the_nearest_deck(name):
    found = met(js("--undeclared", name))
    assert (found.base.written, list(found.deck.differences(found.base.ruleset))) == (name, [])


@pytest.mark.parametrize("flags", ["", pytest.param("--minimal-table", marks=pytest.mark.slow)])
def test_a_deck_is_read_from_the_deals(flags):
    found = met(js(f"--fault deck-one-zero {flags}"))
    assert list(one_line_each(found.deck.differences(found.base.ruleset))) == ["deck: {0: 1}"]
