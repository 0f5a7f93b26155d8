"""Games of the reference engine under any rules, as transcripts: no process, and no clock."""

from functools import partial

from prosiaki_ref import load_ruleset
from prosiaki_ref.conformance.driver import Driver
from prosiaki_ref.conformance.oracle.oracle import Judge
from prosiaki_ref.conformance.oracle.profile import greeting, read_profile
from prosiaki_ref.conformance.protocol.in_process import InProcess
from prosiaki_ref.conformance.protocol.messages import Hello
from prosiaki_ref.conformance.reference import Reference
from prosiaki_ref.generate.plans import Plan
from prosiaki_ref.language.scenario import read_scenario


def house(folder, text):
    (folder / "house.yaml").write_text(f"extends: prosiaki\n{text}")
    return load_ruleset(folder / "house.yaml")


def judge_of(rules, **hello):
    return Judge(read_profile(rules, Hello.model_validate({"protocol": 1, "name": "engine", **hello})))


def plan_of(rules, table, *actions):
    scenario = read_scenario({"table": {"top": "green-3", **table}, "actions": list(actions)}, rules, "test")
    machine = Reference(rules).machine
    return Plan(machine.loaded_table(machine.start(scenario.table)), tuple(move.action for move in scenario.moves))


def driver_of(rules, rulings=None, seed=0):
    return Driver(InProcess(partial(Reference, rules, rulings, seed), greeting(rules)), rules)


def played(rules, table, *actions, rulings=None):
    return driver_of(rules, rulings).play(plan_of(rules, table, *actions))


def without_keys(game, *keys):
    for reply in game.replies:
        reply["table"]["top"] = next(iter(reply["table"]["play_pile"]), None)
        for key in keys:
            del reply["table"][key]
    return game
