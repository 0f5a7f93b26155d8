"""Two rulesets: the same game, or a short one in which they part."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..engine.compiled.machine import Machine, watching
from ..engine.replay import Played, replay
from ..language.ruleset import Ruleset
from ..language.scenario import Deal, Scenario
from ..language.tree import Value
from . import starts
from .reach import Games, unrollings
from .sameness import Side, proved_the_same, seen_alike, share_chance
from .solver import Solver
from .translation import Translation
from .unrolling import any_turn


@dataclass(frozen=True)
class Difference:
    status: str  # same, different or unknown
    reason: str = ""
    rule: str | None = None
    game: Scenario | None = None
    outcomes: tuple[dict[str, Any], dict[str, Any]] = ({}, {})  # for each side, what differs


class Pair:
    def __init__(self, one: Side, other: Side) -> None:
        self.sides, self.machines = (one, other), (watching(one.ruleset), watching(other.ruleset))

    def parting(self, scenario: Scenario) -> tuple[int, Played, Played] | None:
        plays = [
            replay(m, replace(scenario, rulings=dict(s.rulings)))
            for m, s in zip(self.machines, self.sides, strict=True)
        ]
        for index, (one, other) in enumerate(zip(*plays, strict=True)):
            if self.seen(0, one) != self.seen(1, other):
                return index, one, other
        return None

    def seen(self, side: int, played: Played) -> dict[str, Any]:
        machine = self.machines[side]
        over = machine.over(played.state, machine.rulings(self.sides[side].rulings))
        ended = {key for key, variable in machine.shown.items() if over and not variable.final}
        table = {key: value for key, value in machine.table(played.state).items() if key not in ended}
        return {"result": "refused" if played.refused_by else "accepted", **table}

    def cut(self, scenario: Scenario) -> Scenario | None:
        found = self.parting(scenario)
        return found and replace(scenario, moves=scenario.moves[: found[0]])


def diff(
    one: Ruleset, other: Ruleset, seconds: float = 30, rulings: tuple[Mapping[str, str], Mapping[str, str]] = ({}, {})
) -> Difference:
    """Each side plays under its default rulings, apart from those given."""
    sides = [
        Side(rules, rules.default_rulings | dict(chosen)) for rules, chosen in zip((one, other), rulings, strict=True)
    ]
    if outline := _outline(one, other):
        return outline
    pair, games = Pair(*sides), Games(one, sides[0].rulings)
    game = next(filter(None, map(pair.cut, games.sample(500))), None)
    stop = None if game else proved_the_same(sides[0], sides[1], seconds, quickly=True)
    if stop:
        game = next(filter(None, map(pair.cut, games.sample(3000))), None) or _by_solver(pair, 2, seconds, narrow=True)
    if stop and not game:
        stop = proved_the_same(sides[0], sides[1], seconds)
        game = (
            (_by_solver(pair, 6, seconds, narrow=True) or _by_solver(pair, 4, seconds, narrow=False)) if stop else None
        )
    if game is None:
        return (
            Difference("unknown", f"No game was found in which they part, but {stop}.") if stop else Difference("same")
        )
    game = games.shortened(game, pair.cut)
    parting = pair.parting(game)
    assert parting
    seen = pair.seen(0, parting[1]), pair.seen(1, parting[2])
    keys = [key for key in seen[0] if key in seen[1] and seen[0][key] != seen[1][key]]
    first, second = ({key: side[key] for key in keys} for side in seen)
    return Difference("different", "", _rule(pair, game), game, (first, second))


def _outline(one: Ruleset, other: Ruleset) -> Difference | None:
    """Differences that show before any rule of play applies."""
    if one.deck != other.deck or one.players != other.players:
        card = next((c for c in (*one.deck, *other.deck) if one.deck.get(c) != other.deck.get(c)), None)
        first, second = (
            {"cards in the deck": sum(r.deck.values()), f"copies of {card}": r.deck.get(card, 0)}
            if card
            else {"players": f"{r.players[0]} to {r.players[1]}"}
            for r in (one, other)
        )
        deal = Scenario({}, deal=Deal(one.players[0], 0))
        return Difference("different", "", one.law("deck") or other.law("deck"), deal, (first, second))
    outlines: list[dict[str, Mapping[str, object]]] = [
        {
            "actions": {name: [(f.key, f.type.kind, f.type.values) for f in a.fields] for name, a in r.actions.items()},
            "table keys": {v.key: (v.type.kind, v.each_seat, v.loaded) for v in r.variables.values() if v.key},
        }
        for r in (one, other)
    ]
    for what in ("actions", "table keys"):
        if outlines[0][what] != outlines[1][what]:
            mine, theirs = (
                {what: [n for n in a[what] if a[what][n] != b[what].get(n)] or None}
                for a, b in (outlines, outlines[::-1])
            )
            return Difference("different", f"They do not have the same {what}.", None, None, (mine, theirs))
    return None


def _by_solver(pair: Pair, depth: int, seconds: float, narrow: bool) -> Scenario | None:
    (one, other), deadline = pair.sides, time.monotonic() + seconds
    for unrolling in unrollings(one.ruleset, one.rulings, depth, narrow):
        script, world = unrolling.script, unrolling.world
        second = Translation(world, other.ruleset, world.rulings(other.ruleset, other.rulings))
        a, b, agreed = unrolling.start, starts.alongside(unrolling.rules, second, unrolling.start), []
        for turn in unrolling.turns:
            twin = any_turn(second, b, like=turn)
            for mine, theirs in zip(turn.options, twin.options, strict=True):
                share_chance(mine, theirs)
                agreed.append(script.implies(mine.active, script.equal(mine.accepted, theirs.accepted)))
            a, b = turn.after, twin.after
        goal = script.named(script.no(script.all([*agreed, seen_alike(unrolling.rules, second, a, b)])))
        games = unrolling.games(Solver(script, deadline - time.monotonic()), goal, pair.machines[0])
        if (game := next(filter(None, map(pair.cut, games)), None)) or time.monotonic() > deadline:
            return game
    return None


def _rule(pair: Pair, game: Scenario) -> str | None:
    """The first rule to act differently: it passes other sites, or its sites have other values."""
    plays = [replay(m, replace(game, rulings=dict(s.rulings))) for m, s in zip(pair.machines, pair.sides, strict=True)]
    last: tuple[Played, ...] = ()
    for last in zip(*plays, strict=True):
        one, other = (_acts(machine, played) for machine, played in zip(pair.machines, last, strict=True))
        if rule := next((r for r in (*one, *other) if one.get(r) != other.get(r)), None):
            return rule
    return next((rule for played in last for rule in (*played.refused_by, *played.applied[::-1])), None)


def _acts(machine: Machine, played: Played) -> dict[str, list[Value]]:
    """For each rule, what it permitted, refused or did, and with which numbers and rulings."""
    acts: dict[str, list[Value]] = {}
    for index, value in played.visits:
        site = machine.ruleset.sites[index]
        if (
            site.kind == "number"
            or (site.kind in ("allow", "effect") and value)
            or (site.kind == "require" and not value)
        ):
            acts.setdefault(site.rule, []).append(value if site.kind != "effect" else site.text)
        elif site.ruling and value:
            acts.setdefault(site.rule, []).append(site.text)
    return acts
