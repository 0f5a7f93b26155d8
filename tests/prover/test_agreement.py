"""The interpreter and the translation agree on random steps: what the engine does is allowed, and nothing else is."""

from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prosiaki_ref.engine import interpreter
from prosiaki_ref.engine.chance import Dealer
from prosiaki_ref.engine.compiled.machine import Machine
from prosiaki_ref.generate.novelty_search import NoveltySearch
from prosiaki_ref.generate.tables import Limits
from prosiaki_ref.language.tree import CARD
from prosiaki_ref.prover.solver import SAT, UNSAT, Solver
from prosiaki_ref.prover.transition import Transition
from prosiaki_ref.prover.translation import Translation
from prosiaki_ref.prover.world import Picture, World
from tests.kit import ROOT, ruleset


class Noting(Dealer):
    def __init__(self):
        self.taken = []

    def take(self, pile, count, seat, hand):
        self.taken.append(pile[:count])
        return super().take(pile, count, seat, hand)


@cache
def explorer(rules):
    return NoveltySearch(ruleset(rules), Limits(ruleset(rules).players), Random(0))


def zone(world, cards):
    return (len(cards), *(cards.count(card) for card in world.kinds))


def picture(world, machine, state):
    hands = [zone(world, hand) for hand in state.hands]
    top = world.constant(CARD, state.play_pile[0] if state.play_pile else None)
    made = Picture(hands, world.total(hands), zone(world, state.draw_pile), zone(world, state.play_pile), top)
    for name, variable in world.ruleset.variables.items():
        value = state.variables[variable.slot]
        terms = [world.constant(variable.type, each) for each in (value if variable.each_seat else [value])]
        made.variables[name] = terms if variable.each_seat else terms[0]
    return made


def agree(machine, rulings, before, action):
    rules, dealer, seats = machine.ruleset, Noting(), len(before.hands)
    after, refusal = interpreter.run(rules, before, action, rulings, dealer)
    world = World(rules, len(rules.cards), (seats, seats))
    script = world.script
    translation = Translation(world, rules, world.rulings(rules, rulings))
    values = [world.constant(f.type, v) for f, v in zip(rules.procedures[action[0]].fields, action[1:], strict=True)]
    step = Transition(translation, action[0], picture(world, machine, before), values)
    parts = translation.parts(step.after), translation.parts(picture(world, machine, after))
    whole = script.equal(step.after.held[0], sum(map(len, after.hands)))
    same = script.both(world.same(*parts), whole, script.equal(step.accepted, not refusal))
    # The same luck: the nth draw that takes anything takes the engine's cards.
    count, luck = 0, []
    for draw in (draw for draw in step.draws if draw.test is None):
        for index, cards in enumerate(dealer.taken):
            here = script.both(script.equal(count, index), script.equal(draw.taken[0], len(cards)))
            luck.append(script.implies(here, world.same(draw.taken, zone(world, cards))))
        count = script.sum((count, script.choose(script.below(0, draw.taken[0]), 1, 0)))
    if action[0] == "deal":
        luck.append(script.equal(step.after.top, world.literal(after.play_pile[0])))
    asked = [script.named(term) for term in (same, script.both(*luck, script.no(same)))]
    solver = Solver(script)
    assert [solver.ask([each]) for each in asked] == [SAT, UNSAT], (action, rulings)


@pytest.mark.parametrize("rules", ["prosiaki-120", "svintus", str(ROOT / "tests/engine/ladder.yaml")])
@settings(max_examples=25, deadline=None, derandomize=True)
@given(data=st.data())
def test_steps(rules, data):
    search = explorer(rules)
    search.play.random.seed(data.draw(st.integers(0, 2**32)))
    search.visits.clear()
    rulings = {name: data.draw(st.sampled_from(each.values)) for name, each in ruleset(rules).rulings.items()}
    for step in search.game(rulings, 8):
        agree(search.machine, rulings, step.before, step.action)


@settings(max_examples=12, deadline=None, derandomize=True)
@given(seed=st.integers(0, 2**32), seats=st.integers(2, 5), opener=st.sampled_from(["any", "number"]))
def test_deals(seed, seats, opener):
    machine = Machine(ruleset("prosiaki-120"))
    rulings = machine.rulings({"opener": opener, "opener_effect": "applies", "unanswerable_attack": "automatic"})
    agree(machine, rulings, machine.undealt(seats, {}, Dealer(), seed), ("deal", seed % seats))
