"""Work that a command has to do however it ends."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# These end Python without running a `finally`. Each system has only some of them.
_FATAL_SIGNALS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")]


@contextmanager
def on_leaving(last_work: Callable[[], None]) -> Iterator[None]:
    """Calls `last_work` when the block ends, even by a fatal signal. The signal takes its effect after that."""
    received: list[int] = []
    leaving = False

    def leave(number: int, _frame: object) -> None:
        received.append(number)
        # A terminal that closes ends the input and sends SIGHUP, at times twice. None may cut the last work short.
        if not leaving and len(received) == 1:
            raise SystemExit(128 + number)

    in_main_thread = threading.current_thread() is threading.main_thread()
    handled = [each for each in _FATAL_SIGNALS if in_main_thread and signal.getsignal(each) is signal.SIG_DFL]
    for each in handled:
        signal.signal(each, leave)
    try:
        try:
            yield
        finally:
            leaving = True
    finally:
        try:
            last_work()
        finally:
            for each in handled:
                signal.signal(each, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
