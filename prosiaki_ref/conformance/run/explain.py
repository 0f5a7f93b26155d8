"""Turns the failing games of a run into one failure for each distinct fault."""

from __future__ import annotations

import time
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ..judge.blame import Blame, Suspect
from ..judge.following import BREAKDOWNS, Game
from .conflicts import explain_conflict
from .findings import Findings
from .retry import Retry, Shown

_SECONDS_EACH, _SECONDS_IN_ALL = 12.0, 30.0
_MOST_SHRUNK = 40
_TIED, _AS_LIKELY, _VAGUE = 0.45, 1.6, 4.4


@dataclass
class Explained:
    shown: Shown
    suspects: list[Suspect]
    case: str
    ruling: str | None = None
    shadowed: set[str] = field(default_factory=set)  # rules blamed first for other games of the same fault

    @property
    def rule(self) -> str:
        return self.suspects[0].rule


def explain(findings: Findings, retry: Retry) -> list[Explained]:
    blame, found = Blame(findings.judge, findings.evidence, retry.loads), list[Explained]()
    deadline, shrunk, done = time.monotonic() + _SECONDS_IN_ALL, 0, Counter[Any]()
    for key, game in _varied_first(findings.faults):
        if done[_kind(key)] >= 2 or done[key[:4]] >= 5 or _covered(blame, found, game):
            continue
        late = shrunk >= _MOST_SHRUNK or time.monotonic() > deadline
        if found and (late or (key[0] == "hang" and done["hang"] >= 2)):
            continue
        shrunk, done[key[0]] = shrunk + 1, done[key[0]] + 1
        seconds = _SECONDS_EACH / (3 if key[0] == "hang" else 1)
        shown = retry.explain(game, findings.judge.space.likeliest(_held(findings, game)), seconds)
        shown.game = _under_found_rulings(findings, shown.game)
        new = Explained(shown, blame.suspects(shown.game, shown.minimal, *shown.before[-1:]), game.case)
        same = next((known for known in found if _same_fault(known, new)), None)
        if same is None:
            found.append(new)
        else:
            done.update({_kind(key), key[:4]})
            same.shadowed |= {same.rule, new.rule}
            same.suspects = _agreed(same, new)
            if shown.reproducible and not same.shown.reproducible:
                found[found.index(same)] = new
    for game in sorted(findings.conflicts.values(), key=lambda game: len(game.plan.actions))[:12]:
        disputed = {each.ruling for each in found}
        if conflict := explain_conflict(findings, retry, game, disputed, time.monotonic() < deadline + _SECONDS_EACH):
            shown, ruling = conflict
            suspects = blame.suspects(shown.game, False)
            sites = findings.judge.ruleset.sites
            reading = [s for s in suspects if s.bend and sites[s.bend.site].ruling == ruling]
            new = Explained(shown, reading[:1] + suspects, game.case, ruling)
            if not any(_shares(known, new) for known in found):
                found.append(new)
    return found


def _held(findings: Findings, game: Game) -> int:
    assert game.fault
    return findings.alive & game.combinations or game.fault.combinations


def _under_found_rulings(findings: Findings, game: Game) -> Game:
    """The expectation is the one that fits the engine's other games, where they agree with this one."""
    narrow = findings.judge.judge(game, findings.alive)
    return narrow if narrow.fault and game.fault and narrow.fault.step == game.fault.step else game


def _varied_first(faults: dict[Any, Game]) -> list[tuple[Any, Game]]:
    """The shortest game of each symptom, then the second shortest of each, and so on."""
    seen, ranked = Counter[Any](), list[tuple[int, int, Any, Game]]()
    for key, game in sorted(faults.items(), key=lambda item: (len(item[1].plan.actions), bool(item[1].plan.deal))):
        seen.update({key[:4], _kind(key)})
        ranked.append((seen[key[:4]] + 3 * seen[_kind(key)], len(ranked), key, game))
    return [(key, game) for _, _, key, game in sorted(ranked)]


def _kind(key: Any) -> Any:
    """A symptom, and the kind of action that came before it."""
    return *key[:4], *key[5:]


def _covered(blame: Blame, found: list[Explained], game: Game) -> bool:
    """A known fault accounts for this game as it stands, so there is no need to shrink it."""
    firsts = [known.suspects[0] for known in found]
    if any(first.bend and first.exact and blame.explains(first.bend, game) for first in firsts):
        return True
    best = blame.suspects(game)[0] if found else None
    return bool(best and best.doubt < _VAGUE and best.rule in {first.rule for first in firsts})


def _likely(each: Explained, margin: float) -> set[str]:
    return {suspect.rule for suspect in each.suspects if suspect.doubt <= each.suspects[0].doubt + margin}


def _symptom(each: Explained) -> tuple[Any, ...]:
    game = each.shown.game
    return game.fault and (game.fault.kind, game.fault.keys), [action[0] for action in game.plan.actions[-1:]]


def _same_fault(known: Explained, new: Explained) -> bool:
    if known.rule != new.rule and (_symptom(known)[0][0] in BREAKDOWNS) != (_symptom(new)[0][0] in BREAKDOWNS):
        return False
    if new.suspects[0].doubt > _VAGUE and _symptom(new) == _symptom(known) and _symptom(new)[0][0] != "table":
        return True
    return known.rule in _likely(new, _AS_LIKELY) or bool(_likely(known, _TIED) & _likely(new, _TIED))


def _agreed(known: Explained, new: Explained) -> list[Suspect]:
    """Where two games of one fault point to different rules first, the one that both suspect goes to the front."""
    shared = _likely(known, _TIED) & _likely(new, _TIED)
    return sorted(known.suspects, key=lambda suspect: bool(shared) and suspect.rule not in shared)


def _shares(known: Explained, new: Explained) -> bool:
    return known.rule in {suspect.rule for suspect in new.suspects if suspect.exact} | {new.rule}
