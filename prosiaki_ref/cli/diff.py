"""`prosiaki diff`: are two rulesets the same game?"""

from __future__ import annotations

import sys

import click

from ..language.loader import load_ruleset
from ..prover.diff import diff
from ..reports.differences import comparison_text
from . import NO_VERDICT
from .check_options import time_option
from .disagreement import no_verdict_on_disagreement
from .output import deliver
from .prover_timeout import TIMEOUT_HELP, time_in_all


@click.command("diff")
@click.argument("a")
@click.argument("b")
@time_option("--timeout", 30.0, TIMEOUT_HELP)
def command(a: str, b: str, timeout: float) -> None:
    """Compare what can be seen on the table under rulesets A and B, and name each rule that differs.

    Exit status: 0 when they are proved the same game, 1 when they part, 2 when neither could be shown.
    """
    one, other = load_ruleset(a), load_ruleset(b)
    with no_verdict_on_disagreement():
        comparison = diff(one, other, timeout, time_in_all(timeout))
    deliver(comparison_text({a: one, b + " " * (a == b): other}, comparison), None, for_people=True)
    sys.exit({"same": 0, "different": 1}.get(comparison.status, NO_VERDICT))
