"""What holds whatever the rules are. Unlike the other properties, these two lean on the ruleset itself."""

from contextlib import suppress
from functools import partial

import pytest
from hypothesis import strategies as st

from prosiaki_ref.engine.compiled.machine import Machine
from prosiaki_ref.engine.replay import examples, replay
from prosiaki_ref.generate.tables import RareTables
from prosiaki_ref.language.actions import to_wire
from prosiaki_ref.language.scenario import read_scenario

from .harness import Beside, staged
from .harness.errors import Unsupported

FAULTS = {"accepted": "the rules refuse the last action", "refused": "the rules allow the last action"}


def start(scene):
    bench = scene.bench
    tables = RareTables(bench.judge.machine, bench.profile.limits, scene.random)
    starts = [partial(scene.deal, scene.seats, scene.mover)] + [lambda: scene.load(tables.make())] * tables.possible
    scene.random.shuffle(starts)
    try:
        starts[0]()
    except Unsupported:
        starts[-1]()


def some_action(scene):
    """One that the rules allow, or one made up from the fields that the ruleset declares."""
    bench, random, reading = scene.bench, scene.random, scene.oracle.readings[0]
    legal = bench.judge.machine.legal(reading.state, reading.rulings.likeliest)
    if legal and random.random() < 0.8:
        return random.choice(legal)
    action, seat = random.choice(list(bench.ruleset.actions.values())), scene.anyone()
    options = {"seat": range(scene.seats), "card": scene.table.hands[seat] or bench.cards, "flag": (False, True)}
    fields = [random.choice(each.type.values or options.get(each.type.kind, range(4))) for each in action.fields[1:]]
    return (action.name, seat, *fields)


@staged(judged=True, length=st.sampled_from([1, 2, 4, 8, 16, 32, 80, 80]))
def test_the_judge_accepts_random_games(scene, length):
    start(scene)
    with suppress(Beside):
        for _ in range(length):
            if scene.faulted:
                break
            action = some_action(scene)
            if not scene.bench.unplayed.intersection(action[2:]):
                scene.might(**to_wire(scene.bench.ruleset, action))
    if fault := scene.oracle.fault:
        raise AssertionError(FAULTS.get(fault.kind) or f"no ruling explains this: {', '.join(fault.keys)}")
    if len(scene.steps) < 2:
        raise Beside("the engine could be asked no action")


@pytest.fixture(scope="module")
def machine(ruleset):
    return Machine(ruleset)


def test_worked_examples(machine, rule):
    """On the reference engine. A ruleset answers for its own examples, and may outdate those that it inherits."""
    ruleset = machine.ruleset
    own = [read_scenario(written, ruleset, rule) for written in ruleset.rules[rule].examples if ruleset.owns(written)]
    inherited = [scenario for scenario, true in examples(machine, rule) if true and scenario not in own]
    if not own + inherited:
        pytest.skip(f"{ruleset.name} outdates every example of {rule}")
    for scenario in own + inherited:
        for number, played in enumerate(replay(machine, scenario)):
            if played.problem:
                pytest.fail(f"an example of {rule} is false at step {number}: {played.problem}", pytrace=False)
