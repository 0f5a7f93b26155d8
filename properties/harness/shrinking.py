"""Shortens a whole game that failed a claim, by playing parts of it again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from prosiaki_ref.conformance.protocol.errors import NoVerdict

from .claims import Claim, Monitor, by_type
from .errors import Beside, Broke
from .log import Exchange
from .scene import Scene
from .seating import as_loaded
from .table import Json
from .trial import Failure, Trial

_ALONE = "Played again, this game did not fail. It may depend on a shuffle, or on something kept from an earlier game."


def shrink(claim: Claim, trial: Trial) -> None:
    bench, hangs, first = trial.bench, trial.bench.hangs, trial.failure
    if first is None or not bench.shrinks or bench.objection(()):
        return
    with suppress(NoVerdict):
        for requests in islice(_shorter(trial, first), bench.shrinks):
            _play_again(claim, trial, first, requests)
            if bench.hangs > hangs:
                return
        if trial.failure is first and not _play_again(claim, trial, first, _requests(first.log)):
            trial.failure = first._replace(note=_ALONE)


def _shorter(trial: Trial, first: Failure) -> Iterator[list[Json]]:
    """Later starts, then no refusals, then one action fewer. Each is made from the shortest game so far."""
    log = first.log
    for place in range(len(log) - 1, max(1, len(log) - 30), -1):
        if trial.failure is first and (table := as_loaded(log[place].before)):
            yield [{"op": "load", "table": table}, *_requests(log[place:])]
    log = (trial.failure or first).log
    yield _requests([each for each in log if each.result == "ok" or each is log[-1]])
    for place in range(len(log) - 2, 0, -1):
        log = (trial.failure or first).log
        if place < len(log) - 1:
            yield _requests(log[:place] + log[place + 1 :])


def _requests(log: Sequence[Exchange]) -> list[Json]:
    return [exchange.request for exchange in log]


def _play_again(claim: Claim, trial: Trial, first: Failure, requests: list[Json]) -> bool:
    """Whether the claim failed again. The trial keeps the game if it is the shortest."""
    game, (start, *acts) = Scene(trial.bench, first.setting, trial.shown), requests
    monitor = Monitor(game, by_type({claim: trial}))
    try:
        if start["op"] == "load":
            game.load(start["table"])
        else:
            game.deal(start["players"], start["starter"])
        for act in acts:
            if not (monitor.spoilt or game.faulted):
                game.might(**act["action"])
    except Broke as error:
        return isinstance(first.error, Broke) and trial.holds_against(game, error)
    except Beside:
        return False
    return monitor.spoilt
