"""Turns the failing games of a run into one failure for each distinct fault."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Hashable

from ...engine.replay import START
from ..campaign.findings import Findings, Symptom
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged
from .blame import Blame
from .conflicts import explain_conflict
from .duplicates import Explained, covered, merge
from .evidence import Evidence
from .retry import Retry
from .suspects import Suspect

_SECONDS_EACH, _SECONDS_IN_ALL = 12.0, 30.0
_MOST_SHRUNK = 40


def explain(findings: Findings, evidence: Evidence, retry: Retry) -> list[Explained]:
    blame, found = Blame(findings.judge, evidence, retry.loads), list[Explained]()
    deadline, shrunk, repeats = time.monotonic() + _SECONDS_IN_ALL, Counter[str](), Counter[Hashable]()
    for key, game in _varied_first(findings.faults):
        late = (
            shrunk.total() >= _MOST_SHRUNK or time.monotonic() > deadline or (key.kind == "hang" and shrunk["hang"] > 1)
        )
        if (found and late) or repeats[_kind(key)] >= 2 or repeats[_broadly(key)] >= 5 or covered(blame, found, game):
            continue
        # One state leak spoils games of every kind, and each takes many restarts to trace.
        if repeats["leak"] >= 2 and not retry.attempt(game.plan, retry.like(game), 1, fresh=True):
            continue
        shrunk[key.kind] += 1
        seconds = _SECONDS_EACH / (3 if key.kind == "hang" else 1)
        shown = retry.explain(game, _held(findings, game).likeliest, seconds)
        shown.game = _under_found_rulings(findings, shown.game)
        new = Explained(shown, blame.suspects(shown.game, shown.minimal, *shown.before[-1:]), game.case)
        if _misreads_tables(findings, game):
            return [new]
        if merge(blame, found, new):
            repeats.update({_kind(key), _broadly(key), *["leak"] * bool(shown.before)})
    for game in sorted(findings.conflicts.values(), key=lambda game: len(game.plan.actions))[:12]:
        disputed = {each.ruling for each in found}
        if conflict := explain_conflict(findings, retry, game, disputed, time.monotonic() < deadline + _SECONDS_EACH):
            _add_conflict(
                blame, found, Explained(conflict[0], blame.suspects(conflict[0].game), game.case, conflict[1])
            )
    return found


def _misreads_tables(findings: Findings, game: Judged) -> bool:
    """An adapter that cannot show a table just loaded makes every other failure its echo."""
    loaded = sum(not each.plan.deal and each.kept > 1 for each in findings.passed)
    at_once = game.fault is not None and game.fault.step == START and not game.plan.deal and not game.earlier
    return at_once and loaded < findings.failed / 4


def _add_conflict(blame: Blame, found: list[Explained], new: Explained) -> None:
    def reads(each: Explained) -> list[Suspect]:
        return [s for s in each.suspects if s.mutation and blame.ruleset.sites[s.mutation.site].ruling == new.ruling]

    new.suspects = reads(new)[:1] + new.suspects
    # A single game that needs both values is the same fault, which the two games show better.
    found[:] = [
        known for known in found if known.ruling or not any(s.exact and s.rule == known.rule for s in reads(known))
    ]
    rules = {new.rule, *(suspect.rule for suspect in new.suspects if suspect.exact)}
    if not any(known.rule in rules for known in found):
        found.append(new)


def _held(findings: Findings, game: Judged) -> RulingSet:
    assert game.fault
    return findings.alive & game.rulings or game.fault.rulings


def _under_found_rulings(findings: Findings, game: Judged) -> Judged:
    """The expectation is the one that fits the engine's other games, where they agree with this one."""
    narrow = findings.judge.judge(game, findings.alive)
    return narrow if narrow.fault and game.fault and narrow.fault.step == game.fault.step else game


def _varied_first(faults: dict[Symptom, Judged]) -> list[tuple[Symptom, Judged]]:
    """The shortest game of each symptom, then the second shortest of each, and so on."""
    seen, ranked = Counter[Hashable](), list[tuple[int, int, Symptom, Judged]]()
    for key, game in sorted(faults.items(), key=lambda item: (len(item[1].plan.actions), bool(item[1].plan.deal))):
        seen.update({_broadly(key), _kind(key)})
        ranked.append((seen[_broadly(key)] + 3 * seen[_kind(key)], len(ranked), key, game))
    return [(key, game) for _, _, key, game in sorted(ranked)]


def _kind(key: Symptom) -> Hashable:
    """A symptom, and the kind of action that came before it."""
    return "kind", key._replace(path=None)


def _broadly(key: Symptom) -> Symptom:
    return key._replace(path=None, after=None)
