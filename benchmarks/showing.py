"""Which of several faults can show at all. Engines are compared with each other, and the kit only supplies games."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from prosiaki_ref.conformance.check import check
from prosiaki_ref.conformance.results import Options

from .running import PATIENCE, Failed
from .seeded import COMMANDS, Seeded, fault_flags, shipped

GAMES_IN_A_ROW = 10
METHOD = (
    "The games of a default `check` of the faultless engine are piped straight into that engine, into the faulty one, "
    "and into the faulty one with each fault left out in turn. A fault can show if, in some game, leaving it out "
    "changes the first reply in which the faulty engine differs from the faultless one. All of them keep the same "
    f"rulings, seed each shuffle with the request's id, and start afresh every {GAMES_IN_A_ROW} games."
)


class Script(NamedTuple):
    requests: bytes
    games: list[range]  # the lines of each


def can_show(faults: tuple[Seeded, ...], budget: int | None = None) -> frozenset[Seeded]:
    # A fault that is left out must not take its ruling with it.
    needs = sorted({need for fault in faults for need in fault.needs})
    rulings = (word for need in needs for word in ("--ruling", "=".join(need)))
    faultless = (*COMMANDS[faults[0].engine], "--seed-by-id", *rulings)
    script = recorded(faultless, budget)

    def replies(on: Sequence[Seeded]) -> list[bytes]:
        return piped([*faultless, *fault_flags(on)], script.requests)

    faulty = replies(faults)
    points = departures(script.games, replies(()), faulty)

    def shows(fault: Seeded) -> bool:
        without = replies([other for other in faults if other != fault])
        return any(without[line] != faulty[line] for line in points)

    return frozenset(filter(shows, faults))


def departures(games: Sequence[range], right: Sequence[bytes], faulty: Sequence[bytes]) -> list[int]:
    """For each game that goes wrong, the first line that does."""
    firsts = (next((line for line in game if right[line] != faulty[line]), None) for game in games)
    return [line for line in firsts if line is not None]


@lru_cache(maxsize=4)
def recorded(command: tuple[str, ...], budget: int | None) -> Script:
    trace: list[str] = []
    check(shipped(), command, Options(budget=budget, trace=trace.append))
    return scripted([line[2:].strip() for line in trace if line.startswith("> ")])


def scripted(requests: Sequence[str]) -> Script:
    """A new `hello` now and then clears what outlives a game, which would otherwise hide all that follows."""
    hello, lines, starts = requests[0], list[str](), list[int]()
    for request in requests[1:]:
        if json.loads(request)["op"] in ("load", "deal"):
            if len(starts) % GAMES_IN_A_ROW == 0:
                lines.append(hello)
            starts.append(len(lines))
        lines.append(request)
    games = [range(start, end) for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]
    return Script("".join(f"{line}\n" for line in lines).encode(), games)


def piped(command: Sequence[str], requests: bytes) -> list[bytes]:
    try:
        done = subprocess.run(command, input=requests, capture_output=True, timeout=PATIENCE)
    except subprocess.TimeoutExpired as error:
        raise Failed(str(error)) from None
    replies = done.stdout.splitlines()
    if len(replies) != requests.count(b"\n"):
        said = done.stderr[-2000:].decode(errors="replace")
        raise Failed(f"`{' '.join(command)}` did not answer every request\n{said}")
    return replies
