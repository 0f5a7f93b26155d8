"""`prosiaki prove`: the theorems of a ruleset."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ..language.loader import load_ruleset
from ..prover.induction import case_names, label
from ..prover.prove import prove
from ..reports.inputs import ruleset_inputs
from ..reports.proofs import proofs_json, proofs_text
from . import NO_VERDICT
from .check_options import time_option
from .disagreement import no_verdict_on_disagreement
from .options import rules_option
from .output import deliver, reserve
from .progress import progress_lines
from .prover_timeout import TIMEOUT_HELP, time_in_all


@click.command("prove")
@rules_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@time_option("--timeout", 60.0, TIMEOUT_HELP)
@click.option(
    "--smtlib", "folder", type=Path, metavar="DIR", help="Also write the proof obligations here, for any solver."
)
@click.option("--helpers", is_flag=True, help="Show the helper invariants that were found for each proof.")
def command(rules: str, form: str, timeout: float, folder: Path | None, helpers: bool) -> None:
    """Prove the theorems of a ruleset, for games of any length.

    Exit status: 0 when all are proved, 1 when one is refuted or empty, 2 when one is unknown.
    """
    ruleset = load_ruleset(rules)
    paths = {name: folder / f"{label(name)}.smt2" for name in case_names(ruleset, rough=True)} if folder else {}
    reserve(list(paths.values()), ruleset_inputs(rules))
    with no_verdict_on_disagreement(), progress_lines() as progress:
        proofs = prove(ruleset, timeout, progress=progress, timeout=time_in_all(timeout))
    for name, script in proofs.obligations.smtlib() if folder else ():
        deliver(script, paths[name])
    if form == "text":
        deliver(proofs_text(ruleset, proofs, helpers), None, for_people=True)
    else:
        deliver(proofs_json(ruleset, proofs), None)
    unknown = any(proof.status == "unknown" for proof in proofs.theorems)
    sys.exit(1 if any(proof.failed for proof in proofs.theorems) else NO_VERDICT if unknown else 0)
