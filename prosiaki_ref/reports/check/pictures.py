"""Pictures of an uneven shuffle, as SVG."""

from __future__ import annotations

import math
from collections.abc import Iterator

from markupsafe import Markup

from ...conformance.results import Grid, Histogram

_CELL, _LABELS = 11, 190
_FULL = 4  # standard deviations, for the full colour
_BARS, _HIGH, _WIDE = 40, 150, 640
_MORE, _LESS, _FAIR = "#b42318", "#175cd3", "#8c959f"
_OF_A_GRID = (
    "How often each card lay where: red is more often than under a fair shuffle, and blue less. "
    "A fair shuffle is pale, with no pattern."
)


def picture(of: Histogram | Grid) -> Markup:
    parts, caption = (_grid(of), _OF_A_GRID) if isinstance(of, Grid) else (_bars(of), _of_bars(of))
    return Markup('<figure class="uneven">{}<figcaption>{}</figcaption></figure>').format(Markup().join(parts), caption)


def _of_bars(histogram: Histogram) -> str:
    return f"How many shuffles had each count of {histogram.what}: the engine's in red, and fair ones in grey."


def _svg(width: float, height: float, label: str) -> Markup:
    return Markup('<svg role="img" aria-label="{}" viewBox="0 0 {:g} {:g}" width="{:g}">').format(
        label, width, height, width
    )


def _grid(grid: Grid) -> Iterator[Markup]:
    top = 20 + 4.4 * min(40, max(map(len, grid.cards)))
    yield _svg(_LABELS + _CELL * len(grid.cards) + 50, top + _CELL * len(grid.places), "cards against places")
    for column, card in enumerate(grid.cards):
        x = _LABELS + _CELL * column + 8
        yield Markup('<text transform="translate({} {}) rotate(-60)">{}</text>').format(x, top - 4, card[:40])
    for row, (place, deviations) in enumerate(zip(grid.places, grid.deviations, strict=True)):
        y = top + _CELL * row
        yield Markup('<text x="{}" y="{}" text-anchor="end">{}</text>').format(_LABELS - 4, y + 9, place[:40])
        for column, deviation in enumerate(deviations):
            depth = min(1.0, (deviation / _FULL) ** 2)
            yield Markup('<rect x="{}" y="{}" width="{}" height="{}" fill="{}" opacity="{:.2f}"/>').format(
                _LABELS + _CELL * column, y, _CELL, _CELL, _MORE if deviation > 0 else _LESS, depth
            )
    yield Markup("</svg>")


def _bars(histogram: Histogram) -> Iterator[Markup]:
    step = math.ceil((max(*histogram.engine, *histogram.fair) + 1) / _BARS)
    starts = range(0, max(*histogram.engine, *histogram.fair) + 1, step)
    heights = {
        colour: [sum(counts.get(start + offset, 0) for offset in range(step)) for start in starts]
        for colour, counts in ((_FAIR, histogram.fair), (_MORE, histogram.engine))
    }
    most, width = max(map(max, heights.values())), min(80, _WIDE / len(starts))
    yield _svg(width * len(starts) + 40, _HIGH + 30, histogram.what)
    yield Markup('<text x="32" y="16" text-anchor="end">{:,}</text>').format(most)
    yield Markup('<text x="32" y="{}" text-anchor="end">0</text>').format(_HIGH + 10)
    for number, start in enumerate(starts):
        x = 38 + width * number
        yield Markup('<text x="{:g}" y="{}" text-anchor="middle">{}</text>').format(x + width * 0.4, _HIGH + 24, start)
        for side, (colour, counts) in enumerate(heights.items()):
            high = _HIGH * counts[number] / most
            yield Markup('<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" fill="{}"/>').format(
                x + side * width * 0.4, _HIGH + 10 - high, width * 0.4, high, colour
            )
    yield Markup("</svg>")
