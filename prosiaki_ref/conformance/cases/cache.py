"""Keeps prepared cases between runs. Any file may be deleted, damaged or written by two runs at once."""

from __future__ import annotations

import hashlib
import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path
from pydantic_core import from_json, to_json

_KEPT_FILES = 200
_MAKERS = ("language", "engine", "generate", "prover", "conformance/cases")


@cache
def _kit() -> str:
    package = Path(__file__).resolve().parents[2]
    sources = sorted(path for folder in _MAKERS for path in (package / folder).rglob("*.py"))
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in sources)).hexdigest()


def remembered(key: str, make: Callable[[], object]) -> Any:
    """What `make` returns, as read back from JSON. The key covers the kit's own source too."""
    name = hashlib.sha256(f"{_kit()} {key}".encode(errors="replace")).hexdigest().encode()
    folder = Path(os.environ.get("PROSIAKI_CACHE") or user_cache_path("prosiaki"))
    path = folder / f"{name.decode()}.cases"
    with suppress(OSError):
        checksum, _, body = path.read_bytes().partition(b"\n")
        if checksum == hashlib.sha256(name + body).hexdigest().encode():
            with suppress(OSError):
                path.touch()  # The least recently used go first.
            return from_json(body)
    body = to_json(make())
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".cases", delete=False) as file:
            file.write(hashlib.sha256(name + body).hexdigest().encode() + b"\n" + body)
        os.replace(file.name, path)
        for old in sorted(folder.glob("*.cases"), key=lambda each: each.stat().st_mtime)[:-_KEPT_FILES]:
            old.unlink()
    return from_json(body)
