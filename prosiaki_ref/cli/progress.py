"""What a check shows on standard error while it runs."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..conformance.protocol.text import printable
from ..writing import open_in_place
from .output import show


@contextmanager
def interrupts() -> Iterator[Callable[[], bool]]:
    """Whether Ctrl-C has been pressed. A second one ends the command at once, as it does elsewhere."""
    pressed, usual = threading.Event(), signal.getsignal(signal.SIGINT)
    if usual is not signal.default_int_handler or threading.current_thread() is not threading.main_thread():
        yield pressed.is_set
        return

    def note(_number: int, _frame: object) -> None:
        pressed.set()
        signal.signal(signal.SIGINT, usual)

    signal.signal(signal.SIGINT, note)
    try:
        yield pressed.is_set
    finally:
        signal.signal(signal.SIGINT, usual)


def notice(line: str) -> None:
    show(printable(line, 300).replace("\n", "\\n"), err=True)


@contextmanager
def progress_bar(wanted: bool = True) -> Iterator[Callable[[str, float], None] | None]:
    """Takes a stage and the share that is done. There is none in a log."""
    if not wanted or not sys.stderr.isatty() or os.environ.get("TERM") == "dumb":
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description:<24}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    console = Console(stderr=True, color_system=None if os.environ.get("NO_COLOR") else "auto")
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("starting the engine", total=1)
        yield lambda stage, done: bar.update(task, description=stage, completed=done)


@contextmanager
def tracer(to_stderr: bool, path: Path | None) -> Iterator[Callable[[str], None] | None]:
    with ExitStack() as stack:
        # Unbuffered, so that the file is whole while an engine hangs.
        file = stack.enter_context(open_in_place(path, buffering=0)) if path else None

        def trace(line: str) -> None:
            if file:
                with suppress(BrokenPipeError):  # The reader of a pipe may leave; the check goes on.
                    file.write((line + os.linesep).encode())
            if to_stderr:
                show(line, err=True)

        yield trace if file or to_stderr else None


@contextmanager
def progress_lines() -> Iterator[Callable[[str, float], None]]:
    """A bar on a terminal, and in a log one plain line for each stage."""
    with progress_bar() as bar:
        yield bar or (lambda stage, done: show(f"{done:4.0%} {stage}", err=True))
