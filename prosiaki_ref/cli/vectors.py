"""`prosiaki vectors`: export the cases as static JSON."""

from __future__ import annotations

from pathlib import Path

import click

from ..reports.inputs import ruleset_inputs
from .check_options import only_option, output_option, skip_option
from .options import rules_option
from .output import deliver, reserve


@click.command("vectors")
@rules_option
@only_option
@skip_option
@output_option
def command(rules: str, only: tuple[str, ...], skip: tuple[str, ...], output: Path | None) -> None:
    """Export the cases as static JSON, to run in your own tests with no subprocess.

    Each has the expected result of every step, and the rulings that it needs.
    """
    from ..conformance.selection import selected_rules
    from ..conformance.vectors import all_vectors, dump_vectors
    from ..language.errors import SpecError
    from ..language.loader import load_ruleset

    ruleset = load_ruleset(rules)
    selected = selected_rules(ruleset, only, skip)
    reserve([output], ruleset_inputs(rules))
    vectors = list(all_vectors(ruleset, selected))
    if not vectors:
        raise SpecError(None, "the selected rules have no vectors: no case for them starts from a loaded table")
    deliver(dump_vectors(ruleset, vectors), output)
