"""An engine whose games each keep the rules, but under different values of one ruling."""

from __future__ import annotations

import time
from collections.abc import Collection

from ..campaign.findings import Findings
from ..oracle.oracle import Judge
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged, Transcript
from .retry import Retry, Shown, Wanted


def disputed(judge: Judge, one: RulingSet, other: RulingSet) -> str | None:
    first, second = one.known, other.known
    opposed = [name for name in first if second.get(name, first[name]) != first[name]]
    return next(iter(opposed or [name for name in (*second, *first) if name not in judge.profile.declared]), None)


def explain_conflict(
    findings: Findings, retry: Retry, game: Judged, known: Collection[str | None], shrink: bool
) -> tuple[Shown, str | None] | None:
    """Both games, shrunk, and the ruling that they disagree on. None if that ruling is known to be in dispute."""
    judge = findings.judge
    opposed = [witness for witness in findings.witnesses if not witness.rulings & game.rulings]
    witness = min(opposed, key=lambda each: len(each.plan.actions), default=findings.witnesses[-1])
    held = witness.rulings if opposed else findings.alive
    if (disputed(judge, held, game.rulings) or "") in known:
        return None

    def against(rulings: RulingSet) -> Wanted:
        def wanted(played: Transcript) -> Judged | None:
            cut = retry.failing(played, rulings)
            alone = cut and judge.judge(cut, judge.declared)
            return alone if alone and not alone.fault else None

        return wanted

    if shrink and opposed:
        retry.deadline = time.monotonic() + 4
        witness = against(game.rulings)(witness) or witness
        game = retry.shrunk(game, against(held), game.rulings.likeliest, tries=3)
        witness = retry.shrunk(witness, against(game.rulings), held.likeliest, tries=3)
        held = witness.rulings
    retry.deadline = time.monotonic() + 2
    first = retry.attempt(witness.plan, against(game.rulings), 30, fresh=True, top=retry.top(witness))
    second = first and retry.attempt(game.plan, against(held), 30, top=retry.top(game))
    if first and second and opposed:
        shown = Shown(judge.judge(second.game, held), [first.game], first.played + second.played)
    else:
        shown = Shown(judge.judge(game, held), [witness], [witness.plan, game.plan], False)
    return shown, disputed(judge, held, game.rulings)
