"""A scenario of the reference engine, step by step, in words."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ..engine.chance import without
from ..engine.expressions import HANDS
from ..engine.machine import Machine
from ..engine.replay import Played, measured
from ..language.actions import to_words


def setting(machine: Machine, first: Played) -> str:
    table = measured(machine.table(first.state))
    shown = [f"{key} {table[key]}" for key, _, _ in machine.shown if table[key] is not None]
    return ", ".join([f"{len(table['hands'])} players", f"{table['top']} on top", *shown])


def step_line(machine: Machine, before: Played, played: Played) -> str:
    """The action, what it changed, and the rules that applied."""
    assert played.move
    old, new = machine.table(before.state), machine.table(played.state)
    changes = [f"refused by {', '.join(played.refused_by)}"] if played.refused_by else []
    for seat, (had, has) in enumerate(zip(before.state[HANDS], played.state[HANDS], strict=True)):
        changes += [f"seat {seat} draws {len(got)}"] if (got := without(has, had)) else []
    changes += ["the piles are reshuffled"] * (len(new["play_pile"]) < len(old["play_pile"]))
    changes += [f"{key} {new[key]}" for key, _, _ in machine.shown if old[key] != new[key]]
    rules = f"  [{', '.join(played.applied)}]" if played.applied else ""
    return (
        f"seat {to_words(machine.ruleset, played.move.action)}" + (f": {', '.join(changes)}" if changes else "") + rules
    )


def refereed(machine: Machine, game: Iterable[Played], explain: bool) -> tuple[bool, list[str]]:
    """Whether the game is legal, and the lines that tell it: all its steps, or just the first that goes wrong."""
    lines, before = [], None
    for number, played in enumerate(game):
        if explain or played.problem:
            lines.append(f"  {number}. {step_line(machine, before, played)}" if before else setting(machine, played))
        if played.problem:
            move, ruleset = played.move, machine.ruleset
            rules = played.refused_by if move and not move.refused else ()
            head = f"ILLEGAL {f'action {number}' if move else 'start'}" + (
                f" ({move.place})" if move and move.place else ""
            )
            lines.append(f"{head}: {played.problem}")
            lines += [f"  {rule}: {ruleset.say(ruleset.rules[rule].text)}" for rule in rules if rule in ruleset.rules]
            return False, lines
        before = played
    return True, lines


def outcome(differing: dict[str, Any], other: dict[str, Any]) -> str:
    """One side of a difference between two tables."""
    if "result" in differing:
        return str(differing["result"])
    parts = []
    for key, value in differing.items():
        if key == "hands":
            sizes = list(map(len, value))
            parts.append(f"hands {value}" if sizes == list(map(len, other["hands"])) else f"hand sizes {sizes}")
        elif key in ("draw_pile", "play_pile"):
            parts.append(f"{len(value)} in the {key.replace('_', ' ')}")
        else:
            parts.append(f"{key} {'none' if value is None else value}")
    return ", ".join(parts)
