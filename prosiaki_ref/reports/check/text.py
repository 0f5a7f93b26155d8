"""The report for a terminal or a log."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from ...conformance.job import Outcome
from ...conformance.protocol.text import printable
from ...conformance.results import Failure, Report, ShownGame
from ...language.ruleset import Ruleset
from . import words
from .patches import patch_in_words
from .words import one_line

WIDTH = 110
_ACTION_WIDTH, _STEPS_SHOWN = 26, 14


def render(outcome: Outcome) -> str:
    report = outcome.report
    failures = sorted(report.failures, key=lambda failure: failure.known)
    opening = [words.differences(report), _overview(report, failures) if failures[1:] else ""]
    texts = [failure_in(report, failure) for failure in failures]
    return "\n\n".join([*filter(None, opening), *texts, summary(outcome)]) + "\n"


def _overview(report: Report, failures: list[Failure]) -> str:
    lines, width = [f"{len(failures)} failures:"], max(len(failure.rule) for failure in failures)
    for number, failure in enumerate(failures, 1):
        lines.append(one_line(f"{number:3}. {failure.rule:{width}}  {words.headline(report, failure)}", 400))
    return "\n".join(lines)


def failure_in(report: Report, failure: Failure) -> str:
    return failure_text(report.ruleset, report.engine, failure, patch_in_words(report, failure), report.rulings)


def failure_text(
    ruleset: Ruleset, engine: str, failure: Failure, when: str = "", rulings: Mapping[str, str] | None = None
) -> str:
    mark = words.source_mark(ruleset, failure.rule)
    lines = [f"{'KNOWN' if failure.known else 'FAILED'} {failure.rule}" + (f"  ({mark})" if mark else "")]
    lines[0] += "" if failure.reproducible else "  [not reproducible]"
    lines[0] += "  [intended]" * failure.intended
    lines += _wrapped(words.sentence(ruleset, failure.rule, rulings), "  ")
    lines += _wrapped(f"{one_line(engine, 40)} {one_line(when)}.", "  ") if when else []
    for game in failure.games:
        lines += ["", f"  {game.setting}" + (f"  ({game.remark})" if game.remark else "")]
        lines += _steps(game)
    expected, observed = f"expected: {failure.expected}", f"{one_line(engine, 40)}: {failure.observed}"
    beside = f"{lines[-1] + '  ':<{4 + _ACTION_WIDTH}}{expected}    {observed}"
    if failure.games and failure.games[-1].lines and len(beside) <= WIDTH:
        lines[-1] = beside
    else:
        lines += [f"      {expected}", f"      {observed}"]
    lines += ["", *_afterwords(failure)]
    return "\n".join(one_line(line, 4000) for line in lines).rstrip()


def _steps(game: ShownGame) -> list[str]:
    """The last few, each with its note."""
    steps = zip_longest(game.lines, game.notes, fillvalue="")
    lines = [f"    {line + '  ':<{_ACTION_WIDTH}}{note}".rstrip() for line, note in steps]
    return (
        [f"    ... {len(lines) - _STEPS_SHOWN} earlier actions", *lines[-_STEPS_SHOWN:]]
        if lines[_STEPS_SHOWN:]
        else lines
    )


def _afterwords(failure: Failure) -> Iterator[str]:
    if request := words.last_request(failure):
        yield f"  request: {request}"
    for index, line in enumerate(printable(failure.note, 2000).splitlines()):
        yield f"  {'    |' if index else 'note:'} {line}"
    if failure.log:
        yield "  its last output:"
        yield from (f"    | {line}" for line in printable(failure.log).splitlines())
    if not failure.reproducible:
        yield f"  {words.NOT_REPRODUCED}"
    if meant := words.meant(failure):
        yield f"  meant? {meant}"
    if failure.again:
        yield f"  again: {failure.again}"


def summary(outcome: Outcome) -> str:
    report = outcome.report
    lines = [f"warning: {warning}" for warning in report.warnings]
    unchecked = defaultdict(list)
    for rule in report.rules:
        if words.status(rule) == "unchecked" and rule.id not in outcome.objections:
            unchecked[rule.reason].append(rule.id)
    for reason, rules in unchecked.items():
        lines += [f"unchecked: {reason}", *_wrapped(", ".join(rules), "  ")]
    if report.gaps:
        lines += ["answered with unsupported:", *(f"  {words.gap_line(gap)}" for gap in report.gaps)]
    for how, declared in (("declared", True), ("found", False)):
        rulings = [f"{n}={v}" for n, v in words.shown_rulings(report).items() if (n in report.declared) == declared]
        lines += [f"rulings {how}:", *_wrapped(", ".join(rulings), "  ")] if rulings else []
    lines += [f"reached: {words.reached(report)}", *filter(None, [words.not_reached(report)])]
    lines += [f"UNEXPECTED {rule} {why}" for rule, why in outcome.objections.items()]
    return "\n".join(one_line(line, 2000) for line in [*lines, "", *verdict_lines(outcome)])


def verdict_lines(outcome: Outcome) -> list[str]:
    report = outcome.report
    run = f"{words.counted(report.actions_sent, 'action')}, seed {report.seed}"
    verdict = f"{report.verdict}: {words.engine_title(report)} against {one_line(report.ruleset.name)}, {run}"
    tally = words.tally(report)
    if report.interrupted:
        tally += "; interrupted, so this is the report so far"
    elif outcome.objections:
        tally += f"; {len(outcome.objections)} unexpected, so the job fails"
    elif report.failures and not outcome.exit_status:
        tally += "; every failure is known, so the job passes"
    return [tally, verdict]


def _wrapped(text: str, indent: str) -> list[str]:
    return textwrap.wrap(text, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)
