"""The ledger to a status for each rule. Searching, shrinking and blaming can keep a rule from passing; only this can
let it pass."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from .ledger import Explanation, Row
from .results import RuleResult


@dataclass(frozen=True)
class Demand:
    """What a rule needs in order to pass, and what the games that agreed have shown of it."""

    rule: str
    acts_in: frozenset[str] = frozenset()  # the prepared cases in which it acts, which all have to be sent
    own: frozenset[str] = frozenset()  # those that are aimed at it, which have to be judged to their end
    undecided: frozenset[str] = frozenset()  # those aimed at a condition of it that no game that agreed has decided
    shortfall: str = ""  # why some clause of it was decided by no game that agreed, if so
    can_arise: bool = True
    conditions: int = 0
    conditions_checked: int = 0


@dataclass
class _Tally:
    """The ledger by case and by rule."""

    sent: set[str] = field(default_factory=set)
    whole: set[str] = field(default_factory=set)
    set_aside: dict[str, str] = field(default_factory=dict)  # a case, and why
    stopped_by: dict[str, set[str]] = field(default_factory=dict)  # a case, and the rules whose failures it met
    failed: set[str] = field(default_factory=set)
    suspected: dict[str, set[str]] = field(default_factory=dict)  # a rule, and the failures that it is not cleared of
    unexplained: Counter[str] = field(default_factory=Counter)
    gaps: dict[str, Counter[str]] = field(default_factory=dict)


def rule_results(
    demands: Iterable[Demand], rows: Sequence[Row], explained: Mapping[int, Sequence[Explanation]], unsent: str
) -> list[RuleResult]:
    """`explained` is by row number, and `unsent` says why the campaign may have left cases unsent."""
    tally = _tally(rows, explained)
    return [_result(demand, tally, unsent) for demand in demands]


def _tally(rows: Sequence[Row], explained: Mapping[int, Sequence[Explanation]]) -> _Tally:
    tally = _Tally()
    for number, row in enumerate(rows):
        tally.sent.add(row.case)
        tally.whole |= {row.case} if row.whole else set()
        tally.set_aside |= {row.case: row.reason} if row.reason else {}
        for gap in row.gaps:
            for rule in gap.rules:
                tally.gaps.setdefault(rule, Counter())[gap.what] += 1
        claims = explained.get(number, ())
        tally.failed |= {claim.rule for claim in claims}
        tally.stopped_by.setdefault(row.case, set()).update(claim.rule for claim in claims)
        for claim in claims:
            for rule in claim.suspects:
                tally.suspected.setdefault(rule, set()).add(claim.rule)
        # A claim counts only if the rule that it names takes part in this very row.
        if row.end == "diverged" and not (claims and all(claim.rule in row.taking_part for claim in claims)):
            tally.unexplained.update(row.taking_part)
    return tally


def _result(demand: Demand, tally: _Tally, unsent: str) -> RuleResult:
    rule, gaps = demand.rule, tally.gaps.get(demand.rule, Counter())
    lost = (demand.own & tally.sent) - tally.whole
    blocking = {name for case in lost | demand.undecided for name in tally.stopped_by.get(case, ())}
    blocking |= tally.suspected.get(rule, set())
    result = RuleResult(
        rule,
        "unchecked",
        can_arise=demand.can_arise,
        conditions=demand.conditions,
        conditions_checked=demand.conditions_checked,
        unsupported=gaps.total(),
        exercised=not demand.shortfall,
    )
    if rule in tally.failed:
        return replace(result, status="failed")
    if gaps:
        asked = "; ".join(what for what, _ in gaps.most_common(3)) + ("; and more" if len(gaps) > 3 else "")
        return replace(result, reason=f"the engine could not be asked: {asked}", lacking=True)
    if count := tally.unexplained[rule]:
        return replace(result, reason=f"it takes part in {count} of the failing games that no failure accounts for")
    if blocking:
        return replace(result, reason=f"blocked by {', '.join(sorted(blocking))}", blocked_by=tuple(sorted(blocking)))
    if not demand.acts_in <= tally.sent:
        return replace(result, reason=f"{len(demand.acts_in & tally.sent)} of {len(demand.acts_in)} cases ran {unsent}")
    if lost := lost | demand.undecided:
        why = min(tally.set_aside.get(case, "they were cut short") for case in lost)
        return replace(result, reason=f"{len(lost)} of its cases did not run to their end: {why}")
    return replace(result, reason=demand.shortfall) if demand.shortfall else replace(result, status="passed")
