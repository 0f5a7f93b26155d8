"""`prosiaki schema`: print a JSON Schema."""

import click

from ..reports.schemas import SCHEMAS, schema_text


@click.command("schema")
@click.argument("name", type=click.Choice(list(SCHEMAS)))
def command(name: str) -> None:
    """Print the JSON Schema of a message or a file, for editors and validators."""
    click.echo(schema_text(name), nl=False)
