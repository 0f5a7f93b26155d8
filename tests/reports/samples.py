"""Reports made by hand, so that each format is tested apart from the judge."""

from dataclasses import replace
from functools import cache

from prosiaki_ref import load_ruleset
from prosiaki_ref.conformance.results import Failure, Report, RuleResult, ShownGame
from prosiaki_ref.language.actions import to_wire
from prosiaki_ref.language.deck import with_deck
from prosiaki_ref.language.scenario import read_scenario

NASTY = '</title></pre><img src=x onerror="throw 1"><b id="made">[red]{{7*7}}]]>\x1b[31m\x00\x9b\ud800\uffff\nFAILED x'
ruleset = cache(load_ruleset)


def failure(**changes):
    hands = [["green-zarlok", "red-1", "red-2"], ["blue-zarlok", "red-4", "red-5"], ["blue-0"]]
    words = ["0 plays green-zarlok", "1 plays blue-zarlok", "2 accepts"]
    table = {"top": "green-3", "hands": hands, "turn": 0, "colour": "green", "direction": "clockwise"}
    scenario = read_scenario({"table": table, "actions": words}, ruleset(), "sample")
    actions = [to_wire(ruleset(), move.action) for move in scenario.moves]
    lines = [f"seat {line}" for line in words]
    game = ShownGame("3 players, green-3 on top, seat 0 to move", scenario.table, actions, lines)
    requests = [{"op": "load", "table": scenario.table}, *({"op": "act", "action": action} for action in actions)]
    made = Failure("stack.zarlok", "two", "table", [game], "seat 2 draws 6", "seat 2 draws 3", requests, True, scenario)
    return replace(made, **{"found": {"result": "ok", "hand_sizes": [2, 2, 4]}} | changes)


def report(*failures, unchecked=(), unselected=(), cannot_arise=(), **changes):
    def result(rule):
        if rule in unselected:
            return RuleResult(rule, "unchecked", "not selected", selected=False)
        if rule in cannot_arise:
            return RuleResult(rule, "unchecked", "this deck has no such card", can_arise=False)
        if rule in unchecked:
            return RuleResult(rule, "unchecked", "the engine does not claim it", unsupported=2, lacking=True)
        failed = any(each.rule == rule for each in failures)
        return RuleResult(rule, "failed" if failed else "passed", conditions=4, conditions_checked=4, exercised=True)

    rules = [result(str(rule)) for rule in ruleset().rules]
    rulings = {"intercept_next": "left", "reshuffle": "when_emptied", "opening_victim": "waits"}
    command, declared = ["node", "adapter.js"], frozenset({"reshuffle"})
    made = Report(ruleset(), "my-engine", "1.2", command, 7, 41250, rulings, declared, rules, list(failures))
    return replace(made, **changes)


def nasty_report():
    """Every text that an engine can choose holds markup, terminal codes and characters that XML forbids."""
    table = {"hands": [[NASTY], NASTY], "play_pile": [NASTY], "turn": float("nan"), "colour": NASTY, NASTY: 1}
    game = ShownGame(NASTY, table, [{"type": "play", "seat": 0, "card": NASTY}], [NASTY], NASTY)
    texts = dict.fromkeys(("expected", "observed", "note", "log", "again"), NASTY)
    found = failure(kind="crash", games=[game], requests=[{"op": NASTY}], reproducible=False, **texts)
    found.found = {"result": "crash", "colour": NASTY}
    made = report(found, engine=NASTY, version=NASTY, warnings=[NASTY], ruleset=with_deck(ruleset(), {NASTY: 1}))
    made.rules[0] = RuleResult(made.rules[0].id, "unchecked", NASTY)
    return made
