"""Proofs and differences, as text and JSON."""

from __future__ import annotations

import json
from collections import Counter
from textwrap import fill, indent

from ..conformance.protocol.text import printable
from ..engine.compiled.machine import watching
from ..engine.replay import replay
from ..language.ruleset import Ruleset
from ..language.scenario import dump_scenario, scenario_data
from ..prover.diff import Difference
from ..prover.prove import Proofs
from .games import outcome, refereed


def proofs_text(ruleset: Ruleset, proofs: Proofs) -> str:
    lines = [f"proved   {proof.id}" for proof in proofs.theorems if proof.status == "proved"]
    for proof in (proof for proof in proofs.theorems if proof.status != "proved"):
        lines += ["", f"{proof.status.upper()} {proof.id}", indent(fill(proof.text, 110), "  ")]
        if proof.game:
            _, told = refereed(ruleset, replay(watching(ruleset), proof.game), True)
            lines += ["", *(f"  {line}" for line in told)]
            lines += ["", indent(dump_scenario(ruleset, proof.game).rstrip(), "  ")]
        else:
            lines += ["", indent(fill(proof.reason, 110), "  ")]
    missing = [name for name, game in proofs.witnesses.items() if game is None]
    lines += ["", *(f"warning: no game was found for {name}, so it may never apply" for name in missing)]
    counts = ", ".join(f"{count} {status}" for status, count in Counter(p.status for p in proofs.theorems).items())
    witnessed = f"{len(proofs.witnesses) - len(missing)} of {len(proofs.witnesses)} rules and premises witnessed"
    return printable("\n".join([*lines, f"{ruleset.name}: {counts}; {witnessed}"])) + "\n"


def proofs_json(ruleset: Ruleset, proofs: Proofs) -> str:
    theorems = [
        {"id": proof.id, "status": proof.status, "text": proof.text}
        | ({"reason": proof.reason} if proof.reason else {})
        | ({"scenario": scenario_data(ruleset, proof.game)} if proof.game else {})
        for proof in proofs.theorems
    ]
    witnesses = {name: game and scenario_data(ruleset, game) for name, game in proofs.witnesses.items()}
    return json.dumps({"ruleset": ruleset.name, "theorems": theorems, "witnesses": witnesses}, indent=1) + "\n"


def difference_text(sides: dict[str, Ruleset], difference: Difference) -> str:
    one, other = sides.values()
    heads = {"same": "the same game: proved for every table and games of any length", "unknown": "unknown"}
    lines = [heads.get(difference.status, "different" + (f": {difference.rule}" if difference.rule else ""))]
    lines += [f"  {difference.reason}"] * bool(difference.reason)
    if difference.game:
        lines += ["", indent(dump_scenario(one, difference.game).rstrip(), "  ")]
    if difference.status == "different":
        outcomes = outcome(*difference.outcomes), outcome(*difference.outcomes[::-1])
        lines += ["", *(f"  {name}: {text}" for name, text in zip(sides, outcomes, strict=True))]
    allowed = {
        name: [
            ", ".join(side.rulings[name].values) if name in side.rulings else "no such ruling" for side in (one, other)
        ]
        for name in (*one.rulings, *other.rulings)
    }
    unlike = [f"  {name}: {values[0]} | {values[1]}" for name, values in allowed.items() if values[0] != values[1]]
    lines += ["", f"rulings allowed ({' | '.join(sides)}):", *unlike] if unlike else []
    return printable("\n".join(lines)) + "\n"
