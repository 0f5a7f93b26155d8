"""Writes a file whole or not at all."""

from __future__ import annotations

import os
import secrets
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import BinaryIO

TEMPORARY_NAME = ".prosiaki-{}.tmp"


def write_file(path: Path, content: bytes, replace: bool = True) -> None:
    """Writes beside the file that `path` leads to and then renames, so that a failure leaves the file as it was.

    A device, a pipe or an open descriptor cannot be renamed over, and is written directly.
    Raises an OSError that names `path`. Without `replace`, a name that is taken is a FileExistsError.
    """
    try:
        if replace and _is_stream(path):
            with open_in_place(path) as stream:
                stream.write(content)
            return
        target = Path(os.path.realpath(path)) if replace else path
        with _temporary_beside(target) as (file, temporary):
            if replace and os.path.lexists(target):
                _copy_permissions(target, temporary)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # Some file systems tell only now that the disk is full.
            file.close()  # Windows cannot rename an open file.
            if not replace:
                target.touch(exist_ok=False)  # Of two runs that want the same name, only one gets past this.
            os.replace(temporary, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def try_writing(path: Path) -> None:
    """Raises OSError if `write_file` would lack a folder or a permission. Changes no file."""
    if _is_stream(path):
        if not path.is_fifo():  # Closing a pipe would end its reader.
            open_in_place(path).close()
        return
    target = Path(os.path.realpath(path))
    if os.path.lexists(target):
        with _temporary_beside(target) as (_, temporary):
            _copy_permissions(target, temporary)
    else:
        target.touch(exist_ok=False)
        target.unlink()


def open_in_place(path: Path, buffering: int = -1) -> BinaryIO:
    """Returns the file, emptied and open for writing. A name such as /dev/stdout goes on where that output stands."""
    descriptor = _descriptor(path)
    return open(path if descriptor is None else os.dup(descriptor), "wb", buffering)


def replaced_content(path: Path) -> bytes:
    """Returns what `write_file` would destroy: nothing for a new file, a device, a pipe or an open descriptor."""
    return path.read_bytes() if os.path.isfile(path) and not _is_stream(path) else b""


def numbered_names(path: Path) -> Iterator[Path]:
    """Yields game.yaml, game-2.yaml, game-3.yaml and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def _is_stream(path: Path) -> bool:
    return os.path.exists(path) and (not os.path.isfile(path) or _descriptor(path) is not None)


def _descriptor(path: Path) -> int | None:
    """Returns the number of the open file that a name such as /dev/stdout or /dev/fd/3 stands for."""
    while os.path.exists(path):
        if path.name.isdigit() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


@contextmanager
def _temporary_beside(target: Path) -> Iterator[tuple[BinaryIO, Path]]:
    # `tempfile` would make it private, where a new output should get the permissions that the umask gives.
    temporary = target.parent / TEMPORARY_NAME.format(secrets.token_hex(8))
    try:
        with temporary.open("xb") as file:
            yield file, temporary
    finally:
        with suppress(OSError):
            temporary.unlink()


def _copy_permissions(old: Path, new: Path) -> None:
    """Raises PermissionError if `old` is read-only, which would not stop a rename."""
    os.close(os.open(old, os.O_WRONLY))
    found = old.stat()
    if sys.platform != "win32":
        with suppress(OSError):  # Only a member may give a file to a group, and only root to another user.
            os.chown(new, -1, found.st_gid)
            os.chown(new, found.st_uid, -1)
    if new.stat().st_mode != found.st_mode:  # A file system that has no permissions may refuse to set any.
        new.chmod(stat.S_IMODE(found.st_mode))
