"""`python -m benchmarks [PART...]`: the figures, as Markdown."""

from __future__ import annotations

import os
import tempfile
import time
import traceback
from pathlib import Path

import click

from . import (
    bots,
    correct,
    curve,
    deep,
    fairness,
    faults,
    fit,
    growth,
    held_out,
    house_rules,
    invariants,
    mutants,
    mutation_score,
    patch_speed,
    proofs,
    properties,
    rare,
    real_engines,
    several,
    slow_engines,
    speed,
    stored,
    variants,
)
from .markdown import hardware, table
from .running import Run, progress

PARTS = {
    "speed": speed,
    "patch-speed": patch_speed,
    "slow-engines": slow_engines,
    "growth": growth,
    "correct": correct,
    "faults": faults,
    "held-out": held_out,
    "rare": rare,
    "deep": deep,
    "fairness": fairness,
    "several": several,
    "house-rules": house_rules,
    "stored": stored,
    "real-engines": real_engines,
    "curve": curve,
    "mutants": mutants,
    "proofs": proofs,
    "invariants": invariants,
    "properties": properties,
    "mutation-score": mutation_score,
    "variants": variants,
    "fit": fit,
    "bots": bots,
}
# The run that docs/benchmarks.md reports: each part with its `--sample`, or with None for the whole of it.
PUBLISHED = {
    "speed": None,
    "patch-speed": 1,
    "faults": 44,
    "held-out": 20,
    "deep": None,
    "correct": 24,
    "fairness": 40,
    "invariants": None,
    "properties": 12,
    "proofs": 50,
    "house-rules": 4,
    "stored": 3,
    "real-engines": None,
    "bots": None,
    "mutants": 16,
    "mutation-score": 8,
    "variants": 3,
    "slow-engines": 1,
    "curve": 24,
    "growth": None,
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--sample",
    type=click.IntRange(min=1),
    help="A trial run: only this many faults, engines and mutants; one repeat and a tenth of the sizes elsewhere.",
)
@click.option("--published", is_flag=True, help="Use the parts and the samples that docs/benchmarks.md reports.")
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    default=os.cpu_count() or 1,
    show_default=True,
    help="Processes for the parts that time nothing. Whatever is timed runs alone.",
)
def main(parts: tuple[str, ...], sample: int | None, published: bool, jobs: int) -> None:
    """Measure the kit and print Markdown. With no part named, all of them run."""
    click.echo(hardware())
    samples = {name: sample or (PUBLISHED.get(name) if published else None) for name in PARTS}
    chosen = parts or (PUBLISHED if published else PARTS)
    with tempfile.TemporaryDirectory(prefix="prosiaki-benchmarks-") as folder:
        os.environ.setdefault("PROSIAKI_CACHE", str(Path(folder, "cache")))
        unfinished = [name for name in chosen if not _measured(name, Run(Path(folder), samples[name], jobs))]
    if unfinished:
        raise click.ClickException(f"these parts did not finish: {', '.join(unfinished)}")


def _measured(name: str, run: Run) -> bool:
    """Prints the figures of one part, and returns whether it came to its end."""
    began, finished = time.monotonic(), True
    click.echo(f"\n## {name.capitalize()}" + (f", with `--sample {run.sample}`" if run.sample else ""))
    progress(f"{name} has begun")
    try:
        for block in PARTS[name].measure(run):
            click.echo(f"\n{block}")
    except Exception as error:
        traceback.print_exc()
        click.echo(f"\nThis part did not finish. {type(error).__name__}: {error}")
        finished = False
    if run.raised:
        click.echo("\n" + table(("Counted as a miss, since it raised", "Exception"), run.raised))
    progress(f"{name} took {time.monotonic() - began:.0f} s")
    return finished


if __name__ == "__main__":
    main()
