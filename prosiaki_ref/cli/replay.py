"""`prosiaki replay`: one scenario on an engine, or a referee for a recorded game."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from pathlib import Path

import click

from ..conformance.protocol.text import printable
from ..conformance.referee import referee
from ..conformance.replay import Replayed, of_trace, on_engine
from ..conformance.results import Options
from ..conformance.traces import exchanges, is_trace, ruleset_of
from ..engine.compiled.machine import watching
from ..engine.replay import replay
from ..language.loader import load_ruleset
from ..language.ruleset import Ruleset
from ..language.scenario import Scenario, read_rulings
from ..language.scenario_file import load_scenario
from ..reports.check.text import failure_text
from ..reports.games import refereed
from . import NO_VERDICT
from .check_options import engine_command, or_no_verdict, python_option, time_option
from .options import chosen_rulings, ruling_option
from .output import show
from .progress import tracer


@click.command("replay")
@click.argument("file", type=Path)
@click.argument("engine", nargs=-1, metavar="[-- COMMAND...]")
@python_option
@click.option("--rules", metavar="NAME|FILE", help="The ruleset, in place of the one that the file names.")
@ruling_option
@click.option("--explain", is_flag=True, help="Tell each step, and the rules that applied.")
@time_option("--timeout", Options.timeout, "The wait for each reply.")
@click.option("--trace", is_flag=True, help="Show the conversation on standard error.")
def command(
    file: Path,
    engine: tuple[str, ...],
    python: str | None,
    rules: str | None,
    rulings: tuple[str, ...],
    explain: bool,
    timeout: float,
    trace: bool,
) -> None:
    """Run a scenario on the engine that COMMAND starts. With no engine, judge a scenario or a protocol trace.

    Exit status: 0 when the game keeps the rules, 1 when it does not, 2 when there is no verdict.
    """
    words = engine_command(engine, python) if engine or python else []
    if is_trace(file):
        if words:
            raise click.UsageError("A protocol trace is judged as it stands. Only a scenario can be run on an engine.")
        ruleset = load_ruleset(rules) if rules else ruleset_of(file)
        sys.exit(
            _tell(
                of_trace(ruleset, exchanges(file), str(file), read_rulings(ruleset, chosen_rulings(rulings))), explain
            )
        )
    ruleset, scenario = load_scenario(file, rules)
    held = read_rulings(ruleset, chosen_rulings(rulings))
    if not words:
        sys.exit(_referee(ruleset, scenario, held, explain))
    with or_no_verdict(), tracer(trace, None) as tracing:
        options = Options(timeout=timeout, trace=tracing)
        result = on_engine(ruleset, scenario, words, options, re.sub(r"-\d+$", "", file.stem))
    # An engine that keeps the rules cannot do what a scenario asks against them.
    sys.exit(_tell(result, explain) or _referee(ruleset, scenario, held, False, quiet=True))


def _referee(ruleset: Ruleset, scenario: Scenario, held: dict[str, str], explain: bool, quiet: bool = False) -> int:
    machine = watching(ruleset)
    for game in (*scenario.before, scenario):
        judged = referee(machine, game, held)
        legal, lines = refereed(ruleset, judged.steps, explain, judged.complete)
        _show([] if quiet and legal else lines)
        if not legal:
            return 1 if judged.complete else NO_VERDICT
    _show([] if quiet else [f"legal: {_actions(len(scenario.moves))}, {_under(ruleset, judged.needed)}"])
    return 0


def _tell(result: Replayed, explain: bool) -> int:
    machine = watching(result.ruleset) if explain else None
    for game in result.games if machine else ():
        assert machine
        _show(refereed(result.ruleset, replay(machine, game), True)[1])
    if result.failure:
        _show([f"{result.place}: this request breaks a rule"] if result.place else [])
        show(failure_text(result.ruleset, result.engine, result.failure))
        return 1
    rest = f"; {result.unjudged} more replies were not judged" if result.unjudged else ""
    name = printable(result.engine, 40).replace("\n", " ")
    _show(
        [f"legal: {name} keeps the rules in {_actions(result.actions)}, {_under(result.ruleset, result.rulings)}{rest}"]
    )
    return 0


def _actions(count: int) -> str:
    return "1 action" if count == 1 else f"{count} actions"


def _under(ruleset: Ruleset, rulings: dict[str, str]) -> str:
    open_ones = {name: value for name, value in rulings.items() if len(ruleset.rulings[name].values) > 1}
    if len(open_ones) > 6:
        unusual = [f"{n}: {value}" for n, value in open_ones.items() if value != ruleset.rulings[n].values[0]]
        return "under the default rulings" + (f" but for {', '.join(unusual)}" if unusual else "")
    return "under " + (", ".join(f"{name}: {value}" for name, value in open_ones.items()) or "any rulings")


def _show(lines: Iterable[str]) -> None:
    for line in lines:
        show(printable(line))
