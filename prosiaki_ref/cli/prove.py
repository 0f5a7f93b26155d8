"""`prosiaki prove`: the theorems of a ruleset."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ..language.loader import load_ruleset
from ..prover.induction import smtlib
from ..prover.prove import prove
from ..reports.inputs import ruleset_inputs
from ..reports.proofs import proofs_json, proofs_text
from . import NO_VERDICT
from .check_options import time_option
from .options import rules_option
from .output import deliver, spare
from .progress import progress_lines


@click.command("prove")
@rules_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@time_option("--timeout", 60.0, "The solver's time for each question.")
@click.option(
    "--smtlib", "folder", type=Path, metavar="DIR", help="Also write the proof obligations here, for any solver."
)
def command(rules: str, form: str, timeout: float, folder: Path | None) -> None:
    """Prove the theorems of a ruleset, for games of any length.

    Exit status: 0 when all are proved, 1 when one is refuted, 2 when one is unknown.
    """
    ruleset = load_ruleset(rules)
    if folder:
        scripts = {folder / f"{name}.smt2": script for name, script in smtlib(ruleset)}
        spare(ruleset_inputs(rules), scripts)
        folder.mkdir(parents=True, exist_ok=True)
        for path, script in scripts.items():
            deliver(script, path)
    with progress_lines() as progress:
        proofs = prove(ruleset, timeout, progress=progress)
    deliver((proofs_text if form == "text" else proofs_json)(ruleset, proofs), None, for_people=form == "text")
    statuses = {proof.status for proof in proofs.theorems}
    sys.exit(1 if "refuted" in statuses else NO_VERDICT if "unknown" in statuses else 0)
