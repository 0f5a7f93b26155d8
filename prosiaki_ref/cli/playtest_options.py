"""Options that `play` and `simulate` share."""

import click

from ..playtest.rules import MAX_ACTIONS

careless_option = click.option(
    "--careless",
    type=click.IntRange(0, 100),
    default=0,
    metavar="PERCENT",
    help="How often a bot takes any legal action at random: forgets the call, speaks, or draws for no reason.",
)
max_actions_option = click.option(
    "--max-actions",
    type=click.IntRange(min=1),
    default=MAX_ACTIONS,
    show_default=True,
    help="A longer game has stalled.",
)
