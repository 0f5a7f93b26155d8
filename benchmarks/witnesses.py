"""Games that show each of an engine's house rules. They come from random play, and owe nothing to a check."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from prosiaki_ref import Action, Game, Refusal, Ruleset, SpecError, State
from prosiaki_ref.conformance.oracle.profile import plain_profile
from prosiaki_ref.engine.compiled.machine import Machine
from prosiaki_ref.generate.tables import RareTables
from prosiaki_ref.language.tables import Table

GAMES, LONGEST_GAME = 1000, 12
ENOUGH = 30  # games for one house rule


class Witness(NamedTuple):
    """A game that keeps the plain rules up to its last action, and the table after that; None if it is refused."""

    start: Table
    actions: list[dict[str, Any]]
    end: Table | None


def witnesses(plain: Ruleset, true: Ruleset, lacking: Sequence[Ruleset], random: Random) -> list[list[Witness]]:
    """Returns games for each house rule of `true`. `lacking` has, for each, the ruleset with all the others.

    All the rulesets need the same variables, since they are given each other's states.
    """
    usual, engine, others = Game(plain), Game(true), list(map(Game, lacking))
    tables = RareTables(Machine(plain), plain_profile(plain).limits, random)
    found: list[list[Witness]] = [[] for _ in lacking]
    for _ in range(GAMES):
        start, shown = tables.make(), dict[int, Witness]()
        for state, actions in _departures(usual, engine, start, random):
            end = _seen(engine, engine.apply(state, actions[-1]))
            causes = [n for n, other in enumerate(others) if _seen(other, other.apply(state, actions[-1])) != end]
            if len(causes) == 1:
                shown[causes[0]] = Witness(start, list(map(engine.wire, actions)), end)
        for number, witness in shown.items():
            found[number] += [witness] * (len(found[number]) < ENOUGH)
        if all(len(games) == ENOUGH for games in found):
            break
    return found


def _departures(usual: Game, engine: Game, start: Table, random: Random) -> Iterator[tuple[State, list[Action]]]:
    """Plays actions on which the two agree. Yields each state, with its game, whose last action they differ on."""
    state, played = usual.load(start), list[Action]()
    for _ in range(LONGEST_GAME):
        agreed = []
        for action in dict.fromkeys([*usual.legal_actions(state), *engine.legal_actions(state)]):
            expected, after = usual.apply(state, action), engine.apply(state, action)
            if expected == after and not isinstance(after, Refusal):
                agreed.append((action, after))
            elif _seen(usual, expected) != _seen(engine, after):
                yield state, [*played, action]
        if not agreed:
            return
        action, state = random.choice(agreed)
        played.append(action)


def _seen(game: Game, result: State | Refusal) -> Table | None:
    if isinstance(result, Refusal):
        return None
    table = game.table(result)
    return table | {"hands": [sorted(hand) for hand in table["hands"]]}


def reproduces(game: Game, witness: Witness) -> bool:
    """Returns whether these rules give the witness's last reply, and leave no step of it unspecified."""
    try:
        result: State | Refusal = game.load(witness.start)
        for action in witness.actions:
            if isinstance(result, Refusal):
                return False
            result = game.apply(result, action)
    except SpecError:  # These rules have no such table or action.
        return False
    return not (isinstance(result, Refusal) and result.unspecified) and _seen(game, result) == witness.end
