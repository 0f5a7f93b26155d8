"""What `prove`, `find` and `diff` do when a random game goes against a proof."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..prover.prover import Disagreement
from ..reports.proofs import disagreement_text
from . import NO_VERDICT
from .output import show


@contextmanager
def no_verdict_on_disagreement() -> Iterator[None]:
    try:
        yield
    except Disagreement as error:
        show(disagreement_text(error), err=True)
        sys.exit(NO_VERDICT)
