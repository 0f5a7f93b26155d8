"""`prosiaki find`: a game that reaches a condition."""

from __future__ import annotations

import sys
from textwrap import fill

import click

from ..language.errors import Place, word
from ..language.loader import load_ruleset, read_condition
from ..language.scenario import dump_scenario, read_rulings
from ..prover.find import find
from ..reports.inputs import name_or_path
from . import NO_VERDICT
from .check_options import time_option
from .disagreement import no_verdict_on_disagreement
from .options import chosen_rulings, rules_option, ruling_option
from .output import deliver, show
from .prover_timeout import TIMEOUT_HELP, time_in_all


@click.command("find")
@click.argument("condition")
@rules_option
@ruling_option
@click.option("--depth", type=click.IntRange(0, 30), default=8, show_default=True, help="The solver's longest game.")
@time_option("--timeout", 60.0, TIMEOUT_HELP)
def command(condition: str, rules: str, rulings: tuple[str, ...], depth: int, timeout: float) -> None:
    """Print a short legal game that reaches CONDITION, such as "attack_size >= 5", as a scenario.

    Exit status: 0 when one is found, 1 when none can exist, 2 when none was found within the depth.
    """
    ruleset = load_ruleset(rules)
    wanted = read_condition(ruleset, word(condition, Place("condition"), tuple(condition.split("\n"))))
    fixed = read_rulings(ruleset, chosen_rulings(rulings))
    with no_verdict_on_disagreement():
        found = find(ruleset, wanted, fixed, depth, timeout, time_in_all(timeout))
    if found.game:
        deliver(dump_scenario(ruleset, found.game, rules=name_or_path(ruleset)), None)
    elif found.status == "impossible":
        show("impossible: proved by induction, for games of any length")
        sys.exit(1)
    else:
        show(fill(f"not found: there is no proof that it is impossible, either. {found.searched}", 110))
        sys.exit(NO_VERDICT)
