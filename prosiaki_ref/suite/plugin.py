"""The kit's pytest options. Every pytest run in the environment loads this module, so it imports nothing of the kit."""

from __future__ import annotations

import os
import shlex

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("prosiaki", "Prosiaki conformance")
    group.addoption("--impl", default=None, metavar="COMMAND", help="The command that starts your engine's adapter.")
    group.addoption("--rules", default=None, metavar="NAME|FILE", help="A shipped ruleset, or a house rule.")
    group.addoption("--prosiaki-seed", type=int, default=0, metavar="N", help="As `prosiaki check --seed`.")
    group.addoption("--prosiaki-budget", type=int, metavar="N", help="As `prosiaki check --budget`.")
    group.addoption("--prosiaki-timeout", type=float, metavar="SECONDS", help="The wait for each reply.")
    group.addoption("--prosiaki-hello-timeout", type=float, metavar="SECONDS", help="The wait for the engine to start.")
    group.addoption("--prosiaki-known-failures", metavar="FILE", help="Rules listed here are expected to fail.")
    group.addoption("--prosiaki-strict", action="store_true", help="Fail an unchecked rule, where it would be skipped.")
    group.addoption("--prosiaki-failures", default="failures", metavar="DIR", help="Where failures are saved.")
    group.addoption(
        "--prosiaki-split",
        action="store_true",
        help="Run a check for each group of rules, each with the whole budget, so that xdist can spread them.",
    )


def impl_command(written: str) -> list[str]:
    """The words of `--impl`. Raises ValueError."""
    try:
        # On Windows a backslash is part of a path.
        command = shlex.split(written.replace("\\", "\\\\") if os.name == "nt" else written)
    except ValueError as error:
        raise ValueError(f"--impl cannot be read as a command: {error}") from None
    if not command:
        raise ValueError('--impl is empty: name your engine, as in --impl "node adapter.js"')
    return command
