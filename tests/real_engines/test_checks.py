"""What the kit finds in engines that nobody here wrote. test_findings.py confirms each on the engine alone."""

import sys

import pytest

from tests.kit import ROOT, checked, with_status


@pytest.mark.slow
def test_rlcard():
    pytest.importorskip("rlcard")
    folder = ROOT / "examples/rlcard"
    report = checked([sys.executable, str(folder / "adapter.py")], folder / "uno.yaml")
    assert {"card.wild_draw_four", "turn.drawn", "pile.reshuffle", "setup.opener"} <= with_status(report, "failed")
    assert {"setup.deck", "table.conserved", "table.refusal"} <= with_status(report, "passed")
    rules = {rule.id: rule for rule in report.rules}
    assert "setup.opener" in rules["setup.deal"].blocked_by
    assert rules["stack.skip"].reason.startswith("the engine could not be asked: a forbidden `accept`")
    assert "win.first" not in with_status(report, "failed")


def test_uno_engine():
    folder = ROOT / "examples/uno-engine"
    if not (folder / "node_modules").is_dir():
        pytest.skip("uno-engine is not installed: npm install --prefix examples/uno-engine")
    report = checked(["node", str(folder / "adapter.js")], folder / "uno.yaml", budget=20_000)
    assert {"turn.order", "call.early", "pile.reshuffle", "win.final"} <= with_status(report, "failed")
    assert {"setup.deck", "setup.deal", "setup.starter"} <= with_status(report, "passed")
    # Its adapter cannot load every table, so these are neither accused nor passed.
    gaps = {rule.id for rule in report.rules if "could not be asked" in rule.reason}
    assert {"turn.match", "card.wild_draw_four", "score.round"} <= gaps


def checked_class(engine, **options):
    folder = ROOT / "examples" / engine
    command = [sys.executable, "-m", "prosiaki_ref.conformance.protocol.server", f"{folder / 'adapter.py'}:Adapter"]
    return checked(command, folder / "uno.yaml", **options)


@pytest.mark.slow
def test_open_spiel():
    pytest.importorskip("pyspiel")
    report = checked_class("open-spiel", budget=5000)
    assert {"setup.deal", "setup.reverse", "pile.exhausted"} <= with_status(report, "failed")
    assert {"turn.match", "table.conserved", "table.refusal"} <= with_status(report, "passed")


@pytest.mark.slow
def test_skilluno():
    pytest.importorskip("uno.core")
    report = checked_class("skilluno")
    assert {"turn.lay", "pile.exhausted"} <= with_status(report, "failed")
    assert {"setup.deal", "setup.starter", "table.refusal"} <= with_status(report, "passed")
