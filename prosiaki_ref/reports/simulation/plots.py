"""Where the marks of each plot go. The page draws them."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...playtest.statistics import quantile
from .figures import Side

LEFT, RIGHT, TOP, BOTTOM = 46, 470, 10, 190
_BINS = 30


class Bar(NamedTuple):
    side: int
    x: float
    width: float
    y: float
    title: str
    interval: tuple[float, float] | None = None


class Tick(NamedTuple):
    at: float
    label: str


@dataclass(frozen=True)
class Plot:
    description: str
    bars: list[Bar]
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    x_label: str
    even: float | None = None  # the height of a fair share
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


def _round_step(least: float) -> float:
    """1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)


class _Shares:
    """A vertical axis from 0 to a round share."""

    def __init__(self, most: float) -> None:
        self.step = _round_step(most / 5)
        self.steps = math.ceil(most / self.step)

    def y(self, share: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * share / (self.step * self.steps), 1)

    def ticks(self) -> list[Tick]:
        return [Tick(self.y(n * self.step), f"{100 * n * self.step:g}%") for n in range(self.steps + 1)]


def length_plot(sides: Sequence[Side]) -> Plot | None:
    """The longest hundredth of the games share the last bar, so that they do not squeeze the rest."""
    if not (ended := [(at, side.lengths) for at, side in enumerate(sides) if side.lengths]):
        return None
    most = max(quantile(lengths, 0.99) for _, lengths in ended)
    step = int(_round_step(max(most / _BINS, 1)))
    last = most // step + 1
    width, shares = (RIGHT - LEFT) / (last + 1), dict[tuple[int, int], float]()
    for at, lengths in ended:
        bins = Counter[int]()
        for actions, games in lengths.items():
            bins[min(actions // step, last)] += games
        shares |= {(at, place): games / lengths.total() for place, games in sorted(bins.items())}
    axis, part = _Shares(max(shares.values())), width * 0.9 / len(sides)
    spans = [f"{n * step} to {(n + 1) * step - 1}" for n in range(last)] + [f"{last * step} or more"]
    bars = [
        Bar(at, LEFT + place * width + at * part, part, axis.y(share), f"{spans[place]} actions: {share:.1%}")
        for (at, place), share in shares.items()
    ]
    every = max(1, int(_round_step(last * step / 8)) // step)
    ticks = [Tick(LEFT + n * width, str(n * step)) for n in range(0, last + 1, every)]
    label = f"actions in a game; the last bar is {spans[-1]}"
    return Plot("The share of games by their length", bars, ticks, axis.ticks(), label)


def wins_plot(sides: Sequence[Side]) -> Plot:
    seats = len(sides[0].shares)
    axis = _Shares(max(1 / seats, *(share.high for side in sides for share in side.shares)))
    width = (RIGHT - LEFT) / seats
    part = width * 0.7 / len(sides)
    bars = [
        Bar(
            at,
            LEFT + (seat + 0.15) * width + at * part,
            part,
            axis.y(s.value),
            f"seat {seat}: {s.value:.1%}",
            (axis.y(s.low), axis.y(s.high)),
        )
        for at, side in enumerate(sides)
        for seat, s in enumerate(side.shares)
    ]
    ticks = [Tick(LEFT + (seat + 0.5) * width, str(seat)) for seat in range(seats)]
    label = "seat; the dashed line is an even share"
    return Plot("The share of games that each seat wins", bars, ticks, axis.ticks(), label, axis.y(1 / seats))
