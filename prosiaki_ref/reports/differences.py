"""What `diff` found, as text."""

from __future__ import annotations

from textwrap import fill, indent

from ..conformance.narration import contrast
from ..conformance.protocol.text import printable
from ..engine.compiled.machine import Machine
from ..engine.replay import replay
from ..language.errors import SpecError
from ..language.ruleset import Ruleset
from ..language.scenario import Scenario, dump_scenario, read_scenario, scenario_data
from ..language.tables import PILES, Table
from ..prover.diff import Comparison, Difference
from .inputs import name_or_path

_COMPARED = "every deal and table, what is carried between rounds, the rulings that both allow, and games of any length"


def comparison_text(sides: dict[str, Ruleset], comparison: Comparison) -> str:
    parts = [_difference(sides, each) for each in comparison.differences]
    parts.append([fill(_conclusion(comparison), 120, subsequent_indent="  ")])
    parts[-1] += [f"  not compared: {each}" for each in comparison.left_out]
    allowed = {
        name: [", ".join(s.rulings[name].values) if name in s.rulings else "no such ruling" for s in sides.values()]
        for side in sides.values()
        for name in side.rulings
    }
    if unlike := [f"  {name}: {values[0]} | {values[1]}" for name, values in allowed.items() if values[0] != values[1]]:
        parts.append([f"rulings allowed ({' | '.join(sides)}):", *unlike])
    return printable("\n\n".join(map("\n".join, parts))) + "\n"


def _conclusion(comparison: Comparison) -> str:
    if not comparison.differences:
        unknown = f"unknown: no game was found in which they part, but {comparison.doubt}"
        return unknown if comparison.doubt else f"the same game: proved for {_COMPARED}"
    if comparison.doubt:
        return f"No other difference was found, but {comparison.doubt}."
    return "There is no other difference in what they share: that is proved."


def _difference(sides: dict[str, Ruleset], difference: Difference) -> list[str]:
    lines = [f"different: {difference.subject}", *[f"  {difference.reason}"] * bool(difference.reason)]
    if difference.game and difference.played_by:
        lines += ["", indent(_scenario(sides, difference.played_by, difference.game), "  "), ""]
    outcomes = _outcome(*difference.outcomes), _outcome(*difference.outcomes[::-1])
    return lines + [f"  {name}: {text}" for name, text in zip(sides, outcomes, strict=True)]


def _scenario(sides: dict[str, Ruleset], played_by: Ruleset, game: Scenario) -> str:
    """A game with the cards that both sides have needs that deck written out only if it fails with a whole one."""
    whole = next(side for side in sides.values() if played_by.rules is side.rules)
    try:
        again = read_scenario(scenario_data(played_by, game), whole, "")
        fits = whole.deck == played_by.deck or not any(each.problem for each in replay(Machine(whole), again))
    except SpecError:
        fits = False
    deck = {} if fits else {"deck": played_by.deck}
    return dump_scenario(played_by, game, rules=name_or_path(whole), **deck).rstrip()


def _outcome(differing: Table, other: Table) -> str:
    """One side of a difference between two tables."""
    if "result" in differing:
        return str(differing["result"])
    parts = []
    for key, value in differing.items():
        if key == "hands":
            sizes = list(map(len, value))
            parts.append(f"hands {value}" if sizes == list(map(len, other["hands"])) else f"hand sizes {sizes}")
        elif key == "play_pile" and value[:1] != other[key][:1]:
            parts.append(f"{next(iter(value), 'nothing')} on top")
        elif key in PILES and len(value) != len(other[key]):
            parts.append(f"{len(value)} in the {key.replace('_', ' ')}")
        elif key == "play_pile":
            depth = next(depth for depth, card in enumerate(value) if card != other[key][depth])
            parts.append(f"{' over '.join(value[: depth + 1])} on top")
        elif key == "draw_pile":
            parts += contrast("the draw pile holds", value, other[key])[:1] if len(differing) == 1 else ()
        else:
            parts.append(
                f"{key}: {'yes' if value else 'no'}"
                if isinstance(value, bool)
                else f"{key} {'none' if value is None else value}"
            )
    return ", ".join(parts)
