"""The options that `check` shares with `fit` and `vectors`."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from ..conformance.protocol import PYTHON_SERVER
from ..conformance.protocol.errors import NoVerdict
from ..conformance.protocol.text import printable
from ..conformance.results import Options
from ..reports.check import FORMATS
from . import NO_VERDICT
from .output import show

FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
_Command = Callable[..., Any]
_UNITS = {"": 1, "ms": 0.001, "s": 1, "m": 60, "h": 3600}


def seconds(written: Any) -> float:
    found = re.fullmatch(r"(\d{1,9}\.?\d*|\.\d+) ?(ms|s|m|h|)", str(written).strip().lower())
    if not found or not float(found[1]):
        raise ValueError(f"{written!r} is not a time above zero, such as 30, 2.5s, 10m or 2h")
    return float(found[1]) * _UNITS[found[2]]


def time_option(name: str, default: float | None, meaning: str) -> Callable[[_Command], _Command]:
    return click.option(name, type=seconds, default=default, metavar="TIME", show_default=True, help=meaning)


def report_file(written: str) -> tuple[str, Path]:
    form, _, file = written.partition("=")
    if form not in FORMATS or file in ("", "-"):
        raise ValueError(f"{written!r} is not FORMAT=FILE, such as junit=report.xml. Formats: {', '.join(FORMATS)}")
    return form, Path(file)


python_option = click.option("--python", metavar="FILE:CLASS", help="This Python class, in place of a command.")


def engine_options(command: _Command) -> _Command:
    """Which engine, and how to talk to it."""
    options = [
        click.argument("engine", nargs=-1, metavar="-- COMMAND..."),
        python_option,
        time_option("--timeout", Options.timeout, "The wait for each reply."),
        time_option("--hello-timeout", Options.hello_timeout, "The wait for the engine to start."),
        click.option("--trace", is_flag=True, help="Show the conversation on standard error."),
        click.option("--trace-file", type=FILE, help="Write the conversation here."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def engine_command(words: tuple[str, ...], python: str | None) -> list[str]:
    if bool(words) == bool(python):
        raise click.UsageError("Name one engine: its command after --, as in `-- node adapter.js`, or --python.")
    return [*PYTHON_SERVER, python] if python else list(words)


@contextmanager
def or_no_verdict() -> Iterator[None]:
    try:
        yield
    except NoVerdict as error:
        show(printable(f"no verdict: {error.message}"), err=True)
        sys.exit(NO_VERDICT)


failures_option = click.option(
    "--failures", type=Path, default="failures", metavar="DIR", show_default=True, help="For the scenarios."
)
only_option = click.option(
    "--only", multiple=True, metavar="RULE|GROUP", help="Only these rules. Repeat it, or use commas."
)
skip_option = click.option("--skip", multiple=True, metavar="RULE|GROUP", help="Not these rules.")
output_option = click.option(
    "--output",
    type=FILE,
    callback=lambda _context, _option, path: None if path == Path("-") else path,
    help="Write here, in place of standard output.",
)
