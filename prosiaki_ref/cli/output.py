"""Getting results to a terminal of any code page, a pipe or a file."""

from __future__ import annotations

import codecs
import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO

import click

from ..reports.inputs import Inputs, identity
from ..writing import try_writing, write_file

_PLAIN = str.maketrans("łŁ„“”‘’–—×", 'lL"""\'\'--x')
_COLOURS = {"FAILED": "red", "UNEXPECTED": "red", "fails": "red", "refused": "red", "conforms": "green"}
_COLOURS |= dict.fromkeys(("KNOWN", "partial", "warning", "unchecked"), "yellow")


def _plain_letters(error: UnicodeError) -> tuple[str, int]:
    """Żarłok becomes Zarlok. A letter with no plain form becomes an escape."""
    assert isinstance(error, UnicodeEncodeError)
    letters = unicodedata.normalize("NFKD", error.object[error.start : error.end].translate(_PLAIN))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return bare.encode("ascii", "backslashreplace").decode(), error.end


codecs.register_error("prosiaki-plain", _plain_letters)


def takes_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show(text: str, err: bool = False) -> None:
    """Print text for people, in the letters that the stream has. A terminal gets the leading words in colour."""
    stream = sys.stderr if err else sys.stdout
    if takes_colour(stream):
        leading = re.compile(rf"^({'|'.join(_COLOURS)})\b", re.MULTILINE)
        text = leading.sub(lambda word: click.style(word[0], fg=_COLOURS[word[0]], bold=True), text)
    encoding = stream.encoding or "utf-8"
    click.echo(text.encode(encoding, "prosiaki-plain").decode(encoding), file=stream)


def deliver(text: str, path: Path | None, for_people: bool = False) -> None:
    """Files, and output that programs read, are UTF-8 whatever the code page."""
    if path is not None:
        write_file(path, text.encode())
    elif for_people:
        show(text.removesuffix("\n"))
    else:
        click.echo(text.encode(), nl=False)


def spare(inputs: Inputs, written: Iterable[Path | None]) -> None:
    """Refuse outputs that would destroy an input, or each other."""
    taken = set()
    for path in filter(None, written):
        if (file := identity(path)) is None:
            continue
        if file in inputs or file in taken:
            what = f": it is {inputs[file]}" if file in inputs else ""
            raise click.UsageError(click.format_filename(f"{path} is named twice, and would be overwritten{what}"))
        taken.add(file)


def reserve(written: Sequence[Path | None], inputs: Inputs | None = None) -> None:
    """Find out before a long run that its results could not be written. Makes folders, and changes no file."""
    spare(inputs or {}, written)
    for path in filter(None, written):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            try_writing(path)
        except OSError as error:
            cause = f"{error.filename} is not a folder" if isinstance(error, FileExistsError) else error.strerror
            raise click.UsageError(f"{click.format_filename(path)} cannot be written: {cause}") from None
