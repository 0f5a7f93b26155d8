"""The kinds of value that `check` and `vectors` take."""

from __future__ import annotations

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ..reports.check import FORMATS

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
