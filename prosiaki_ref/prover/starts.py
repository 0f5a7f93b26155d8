"""The states that an argument starts from: any state, a loaded table, or a deal."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from ..language.ruleset import DEAL, Ruleset, Variable
from ..language.shapes import MAX_NUMBER
from ..language.tree import NUMBER, SEAT
from .script import NONE, Term
from .transition import Transition
from .translation import Translation, View
from .world import Picture, Value, World

Given = dict[str, tuple[Term, Value]]
"""For some keys of the table, whether a value is given, and the value."""


class Start(NamedTuple):
    state: Picture
    given: Given
    deal: Transition | None = None


def _variables(rules: Translation) -> list[Variable]:
    return [*rules.ruleset.variables.values(), *rules.ruleset.history.values()]


def loaded_keys(ruleset: Ruleset) -> dict[str, Variable]:
    return {key: variable for key, variable in ruleset.shown.items() if variable.loaded}


def carried_keys(ruleset: Ruleset) -> dict[str, Variable]:
    """What a deal can be given."""
    return {key: variable for key, variable in loaded_keys(ruleset).items() if variable.carried}


def any_state(rules: Translation, cards: Picture | None = None, values: Mapping[str, Value] = {}) -> Picture:
    world, state = rules.world, (cards or rules.world.any_cards()).copy()
    state.variables = {v.name: values[v.name] if v.name in values else world.any_variable(v) for v in _variables(rules)}
    return state


def started(rules: Translation, cards: Picture, given: Given) -> Picture:
    world, state = rules.world, cards.copy()
    state.variables = {}
    for variable in _variables(rules):
        start = variable.start
        term = rules.value(start, View(state)) if start else world.constant(variable.type, variable.type.default)
        value = [term] * world.seats if variable.each_seat else term
        if variable.loaded and variable.key in given:
            value = world.merged_value(*given[variable.key], value)
        state.variables[variable.name] = value
    return state


def loaded_table(rules: Translation, given: Given | None = None) -> Start:
    world, cards = rules.world, rules.world.any_cards()
    if given is None:
        given = {key: (True, world.any_variable(variable)) for key, variable in loaded_keys(rules.ruleset).items()}
    state = started(rules, cards, given)
    assume_whole(world, cards)
    rules.script.assume(rules.holds(rules.ruleset.loadable, View(state)))
    return Start(state, given)


def assume_whole(world: World, cards: Picture) -> None:
    """The whole deck is on the table, and neither a hand nor the play pile is empty."""
    script = world.script
    script.assume(world.same(world.total([cards.held, cards.draw_pile, cards.play_pile]), world.deck))
    script.assume(
        *(script.implies(world.seated(seat), script.below(0, hand[0])) for seat, hand in enumerate(cards.hands))
    )
    script.assume(script.below(0, cards.play_pile[0]))


def assume_readable(world: World, variable: Variable, value: Value) -> None:
    """No larger number can be given to a game."""
    script = world.script
    for each in (value if isinstance(value, list) else [value]) if variable.type == NUMBER else ():
        script.assume(script.at_most(-MAX_NUMBER, each), script.at_most(each, MAX_NUMBER))


def any_given(world: World, variables: dict[str, Variable], optional: bool) -> Given:
    given: Given = {}
    for key, variable in variables.items():
        given[key] = (world.script.flag() if optional else True, world.any_variable(variable))
        assume_readable(world, variable, given[key][1])
    return given


def undealt(rules: Translation, given: Given) -> Picture:
    """A `start` is read before there is any card on the table. `loadable` has no say in what is carried."""
    world, carried = rules.world, carried_keys(rules.ruleset)
    bare = Picture([world.empty] * world.seats, world.empty, world.empty, world.empty, NONE)
    state = started(rules, bare, {key: value for key, value in given.items() if key in carried})
    state.draw_pile = world.deck
    return state


def deal(rules: Translation, given: Given | None = None) -> Transition:
    """Returns a deal that is not dealt again, and that the rules give an answer for."""
    given = any_given(rules.world, carried_keys(rules.ruleset), optional=True) if given is None else given
    step = Transition(rules, DEAL, undealt(rules, given), [rules.world.anything(SEAT)])
    rules.script.assume(rules.script.no(step.redealt), rules.script.no(step.unspecified))
    return step


def start_with(rules: Translation, given: Given, dealt: bool) -> Start:
    if not dealt:
        return loaded_table(rules, given)
    step = deal(rules, given)
    return Start(step.after, given, step)


def any_action(rules: Translation, name: str, before: Picture, accepted: bool) -> Transition:
    """Returns any action of this type that the rules give an answer for."""
    values = [rules.world.anything(field.type) for field in rules.ruleset.actions[name].fields]
    step = Transition(rules, name, before, values, accepted=accepted)
    rules.script.assume(rules.script.no(step.unspecified))
    return step
