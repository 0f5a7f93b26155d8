"""The reports of a check. Each format's module has `render(outcome)`, and is imported only when it is asked for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...conformance.job import Outcome

FORMATS = ("text", "json", "junit", "html")


def render(outcome: Outcome, form: str) -> str:
    return str(import_module(f"{__name__}.{form}").render(outcome))
