"""Several processes of one engine, side by side."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from ..driver import Driver
from ..protocol.connection import Transport
from ..protocol.errors import NoVerdict

Work = Iterator[None]
"""What one process is asked. It yields wherever the engine has requests to get on with."""


def start_all(connections: Sequence[Transport]) -> None:
    """At once, since an engine may take seconds to start. Raises NoVerdict."""
    if not connections:
        return
    try:
        with ThreadPoolExecutor(len(connections)) as pool:
            list(pool.map(lambda each: each.start(), connections))
    except NoVerdict as error:
        raise NoVerdict(f"the engine starts once, but not several times side by side: {error.message}") from None


def side_by_side(drivers: Sequence[Driver], work: Callable[[Driver], Work]) -> None:
    """The turn goes to the process that has answered the fewest requests, so no clock decides who is asked what."""
    turns = count()
    waiting = [(0, next(turns), driver.answered, driver, work(driver)) for driver in drivers]
    while waiting:
        _, _, before, driver, going = heapq.heappop(waiting)
        for _ in going:
            if waiting:
                heapq.heappush(waiting, (driver.answered - before, next(turns), before, driver, going))
                break
