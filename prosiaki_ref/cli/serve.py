from __future__ import annotations

import click

from ..conformance.protocol.server import load_engine, serve
from ..conformance.reference import Reference
from ..language.loader import load_ruleset
from .options import chosen_rulings, rules_option, ruling_option


@click.command("serve")
@rules_option
@ruling_option
@click.option("--seed", default=0, help="For the shuffles.")
@click.option("--python", metavar="FILE:CLASS", help="Serve this Python class in place of the reference engine.")
def command(rules: str, rulings: tuple[str, ...], seed: int, python: str | None) -> None:
    """Run the reference engine, speaking the protocol on standard input and output."""
    try:
        engine = load_engine(python) if python else None
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--python") from None
    serve(engine or Reference(load_ruleset(rules), chosen_rulings(rulings), seed))
