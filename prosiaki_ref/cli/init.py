"""`prosiaki init`: write an adapter skeleton."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import click

from ..writing import write_file

_SKELETONS = Path(__file__).parent.parent / "skeletons"
_LANGUAGES = {
    "python": ("adapter.py", "python"),
    "javascript": ("adapter.js", "node"),
    "go": ("adapter.go", "go run"),
    "java": ("Adapter.java", "java"),
}


@click.command("init")
@click.argument("language", type=click.Choice(list(_LANGUAGES), case_sensitive=False))
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=".")
def command(language: str, folder: Path) -> None:
    """Write an adapter skeleton for your engine into FOLDER.

    It already answers hello, and marks the places to fill in. No file is overwritten.
    """
    name, runner = _LANGUAGES[language]
    skeleton, path = (_SKELETONS / f"{name}.template").read_bytes(), folder / name
    try:
        folder.mkdir(parents=True, exist_ok=True)
        write_file(path, skeleton, replace=False)
    except OSError as error:
        taken = os.path.lexists(path)
        cause = "it exists already. Move it away, or name another folder" if taken else error.strerror
        raise click.UsageError(f"{click.format_filename(path)} was not written: {cause}.") from None
    if runner == "python" and not shutil.which("python"):
        runner = "python3"
    shown = click.format_filename(path)
    argument = subprocess.list2cmdline([shown]) if os.name == "nt" else shlex.quote(shown)
    click.echo(f"Wrote {shown}. Fill in the places marked TODO: table, act, and load or deal. Then run:\n")
    click.echo(f"  prosiaki fit --output rules.yaml -- {runner} {argument}\n")
    click.echo("That works out which house rules the engine plays. To hold it to Prosiaki as it is:\n")
    click.echo(f"  prosiaki check -- {runner} {argument}")
