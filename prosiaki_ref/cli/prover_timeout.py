"""The `--timeout` of `prove`, `find` and `diff`."""

from __future__ import annotations

import click
from click.core import ParameterSource

TIMEOUT_HELP = "Stop after this long; what is not settled is unknown. The default limits each solver question only."


def time_in_all(timeout: float) -> float | None:
    """Returns the timeout if the user gave it. Otherwise a slow machine has to reach a fast one's verdict."""
    source = click.get_current_context().get_parameter_source("timeout")
    return None if source is ParameterSource.DEFAULT else timeout
