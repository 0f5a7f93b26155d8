"""Finds the steps of random games at which the three invariants would also accept a wrong result.

Each step is altered in turn: a player gets a card more or a card less, the turn goes to another seat, or play changes
direction. The theorems are evaluated on the altered step, so no solver is needed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from prosiaki_ref import Ruleset
from prosiaki_ref.engine.chance import without
from prosiaki_ref.engine.model import Cards, State
from prosiaki_ref.language.ruleset import Theorem
from prosiaki_ref.prover.games import Games
from prosiaki_ref.prover.goals import breaking
from prosiaki_ref.prover.moments import Moment, Observer


class Altered(NamedTuple):
    moment: Moment  # the step as the rules have it
    how: str
    noticed: bool  # Some theorem of an invariant is false of the altered step.


def altered_steps(ruleset: Ruleset, games: int) -> Iterator[Altered]:
    """Yields every alteration of every step in so many random games, under random rulings."""
    observer = Observer(ruleset)
    is_broken = _breaking_an_invariant(observer)
    sampled = Games(ruleset, {name: ruling.values for name, ruling in ruleset.rulings.items()}).sample(games)
    for moment in (moment for game in sampled for moment in observer.moments(game) if moment.action):
        for how, state in _alterations(ruleset, moment):
            yield Altered(moment, how, is_broken(moment._replace(new=state)))


def theorems_of_the_invariants(ruleset: Ruleset) -> list[Theorem]:
    return [theorem for name in ruleset.invariants for theorem in ruleset.theorems_of(name)]


def _breaking_an_invariant(observer: Observer) -> Callable[[Moment], bool]:
    theorems = theorems_of_the_invariants(observer.ruleset)
    steps = breaking(observer, [claim for theorem in theorems for claim in theorem.claims])
    states = [observer.reading(theorem.always) for theorem in theorems if theorem.always]

    def is_broken(moment: Moment) -> bool:
        claimed = moment.action[0] in (steps.actions or ())
        return bool(claimed and steps.test(moment)) or not all(holds(moment) for holds in states)

    return is_broken


def _alterations(ruleset: Ruleset, moment: Moment) -> Iterator[tuple[str, State]]:
    state, turn, winner = moment.new, ruleset.variables["turn"].slot, ruleset.variables["winner"].slot
    direction = ruleset.variables["direction"]
    for other in set(direction.type.values) - {state.variables[direction.slot]}:
        yield "the other direction", state.with_variable(direction.slot, other)
    for seat, hand in enumerate(state.hands):
        if state.draw_pile:
            yield "a card more", _with_hand(state, seat, (*hand, state.draw_pile[0]), state.draw_pile[1:])
        if gained := without(hand, moment.old.hands[seat]):
            yield "a card less", _with_hand(state, seat, without(hand, gained[:1]), (gained[0], *state.draw_pile))
        if seat != state.variables[turn] and state.variables[winner] is None:
            yield "another mover", state.with_variable(turn, seat)


def _with_hand(state: State, seat: int, hand: Cards | list[str], draw_pile: Cards) -> State:
    hands = (*state.hands[:seat], tuple(sorted(hand)), *state.hands[seat + 1 :])
    return state._replace(hands=hands, draw_pile=draw_pile)
