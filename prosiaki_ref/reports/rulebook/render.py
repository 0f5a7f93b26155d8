"""Sets a book in one of the formats. Every value that a template prints passes through that format's escape."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ...conformance.protocol.text import printable
from ...engine.replay import check_examples
from ...language.loader import load
from ..cards import CARD_CSS, card_svg, table_html, table_word
from .book import write_book
from .voice import Voice

WIDTH = 100
# Inline markup, what would become a link by itself, and what would start a list or a rule.
_MARKDOWN = re.compile(r"[\\`*\[\]<>&|~#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+=]")


def _text(value: object) -> str:
    return value if isinstance(value, Markup) else printable(" ".join(str(value).split()))


def _markdown(value: object) -> str:
    if isinstance(value, Markup):
        return value
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", _text(value)))


def _code_span(value: object) -> Markup:
    text = _text(value)
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return Markup(f"{fence} {text} {fence}" if "`" in text else f"`{text}`")


def _wrapped(text: str, indent: int = 0, bullet: str = "") -> Markup:
    first, later = " " * indent + bullet, " " * (indent + len(bullet))
    lines = textwrap.wrap(
        _text(str(text)), WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False
    )
    return Markup("\n".join(lines))


_ESCAPES: dict[str, Callable[[object], str]] = {"text": _text, "markdown": _markdown, "html": _text}


def render_rulebook(
    rules: str | Path = "prosiaki", only: Collection[str] = (), language: str = "en", format: str = "text"
) -> str:
    """The rulebook of a shipped ruleset or a house rule, or `only` some rules and groups of it. Raises SpecError."""
    ruleset, layers = load(rules)
    check_examples(ruleset)
    voice = Voice(ruleset, language)
    book = write_book(voice, layers, only)
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=format == "html",
        finalize=_ESCAPES[format],
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"code": _code_span, "wrap": _wrapped, "printable": _text}
    page = templates.get_template(f"{format}.jinja").render(
        book=book,
        word=voice.word,
        language=language,
        deck_size=sum(ruleset.deck.values()),
        colours=[table_word(colour, language) for colour in ruleset.colours],
        card_css=CARD_CSS,
        card=partial(card_svg, ruleset, language=language),
        table=partial(table_html, ruleset, language=language),
    )
    return page.strip("\n") + "\n"
