"""`prosiaki rules`: print the rulebook."""

from __future__ import annotations

from pathlib import Path

import click

from ..reports.inputs import ruleset_inputs
from ..reports.rulebook import render_rulebook
from .options import rules_option
from .output import deliver, spare

_SUFFIXES = {".md": "markdown", ".html": "html", ".htm": "html"}


@click.command("rules")
@click.argument("only", metavar="[RULE]...", nargs=-1)
@rules_option
@click.option("--lang", type=click.Choice(["en", "pl"], case_sensitive=False), default="en", show_default=True)
@click.option(
    "--format",
    type=click.Choice(["text", "markdown", "html"], case_sensitive=False),
    help="The default is text, or what the name of the output file suggests.",
)
@click.option("--short", is_flag=True, help="A leaflet for players, with no examples and no formal part.")
@click.option("--yaml", is_flag=True, help="Show the YAML of each rule, beside its formal part in words.")
@click.option("--output", type=click.Path(dir_okay=False, allow_dash=True), default="-", help="A file to write.")
def command(
    only: tuple[str, ...], rules: str, lang: str, format: str | None, short: bool, yaml: bool, output: str
) -> None:
    """Print the rulebook, or just each RULE: an id such as stack.zarlok, or a group such as stack.

    Files, Markdown and HTML are always UTF-8.
    """
    if short and yaml:
        raise click.UsageError("The leaflet has no formal part: give --short or --yaml, not both.")
    format = format or _SUFFIXES.get(Path(output).suffix.lower(), "text")
    book = render_rulebook(rules, only, lang, format, short, yaml)
    path = None if output == "-" else Path(output)
    spare(ruleset_inputs(rules), [path])
    deliver(book, path, for_people=format == "text")
