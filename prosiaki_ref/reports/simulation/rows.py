"""The figures as the rows of a table, with a cell for each ruleset."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from ...playtest.simulation import Measure
from .figures import Figures, Length, Side, rounded


class Row(NamedTuple):
    label: str
    cells: list[str]
    beyond_noise: bool


def sections(figures: Figures) -> dict[str, list[Row]]:
    games = figures.setting.games

    def row(label: str, cell: Callable[[Side], object], measure: Measure | None = None) -> Row:
        difference = figures.differences.get(measure) if measure else None
        return Row(label, [str(cell(side)) for side in figures.sides], bool(difference and difference.beyond_noise))

    def length(label: str, cell: Callable[[Length], object], measure: Measure | None = None) -> Row:
        return row(label, lambda side: cell(side.length) if side.length else "no game ended", measure)

    def wins(seat: int) -> Row:
        return row(
            f"seat {seat}", lambda side: "{:.1%} ({:.1%} to {:.1%})".format(*side.shares[seat]), Measure("wins", seat)
        )

    def fired(rule: str) -> Row:
        return row(rule, lambda side: _fired(side, rule, games), Measure("fired", rule))

    drawn = [row("nobody", lambda side: f"{side.no_winner / games:.1%}")] * any(s.no_winner for s in figures.sides)
    unspecified = []
    if any(ruleset.unspecifying for ruleset in figures.setting.rulesets):
        unspecified.append(row("the rules give no answer", lambda side: side.unspecified))
    return {
        "Length, in actions": [
            length("median", lambda each: each.median),
            length("mean", lambda each: "{:.1f} ({:.1f} to {:.1f})".format(*each.mean), Measure("length")),
            length("the middle 80%", lambda each: f"{each.p10} to {each.p90}"),
            length("all that ended", lambda each: f"{each.shortest} to {each.longest}"),
        ],
        "Wins": [*map(wins, range(figures.setting.players)), *drawn],
        "Games that stall": [
            row("in all", lambda side: side.stalled, Measure("stalled")),
            row("nobody can act", lambda side: side.no_action),
            row(f"over {figures.setting.max_actions:,} actions", lambda side: side.too_long),
            *unspecified,
        ],
        "Rules that fire": list(map(fired, figures.rules)),
    }


def _fired(side: Side, rule: str, games: int) -> str:
    if not (fired := side.fired.get(rule)):
        return "-"
    return f"{rounded(fired.times / games)} a game, in {100 * fired.games / games:.3g}%" if fired.times else "never"
