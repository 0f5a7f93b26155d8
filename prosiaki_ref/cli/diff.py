"""`prosiaki diff`: are two rulesets the same game?"""

from __future__ import annotations

import sys

import click

from ..language.loader import load_ruleset
from ..prover.diff import diff
from ..reports.proofs import difference_text
from . import NO_VERDICT
from .check_options import time_option
from .output import deliver


@click.command("diff")
@click.argument("a")
@click.argument("b")
@time_option("--timeout", 30.0, "The solver's time for each question.")
def command(a: str, b: str, timeout: float) -> None:
    """Compare what can be seen on the table under rulesets A and B, each with its default rulings.

    Exit status: 0 when they are proved the same game, 1 when they part, 2 when neither could be shown.
    """
    one, other = load_ruleset(a), load_ruleset(b)
    difference = diff(one, other, timeout)
    deliver(difference_text({a: one, b + " " * (a == b): other}, difference), None, for_people=True)
    sys.exit({"same": 0, "different": 1}.get(difference.status, NO_VERDICT))
