"""The patches that are learned from an engine which plays a house rule. The reference engine plays that rule."""

import pytest

from prosiaki_ref import load_ruleset
from prosiaki_ref.conformance.check import check_over
from prosiaki_ref.conformance.conditions.steps import Games
from prosiaki_ref.conformance.conditions.terms import Moment, terms
from prosiaki_ref.conformance.job import weigh
from prosiaki_ref.conformance.learn.changes import Changes
from prosiaki_ref.conformance.oracle.profile import greeting
from prosiaki_ref.conformance.protocol.errors import NoVerdict
from prosiaki_ref.conformance.protocol.in_process import InProcess
from prosiaki_ref.conformance.reference import Reference
from prosiaki_ref.conformance.results import Options
from prosiaki_ref.reports.check import render
from tests.check.engines import Engine, checked_here
from tests.kit import ENOUGH, ruleset, with_status
from tests.oracle.transcripts import judge_of

CLAUSES = {
    "card.wild": "{action: play, when: colour of card is none, require: size of hand of seat > 1}",
    "call.needed": "{action: play, step: hand_on, when: forgetful is seat, then: [seat takes 2]}",
    "card.challenge": "{action: challenge, step: settle, when: bluffer is not nobody, then: [seat ends_turn]}",
    "stack.no_answer": "{action: play, when: attack is draw_two, waive: stack.no_answer}",
    "pile.exhausted": "{action: draw, require: size of draw_pile > 0 or size of play_pile > 1}, "
    "{action: pass, allow: size of draw_pile is 0 and size of play_pile is 1 and attack is none}",
}


def against_uno(folder, *clauses):
    rules = "".join(f"- {{id: house.r{n}, text: A rule., clauses: [{each}]}}\n" for n, each in enumerate(clauses))
    (folder / "house.yaml").write_text(f"extends: uno\nrules:\n{rules}")
    played, uno = load_ruleset(folder / "house.yaml"), ruleset("uno")
    return check_over(InProcess(lambda: Reference(played), greeting(uno)), uno, Options(budget=ENOUGH))


def unchecked(report):
    return {rule.id for rule in report.rules if rule.status == "unchecked" and rule.can_arise}


def exact(failure):
    return failure.patch and "unspecified" not in failure.patch.text


@pytest.mark.slow
def test_a_near_miss_of_a_variant_gets_the_narrower_patch_and_its_condition_in_words(tmp_path):
    report = against_uno(tmp_path, CLAUSES["card.wild"])
    [failure], text = report.failures, " ".join(render(weigh(report), "text").split())
    assert (failure.rule, failure.patch.file.variants) == ("card.wild", [])
    # No game can then show what a Wild Draw Four does as the last card.
    assert unchecked(report) == {"card.wild_draw_four"}
    assert f"plays uno with 1 difference. Of the others, {len(with_status(report, 'passed'))} rules pass." in text
    assert "refuses a play when the card has no colour and the player" in text and "seat 0 has 1 card" in text


@pytest.mark.slow
def test_each_difference_is_one_failure_with_an_exact_patch_and_the_other_rules_pass(tmp_path):
    report = against_uno(tmp_path, *CLAUSES.values())
    assert sorted(failure.rule for failure in report.failures) == sorted(CLAUSES)
    assert all(map(exact, report.failures))
    # The penalty leaves nobody to catch, and no Wild Draw Four is a last card.
    assert unchecked(report) == {"call.catch", "call.window", "card.wild_draw_four"}


@pytest.mark.slow
def test_a_chain_that_the_piles_cannot_pay_for_is_one_exact_failure(tmp_path):
    base = "extends: uno\nremove: [no-stacking]\n"
    due = "2 * attack_size + 4 * draw_fours < size of draw_pile + size of play_pile"
    clause = f"{{action: accept, when: attack_size + draw_fours > 1, require: {due}}}"
    (tmp_path / "base.yaml").write_text(base)
    (tmp_path / "bug.yaml").write_text(f"{base}rules: [{{id: bug.stuck, text: A bug., clauses: [{clause}]}}]")
    rules, played = (load_ruleset(tmp_path / name) for name in ("base.yaml", "bug.yaml"))
    report = check_over(InProcess(lambda: Reference(played), greeting(rules)), rules, Options())
    [failure] = report.failures
    assert exact(failure) and not unchecked(report)


