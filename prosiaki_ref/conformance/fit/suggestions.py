"""For each failure of a check, the constants and variants under which it is none. The engine is asked nothing more."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ..check import seldom_collecting
from ..results import Failure, Played, Report
from .house_rule import Base, Difference, HouseRule, one_line_each
from .objections import kept_to
from .search import improved, searched
from .trials import Trial, Trials, explains

_MOST_CHANGES = 10
_OF_PLAY = ("accepted", "refused", "table", "ruling")


@seldom_collecting()
def suggest(report: Report, rules: str, failures: Iterable[Failure]) -> None:
    """Sets `meant` on these failures of the report. Raises Stopped if the check's duration runs out first."""
    open_ = [(each, each.transcript) for each in failures if each.transcript and each.kind in _OF_PLAY]
    if not open_ or not report.played:
        return
    trials = Trials(report.played.profile.hello, report.played.deadline)
    trials.add(Played(report.played.profile, [*(game for _, game in open_), *report.played.games]))
    if not (start := trials.of(HouseRule(Base(rules, Path("rules.yaml"))))):
        return
    best = start
    for _ in range(_MOST_CHANGES):
        earlier, best = best, improved(best)
        if best is earlier or not any(best.results[number].fault for number in range(len(open_))):
            break
    kept = kept_to(best)
    for number, (failure, _) in enumerate(open_):
        if explains(kept.results[number], start.results[number]):
            failure.meant = tuple(one_line_each(each for each in searched(kept.rule) if _needs(kept, each, number)))


def _needs(trial: Trial, difference: Difference, number: int) -> bool:
    other = trial.trials.of(trial.rule.lacking(difference))
    return bool(other and explains(trial.results[number], other.under(number, other.like(trial))))
