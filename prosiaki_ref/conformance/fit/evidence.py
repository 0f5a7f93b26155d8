"""For each difference, the shortest game that shows it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from .. import narration
from ..diagnose.deviations import Failing
from ..diagnose.tracing import parts_in_order, trace
from ..diagnose.words import failing_game, outcomes
from ..oracle.rulings import RulingSet
from ..oracle.slices import Slicer
from ..oracle.transcript import Judged
from ..results import Report, ShownGame
from .house_rule import Difference
from .trials import Trial, explains, further

_CHOICE = 40  # games to choose from, the first being the shortest


@dataclass(frozen=True)
class Evidence:
    game: ShownGame
    observed: str
    otherwise: str  # what the rules would give without the difference


def evidence(fitted: Trial, difference: Difference) -> Evidence | None:
    if not (other := fitted.trials.of(fitted.rule.lacking(difference))):
        return None
    alike = other.like(fitted)
    return _shortest(fitted, other, ((n, other.under(n, alike)) for n in _short_first(fitted)), alike)


def rulings(fitted: Trial, report: Report) -> dict[Difference, Evidence | None]:
    """Those that the check has found, or the engine declares, if they are not the default and no game is against."""
    found = {}
    for name, value in report.rulings.items():
        ruling = fitted.ruleset.rulings[name]
        if value == ruling.values[0] or ruling.quiet or name in fitted.judge.profile.moot:
            continue
        rest = {other: known for other, known in fitted.rulings.known.items() if other != name}
        usual, ours = (fitted.judge.every.where(rest | {name: each}) for each in (ruling.values[0], value))
        if not all(fitted.alone(number).rulings.where({name: value}) for number in range(len(fitted.results))):
            continue
        failing = [fitted.alone(number) for number in fitted.failing]
        if any(explains(fitted.judge.judge(game, usual), fitted.judge.judge(game, ours)) for game in failing):
            continue
        games = ((number, fitted.judge.judge(fitted.alone(number), usual)) for number in _short_first(fitted))
        found[Difference("rulings", name, value)] = _shortest(fitted, fitted, games, usual)
    return found


def _short_first(trial: Trial) -> list[int]:
    """A game that fails comes last, since it shows a fault beside the difference."""
    return sorted(range(len(trial.results)), key=lambda n: (bool(trial.results[n].fault), trial.results[n].kept))


def _shortest(fitted: Trial, other: Trial, games: Iterable[tuple[int, Judged]], rulings: RulingSet) -> Evidence | None:
    showing = list(islice(((n, game) for n, game in games if further(fitted.results[n], game)), _CHOICE))
    if not showing:
        return None

    def size(each: tuple[int, Judged]) -> tuple[int, ...]:
        number, game = each
        assert game.fault
        # What an engine does says more than what it refuses, and a shuffle leaves open what it should have done.
        refused, shuffled = game.fault.kind == "refused", bool(game.fault.way and game.fault.way.dealer.shuffled)
        unexplained, dealt = not explains(fitted.results[number], game), bool(game.plan.deal)  # A deal shows no hand.
        return unexplained, refused, shuffled, dealt, game.kept, game.plan.seats

    number, game = min(showing, key=size)
    game = other.judge.judge(game.through(game.kept - 1), game.rulings.preferring(rulings))
    part = parts_in_order(other.ruleset, game)[0]
    traced = trace(Slicer(other.ruleset), Failing.of(other.judge, game, part, rulings))
    shown = failing_game(other.judge.machine, traced, "")
    # The other rules may lack a field of the last action.
    last = [narration.step(fitted.ruleset, action) for action in fitted.results[number].plan.actions[: game.kept][-1:]]
    expected, observed = outcomes(other.judge.machine, game, part)
    return Evidence(replace(shown, lines=shown.lines[:-1] + last), observed, expected)
