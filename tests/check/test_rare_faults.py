"""Faults that need a long game or three things at once, and those in what the players are shown."""

import json

import pytest

from prosiaki_ref.conformance.protocol.loading import load_engine
from tests.check.engines import Engine, checked_here
from tests.kit import ROOT, python_engine, run, with_status

Showing = type(load_engine(f"{ROOT / 'examples/python-engine/engine.py'}:Showing"))


class CountsInAByte(Engine):
    def load(self, table):
        super().load(table)
        self.moves = 0

    def act(self, action):
        accepted = super().act(action)
        self.moves += accepted
        if accepted and self.moves == 256:
            self.step = -self.step
        return accepted


class SpeechResetsTheChain(Engine):
    def act(self, action):
        accepted = super().act(action)
        if accepted and action["type"] == "speak":
            self.stacked = min(self.stacked, 1)
        return accepted


class OpeningBarwnikLapses(Engine):
    def load(self, table):
        super().load(table)
        self.passed = False

    def act(self, action):
        accepted = super().act(action)
        self.passed |= accepted and action["type"] == "pass"
        return accepted

    def may_lay(self, seat, card, named):
        return super().may_lay(seat, card, named) and not (self.colour is None and self.passed and card != "barwnik")


@pytest.mark.slow
def test_a_default_check_finds_a_counter_and_two_triples_at_once():
    report = checked_here(CountsInAByte, SpeechResetsTheChain, OpeningBarwnikLapses, budget=None)
    ends = [(len(each.games[-1].actions), each.games[-1].actions[-1]["type"]) for each in report.failures]
    assert any(length == 256 for length, _ in ends), ends  # It is shrunk to the moves that count.
    assert any(length < 8 and last == "accept" for length, last in ends), ends
    assert any(length < 5 and last == "play" for length, last in ends), ends
    far = report.coverage
    assert 0.7 * far.triples_found < far.triples < far.triples_found and far.reshuffles > 900


class TurnInASignedByte(Engine):
    def end_turn(self):
        seats = len(self.hands)
        place = self.place if self.place % seats == self.turn else self.turn
        super().end_turn()
        self.place = (place + self.step + 128) % 256 - 128
        self.turn = self.place % seats

    def load(self, table):
        super().load(table)
        self.place = self.turn


@pytest.mark.slow
def test_a_count_of_turns_overflows_in_the_steady_game():
    [failure] = checked_here(TurnInASignedByte, budget=None).failures
    assert failure.rule == "turn.order" and len(failure.games[-1].actions) > 120


class OffersAnyAnswer(Showing):
    def legal(self):
        wild = self.attack and "barwnik" in self.hands[self.turn] and self.winner is None and not self.slap_due
        return super().legal() + [{"type": "play", "seat": self.turn, "card": "barwnik", "colour": "red"}] * bool(wild)


class ShowsNoNamedColour(Showing):
    def views(self):
        return [view | {"colour": self.play_pile[0].rpartition("-")[0] or None} for view in super().views()]


class TakesAnyGreen(Showing):
    def may_lay(self, seat, card, named):
        plain = seat == self.turn and not self.attack and not self.drawn and card in self.hands[seat]
        return super().may_lay(seat, card, named) or (plain and card == "green-3")


def test_a_wrong_list_and_a_wrong_view_are_a_failure_each_and_stop_little_else():
    report = checked_here(OffersAnyAnswer, ShowsNoNamedColour, budget=2500)
    said = {(each.rule, each.kind, each.observed, len(each.games[-1].actions)) for each in report.failures}
    assert said == {
        ("stack.answer", "legal", "offered in `legal`", 2),
        ("card.barwnik", "view", "seat 0 sees colour none", 0),
    }


@pytest.mark.slow
def test_a_list_shows_a_fault_of_play_sooner_and_it_stays_one_failure():
    class Silent(TakesAnyGreen):
        hello = Engine.hello

    assert not checked_here(Silent, budget=60).failures
    [failure] = checked_here(TakesAnyGreen, budget=60).failures
    assert (failure.rule, failure.kind) == ("turn.match", "accepted")


class PassesAtTheLastCard(Showing):
    def load(self, table):
        raise NotImplementedError

    def deal(self, players, starter):
        self.load = super().load  # The engine deals through its own `load`.
        super().deal(players, starter)
        del self.load

    def allows(self, action):
        free = action["type"] == "pass" and action["seat"] == self.turn and not self.attack and not self.slap_due
        return super().allows(action) or (free and len(self.draw_pile) == 1)


@pytest.mark.slow
def test_an_engine_with_no_load_is_sent_the_move_that_its_list_is_wrong_about():
    [failure] = checked_here(PassesAtTheLastCard, budget=None).failures
    assert (failure.rule, failure.kind) == ("turn.drawn", "accepted")
    assert "size of draw_pile is 1" in failure.patch.text and "unspecified" not in failure.patch.text


@pytest.mark.slow
def test_an_engine_that_shows_all_rightly_conforms():
    report = checked_here(Showing, budget=None)
    assert report.verdict == "conforms" and not with_status(report, "unchecked")
    assert report.coverage.longest_game > 1024


@pytest.mark.slow
def test_both_can_be_replayed_and_known(tmp_path):
    body = """
    def hello(self, request):
        return super().hello(request) | {"extensions": ["legal", "views"]}
    def legal(self):
        from engine import Showing
        return [each for each in Showing.legal(self) if each["type"] != "pass"]
    def views(self):
        return [{"hands": self.hands} for _ in self.hands]
    """
    engine, quick = python_engine(tmp_path, body), ["--budget", 200, "--format", "json"]
    first = run("check", *quick, "--write-known-failures", "known.yaml", "--", *engine, cwd=tmp_path)
    failures = json.loads(first.stdout)["failures"]
    assert sorted(each["kind"] for each in failures) == ["legal", "view"]
    assert run("check", *quick, "--known-failures", "known.yaml", "--", *engine, cwd=tmp_path).returncode == 0
    for failure in failures:
        again = run("replay", f"failures/{failure['rule']}.yaml", "--", *engine, cwd=tmp_path)
        assert again.returncode == 1 and failure["observed"] in again.stdout