@pytest.mark.slow
def test_an_opening_colour_that_is_chosen_at_random_is_one_failure_with_no_invented_rule():
    class Chooses(Engine):
        def deal(self, players, starter):
            super().deal(players, starter)
            self.colour = self.colour or self.random.choice(["red", "orange", "green", "blue"])

    [failure] = checked_here(Chooses).failures
    assert failure.rule == "setup.opener" and "unspecified: value of top is barwnik" in failure.patch.text


@pytest.mark.parametrize("name", ["prosiaki", "uno"])
def test_nothing_that_is_learned_of_a_deal_reads_its_last_card(name):
    rules = ruleset(name)
    judge = judge_of(rules)
    changes = Changes(Games(judge, judge.declared, ()))
    every_site = dict.fromkeys(range(10**5), True)
    effects = {(each.procedure, "last_dealt" in text) for each in changes.at(every_site) for text in each.then}
    assert {("deal", False), ("draw", True)} <= effects and ("deal", True) not in effects
    for procedure, expected in ((rules.deal, False), (rules.actions["draw"], True)):
        found = terms(rules, Moment(procedure.name, procedure.steps[-1]), ())
        assert any("last_dealt" in term.text for term in found) == expected


@pytest.mark.slow
def test_skips_that_act_at_once_are_the_variant_and_not_the_ruling_for_every_attack(tmp_path):
    class Undeclared(Reference):
        def hello(self, request):
            return super().hello(request) | {"rulings": {}}

    (tmp_path / "house.yaml").write_text("extends: uno\nvariants: [instant-skip]\nremove: [card.challenge]")
    (tmp_path / "base.yaml").write_text("extends: uno\nremove: [card.challenge]")
    played, base = (load_ruleset(tmp_path / name) for name in ("house.yaml", "base.yaml"))
    report = check_over(InProcess(lambda: Undeclared(played), greeting(base)), base, Options(budget=ENOUGH))
    assert [failure.patch.data for failure in report.failures] == [{"variants": ["instant-skip"]}]
    assert report.rulings["unanswerable_attack"] == "waits"


class BreaksAtEveryDraw(Engine):
    def act(self, action):
        if action["type"] == "draw" and self.winner is None and self.allows(action):
            raise IndexError
        return super().act(action)


def test_a_breakdown_has_a_condition_and_does_not_cut_the_run_short():
    report = checked_here(BreaksAtEveryDraw)
    [failure] = report.failures
    assert (failure.rule, failure.kind) == ("turn.draw", "error") and "unspecified" in failure.patch.text
    assert {"stack.zarlok", "call.catch", "card.barwnik"} <= with_status(report, "passed")


def test_an_adapter_whose_load_raises_is_told_so_at_once():
    loads = []

    class Raises(Engine):
        def load(self, table):
            loads.append(table)
            raise KeyError("hands")

    with pytest.raises(NoVerdict, match="broke down at 6 of its first 6 `load` requests"):
        checked_here(Raises)
    assert len(loads) == 6


def test_an_adapter_whose_act_raises_is_told_so_at_once():
    class Raises(Engine):
        def act(self, action):
            raise AttributeError("game")

    with pytest.raises(NoVerdict, match="broke down at each of its first . `act` requests"):
        checked_here(Raises)


@pytest.mark.slow
def test_a_variant_with_an_exception_for_one_seat_count_is_one_exact_failure():
    class InterceptsAtSeven(Engine):
        def may_lay(self, seat, card, named):
            return (seat == self.turn or len(self.hands) == 7) and super().may_lay(seat, card, named)

    [failure] = checked_here(InterceptsAtSeven).failures
    assert "players is 7" in failure.patch.text.replace("is not", "is") and exact(failure)


@pytest.mark.slow
def test_a_card_that_a_refusal_loses_does_not_leave_accepted_plays_unchecked():
    class LosesTheCard(Engine):
        def act(self, action):
            done, hand = super().act(action), self.hands[action["seat"]]
            if not done and action["seat"] == self.turn and action.get("card") in hand and self.winner is None:
                hand.remove(action["card"])
            return done

    report = checked_here(LosesTheCard)
    assert {"win.first", "card.baleryna", "stack.zarlok"} <= with_status(report, "passed")
    assert "describe at a refused play when" in " ".join(render(weigh(report), "text").split())


def test_an_adapter_that_shows_most_tables_wrongly_stops_the_run():
    class Reversed(Engine):
        def table(self):
            return super().table() | {"hands": self.hands[::-1]}

    report = checked_here(Reversed)
    assert report.verdict == "fails" and report.actions_sent < 1000 and "stopped early" in report.warnings[-1]
