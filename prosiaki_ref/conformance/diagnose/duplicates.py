"""Decides whether two failing games show one fault."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from ..oracle.transcript import BREAKDOWNS, Judged
from .blame import Blame, wrong_parts
from .retry import Shown
from .suspects import Suspect

_TIED, _AS_LIKELY, _VAGUE = 0.45, 1.6, 4.4


class Sign(NamedTuple):
    kind: str
    keys: tuple[str, ...]
    action: str | None


@dataclass
class Explained:
    shown: Shown
    suspects: list[Suspect]
    case: str
    ruling: str | None = None  # the one in dispute, where two games conflict
    shadowed: set[str] = field(default_factory=set)  # rules blamed first for other games of the same fault

    @property
    def rule(self) -> str:
        return self.suspects[0].rule

    @property
    def symptom(self) -> Sign:
        game = self.shown.game
        assert game.fault
        return Sign(game.fault.kind, game.fault.keys, game.plan.actions[-1][0] if game.plan.actions else None)

    @property
    def wrong(self) -> set[str]:
        assert self.shown.game.fault
        return wrong_parts(self.shown.game.fault)

    def likely(self, margin: float) -> set[str]:
        return {suspect.rule for suspect in self.suspects if suspect.doubt <= self.suspects[0].doubt + margin}


def covered(blame: Blame, found: list[Explained], game: Judged) -> bool:
    """A known fault accounts for this game as it stands, so there is no need to shrink it."""
    firsts = [known.suspects[0] for known in found]
    if any(first.mutation and first.exact and blame.explains(first.mutation, game) for first in firsts):
        return True
    suspects = blame.suspects(game) if found else []
    leaked, sites = {first.leaked for first in firsts}, blame.ruleset.sites
    if any(s.exact and s.mutation and leaked.intersection(sites[s.mutation.site].text.split()) for s in suspects):
        return True
    best = suspects[0] if suspects else None
    return bool(best and best.doubt < _VAGUE and best.rule in {first.rule for first in firsts})


def merge(blame: Blame, found: list[Explained], new: Explained) -> bool:
    """Adds a fault, or folds it into one that is known. True if it was known."""
    for index, known in enumerate(found):
        simpler = (_inside(blame, new, known) and not _inside(blame, known, new)) or _narrows(new, known)
        if simpler or _same(blame, known, new):
            better = simpler or (new.shown.reproducible and not known.shown.reproducible)
            kept = found[index] = new if better else known
            kept.shadowed = known.shadowed | {known.rule, new.rule}
            # Where the two games point to different rules first, one that both suspect goes to the front.
            shared = known.likely(_TIED) & new.likely(_TIED)
            kept.suspects = sorted(kept.suspects, key=lambda suspect: bool(shared) and suspect.rule not in shared)
            return True
    found.append(new)
    return False


def _narrows(new: Explained, known: Explained) -> bool:
    """Neither is accounted for, the same thing goes wrong in both, and the new game does without the rule blamed."""
    vague = (
        not known.suspects[0].exact
        and not new.suspects[0].exact
        and known.symptom._replace(action=new.symptom.action) == new.symptom
    )
    return vague and new.rule in known.likely(_AS_LIKELY) and known.rule not in new.likely(_VAGUE)


def _same(blame: Blame, known: Explained, new: Explained) -> bool:
    if known.rule != new.rule and (known.symptom.kind in BREAKDOWNS) != (new.symptom.kind in BREAKDOWNS):
        return False
    if known.shown.before and new.shown.before and not known.ruling:
        kept = [{suspect.leaked for suspect in each.suspects} - {None} for each in (known, new)]
        if not kept[1] or kept[0] & kept[1]:
            return True
    if new.suspects[0].doubt > _VAGUE and new.symptom == known.symptom and new.symptom.kind != "table":
        return True
    # A rule that merely took part is weak evidence, unless the same thing goes wrong in both games.
    alike = known.symptom.kind == new.symptom.kind and (new.symptom.kind in BREAKDOWNS or bool(known.wrong & new.wrong))
    close = {s.rule for s in new.suspects if (alike or s.exact) and s.doubt <= new.suspects[0].doubt + _AS_LIKELY}
    return known.rule in close or bool(known.likely(_TIED) & new.likely(_TIED)) or _inside(blame, known, new)


def _inside(blame: Blame, one: Explained, other: Explained) -> bool:
    """The effect blamed for one game never works, and the other game goes wrong in a step that runs it too."""
    mutation = one.suspects[0].mutation
    alike = one.symptom.kind == other.symptom.kind == "table" and one.rule != other.rule
    if (
        not alike
        or mutation is None
        or blame.ruleset.sites[mutation.site].kind != "effect"
        or blame.evidence.against(mutation)
    ):
        return False
    return any(suspect.mutation == mutation for suspect in other.suspects) and not other.suspects[0].exact
