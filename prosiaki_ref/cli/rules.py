"""`prosiaki rules`: print the rulebook."""

from __future__ import annotations

import sys
import unicodedata
from pathlib import Path

import click

from ..reports.inputs import ruleset_inputs
from ..reports.rulebook import render_rulebook
from .options import rules_option
from .output import spare

_SUFFIXES = {".md": "markdown", ".html": "html", ".htm": "html"}
_LOOK_ALIKES = {"ł": "l", "Ł": "L", "„": '"', "“": '"', "”": '"', "×": "x"}


@click.command("rules")
@click.argument("only", metavar="[RULE]...", nargs=-1)
@rules_option
@click.option("--lang", type=click.Choice(["en", "pl"], case_sensitive=False), default="en", show_default=True)
@click.option(
    "--format",
    type=click.Choice(["text", "markdown", "html"], case_sensitive=False),
    help="The default is text, or what the name of the output file suggests.",
)
@click.option("--output", type=click.Path(dir_okay=False, allow_dash=True), default="-", help="A file to write.")
def command(only: tuple[str, ...], rules: str, lang: str, format: str | None, output: str) -> None:
    """Print the rulebook, or just each RULE: an id such as stack.zarlok, or a group such as stack.

    Files, Markdown and HTML are always UTF-8.
    """
    format = format or _SUFFIXES.get(Path(output).suffix.lower(), "text")
    book = render_rulebook(rules, only, lang, format)
    if output != "-":
        spare(ruleset_inputs(rules), [Path(output)])
        Path(output).write_bytes(book.encode())
    elif format == "text":
        click.echo(_legible(book, sys.stdout.encoding or "utf-8"), nl=False)
    else:
        click.echo(book.encode(), nl=False)


def _legible(text: str, encoding: str) -> str:
    """`Zarlok`, not `?ar?ok`, on a terminal that lacks the letters."""
    lacking = [letter for letter in set(text) if not letter.encode(encoding, "ignore")]
    bare = {each: unicodedata.normalize("NFKD", each).encode("ascii", "ignore").decode() for each in lacking}
    return text.translate({ord(each): _LOOK_ALIKES.get(each) or bare[each] or "?" for each in lacking})
