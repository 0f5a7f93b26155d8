"""Sets of combinations of rulings, as integers with one bit for each combination."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import lru_cache

from ...language.ruleset import Ruleset


class Combinations:
    def __init__(self, ruleset: Ruleset) -> None:
        self.names = list(ruleset.rulings)
        total = math.prod(len(ruling.values) for ruling in ruleset.rulings.values())
        self.every = (1 << total) - 1
        self.having: list[dict[str, int]] = []
        run = 1
        for ruling in ruleset.rulings.values():
            period = run * len(ruling.values)
            first = int(("0" * (period - run) + "1" * run) * (total // period), 2)
            self.having.append({value: first << (place * run) for place, value in enumerate(ruling.values)})
            run = period
        self.settled = lru_cache(256)(self._settled)
        self.likeliest = lru_cache(256)(self._likeliest)

    def only(self, chosen: Mapping[str, str]) -> int:
        combinations = self.every
        for name, value in chosen.items():
            combinations &= self.having[self.names.index(name)][value]
        return combinations

    def _settled(self, combinations: int) -> dict[int, str]:
        left = [[value for value, having in values.items() if having & combinations] for values in self.having]
        return {index: values[0] for index, values in enumerate(left) if len(values) == 1}

    def known(self, combinations: int) -> dict[str, str]:
        """The rulings on which all the combinations agree."""
        return {self.names[index]: value for index, value in self.settled(combinations).items()}

    def _likeliest(self, combinations: int) -> tuple[str, ...]:
        """One of the combinations, with defaults wherever they are still possible."""
        asking = Asking(self, combinations)
        return tuple(asking[index] for index in range(len(self.names)))


class Asking(dict[int, str]):
    """Rulings for the engine to read. Reading an open one picks a value, and leaves the others in `forks`."""

    def __init__(self, space: Combinations, combinations: int) -> None:
        super().__init__(space.settled(combinations))
        self.space, self.combinations = space, combinations
        self.forks: list[int] = []

    def __missing__(self, index: int) -> str:
        split = [(value, having & self.combinations) for value, having in self.space.having[index].items()]
        (self[index], self.combinations), *others = [each for each in split if each[1]]
        self.forks += [combinations for _, combinations in others]
        return self[index]
