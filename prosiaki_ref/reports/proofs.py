"""Proofs, as text and JSON."""

from __future__ import annotations

import json
from collections import Counter
from textwrap import fill, indent

from ..conformance.protocol.text import printable
from ..conformance.referee import referee
from ..engine.compiled.machine import watching
from ..language.ruleset import Ruleset
from ..language.scenario import Scenario, dump_scenario, scenario_data
from ..prover.disagreement import Disagreement
from ..prover.prove import Proof, Proofs
from .games import refereed


def proofs_text(ruleset: Ruleset, proofs: Proofs, helpers: bool = False) -> str:
    lines = []
    for proof in (proof for proof in proofs.theorems if proof.status == "proved"):
        lines += [f"proved   {proof.id}", *(f"  with: {each}" for each in proof.helpers if helpers)]
    for proof in (proof for proof in proofs.theorems if proof.status != "proved"):
        lines += ["", f"{proof.status.upper()} {proof.id}", indent(fill(proof.text, 110), "  "), ""]
        lines += _game(ruleset, proof.game) if proof.game else [indent(fill(proof.reason, 110), "  ")]
    lines += ["", *(f"warning: {warning}" for warning in proofs.warnings)]
    if rules := ", ".join(ruleset.unspecifying):
        lines.append(fill(f"The theorems hold for a game up to its first step that is `unspecified` by {rules}.", 110))
    counts = ", ".join(f"{count} {status}" for status, count in Counter(p.status for p in proofs.theorems).items())
    witnessed = f"{sum(map(bool, proofs.witnesses.values()))} of {len(proofs.witnesses)} rules and premises witnessed"
    return printable("\n".join([*lines, f"{ruleset.name}: {counts}; {witnessed}"])) + "\n"


def _game(ruleset: Ruleset, game: Scenario) -> list[str]:
    judged = referee(watching(ruleset), game, ruleset.default_rulings | game.rulings)
    _, told = refereed(ruleset, judged.steps, True, judged.complete)
    return [*(f"  {line}" for line in told), "", indent(dump_scenario(ruleset, game).rstrip(), "  ")]


def proofs_json(ruleset: Ruleset, proofs: Proofs) -> str:
    report = {
        "ruleset": ruleset.name,
        "theorems": [_proof_data(ruleset, proof) for proof in proofs.theorems],
        "witnesses": {name: game and scenario_data(ruleset, game) for name, game in proofs.witnesses.items()},
        "warnings": proofs.warnings,
        "unspecified": ruleset.unspecifying,
    }
    return json.dumps(report, indent=1) + "\n"


def _proof_data(ruleset: Ruleset, proof: Proof) -> dict[str, object]:
    scenario = proof.game and scenario_data(ruleset, proof.game)
    more = {"reason": proof.reason, "scenario": scenario, "helpers": proof.helpers, "excused": proof.excused}
    return {"id": proof.id, "status": proof.status, "text": proof.text} | {k: v for k, v in more.items() if v}


def disagreement_text(error: Disagreement) -> str:
    return printable("\n".join([fill(f"no verdict: {error}", 110), "", *_game(error.ruleset, error.game)]))
