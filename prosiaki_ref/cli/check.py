"""`prosiaki check`: hold an engine to the rules."""

from __future__ import annotations

import json
import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..conformance.collecting import seldom_collecting
from ..conformance.job import Outcome, weigh
from ..conformance.known.entries import KnownFailures
from ..conformance.known.reading import read_known_failures
from ..conformance.protocol.text import printable
from ..conformance.results import DEFAULT_BUDGET, Options
from ..conformance.selection import selected_rules
from ..language.errors import SpecError
from ..language.loader import load_ruleset
from ..language.ruleset import Ruleset
from ..reports.check import FORMATS, render
from ..reports.check.saving import save_failures, spare_saved
from ..reports.check.text import verdict_lines
from ..reports.inputs import as_inputs, engine_inputs, ruleset_inputs
from . import NO_VERDICT, WORDS
from .check_options import (
    FILE,
    engine_command,
    engine_options,
    failures_option,
    only_option,
    or_no_verdict,
    output_option,
    report_file,
    skip_option,
    time_option,
)
from .disagreement import no_verdict_on_disagreement
from .known import earlier_file, recorded
from .options import rules_option
from .output import deliver, reserve, show, spare
from .progress import interrupts, notice, progress_bar, tracer


@click.command("check")
@engine_options
@rules_option
@only_option
@skip_option
@click.option("--list", "listing", is_flag=True, help="List the cases, and start no engine.")
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same failures.")
@click.option("--budget", type=click.IntRange(min=0), help=f"Actions to spend on looking.  [default: {DEFAULT_BUDGET}]")
@time_option("--duration", None, "Keep looking for this long: seconds, or 10m, 2h.")
@click.option("--jobs", type=click.IntRange(1, 64), default=1, show_default=True, help="Processes of the engine.")
@click.option("--format", "form", type=click.Choice(FORMATS), default="text", show_default=True)
@output_option
@click.option("--report", "more", type=report_file, multiple=True, metavar="FORMAT=FILE", help="A further report.")
@failures_option
@click.option("--known-failures", type=Path, metavar="FILE", help="Failures listed here do not fail the job.")
@click.option("--write-known-failures", type=FILE, help="Record what failed and what passed.")
@click.option("--strict", is_flag=True, help="Fail if a selected rule is unchecked.")
@seldom_collecting()
def command(rules: str, form: str, output: Path | None, write_known_failures: Path | None, **given: Any) -> None:
    """Hold the engine that COMMAND starts to the rules.

    Exit status: 0 when nothing failed, 1 when something did, 2 when there is no verdict.
    """
    ruleset = load_ruleset(rules)
    selected = selected_rules(ruleset, given["only"], given["skip"])
    inputs = ruleset_inputs(rules) | engine_inputs([given["python"]] if given["python"] else given["engine"])
    spare(inputs, [write_known_failures])  # It alone may replace the known failures.
    inputs |= as_inputs([given["known_failures"]], "the known failures")
    spare(inputs, [output, *(path for _, path in given["more"]), given["trace_file"]])
    if given["listing"]:
        return _list_cases(ruleset, selected, form, output)
    if given["jobs"] > 1 and (given["trace"] or given["trace_file"]):
        raise click.UsageError("A trace is the conversation with one process: leave out --jobs.")
    engine = engine_command(given["engine"], given["python"])
    known = given["known_failures"] and read_known_failures(given["known_failures"], ruleset)
    reports = [(form, output), *given["more"]]
    files = [*(path for _, path in reports), given["trace_file"], write_known_failures]
    spare_saved(inputs, given["failures"], selected)
    reserve(files)
    earlier = earlier_file(write_known_failures, ruleset, given["known_failures"], known)

    from ..conformance.check import check

    limits = {name: given[name] for name in ("seed", "budget", "duration", "timeout", "hello_timeout", "jobs")}
    options = Options(**limits, rules=selected, known=_together(known, earlier), notice=notice)
    with (
        or_no_verdict(),
        no_verdict_on_disagreement(),
        interrupts() as interrupted,
        tracer(given["trace"], given["trace_file"]) as trace,
        progress_bar(not given["trace"]) as bar,
    ):
        report = check(ruleset, engine, replace(options, trace=trace, progress=bar, interrupted=interrupted))
        save_failures(report, given["failures"], rules, ruleset, files, replace(options, interrupted=interrupted))
        report.interrupted |= interrupted()
    if report.interrupted:
        # Half a run can neither bear out nor replace the known failures.
        _publish(replace(weigh(report, known), objections={}), reports, [])
        show("interrupted: no verdict", err=True)
        sys.exit(NO_VERDICT)
    outcome = weigh(report, known, given["strict"])
    if not write_known_failures:
        report.warnings += _advice(known, given["known_failures"])
    sys.exit(_publish(outcome, reports, recorded(report, ruleset, earlier, write_known_failures)))


def _together(known: KnownFailures | None, earlier: KnownFailures | None) -> KnownFailures:
    """Returns the entries of both files, since the run has to try those of the one that it replaces too."""
    if not (known and earlier) or known is earlier:
        return known or earlier or KnownFailures()
    patches = {entry.patch for entry in known.failures} - {None}
    others = tuple(entry for entry in earlier.failures if entry.patch not in patches)
    return replace(known, failures=known.failures + others, gaps=known.gaps + earlier.gaps)


def _advice(known: KnownFailures | None, path: Path | None) -> list[str]:
    """Returns a warning if some entries are known by nothing but their rule."""
    rules = [entry.rule for entry in (known.failures if known else ()) if not entry.patch and not entry.scenario]
    if not rules:
        return []
    again = shlex.join(
        ["prosiaki", "check", "--write-known-failures", str(path), *click.get_current_context().meta[WORDS]]
    )
    return [f"{path} knows {', '.join(rules)} only by name, which hides any new fault there. Write it again: {again}"]


def _publish(outcome: Outcome, reports: list[tuple[str, Path | None]], recorded: list[tuple[str, Path]]) -> int:
    """Files come first, so that a closed pipe loses none. One that fails does not stop the others."""
    status, (form, output) = outcome.exit_status, reports[0]
    for text, path in [*((render(outcome, each), path) for each, path in reports if path), *recorded]:
        try:
            deliver(text, path)
        except OSError as error:
            show(printable(f"{path} was not written: {error.strerror}"), err=True)
            status, output = NO_VERDICT, None if path == output else output
    if output is None:
        deliver(render(outcome, form), None, for_people=form == "text")
    else:
        show("\n".join(verdict_lines(outcome)), err=True)
    return status


def _list_cases(ruleset: Ruleset, selected: frozenset[str] | None, form: str, output: Path | None) -> None:
    from ..conformance.cases.library import default_cases

    if form not in ("text", "json"):
        raise click.UsageError("--list writes text or json.")
    reserve([output])
    cases = [case for case in default_cases(ruleset) if selected is None or case.rule in selected]
    if not cases:
        raise SpecError(None, "the selected rules have no cases of their own: deals and random play check them")
    if form == "json":
        deliver(json.dumps({"cases": [{"id": case.id, "rule": case.rule} for case in cases]}, indent=2) + "\n", output)
    else:
        deliver("".join(f"{printable(case.id)}\n" for case in cases), output, for_people=True)
