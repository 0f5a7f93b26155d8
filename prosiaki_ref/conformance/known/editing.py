"""Changes a YAML file that a person may have edited, and keeps every comment in it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from io import StringIO
from typing import Any

import yaml
from ruamel.yaml import YAML

from ...language.scenario import dump_yaml

_STARTS = (yaml.BlockEntryToken, yaml.KeyToken)
_LINE_WIDTH = 4096  # So wide that the library folds no line that a user wrote.


def _round_trip() -> YAML:
    library = YAML()
    library.preserve_quotes, library.width = True, _LINE_WIDTH
    return library


def as_written(data: dict[str, Any]) -> Any:
    """Returns the data in the layout that the kit writes, ready to be put into an edited file."""
    return _round_trip().load(dump_yaml(data))


def edited(text: str, edit: Callable[[Any], None]) -> str:
    """Returns the text after `edit` has changed its data. A comment whose line is gone stays where that line was."""
    library, comments = _round_trip(), dict(_comments(text))
    data, out = library.load(text), StringIO()
    edit(data)
    library.dump(data, out)
    old, new = text.split("\n"), out.getvalue().split("\n")
    kept, lost = Counter(comment for _, comment in _comments(out.getvalue())), []
    for row, comment in comments.items():
        kept[comment] -= 1
        if kept[comment] < 0:
            lost.append(row)
    matcher = SequenceMatcher(None, [line.strip() for line in old], [line.strip() for line in new], autojunk=False)
    # Only a comment, or the start of a key or of an item, is surely outside a text of several lines.
    starts = [start.line for token, start, _ in _tokens(out.getvalue()) if isinstance(token, _STARTS)]
    starts = sorted({*starts, *(row for row, _ in _comments(out.getvalue())), len(new) - 1})
    for row in reversed(lost):
        following = next((b + max(0, row - a) for a, b, size in matcher.get_matching_blocks() if a + size > row), 0)
        new.insert(next((start for start in starts if start >= following), starts[-1]), comments[row])
    return "\n".join(new)


def _comments(text: str) -> Iterator[tuple[int, str]]:
    """Yields each comment with the number of its line. A comment is whatever stands between two tokens."""
    end = 0
    for _, start, stop in _tokens(text):
        row = text.count("\n", 0, end)
        for number, line in enumerate(text[end : start.index].split("\n"), row):
            if line.strip():
                yield number, line.strip()
        end = max(end, stop.index)


def _tokens(text: str) -> Iterator[tuple[yaml.Token, yaml.Mark, yaml.Mark]]:
    """Yields each token of the text with the places where it starts and ends."""
    for token in yaml.scan(text):
        assert isinstance(token.start_mark, yaml.Mark) and isinstance(token.end_mark, yaml.Mark)
        yield token, token.start_mark, token.end_mark
