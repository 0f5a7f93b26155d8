"""The states that an argument starts from: any state, a loaded table, or a deal."""

from __future__ import annotations

from ..language.ruleset import DEAL, Variable
from ..language.tree import SEAT
from .script import NONE
from .transition import Transition
from .translation import Translation, View
from .world import Picture, Value


def _variables(rules: Translation) -> list[Variable]:
    return [*rules.ruleset.variables.values(), *rules.ruleset.history.values()]


def any_state(rules: Translation, cards: Picture | None = None) -> Picture:
    state = (cards or rules.world.any_cards()).copy()
    state.variables = {variable.name: rules.world.any_variable(variable) for variable in _variables(rules)}
    return state


def started(rules: Translation, cards: Picture, given: dict[str, Value]) -> Picture:
    world, state = rules.world, cards.copy()
    state.variables = {}
    for variable in _variables(rules):
        start = variable.start
        value = rules.value(start, View(state)) if start else world.constant(variable.type, variable.type.default)
        state.variables[variable.name] = given.get(
            variable.name, [value] * world.seats if variable.each_seat else value
        )
    return state


def loaded_table(rules: Translation) -> Picture:
    world, script = rules.world, rules.script
    cards = world.any_cards()
    state = started(rules, cards, {v.name: world.any_variable(v) for v in _variables(rules) if v.loaded})
    script.assume(world.same(world.total([cards.held, cards.draw_pile, cards.play_pile]), world.deck))
    script.assume(
        *(script.implies(world.seated(seat), script.below(0, hand[0])) for seat, hand in enumerate(cards.hands))
    )
    script.assume(script.below(0, cards.play_pile[0]), rules.holds(rules.ruleset.loadable, View(state)))
    return state


def undealt(rules: Translation) -> Picture:
    """What is carried into a deal is whatever some loadable table could have."""
    world, carried = rules.world, [v.name for v in _variables(rules) if v.carried and v.loaded]
    earlier = loaded_table(rules).variables if carried else {}
    cards = Picture([world.empty] * world.seats, world.empty, world.deck, world.empty, NONE)
    return started(rules, cards, {name: earlier[name] for name in carried})


def deal(rules: Translation) -> Transition:
    return Transition(rules, DEAL, undealt(rules), [rules.world.anything(SEAT)])


def any_action(rules: Translation, name: str, before: Picture) -> Transition:
    return Transition(rules, name, before, [rules.world.anything(f.type) for f in rules.ruleset.actions[name].fields])


def alongside(one: Translation, other: Translation, state: Picture) -> Picture:
    """The same starting table under other rules."""
    values = {v.key: state.variables[v.name] for v in one.ruleset.variables.values() if v.loaded}
    return started(other, state, {v.name: values[v.key] for v in _variables(other) if v.loaded and v.key in values})
