"""`python -m benchmarks [PART...]`: the figures, as Markdown."""

from __future__ import annotations

import os
import tempfile
import time
from pathlib import Path

import click

from prosiaki_ref.conformance.protocol.errors import NoVerdict

from . import (
    bots,
    correct,
    curve,
    fairness,
    faults,
    fit,
    growth,
    held_out,
    mutants,
    mutation_score,
    proofs,
    properties,
    rare,
    several,
    slow_engines,
    speed,
    variants,
)
from .markdown import hardware
from .running import Failed, Run

PARTS = {
    "speed": speed,
    "slow-engines": slow_engines,
    "growth": growth,
    "correct": correct,
    "faults": faults,
    "held-out": held_out,
    "rare": rare,
    "fairness": fairness,
    "several": several,
    "curve": curve,
    "mutants": mutants,
    "proofs": proofs,
    "properties": properties,
    "mutation-score": mutation_score,
    "variants": variants,
    "fit": fit,
    "bots": bots,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--sample",
    type=click.IntRange(min=1),
    help="A trial run: only this many faults, engines and mutants; one repeat and a tenth of the sizes elsewhere.",
)
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=os.cpu_count() or 1,
    show_default=True,
    help="Processes for the parts that time nothing. Whatever is timed runs alone.",
)
def main(parts: tuple[str, ...], sample: int | None, jobs: int) -> None:
    """Measure the kit and print Markdown. With no part named, all of them run."""
    click.echo(hardware() + (f" A trial run, with `--sample {sample}`." if sample else ""))
    with tempfile.TemporaryDirectory(prefix="prosiaki-benchmarks-") as folder:
        os.environ["PROSIAKI_CACHE"] = str(Path(folder, "cache"))
        for name in parts or PARTS:
            began = time.monotonic()
            click.echo(f"\n## {name.capitalize()}")
            try:
                for block in PARTS[name].measure(Run(Path(folder), sample, jobs)):
                    click.echo(f"\n{block}")
            except (Failed, NoVerdict) as error:
                raise click.ClickException(f"{name}: {error}") from None
            click.echo(f"{name} took {time.monotonic() - began:.0f} s", err=True)


if __name__ == "__main__":
    main()
