"""`prosiaki prove`: the theorems of a ruleset."""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ..language.deck import spelled
from ..language.loader import load_ruleset
from ..language.ruleset import Ruleset, group_of
from ..language.theorems import named_theorems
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
@click.argument("names", metavar="[THEOREM]...", nargs=-1)
@rules_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
@time_option("--timeout", 60.0, TIMEOUT_HELP)
@click.option(
    "--smtlib", "folder", type=Path, metavar="DIR", help="Also write the proof obligations here, for any solver."
)
@click.option("--helpers", is_flag=True, help="Show the helper invariants that were found for each proof.")
def command(names: tuple[str, ...], rules: str, form: str, timeout: float, folder: Path | None, helpers: bool) -> None:
    """Prove the theorems of a ruleset, for games of any length.

    Each THEOREM is an id such as stack.zarlok_costs, a group such as stack, or an invariant such as turn_order.
    With none, all are proved.

    Exit status: 0 when all are proved, 1 when one is refuted or empty, 2 when one is unknown.
    """
    ruleset = load_ruleset(rules)
    only = _chosen(ruleset, names) if names else None
    paths = {name: folder / f"{label(name)}.smt2" for name in case_names(ruleset, rough=True)} if folder else {}
    reserve(list(paths.values()), ruleset_inputs(rules))
    with no_verdict_on_disagreement(), progress_lines() as progress:
        proofs = prove(ruleset, timeout, progress=progress, timeout=time_in_all(timeout), only=only)
    for name, script in proofs.obligations.smtlib() if folder else ():
        deliver(script, paths[name])
    if form == "text":
        deliver(proofs_text(ruleset, proofs, helpers), None, for_people=True)
    else:
        deliver(proofs_json(ruleset, proofs), None)
    unknown = any(proof.status == "unknown" for proof in proofs.theorems)
    sys.exit(1 if any(proof.failed for proof in proofs.theorems) else NO_VERDICT if unknown else 0)


def _chosen(ruleset: Ruleset, entries: tuple[str, ...]) -> set[str]:
    """Returns the ids of the theorems that the entries name. An entry may list several, with commas between them."""
    known = {*ruleset.theorems, *map(group_of, ruleset.theorems), *ruleset.invariants}
    names = [spelled("theorem, group or invariant", name, known) for entry in entries for name in entry.split(",")]
    return {theorem.id for name in names for theorem in named_theorems(ruleset, name)}
