"""`prosiaki variants`: list the shipped variants."""

import json

import click

from ..language.chain import read_variant
from ..language.files import shipped_variants
from .output import deliver


@click.command("variants")
@click.option("--lang", type=click.Choice(["en", "pl"], case_sensitive=False), default="en", show_default=True)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(lang: str, form: str) -> None:
    """List the variants. A house rule switches some on with `variants: [must-play, no-stacking]`."""
    files = {name: read_variant(name) for name in shipped_variants()}
    departures = {name: file.title.say(lang) if file.title else "" for name, file in files.items()}
    if form == "text":
        width = max(map(len, files))
        deliver("".join(f"{name:{width}}  {text}\n" for name, text in departures.items()), None, for_people=True)
        return
    listed = [
        {
            "name": name,
            "departure": departures[name],
            "rules": [rule.id for rule in file.rules],
            "constants": file.constants,
            "contradicts": [other for other in files if other in file.contradicts or name in files[other].contradicts],
        }
        for name, file in files.items()
    ]
    deliver(json.dumps({"variants": listed}, indent=2) + "\n", None)
