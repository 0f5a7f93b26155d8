"""The kit's pytest options. Every pytest run in the environment loads this module, so it imports nothing of the kit."""

from __future__ import annotations

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("prosiaki", "Prosiaki conformance")
    group.addoption("--impl", default=None, metavar="COMMAND", help="The command that starts your engine's adapter.")
    group.addoption("--rules", default=None, metavar="NAME|FILE", help="A shipped ruleset, or a house rule.")
