"""Holds one step of the interpreter against the translation: what the engine does is allowed, and nothing else is."""

from copy import copy

from prosiaki_ref.engine import interpreter
from prosiaki_ref.engine.chance import Dealer
from prosiaki_ref.language.tree import CARD
from prosiaki_ref.prover import starts
from prosiaki_ref.prover.solver import SAT, UNSAT, Solver
from prosiaki_ref.prover.transition import Transition
from prosiaki_ref.prover.translation import Translation
from prosiaki_ref.prover.world import Picture, World


class Noting(Dealer):
    """With an odd seed, it leaves the cards that were turned up in vain in the play pile."""

    def __init__(self, seed):
        self.taken, self.dealt, self.buries = [], [], seed % 2

    def take(self, pile, count, seat, hand):
        self.taken.append(pile[:count])
        self.dealt.append(pile[:count][-1])
        return super().take(pile, count, seat, hand)

    def turn_up(self, pile, fits):
        cards, left = super().turn_up(pile, fits)
        if self.buries:
            cards, left = pile[pile.index(cards[0]) :: -1], pile[pile.index(cards[0]) + 1 :]
        self.taken.append(cards)
        return cards, left


def zone(world, cards):
    return (len(cards), *(cards.count(card) for card in world.kinds))


def stored(world, variable, value):
    terms = [world.constant(variable.type, each) for each in (value if variable.each_seat else [value])]
    return terms if variable.each_seat else terms[0]


def picture(world, state):
    hands = [zone(world, hand) for hand in state.hands]
    top = world.constant(CARD, state.play_pile[0] if state.play_pile else None)
    made = Picture(hands, world.total(hands), zone(world, state.draw_pile), zone(world, state.play_pile), top)
    made.variables = {v.name: stored(world, v, state.variables[v.slot]) for v in world.ruleset.variables.values()}
    return made


def translation(machine, rulings, seats):
    rules = copy(machine.ruleset)
    rules.history, rules.history_after = {}, {}
    world = World(rules, len(rules.cards), (seats, seats))
    return Translation(world, rules, world.rulings(rules, rulings))


def agree_on_a_deal(machine, rulings, seats, seed, carried):
    """Also on what the deal starts from. Raises Redeal."""
    rules = translation(machine, rulings, seats)
    given = {key: (True, stored(rules.world, machine.shown[key], value)) for key, value in carried.items()}
    before = machine.undealt(seats, carried, Dealer(), seed)
    held(rules, rulings, before._replace(seed=seed), ("deal", seed % seats), starts.undealt(rules, given))


def agree(machine, rulings, before, action):
    rules = translation(machine, rulings, len(before.hands))
    held(rules, rulings, before, action, picture(rules.world, before))


def held(rules, rulings, before, action, start):
    world, script, dealer = rules.world, rules.script, Noting(before.seed)
    after, refusal = interpreter.run(rules.ruleset, before, action, rulings, dealer)
    fields = rules.ruleset.procedures[action[0]].fields
    step = Transition(
        rules, action[0], start, [world.constant(f.type, v) for f, v in zip(fields, action[1:], strict=True)]
    )
    parts = rules.parts(step.after), rules.parts(picture(world, after))
    whole = script.equal(step.after.held[0], sum(map(len, after.hands)))
    same = script.both(world.same(*parts), whole, script.equal(step.accepted, not refusal), script.no(step.redealt))
    same = script.both(same, script.no(step.unspecified))
    if refusal and refusal.unspecified:
        same = step.unspecified
    # The same luck: the nth draw that takes anything takes the engine's cards, with the same one last.
    counts, luck = {"taken": [0], "dealt": [0]}, []
    for draw in step.draws:
        for index, cards in enumerate(dealer.taken):
            here = script.both(script.equal(counts["taken"][-1], index), script.below(0, draw.taken[0]))
            turned = script.equal(draw.turned, world.literal(cards[0])) if draw.fits else True
            luck.append(script.implies(here, script.both(world.same(draw.taken, zone(world, cards)), turned)))
        some = script.choose(script.below(0, draw.taken[0]), 1, 0)
        counts["taken"].append(script.sum((counts["taken"][-1], some)))
        counts["dealt"].append(script.sum((counts["dealt"][-1], 0 if draw.fits else some)))
    for reading in step.readings:
        for index, card in enumerate(dealer.dealt, 1):
            here = script.equal(counts["dealt"][reading.draws], index)
            luck.append(script.implies(here, script.equal(reading.card, world.literal(card))))
    asked = [script.named(script.both(*luck, term)) for term in (same, script.no(same))]
    solver = Solver(script)
    # The solver does not know which card a move brings to the top.
    left_open = any(solver.ask([script.named(each.top.needed)]) == SAT for each in step.changes if each.top)
    for each, answer in zip(asked, [SAT] if left_open else [SAT, UNSAT], strict=False):
        assert solver.ask([each]) == answer, (action, rulings)
