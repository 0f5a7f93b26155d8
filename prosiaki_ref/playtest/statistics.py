"""Intervals and tests for the figures of a simulation."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from itertools import accumulate
from statistics import NormalDist
from typing import NamedTuple, TypeVar

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)

Key = TypeVar("Key")


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def share(hits: int, trials: int) -> Estimate:
    """With Wilson's interval, which holds up near 0 and 1."""
    centre = (hits + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * math.sqrt(hits * (trials - hits) / trials + _Z**2 / 4) / (trials + _Z**2)
    return Estimate(hits / trials, max(0.0, centre - half) if hits else 0.0, min(1.0, centre + half))


def mean(counts: Counter[int]) -> Estimate:
    """With the normal interval. A single value has no spread, and so gives a point."""
    size = counts.total()
    average = sum(value * times for value, times in counts.items()) / size
    variance = sum((value - average) ** 2 * times for value, times in counts.items()) / max(size - 1, 1)
    half = _Z * math.sqrt(variance / size)
    return Estimate(average, average - half, average + half)


def quantile(counts: Counter[int], fraction: float) -> int:
    """The least value that this fraction of them do not pass."""
    values, wanted = sorted(counts), fraction * counts.total()
    return next(v for v, seen in zip(values, accumulate(counts[v] for v in values), strict=True) if seen >= wanted)


def p_value(total: int, squares: int) -> float:
    """That paired differences with this sum and sum of squares lean so far to one side by chance.

    If each sign fell by the toss of a coin, the sum would be about normal with the squares as its variance. Taking 1
    off it corrects for its being a whole number.
    """
    return 2 * NormalDist().cdf(-max(abs(total) - 1, 0) / math.sqrt(squares)) if squares else 1.0


def beyond_noise(p_values: Mapping[Key, float]) -> set[Key]:
    """By Holm's method, so that the chance of any false claim among them all is 1 - CONFIDENCE."""
    found = set()
    for rank, key in enumerate(sorted(p_values, key=p_values.__getitem__)):
        if p_values[key] > (1 - CONFIDENCE) / (len(p_values) - rank):
            break
        found.add(key)
    return found
