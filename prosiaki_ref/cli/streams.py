"""Standard streams that may be closed or full, and that no command has to think about."""

from __future__ import annotations

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

# Nobody is reading, so nothing is lost. Windows reports a broken pipe as EINVAL.
_UNREAD = (errno.EPIPE, errno.EBADF, errno.EINVAL, errno.ECONNRESET)


class _Forgiving(io.RawIOBase):
    """Drops all that follows a failed write."""

    def __init__(self, raw: Any) -> None:
        self.raw, self.name = raw, raw.name
        self.error: OSError | None = None

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return int(self.raw.fileno())

    def isatty(self) -> bool:
        return bool(self.raw.isatty())

    def write(self, data: Any) -> int:
        if not self.error:
            try:
                if (written := self.raw.write(data)) is None:
                    raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
                return int(written)
            except OSError as error:
                self.error = error
        return len(data)


@contextmanager
def forgiving_streams(status_if_lost: int) -> Iterator[None]:
    """No write fails in here. Results that were wanted and lost, as on a full disk, change the exit status."""
    with ExitStack() as stack:
        _fill_closed_streams()
        results = stack.enter_context(_forgiving("stdout"))
        stack.enter_context(_forgiving("stderr"))
        try:
            yield
        except SystemExit:
            sys.stdout.flush()
            if results and results.error and results.error.errno not in _UNREAD:
                print(f"standard output was not written: {results.error.strerror}", file=sys.stderr)
                sys.exit(status_if_lost)
            raise


def _fill_closed_streams() -> None:
    """In this order each gets its own number back, which a report or an engine's pipe would otherwise take."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            number = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(number, True)
            _replace(name, os.fdopen(number, mode, encoding="utf-8", closefd=False))


@contextmanager
def _forgiving(name: str) -> Iterator[_Forgiving | None]:
    old = getattr(sys, name)
    if old is not getattr(sys, f"__{name}__"):  # Whoever runs the command in their own process has set it.
        yield None
        return
    old.flush()
    raw = _Forgiving(getattr(old.buffer, "raw", old.buffer))
    new = io.TextIOWrapper(io.BufferedWriter(raw), old.encoding, "replace", line_buffering=True)
    _replace(name, new)
    try:
        yield raw
    finally:
        new.flush()
        _replace(name, old)


def _replace(name: str, stream: object) -> None:
    # `serve` knows the real standard output by its second name.
    setattr(sys, name, stream)
    setattr(sys, f"__{name}__", stream)
