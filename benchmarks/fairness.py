"""The false alarms of the test of shuffles, by simulation: how often a fair engine lets a bet grow how far."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial

from prosiaki_ref.conformance.check import campaign_over
from prosiaki_ref.conformance.fairness.bets import FALSE_ALARM, MOST_BETS
from prosiaki_ref.conformance.oracle.profile import greeting
from prosiaki_ref.conformance.protocol.in_process import InProcess
from prosiaki_ref.conformance.reference import Reference
from prosiaki_ref.conformance.results import Options

from .markdown import table
from .running import Run
from .seeded import shipped

_GROWTHS = (10, 100, 1000, 10_000, MOST_BETS / FALSE_ALARM)


def _bets(seed: int) -> list[float]:
    """Of one check of the reference engine, which takes each ruling on the opener in turn."""
    ruleset = shipped()
    rulings = {"opener": ("any", "number")[seed % 2], "opener_effect": ("none", "applies")[seed // 2 % 2]}
    connection = InProcess(partial(Reference, ruleset, rulings, seed << 32), greeting(ruleset))
    options = Options(seed, rules=frozenset({"setup.shuffle", "pile.reshuffle"}), budget=12_000)
    campaign = campaign_over(connection, ruleset, options)
    campaign.run()
    return campaign.fairness().growths


def measure(run: Run) -> Iterator[str]:
    checks = run.each("fairness", _bets, range(run.sample or 200), miss=lambda _: [math.inf])
    growths = [growth for bets in checks for growth in bets]
    rows = [[f"{n:,.0f}", f"{len(growths) / n:,.4g}", sum(each >= math.log(n) for each in growths)] for n in _GROWTHS]
    yield f"{len(checks)} checks of a fair engine, with {len(growths):,} bets."
    yield table(("Capital grew this many times", "Bets at most, on average", "Bets"), rows)
