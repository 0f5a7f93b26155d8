"""What a report calls expected was worked out by the compiled engine. The interpreter has the last word on it."""

from __future__ import annotations

from ...engine import interpreter
from ..oracle.oracle import Judge
from ..oracle.transcript import Judged
from ..protocol.errors import KitBug


def confirm(judge: Judge, game: Judged) -> None:
    """Plays the game again on the interpreter, with the same rulings and shuffles, up to and including its fault."""
    assert game.fault
    rulings = game.fault.rulings.likeliest
    oracle = judge.follow(game, judge.every.where(rulings), history=True)
    reading = oracle.expected or oracle.readings[0]
    while reading.earlier:
        if (way := reading.way) and way.action:
            dealer = way.dealer.again()
            if interpreter.run(judge.ruleset, reading.earlier.state, way.action, rulings, dealer) != way.outcome:
                raise KitBug(
                    f"the compiled engine and the interpreter disagree on {way.action}, from {reading.earlier.state}"
                )
        reading = reading.earlier
