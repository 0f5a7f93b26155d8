"""The effect `move`, for the solver. It mirrors `engine/moves.py`, but knows no pile's order below its top."""

from __future__ import annotations

from typing import NamedTuple

from ..language.tree import Route
from .script import NONE, Term
from .world import Picture, World, Zone


class SolverMove(NamedTuple):
    route: Route
    fires: Term
    source_seat: Term
    target_seat: Term
    card: Term | None = None  # none for all that are there


class Batch(NamedTuple):
    """Two that are equal leave equal piles in the same order."""

    fires: Term
    moves: tuple[SolverMove, ...]
    before: tuple[Zone, Zone]  # the piles
    top: Term  # afterwards


def move(world: World, state: Picture, moves: list[SolverMove]) -> Batch:
    before, top, lifted = (state.draw_pile, state.play_pile), state.top, []
    for each in moves:
        lifted.append((_pick_up(world, state, each), top))
        top = state.top
    for each, (cards, was_on_top) in zip(moves, lifted, strict=True):
        _put_down(world, state, each, cards, was_on_top)
    # This follows from the rest, but the solver would split every case to see it.
    zones = (*(cards for cards, _ in lifted), *state.hands)
    world.script.assume(*(world.script.at_most(0, count) for zone in zones for count in zone))
    return Batch(world.script.any(each.fires for each in moves), tuple(moves), before, state.top)


def _pick_up(world: World, state: Picture, move: SolverMove) -> Zone:
    script, source = world.script, move.route.source
    seats, hand = script.among(move.source_seat, world.seats), world.empty
    for here, each in zip(seats, state.hands, strict=True):
        hand = world.merged_zone(here, each, hand)
    there = hand if source == "hand" else state.draw_pile if source == "draw_pile" else state.play_pile
    fires, cards = move.fires, there
    if move.card is not None:
        fires = script.both(fires, script.at_most(1, script.pick(move.card, there[1:], 0)))
        cards = world.one_card(move.card)
    lifted = world.merged_zone(fires, cards, world.empty)
    if source == "hand":
        for place, old in enumerate(state.hands):
            rest = world.empty if move.card is None else world.less(old, cards)
            state.hands[place] = world.merged_zone(script.both(fires, seats[place]), rest, old)
        state.held = world.less(state.held, lifted) if move.route.by_a_pile else state.held
    elif source == "draw_pile":
        state.draw_pile = world.less(there, lifted)
    else:
        state.play_pile = world.less(there, lifted)
        uncovers = script.both(fires, move.card is None or script.equal(move.card, state.top))
        state.top = script.choose(uncovers, _any_top(world, state.play_pile, uncovers), state.top)
    return lifted


def _put_down(world: World, state: Picture, move: SolverMove, cards: Zone, was_on_top: Term) -> None:
    script, target = world.script, move.route.target
    if target == "hand":
        for place, here in enumerate(script.among(move.target_seat, world.seats)):
            state.hands[place] = world.total([state.hands[place], world.merged_zone(here, cards, world.empty)])
        state.held = world.total([state.held, cards]) if move.route.by_a_pile else state.held
    elif target == "draw_pile":
        state.draw_pile = world.total([state.draw_pile, cards])
    else:
        some, first = script.below(0, cards[0]), move.card
        if first is None:
            first = was_on_top if move.route.source == "play_pile" else _any_top(world, cards, some)
        state.play_pile, state.top = world.total([state.play_pile, cards]), script.choose(some, first, state.top)


def _any_top(world: World, cards: Zone, asked: Term) -> Term:
    """Any one of these, or none if there are none."""
    script = world.script
    if asked is False:
        return NONE
    if (cards, asked) not in world.tops:
        world.tops[cards, asked] = top = world.card(optional=True)
        among = script.at_most(1, script.pick(top, cards[1:], 0))
        script.assume(script.implies(asked, script.choose(script.below(0, cards[0]), among, script.equal(top, NONE))))
    return world.tops[cards, asked]
