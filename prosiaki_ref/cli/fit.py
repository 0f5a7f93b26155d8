"""`prosiaki fit`: work out which game an engine plays, and leave only its bugs."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from ..conformance.collecting import seldom_collecting
from ..conformance.job import weigh
from ..conformance.results import Options
from ..language.errors import SpecError
from ..language.files import shipped
from ..language.loader import load_ruleset
from ..reports.check import render
from ..reports.check.saving import save_failures, spare_saved
from ..reports.checksums import unedited_text
from ..reports.inputs import engine_inputs, ruleset_inputs, seen_from
from ..writing import replaced_content
from .check_options import FILE, engine_command, engine_options, failures_option, or_no_verdict
from .disagreement import no_verdict_on_disagreement
from .known import recorded
from .output import deliver, reserve
from .progress import notice, progress_bar, tracer


@click.command("fit")
@engine_options
@click.option("--rules", metavar="NAME|FILE", help="The ruleset to start from.  [default: the nearest shipped one]")
@click.option("--output", type=FILE, required=True, help="Write the house rule here.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same file.")
@click.option("--write-known-failures", type=FILE, help="Record what is left, for `check --known-failures`.")
@failures_option
@seldom_collecting()
def command(rules: str | None, output: Path, write_known_failures: Path | None, **given: Any) -> None:
    """Write the smallest house rule that describes the engine that COMMAND starts, and check it against that.

    Exit status: 0 when nothing fails under that rule, 1 when something does, 2 when there is no verdict.
    """
    from ..conformance.check import connect
    from ..conformance.fit.fitting import fit
    from ..conformance.fit.house_rule import Base
    from ..reports.fitted import fitted_file, fitted_summary

    if output == Path("-"):
        raise click.BadParameter("name a file, since the failures go to standard output", param_hint="--output")
    engine = engine_command(given["engine"], given["python"])
    inputs = engine_inputs([given["python"]] if given["python"] else given["engine"])
    if rules is not None:
        load_ruleset(rules)  # Only this places an error in the user's file.
        inputs |= ruleset_inputs(rules)
    files = [output, given["trace_file"], write_known_failures]
    spare_saved(inputs, given["failures"], None)
    reserve(files, inputs)
    _spare_edited(output)
    if write_known_failures and replaced_content(write_known_failures):
        cure = "Name a new file, or bring this one up to date afterwards, with `check --write-known-failures`."
        raise SpecError(None, f"{write_known_failures} exists, and its entries belong to other rules. {cure}")
    names = [rules] if rules is not None else sorted(shipped())
    bases = [Base(name, output, seen_from(output.parent, name)) for name in names]
    waits = {name: given[name] for name in ("timeout", "hello_timeout")}
    with (
        or_no_verdict(),
        no_verdict_on_disagreement(),
        tracer(given["trace"], given["trace_file"]) as trace,
        progress_bar(not given["trace"]) as bar,
    ):
        options = Options(given["seed"], **waits, trace=trace, progress=bar, notice=notice, found=notice)
        fitted = fit(partial(connect, command=engine, options=options), bases, options)
    _spare_edited(output)  # The user may have edited it during the run.
    deliver(fitted_file(fitted), output)
    report, ruleset = fitted.report, fitted.rule.load()
    report.command = engine
    save_failures(report, given["failures"], str(output), ruleset, files, options)
    for text, path in recorded(report, ruleset, None, write_known_failures):
        deliver(text, path)
    outcome = weigh(report)
    deliver(f"{fitted_summary(fitted, str(output))}\n{render(outcome, 'text')}", None, for_people=True)
    sys.exit(outcome.exit_status)


def _spare_edited(output: Path) -> None:
    """Raises SpecError if the file holds anything but what `fit` wrote."""
    content = replaced_content(output)
    if content and unedited_text(content) is None:
        cure = "Name another file with --output, or delete this one."
        raise SpecError(None, f"{output} was edited, or `fit` did not write it, so it was left as it is. {cure}")
