"""What the kit finds in engines that nobody here wrote. test_findings.py confirms each on the engine alone."""

import sys

import pytest

from tests.kit import ROOT, checked, with_status


def test_rlcard():
    pytest.importorskip("rlcard")
    folder = ROOT / "examples/rlcard"
    report = checked([sys.executable, str(folder / "adapter.py")], folder / "uno.yaml")
    assert {"turn.draw", "turn.drawn", "pile.reshuffle"} <= with_status(report, "failed")
    assert {"card.baleryna", "table.conserved", "table.refusal"} <= with_status(report, "passed")
    rules = {rule.id: rule for rule in report.rules}
    # It goes wrong on a drawn card that matches and on an opening wild, which does not clear the rules of either.
    assert (rules["turn.match"].blocked_by, rules["card.barwnik"].blocked_by) == (("turn.drawn",), ("setup.opener",))
    assert rules["stack.zarlok"].reason == "the engine could not be asked: a forbidden `accept`"
    assert "win.first" not in with_status(report, "failed")


def test_uno_engine():
    folder = ROOT / "examples/uno-engine"
    if not (folder / "node_modules").is_dir():
        pytest.skip("uno-engine is not installed: npm install --prefix examples/uno-engine")
    report = checked(["node", str(folder / "adapter.js")], folder / "uno.yaml")
    assert {"turn.draw", "call.needed", "call.window", "pile.reshuffle", "win.final"} <= with_status(report, "failed")
    assert {"setup.deal", "setup.starter"} <= with_status(report, "passed")
    # Its adapter cannot load every table, so these are neither accused nor passed.
    gaps = {rule.id for rule in report.rules if "could not be asked" in rule.reason}
    assert {"turn.match", "stack.zarlok", "win.first"} <= gaps
