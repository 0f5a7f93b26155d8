"""Every choice of the generator. Each is drawn from Hypothesis, and shrinks towards the first option or towards no."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, TypeVar, cast

from hypothesis import strategies as st

T = TypeVar("T")


@cache
def _below(limit: int) -> st.SearchStrategy[int]:
    return st.sampled_from(range(limit))


def _chance(draw: st.DrawFn, tenths: int) -> bool:
    return tenths == 10 or draw(_below(10)) >= 10 - tenths


@st.composite
def _parts(draw: st.DrawFn, waiting: list[tuple[int, Callable[[], Any]]]) -> Any:
    tenths, make = waiting.pop()
    return make() if _chance(draw, tenths) else None


class Dice:
    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw
        self._waiting: list[tuple[int, Callable[[], Any]]] = []
        # One strategy serves every part, since making a strategy costs more than drawing from it.
        self._parts = _parts(self._waiting)

    def part(self, make: Callable[[], T]) -> T:
        """Keeps the choices of `make` together, so that the shrinker can drop them or put an inner part there."""
        return cast(T, self.maybe(10, make))

    def pick(self, options: Sequence[T]) -> T:
        return options[self._draw(_below(len(options))) if len(options) > 1 else 0]

    def weighted(self, options: Iterable[tuple[int, T]]) -> T:
        return self.pick([option for weight, option in options for _ in range(weight)])

    def chance(self, tenths: int) -> bool:
        return _chance(self._draw, tenths)

    def maybe(self, tenths: int, make: Callable[[], T]) -> T | None:
        self._waiting.append((tenths, make))
        return cast("T | None", self._draw(self._parts))

    def several(self, make: Callable[[], T], least: int, most: int, tenths: int = 6) -> list[T]:
        """`tenths` is the chance of each one more."""
        made = [self.part(make) for _ in range(least)]
        while len(made) < most and (more := self.maybe(tenths, lambda: [make()])):
            made += more
        return made

    def distinct(self, options: Iterable[T], least: int, most: int, tenths: int = 6) -> list[T]:
        left = list(options)
        return self.several(lambda: left.pop(self.pick(range(len(left)))), least, min(most, len(left)), tenths)

    def one_or_list(self, entries: list[str]) -> str | list[str]:
        return entries[0] if len(entries) == 1 and not self.chance(3) else entries


def rolled(make: Callable[[Dice], T]) -> st.SearchStrategy[T]:
    """A strategy for what `make` makes."""

    @st.composite
    def made(draw: st.DrawFn) -> T:
        return make(Dice(draw))

    # Hypothesis follows an example with near copies of it, which would be half of a short run.
    # It makes none of the elements of a unique list.
    return st.lists(made(), min_size=1, max_size=1, unique_by=id).map(lambda only: only[0])
