"""Games in which a condition of a rule takes a value that random play has not given it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from ..engine.compiled.machine import Machine
from ..engine.model import Visit
from ..generate.plans import Plan
from ..generate.tables import Limits
from ..language.checker import negated
from ..language.ruleset import Ruleset
from .atoms import conservation
from .goals import reaching
from .induction import Induction
from .moments import Observer
from .script import Term
from .solver import UNSAT, Solver
from .starts import any_state, loaded_table
from .translation import Translation, View
from .unrolling import Turn, Unrolling, any_turn
from .variations import settled
from .world import World, with_enough_cards

EFFORT = 3_000_000
_DEPTH = 4


def _hit(rules: Translation, turn: Turn, target: Visit) -> Term:
    script = rules.script
    assert target.value is not None
    passed = [(at, value) for step in turn.options for site, at, value in step.sites if site == target.site]
    return script.any([script.both(at, script.equal(value, target.value)) for at, value in passed])


def impossible(
    ruleset: Ruleset, targets: list[Visit], rulings: Mapping[str, str], limits: Limits, trusting: bool
) -> set[Visit]:
    """Returns the targets that no action meets from any state.

    `trusting` assumes the invariants, and that the table has just the cards of the deck, without proving either.
    """
    conserved = trusting or _conserves_cards(settled(ruleset, rulings))

    def build(world: World) -> dict[Visit, str]:
        rules, script = Translation(world, ruleset, world.rulings(ruleset, rulings)), world.script
        state = any_state(rules)
        rules.avoided = limits.avoided if trusting else frozenset()
        if conserved:
            script.assume(world.same(world.total([state.held, state.draw_pile, state.play_pile]), world.deck))
        for theorem in ruleset.theorems.values() if trusting else ():
            script.assume(rules.holds(theorem.always, View(state)) if theorem.always else True)
        turn = any_turn(rules, state, unsent=limits.unsent if trusting else frozenset())
        return {target: script.named(_hit(rules, turn, target)) for target in targets}

    dealt = [card for card in ruleset.deck if ruleset.cards[card].value and not (trusting and card in limits.unplayed)]
    cards = dealt if conserved else None
    players = (limits.players[0], min(limits.players[1], limits.players[0] + 2)) if trusting else limits.players
    if trusting:
        asked = build(world := World(ruleset, 4, players, cards))
    else:
        world, asked = with_enough_cards(lambda tracked: World(ruleset, tracked, players, cards), build)
    solver = Solver(world.script, effort=EFFORT)
    return {target for target, constant in asked.items() if solver.ask([constant]) == UNSAT}


def _conserves_cards(ruleset: Ruleset) -> bool:
    """Returns whether it is proved that no game makes or loses a card."""
    observer = Observer(ruleset)
    goals = {str(number): reaching(observer, negated(each)) for number, each in enumerate(conservation())}
    return not Induction(ruleset, goals, effort=EFFORT).run().gaps


def short_games(ruleset: Ruleset, depth: int, rulings: Mapping[str, str], limits: Limits) -> Unrolling:
    """It tracks too few cards for a proof, and so is quick."""
    fewest, most = limits.players
    cards = [card for card in ruleset.deck if card not in limits.unplayed and ruleset.cards[card].value]
    world = World(ruleset, min(depth + 2, 5), (fewest, most if depth == 1 else min(most, fewest + 1)), cards)
    rules = Translation(world, ruleset, world.rulings(ruleset, rulings))
    rules.avoided = limits.avoided
    return Unrolling(rules, loaded_table(rules), depth, limits.unsent)


def plans(unrolling: Unrolling, solver: Solver, goal: str, machine: Machine) -> Iterator[Plan]:
    for game in unrolling.games(solver, goal, machine):
        yield Plan(game.table, tuple(move.action for move in game.moves))


def games_for(
    ruleset: Ruleset, machine: Machine, targets: list[Visit], rulings: Mapping[str, str], limits: Limits
) -> Iterator[Plan]:
    """Candidates, shortest first. A target is dropped once the solver has a game for it."""
    left = list(targets)
    for depth in range(1, _DEPTH + 1):
        if not left:
            return
        unrolling = short_games(ruleset, depth, rulings, limits)
        asked = {target: unrolling.script.named(_hit(unrolling.rules, unrolling.turns[-1], target)) for target in left}
        solver = Solver(unrolling.script, effort=EFFORT)
        for target, constant in asked.items():
            for plan, _ in zip(plans(unrolling, solver, constant, machine), range(3), strict=False):
                left = [other for other in left if other != target]
                yield plan
