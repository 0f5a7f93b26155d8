"""Tells a file that is still as the kit wrote it from one that a user wrote or edited."""

from __future__ import annotations

import codecs
import hashlib

_LABEL = b" Checksum: "


def with_checksum(text: str, name: str = "") -> str:
    """Returns the text with a checksum at the end of its first line, which has to be a comment.

    The checksum also covers `name`. If that is the file's name, a copy under another name counts as edited.
    """
    return _with_checksum(text.encode(), name).decode()


def unedited_text(content: bytes, name: str = "") -> str | None:
    """Returns the text from which `with_checksum` made this content, or None if there is none.

    Git and editors add CRLF line ends and a byte order mark unasked, so those are no edits.
    """
    content = content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    first_line, _, rest = content.partition(b"\n")
    text = first_line.rpartition(_LABEL)[0] + b"\n" + rest
    return text.decode(errors="replace") if _with_checksum(text, name) == content else None


def _with_checksum(text: bytes, name: str) -> bytes:
    checksum = hashlib.sha256(name.encode(errors="replace") + b"\0" + text).hexdigest()[:16]
    return text.replace(b"\n", _LABEL + checksum.encode() + b"\n", 1)
