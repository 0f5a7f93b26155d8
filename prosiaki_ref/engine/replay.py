"""Plays a scenario, and says where it first departs from what it expects."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from ..language.errors import SpecError
from ..language.ruleset import DEAL, Ruleset
from ..language.scenario import Move, Scenario, read_scenario
from ..language.tables import Table
from ..language.tree import Value
from .chance import Pool, Recorded, Redeal, without
from .compiled.machine import Machine
from .model import Outcome, State, Visit, left_unspecified
from .tables import measured

START = -1
"""The index of the deal or the loaded table, among those of the moves."""

_THIN, _LOOK_AHEAD = 30, 200


@dataclass(frozen=True)
class Played:
    """One step of a scenario. The first is the deal or the loaded table, and has no move."""

    move: Move | None
    state: State
    refused_by: tuple[str, ...]
    applied: tuple[str, ...]  # rules that allowed the action or had an effect; needs a machine that watches
    problem: str | None
    visits: tuple[Visit, ...] = ()  # of the watched sites
    unspecified_by: str | None = None  # the rule that leaves this step with no answer, which is then the last


def replay(
    machine: Machine,
    scenario: Scenario,
    look_ahead: bool = False,
    dealers: Mapping[int, Callable[[], Recorded]] | None = None,
) -> Iterator[Played]:
    """With `look_ahead`, an unrecorded shuffle falls in the way that suits the rest of the game.

    `dealers` says how it fell at the steps for which the caller has worked that out.
    """
    sites, rulings = machine.ruleset.sites, machine.rulings(scenario.rulings)
    state = before_start(machine, scenario)
    visits: list[Visit] = []

    def watch(site: int, value: Value) -> Value:
        visits.append(Visit(site, value))
        return value

    for index, move in enumerate((None, *scenario.moves), START):
        visits.clear()
        dealer = dealers[index]() if dealers and index in dealers else dealer_for(state, scenario, index, look_ahead)
        action = move.action if move else scenario.deal and (DEAL, scenario.deal.starter)
        try:
            outcome = machine.step(state, action, rulings, dealer, watch) if action else Outcome(state, None)
        except Redeal:
            raise SpecError(None, "no card that this deal leaves may open the play pile") from None
        state, problem = held_to(machine, scenario, index, outcome, dealer.dealt)
        if outcome.unspecified:
            yield Played(move, state, (), (), problem, tuple(visits), outcome.refused_by[0])
            return
        acting = ("effect",) if outcome.refusal else ("effect", "allow")
        if index == len(scenario.moves) - 1:
            problem = problem or departure(machine, state, scenario.expect)
        applied = [sites[site].rule for site, value in visits if value is True and sites[site].kind in acting]
        yield Played(move, state, outcome.refused_by, tuple(dict.fromkeys(applied)), problem, tuple(visits))


def before_start(machine: Machine, scenario: Scenario) -> State:
    if scenario.deal:
        return machine.undealt(scenario.deal.players, scenario.table, Recorded(()))
    return machine.start(scenario.table)


def dealer_for(state: State, scenario: Scenario, index: int, look_ahead: bool) -> Recorded:
    """Deals whatever the scenario says of the cards at this step."""
    if index == START:
        table = scenario.table
        return Recorded((), table.get("hands", ()), table.get("play_pile", [table["top"]] if "top" in table else []))
    move = scenario.moves[index]
    if "hands" in move.expect:
        return Recorded(move.gets, move.expect["hands"])
    if look_ahead and not move.gets and (type(state.draw_pile) is Pool or len(state.draw_pile) < _THIN):
        return Recorded((), _with_later_plays(state, scenario.moves[index + 1 : index + _LOOK_AHEAD]))
    return Recorded(move.gets)


def _with_later_plays(state: State, moves: Sequence[Move]) -> list[list[str]]:
    """Where the record does not say what a shuffle brought, it brought what the seat goes on to play."""
    later: list[list[str]] = [[] for _ in state.hands]
    for move in moves:
        later[move.action[1]] += [card for card in move.action[2:] if isinstance(card, str)]
    return [[*hand, *without(plays, hand)] for hand, plays in zip(state.hands, later, strict=True)]


def held_to(
    machine: Machine, scenario: Scenario, index: int, outcome: Outcome, dealt: Sequence[str]
) -> tuple[State, str | None]:
    """The state after a step, and how that step departs from what the scenario expects there."""
    state = outcome.state
    if outcome.unspecified:
        return state, left_unspecified(outcome.refused_by[0])
    if index == START:
        if sorted(pile := scenario.table.get("draw_pile", ())) == sorted(state.draw_pile):
            state = state._replace(draw_pile=tuple(pile))
        # A carried value is what the deal is given, and the deal may change it.
        carried = {key for key, variable in machine.shown.items() if variable.carried and variable.loaded}
        known = {key: value for key, value in scenario.table.items() if key not in carried}
        return state, departure(machine, state, known) if scenario.deal else None
    move = scenario.moves[index]
    problem = _verdict(move, outcome.refused_by)
    if not problem and (missed := without(move.gets, dealt)):
        problem = f"{missed[0]} cannot be drawn here"
    return state, problem or departure(machine, state, move.expect)


def _verdict(move: Move, refused_by: tuple[str, ...]) -> str | None:
    if bool(move.refused) != bool(refused_by):
        return f"{refused_by[0]} refuses it" if refused_by else "it is allowed, but marked as refused"
    if isinstance(move.refused, str) and move.refused not in refused_by:
        return f"{refused_by[0]} refuses it, not {move.refused}"
    return None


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
