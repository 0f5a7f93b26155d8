"""The `prosiaki` command. Each subcommand is imported only when it runs."""

from __future__ import annotations

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from .streams import forgiving_streams

COMMANDS = {
    "check": "Hold an engine to the rules.",
    "fit": "Work out which game an engine plays, and leave only its bugs.",
    "replay": "Run one scenario on an engine, or referee a recorded game.",
    "init": "Write an adapter skeleton.",
    "vectors": "Export the cases as static JSON.",
    "serve": "Run the reference engine, speaking the protocol.",
    "rules": "Print the rulebook.",
    "play": "Play a game in the terminal.",
    "simulate": "Let bots play many games, and give the figures.",
    "variants": "List the variants that a house rule can switch on.",
    "prove": "Prove the theorems of a ruleset.",
    "find": "Find a game that reaches a condition.",
    "diff": "Prove two rulesets the same game, or show where they part.",
    "schema": "Print a JSON Schema.",
}
NO_VERDICT = 2
WORDS = "prosiaki.words"  # In a context's `meta`: what was typed after the name of the command.


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        ctx.meta[WORDS] = args[1:]
        if args[0] not in COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            from ..language.errors import closest, quoted

            # Click has no hint of its own for commands that are not imported yet.
            hint = f"; did you mean {quoted(close)}?" if (close := closest(args[0], COMMANDS, 0.6)) else "."
            ctx.fail(f"No such command {quoted(args[0])}{hint}")
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def main(self, *args: Any, **kwargs: Any) -> Any:
        with forgiving_streams(NO_VERDICT):
            # On Windows click would expand the engine's own wildcards, as in `java -cp "lib/*"`.
            return super().main(*args, windows_expand_args=False, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        from ..conformance.protocol.text import printable
        from ..language.errors import SpecError

        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            click.echo("interrupted: no verdict", err=True)
        except OSError as error:
            click.echo(printable(f"{error.filename or 'prosiaki'}: {error.strerror or error}", 2000), err=True)
        except SpecError as error:
            click.echo(printable(str(error), 2000), err=True)
        ctx.exit(NO_VERDICT)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="prosiaki")
def main() -> None:
    """The rules of the card game Prosiaki, and a kit that holds engines to them.

    Exit status: 0 when nothing failed, 1 when something did, 2 when there is no verdict.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    _warn_of_an_unread_checkout(click.get_current_context().invoked_subcommand)


def _warn_of_an_unread_checkout(command: str | None) -> None:
    """Prints a warning if the current folder is a checkout whose spec/ this run does not read.

    An installed kit has its own copy of spec/, so a user who edits the checkout's copy would see no change.
    """
    if not (os.path.isdir("spec") and os.path.isdir("prosiaki_ref")):
        return
    from ..conformance.protocol.text import printable
    from ..language.files import SPEC, is_shipped

    if not is_shipped("spec"):
        cure = f"To use those in this folder, run `python -m prosiaki_ref {command}` here."
        click.echo(printable(f"warning: this reads the installed rules, from {SPEC}. {cure}"), err=True)
