"""What a command does when a random game goes against a proof."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..prover.disagreement import Disagreement
from . import NO_VERDICT
from .output import show


@contextmanager
def no_verdict_on_disagreement() -> Iterator[None]:
    try:
        yield
    except Disagreement as error:
        from ..reports.proofs import disagreement_text  # It loads Z3, which `check` seldom needs.

        show(disagreement_text(error), err=True)
        sys.exit(NO_VERDICT)
