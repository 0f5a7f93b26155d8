import ast

from prosiaki_ref import Game
from prosiaki_ref.engine import interpreter
from prosiaki_ref.engine.chance import Dealer
from prosiaki_ref.engine.model import Access
from prosiaki_ref.language.actions import read_action
from tests.language.helpers import ROOT, ruleset

RULES = ruleset()
HANDS = [["green-zarlok", "green-baleryna", "red-1"], ["red-2"]]


def traced(*actions, **rulings):
    """The outcome and the trace of the last action."""
    state = Game(RULES).load({"top": "green-3", "hands": HANDS})
    for action in actions:
        trace = []
        outcome = interpreter.run(
            RULES, state, read_action(RULES, action, 2), RULES.default_rulings | rulings, Dealer(), trace
        )
        state = outcome.state
    return outcome, trace


def test_a_refusal_names_its_rules_and_writes_nothing():
    outcome, trace = traced("0 plays red-1")
    assert (outcome.refused_by, outcome.refusal.allowed) == (("turn.match",), True)
    [guard] = [each for each in trace if each.clause.kind == "require" and not each.held]
    assert Access("variable", "colour", None, "green") in guard.reads
    assert [each.clause.kind for each in trace if each.writes] == ["fixed"]


def test_a_card_drawn_can_be_traced_back_through_events_to_the_count():
    outcome, trace = traced("0 plays green-zarlok", "1 accepts")
    [dealing] = [each for each in trace if any(write.name == "hand" for write in each.writes)]
    assert Access("cards", "hand", 1, ("red-0", "red-0", "orange-0")) in dealing.writes
    assert (dealing.procedure, dealing.raised_by.clause.rule) == ("takes", "stack.zarlok")
    assert Access("variable", "attack_size", None, 1) in dealing.raised_by.reads
    assert outcome.refusal is None


def test_a_clause_that_is_overridden_holds_and_does_not_fire():
    _, trace = traced("0 plays green-baleryna", baleryna_for_two="repeats")
    handing_on = {each.clause.rule: (each.held, each.fired) for each in trace if each.clause.step == "hand_on"}
    assert (handing_on["turn.order"], handing_on["card.baleryna"]) == ((True, False), (True, True))


def test_it_leans_on_no_generated_code():
    tree = ast.parse((ROOT / "prosiaki_ref/engine/interpreter.py").read_text("utf-8"))
    assert not {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} & {"exec", "eval", "compile"}
    assert not any("compiled" in node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom))
