"""An engine whose games each keep the rules, but under different values of one ruling."""

from __future__ import annotations

import time
from collections.abc import Collection

from ..judge.following import Game, Judge
from .findings import Findings
from .retry import Retry, Shown, Wanted


def disputed(judge: Judge, one: int, other: int) -> str | None:
    first, second = judge.space.known(one), judge.space.known(other)
    opposed = [name for name in first if second.get(name, first[name]) != first[name]]
    return next(iter(opposed or [name for name in (*second, *first) if name not in judge.profile.declared]), None)


def explain_conflict(
    findings: Findings, retry: Retry, game: Game, known: Collection[str | None], shrink: bool
) -> tuple[Shown, str | None] | None:
    """Both games, shrunk, and the ruling that they disagree on. None if that ruling is known to be in dispute."""
    judge = findings.judge
    opposed = [witness for witness in findings.witnesses if not witness.combinations & game.combinations]
    witness = min(opposed, key=lambda each: len(each.plan.actions), default=findings.witnesses[-1])
    held = witness.combinations if opposed else findings.alive
    if (disputed(judge, held, game.combinations) or "") in known:
        return None

    def against(combinations: int) -> Wanted:
        def wanted(played: Game) -> Game | None:
            cut = retry.failing(played, combinations)
            alone = cut and judge.judge(cut, judge.declared)
            return alone if alone and not alone.fault else None

        return wanted

    if shrink and opposed:
        retry.deadline = time.monotonic() + 4
        witness = against(game.combinations)(witness) or witness
        game = retry.shrunk(game, against(held), judge.space.likeliest(game.combinations), tries=3)
        witness = retry.shrunk(witness, against(game.combinations), judge.space.likeliest(held), tries=3)
        held = witness.combinations
    retry.deadline = time.monotonic() + 2
    first = retry.attempt(witness.plan, against(game.combinations), 30, fresh=True, top=retry.top(witness))
    second = first and retry.attempt(game.plan, against(held), 30, top=retry.top(game))
    if first and second and opposed:
        shown = Shown(judge.judge(second.game, held), [first.game], first.played + second.played)
    else:
        shown = Shown(judge.judge(game, held), [witness], [witness.plan, game.plan], False)
    return shown, disputed(judge, held, game.combinations)
