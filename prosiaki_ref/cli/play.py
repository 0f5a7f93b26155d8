"""`prosiaki play`: a game in the terminal."""

from __future__ import annotations

import re
import secrets
from pathlib import Path

import click
from click.core import ParameterSource

from ..language.loader import load_ruleset
from ..playtest.game_in_progress import GameInProgress
from ..playtest.rules import Rules
from ..reports.inputs import as_inputs, name_or_path, ruleset_inputs
from ..writing import numbered_names
from .dialogue import Dialogue
from .leaving import on_leaving
from .opening import open_scenario
from .options import chosen_rulings, rules_option, ruling_option
from .output import reserve
from .playtest_options import careless_option, max_actions_option


@click.command("play")
@rules_option
@click.option(
    "--from",
    "source",
    type=click.Path(path_type=Path),
    metavar="SCENARIO",
    help="Open a saved game or a counterexample, under its own rules, to step through it or play on.",
)
@click.option("--players", type=int, help="The default is the fewest that seat the bots.")
@click.option("--seed", type=click.IntRange(min=0), help="Of the shuffles and the bots. The default is a new one.")
@click.option("--bots", metavar="SEATS", default="", help="Such as 1,2 or 1-3, or `all`. The other seats are yours.")
@careless_option
@ruling_option
@max_actions_option
@click.option(
    "--save", type=click.Path(dir_okay=False, path_type=Path), help="Write the game to this new file at the end."
)
def command(
    rules: str,
    source: Path | None,
    players: int | None,
    seed: int | None,
    bots: str,
    careless: int,
    max_actions: int,
    rulings: tuple[str, ...],
    save: Path | None,
) -> None:
    """Play a game on the reference engine. Type one action a line, such as `0 draws`, or `help`. Seat 0 starts."""
    seats, seed = _seats(bots), secrets.randbelow(10**6) if seed is None else seed
    if source:
        rules_given = click.get_current_context().get_parameter_source("rules") is not ParameterSource.DEFAULT
        played, opened, header = open_scenario(source, rules if rules_given else None, chosen_rulings(rulings), seed)
        rules = name_or_path(played.ruleset)
        if players not in (None, len(opened.start.hands)):
            raise click.BadParameter(f"the saved game has {len(opened.start.hands)} players", param_hint="--players")
        players = len(opened.start.hands)
    else:
        played, opened, header = Rules(load_ruleset(rules), chosen_rulings(rulings)), None, {}
    ruleset = played.ruleset
    if players is None:
        players = min(max(ruleset.players[0], *(seat + 1 for seat in seats or [0])), ruleset.players[1])
    game = GameInProgress(
        played,
        players,
        seed,
        frozenset(range(min(players, ruleset.players[1])) if seats is None else seats),
        careless / 100,
        opened,
    )
    if absent := [seat for seat in seats or () if seat >= players]:
        raise click.BadParameter(f"there is no seat {absent[0]}: the seats are 0 to {players - 1}", param_hint="--bots")
    reserve([save], ruleset_inputs(rules) | as_inputs([source], "the game that is opened"))
    dialogue = Dialogue(game, rules, max_actions, header)
    if save and not dialogue.may_write(save):
        taken = f"{click.format_filename(save)} exists already, and was left as it is: give another name"
        raise click.BadParameter(taken, param_hint="--save")

    def save_game() -> None:
        if save:  # If the name was taken during the game, neither that file nor the game may be lost.
            dialogue.write(next(filter(dialogue.may_write, numbered_names(save))))

    with on_leaving(save_game):
        dialogue.run(f"{ruleset.name} for {players} players, seed {seed}")


def _seats(written: str) -> list[int] | None:
    """None for all."""
    if written.strip().lower() == "all":
        return None
    seats: list[int] = []
    for part in written.replace(",", " ").split():
        found = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", part)
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise click.BadParameter(f"{part!r} is no seat; write 1,2 or 1-3, or all", param_hint="--bots")
        seats += range(int(found[1]), int(found[2] or found[1]) + 1)
    return seats
