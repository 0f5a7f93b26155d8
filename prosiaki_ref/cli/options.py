"""Options that several commands share."""

from collections.abc import Collection
from pathlib import Path

import click

rules_option = click.option(
    "--rules", default="prosiaki", metavar="NAME|FILE", show_default=True, help="A shipped ruleset, or a house rule."
)
ruling_option = click.option(
    "--ruling", "rulings", multiple=True, metavar="NAME=VALUE", help="A ruling in place of its default. Repeatable."
)
_SUFFIXES = {".md": "markdown", ".json": "json", ".html": "html", ".htm": "html"}
output_option = click.option(
    "--output", type=click.Path(dir_okay=False, allow_dash=True), default="-", help="A file to write."
)
FORMAT_HELP = "The default is text, or what the name of the output file suggests."


def format_of(output: str, formats: Collection[str]) -> str:
    suggested = _SUFFIXES.get(Path(output).suffix.lower(), "text")
    return suggested if suggested in formats else "text"


def chosen_rulings(written: tuple[str, ...]) -> dict[str, str]:
    for each in written:
        if "=" not in each:
            raise click.BadParameter(f"{each!r} is not NAME=VALUE", param_hint="--ruling")
    return dict(each.split("=", 1) for each in written)
