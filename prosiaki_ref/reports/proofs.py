"""Proofs, as text and JSON."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from textwrap import fill, indent

from ..conformance.protocol.text import printable
from ..conformance.referee import referee
from ..engine.compiled.machine import watching
from ..language.ruleset import Ruleset
from ..language.scenario import Scenario, dump_scenario, scenario_data
from ..prover.disagreement import Disagreement
from ..prover.prove import Proof, Proofs
from .games import refereed
from .inputs import name_or_path


def proofs_text(ruleset: Ruleset, proofs: Proofs, helpers: bool = False) -> str:
    """Returns a line for each theorem, those of the invariants first, and then each that is not proved in full."""
    lines = list(_listed(ruleset, proofs, helpers))
    for proof in (proof for proof in proofs.theorems if proof.status != "proved"):
        lines += ["", f"{proof.status.upper()} {proof.id}", indent(fill(proof.text, 110), "  "), ""]
        if proof.reason:
            lines += [indent(fill(proof.reason, 110), "  "), *([""] if proof.game else [])]
        if proof.game:
            lines += _game(ruleset, proof.game)
    lines += ["", *(f"warning: {warning}" for warning in proofs.warnings)]
    if proofs.needed:
        needed = ", ".join(proofs.needed)
        lines.append(fill(f"The proofs assume the `always` of these theorems, which is proved too: {needed}.", 110))
    if rules := ", ".join(ruleset.unspecifying):
        lines.append(fill(f"The theorems hold for a game up to its first step that is `unspecified` by {rules}.", 110))
    counts = ", ".join(f"{count} {status}" for status, count in Counter(p.status for p in proofs.theorems).items())
    witnessed = f"{sum(map(bool, proofs.witnesses.values()))} of {len(proofs.witnesses)} rules and premises witnessed"
    lines += [f"read: {', '.join(ruleset_files(ruleset))}", f"{ruleset.name}: {counts}; {witnessed}"]
    return printable("\n".join(lines)) + "\n"


def _listed(ruleset: Ruleset, proofs: Proofs, helpers: bool) -> Iterator[str]:
    """Yields the status of each theorem, under the heading of its invariant."""
    groups = groupby(proofs.theorems, key=lambda proof: ruleset.theorems[proof.id].shape.invariant)
    for number, (name, group) in enumerate(groups):
        if number:
            yield ""
        if name:
            invariant = ruleset.invariants[name]
            yield fill(f"{ruleset.say(invariant.title)}. {ruleset.say(invariant.text)}", 110)
        elif number:
            yield "Other theorems."
        for proof in group:
            yield f"{proof.status:<8} {proof.id}"
            yield from (f"  with: {each}" for each in proof.helpers if helpers)


def ruleset_files(ruleset: Ruleset) -> list[str]:
    """Returns the full path of the ruleset's own file, and then of each that it extends."""
    return [str(parts[0].path.resolve()) for parts in reversed(ruleset.chain.rulesets)]


def _game(ruleset: Ruleset, game: Scenario) -> list[str]:
    judged = referee(watching(ruleset), game, ruleset.default_rulings | game.rulings)
    _, told = refereed(ruleset, judged.steps, True, judged.complete)
    scenario = dump_scenario(ruleset, game, rules=name_or_path(ruleset))
    return [*(f"  {line}" for line in told), "", indent(scenario.rstrip(), "  ")]


def _game_data(ruleset: Ruleset, game: Scenario | None) -> dict[str, object] | None:
    return {"rules": name_or_path(ruleset), **scenario_data(ruleset, game)} if game else None


def proofs_json(ruleset: Ruleset, proofs: Proofs) -> str:
    report = {
        "ruleset": ruleset.name,
        "files": ruleset_files(ruleset),
        "theorems": [_proof_data(ruleset, proof) for proof in proofs.theorems],
        "needed": proofs.needed,
        "witnesses": {name: _game_data(ruleset, game) for name, game in proofs.witnesses.items()},
        "warnings": proofs.warnings,
        "unspecified": ruleset.unspecifying,
    }
    return json.dumps(report, indent=1) + "\n"


def _proof_data(ruleset: Ruleset, proof: Proof) -> dict[str, object]:
    scenario = _game_data(ruleset, proof.game)
    more = {"reason": proof.reason, "scenario": scenario, "helpers": proof.helpers, "excused": proof.excused}
    more["invariant"] = ruleset.theorems[proof.id].shape.invariant
    return {"id": proof.id, "status": proof.status, "text": proof.text} | {k: v for k, v in more.items() if v}


def disagreement_text(error: Disagreement) -> str:
    return printable("\n".join([fill(f"no verdict: {error}", 110), "", *_game(error.ruleset, error.game)]))
