"""Plays a scenario, and says where it first departs from what it expects."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..language.errors import SpecError
from ..language.ruleset import DEAL, Ruleset
from ..language.scenario import Move, Scenario, read_scenario
from ..language.tables import Table
from .chance import Follower, Pool, Redeal, without
from .expressions import DRAW_PILE, HANDS, State
from .machine import Machine

_THIN, _LOOK_AHEAD = 30, 200


@dataclass(frozen=True)
class Played:
    """One step of a scenario. The first is the deal or the loaded table, and has no move."""

    move: Move | None
    state: State
    refused_by: tuple[str, ...]
    applied: tuple[str, ...]  # rules that allowed the action or had an effect; needs a machine that watches
    problem: str | None
    trace: tuple[tuple[int, Any], ...] = ()  # each watched site that the step passed, with its value


def watching(ruleset: Ruleset) -> Machine:
    return Machine(ruleset, range(len(ruleset.sites)))


def replay(machine: Machine, scenario: Scenario, look_ahead: bool = False) -> Iterator[Played]:
    """With `look_ahead`, an unrecorded shuffle falls in the way that suits the rest of the game."""
    ruleset, rulings = machine.ruleset, machine.rulings(scenario.rulings)
    trace: list[tuple[int, Any]] = []

    def watch(site: int, value: Any) -> Any:
        trace.append((site, value))
        return value

    def played(problem: str | None) -> Played:
        sites = [ruleset.sites[site] for site, value in trace if value is True]
        applied = [site.rule for site in sites if site.kind == "effect" or (site.kind == "allow" and not refused_by)]
        return Played(move, state, refused_by, tuple(dict.fromkeys(applied)), problem, tuple(trace))

    (state, problem), move, refused_by = begin(machine, scenario, rulings, watch), None, tuple[str, ...]()
    for index, following in enumerate(scenario.moves):
        yield played(problem)
        trace.clear()
        move = following
        state, refused_by, problem = advance(machine, state, scenario, index, rulings, watch, look_ahead)
    yield played(problem or departure(machine, state, scenario.expect))


def begin(machine: Machine, scenario: Scenario, rulings: Any, watch: Any) -> tuple[State, str | None]:
    table = scenario.table
    if not scenario.deal:
        return machine.start(table), None
    dealer = Follower(table.get("hands", ()), table.get("play_pile", [table["top"]] if "top" in table else []))
    try:
        start = machine.undealt(scenario.deal[0], table, dealer)
        state = machine.steps[DEAL](start, (DEAL, scenario.deal[1]), rulings, dealer, watch)[1]
    except Redeal:
        raise SpecError(None, "no card that this deal leaves may open the play pile") from None
    if sorted(table.get("draw_pile", ())) == sorted(state[1]):
        state = (state[HANDS], tuple(table.get("draw_pile", ())), *state[2:])
    return state, departure(machine, state, table)


def advance(
    machine: Machine, state: State, scenario: Scenario, index: int, rulings: Any, watch: Any, look_ahead: bool
) -> tuple[State, tuple[str, ...], str | None]:
    """The state after a move, the rules that refuse it, and how it departs from what the move expects."""
    before, move = state[HANDS], scenario.moves[index]
    hands = [[*hand, *move.gets] for hand in before]
    if look_ahead and not move.gets and (type(state[DRAW_PILE]) is Pool or len(state[DRAW_PILE]) < _THIN):
        # Where the record does not say what a shuffle brought, it brought what the seat goes on to play.
        later: list[list[str]] = [[] for _ in before]
        for each in scenario.moves[index + 1 : index + _LOOK_AHEAD]:
            later[each.action[1]] += [card for card in each.action[2:] if card in machine.ruleset.deck]
        hands = [[*hand, *without(plays, hand)] for hand, plays in zip(before, later, strict=True)]
    dealer = Follower(move.expect.get("hands") or hands)
    refusal, state = machine.steps[move.action[0]](state, move.action, rulings, dealer, watch)
    refused_by = machine.refusing(move.action[0], refusal) if refusal else ()
    problem = _verdict(move, refused_by)
    if not problem and move.gets and (missed := without(move.gets, gained(before, state[HANDS]))):
        problem = f"{missed[0]} cannot be drawn here"
    return state, refused_by, problem or departure(machine, state, move.expect)


def gained(before: tuple[tuple[str, ...], ...], after: tuple[tuple[str, ...], ...]) -> tuple[str, ...]:
    return tuple(card for old, new in zip(before, after, strict=True) for card in without(new, old))


def _verdict(move: Move, refused_by: tuple[str, ...]) -> str | None:
    if bool(move.refused) != bool(refused_by):
        return f"{refused_by[0]} refuses it" if refused_by else "it is allowed, but marked as refused"
    if isinstance(move.refused, str) and move.refused not in refused_by:
        return f"{refused_by[0]} refuses it, not {move.refused}"
    return None


def measured(table: Table) -> Table:
    """The table with the further keys that an expectation may name."""
    sizes = {f"{pile}_size": len(table[pile]) for pile in ("draw_pile", "play_pile")}
    return table | sizes | {"top": next(iter(table["play_pile"]), None), "hand_sizes": list(map(len, table["hands"]))}


def departure(machine: Machine, state: State, expect: Table) -> str | None:
    found = measured(machine.table(state)) if expect else {}
    for key, wanted in expect.items():
        if found[key] != (list(map(sorted, wanted)) if key == "hands" else wanted):
            return f"the rules give {key}: {found[key]}, not {wanted}"
    return None


def examples(machine: Machine, rule: str) -> Iterator[tuple[Scenario, bool]]:
    """A rule's worked examples that fit this deck, each with whether it is still true: a house rule can outdate one."""
    for written in machine.ruleset.rules[rule].examples:
        try:
            scenario = read_scenario(written, machine.ruleset, rule)
            yield scenario, not any(played.problem for played in replay(machine, scenario))
        except SpecError:
            continue


def check_examples(ruleset: Ruleset) -> None:
    """Raises SpecError for a false example in the ruleset's own files. An inherited one is merely outdated."""
    own = [written for rule in ruleset.rules.values() for written in rule.examples if ruleset.owns(written)]
    if own:
        machine = Machine(ruleset)
        for written in own:
            for played in replay(machine, read_scenario(written, ruleset, ruleset.name)):
                if played.problem:
                    place = played.move.place if played.move else written.place
                    raise SpecError(place, f"this example is false: {played.problem}")
