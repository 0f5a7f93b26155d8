"""Proves a ruleset's theorems, and tells a false one from one that only lacks an invariant."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from ..language.ruleset import Ruleset
from ..language.scenario import Scenario
from . import goals
from .induction import NO_CLASH, Gap, induct
from .moments import Observer
from .reach import Reach
from .solver import SAT

_CLASH_TEXT = "No two rules write the same thing in one step, so the order of the rules means nothing."


@dataclass(frozen=True)
class Proof:
    id: str
    text: str
    status: str  # proved, refuted or unknown
    reason: str = ""
    game: Scenario | None = None  # a real one that breaks the theorem, replayed


@dataclass
class Proofs:
    theorems: list[Proof]
    witnesses: dict[str, Scenario | None] = field(default_factory=dict)  # for each rule and each premise


def prove(
    ruleset: Ruleset, seconds: float = 60, depth: int = 4, progress: Callable[[str, float], None] | None = None
) -> Proofs:
    tell = progress or (lambda stage, done: None)
    gaps = induct(ruleset, ruleset.theorems, seconds=seconds, progress=lambda case, done: tell(case, done * 0.8))
    observer = Observer(ruleset)
    reach = Reach(observer, {})
    wanted = {
        name: goals.clashing(observer) if name == NO_CLASH else goals.breaking(observer, ruleset.theorems[name])
        for name in gaps
    }
    tell("counterexamples" if gaps else "witnesses", 0.85)
    games = reach.by_play(wanted, 3000)
    games |= reach.by_solver({n: goal for n, goal in wanted.items() if n not in games}, depth, min(seconds, 15))
    texts = {name: ruleset.say(theorem.shape.text) for name, theorem in ruleset.theorems.items()}
    theorems = []
    for name, text in (texts | {NO_CLASH: _CLASH_TEXT}).items():
        if name in games:
            theorems.append(Proof(name, text, "refuted", game=reach.short(wanted[name], games[name])))
        elif name in gaps:
            theorems.append(Proof(name, text, "unknown", _why(gaps[name], reach.depth, sorted(set(gaps) - {name}))))
        else:
            theorems.append(Proof(name, text, "proved"))
    return Proofs(theorems, witnesses(observer))


def _why(gap: Gap, depth: int, others: list[str]) -> str:
    if gap.answer != SAT:
        return f"The solver gave up on `{gap.case}`."
    leaning = f" It may also lean on a theorem that does not hold: {', '.join(others)}." if others else ""
    return (
        f"The induction step for `{gap.case}` fails from a state that may be unreachable: {gap.state}. "
        f"Neither random play nor the solver (up to {max(depth, 0)} actions) found a game that breaks the theorem, "
        f"so a helper invariant is probably missing: add an `always` theorem that rules this state out.{leaning}"
    )


def witnesses(observer: Observer) -> dict[str, Scenario | None]:
    """A game in which each rule applies, and one in which each premise holds: without them a proof may be empty."""
    ruleset, reach = observer.ruleset, Reach(observer, {})
    wanted = {name: goals.deciding(observer, name) for name, rule in ruleset.rules.items() if rule.clauses}
    for theorem in ruleset.theorems.values():
        for step in dict.fromkeys(claim.written for claim in theorem.claims):
            claims = [claim for claim in theorem.claims if claim.written == step]
            wanted[f"{theorem.id}, premise {step + 1}"] = goals.meeting(observer, claims)
    found = reach.by_play(wanted, 2000)
    found |= reach.by_solver({name: goal for name, goal in wanted.items() if name not in found}, 3, 5)
    return {name: found.get(name) for name in wanted}
