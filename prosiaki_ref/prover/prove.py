"""Proves a ruleset's theorems, and tells a false one from an empty one and from one that is beyond the prover."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from ..language.built_in import ALL_APPLY, CAN_BE_WON, NO_CLASH, NO_DEADLOCK
from ..language.errors import SpecError, quoted
from ..language.printing import as_text
from ..language.ruleset import Ruleset, Theorem
from ..language.scenario import Scenario
from . import built_in
from .clashes import clash_in
from .excuses import excuses
from .extensions import with_extension_sites
from .find import invariants
from .games import recorded
from .goals import Goal, breaking
from .induction import Induction, case_in_words
from .moments import Observer
from .premises import narrowed, premises, unconditional
from .prover import Prover
from .reach import EFFORT, Effort
from .solver import SAT
from .time_limit import OutOfTime, TimeLimit

Status = Literal["proved", "refuted", "empty", "unknown"]
_WHOLE_GAMES, _LONGEST = 40, 500
_DEPTH, _SHORT = 6, 4  # actions in the games that the solver searches: against a theorem, and for anything else
# The solver can need over 16 times the usual effort to find a game of six actions.
_LONG_EFFORT = Effort(80 * EFFORT, all_seats=True)
_OUT_OF_TIME = "The time ran out before this was settled."


@dataclass(frozen=True)
class Proof:
    id: str
    text: str
    status: Status = "proved"
    reason: str = ""
    game: Scenario | None = None  # a real one that breaks the theorem, replayed
    helpers: tuple[str, ...] = ()  # invariants that the prover found, and proved with it
    excused: bool = False  # It is empty only under this deck, a settled ruling or an `unspecified`.

    @property
    def failed(self) -> bool:
        return self.status == "refuted" or (self.status == "empty" and not self.excused)


@dataclass
class Proofs:
    theorems: list[Proof]
    obligations: Induction
    witnesses: dict[str, Scenario | None]  # for each rule and each premise, and for the win
    warnings: list[str] = field(default_factory=list)
    needed: list[str] = field(default_factory=list)  # theorems that were not asked for, and that these proofs assume


def prove(
    ruleset: Ruleset,
    seconds: float = 60,
    depth: int = _DEPTH,
    progress: Callable[[str, float], None] | None = None,
    timeout: float | None = None,
    only: Collection[str] | None = None,
) -> Proofs:
    """Returns a verdict on each theorem, or on those with the ids in `only`.

    The solver has `seconds` for each question. What is not settled after `timeout` is unknown.
    Raises Disagreement if a random game goes against a proof.
    """
    if not (taken := ruleset.theorems[NO_CLASH]).built_in:
        raise SpecError(taken.shape.id.place, f"the id {quoted(NO_CLASH)} is taken by a theorem that every ruleset has")
    limit = TimeLimit(seconds, timeout)
    asked = [name for name in ruleset.theorems if only is None or name in only]
    return limit.run(lambda: _proofs(ruleset, asked, limit, depth, progress or (lambda stage, done: None)))


def _proofs(
    ruleset: Ruleset, asked: list[str], limit: TimeLimit, depth: int, tell: Callable[[str, float], None]
) -> Proofs:
    prover = Prover(with_extension_sites(ruleset), limit)
    broken, wanted = breaches(prover.observer), _wanted(prover.observer)
    never, sometimes = (_flat({name: goals[name] for name in asked}) for goals in (broken, wanted))
    # Any proof may need what another theorem says of every state, so those are proved along with it.
    others = {key: goal for key, goal in _flat(broken).items() if goal.invariant and key not in never}
    try:
        _settle(prover, never, sometimes, others, depth, tell)
        verdicts = _Verdicts(prover, _excuses(prover, sometimes))
    except OutOfTime:
        prover.forget_untried()
        # Whether an impossible premise or rule is a failure depends on its excuses, which are not known.
        for name in sometimes.keys() - {_WIN}:
            prover.proved.pop(name, None)
        verdicts = _Verdicts(prover, {}, out_of_time=True)
    theorems = [verdicts.on(ruleset.theorems[name], [*broken[name]], [*wanted[name]]) for name in asked]
    assumed = others.keys() & {key for name in never for key in prover.rests_on(name)}
    needed = [name for name, goals in broken.items() if not assumed.isdisjoint(goals)]
    games = {name: prover.games.get(name) for name in sometimes}
    witnesses = {name: game and recorded(prover.observer.machine, game) for name, game in games.items()}
    warnings = [
        f"{name} is left out, since it does not fit these rules: {why}" for name, why in ruleset.outdated.items()
    ]
    obligations = replace(prover.whole(never), limit=TimeLimit(limit.each_question))
    return Proofs(theorems, obligations, witnesses, warnings + verdicts.warnings, needed)


def _settle(
    prover: Prover,
    never: dict[str, Goal],
    sometimes: dict[str, Goal],
    others: dict[str, Goal],
    depth: int,
    tell: Callable[[str, float], None],
) -> None:
    """Looks for a game or a proof for each goal, the quickest ways first. The `others` are proved only to help."""
    prover.begin(never | others, sometimes, lambda case, done: tell(case, done * 0.7))
    names = [*never, *sometimes]
    stages: dict[str, Callable[[list[str]], None]] = {
        "random games": prover.play,
        "helper invariants": lambda goals: prover.prove([*goals, *others]),
        "short games": partial(prover.search, depth=min(depth, _SHORT)),
        "every card": prover.prove_with_every_card,
        "longer games": lambda _: prover.search(never, depth, _LONG_EFFORT),
    }
    for done, (stage, settle) in enumerate(stages.items()):
        if prover.open(names):
            tell(stage, 0.75 + done / 25)
            settle(names)
    if _WIN in sometimes and _WIN not in prover.proved and not (_WIN in prover.games and prover.games[_WIN].deal):
        whole_games = prover.reach.games.whole_games(_WHOLE_GAMES, _LONGEST)
        prover.games |= prover.reach.among({_WIN: sometimes[_WIN]}, whole_games)


def _excuses(prover: Prover, sometimes: dict[str, Goal]) -> dict[str, str]:
    """Returns why a premise or rule is impossible, where the cause is an exception or one that `excuses` finds."""
    impossible = [name for name in sometimes if name in prover.proved and name != _WIN]
    excused = {name: "with its exceptions" for each in prover.ruleset.theorems.values() for name in narrowed(each)}
    return excused | excuses(prover, [n for n in impossible if n not in excused], lambda each: _flat(_wanted(each)))


_WIN = "the end of the game"
Goals = dict[str, dict[str, Goal]]
"""For each theorem, by their names."""


def _flat(goals: Goals) -> dict[str, Goal]:
    return {name: goal for each in goals.values() for name, goal in each.items()}


def breaches(observer: Observer) -> Goals:
    """What no game may do. A theorem's `always` stands apart, to help other proofs even if its `steps` fail."""
    always, found = invariants(observer), dict[str, dict[str, Goal]]()
    for name, theorem in observer.ruleset.theorems.items():
        found[name] = {f"{name}, always": always[name]} if theorem.always else {}
        found[name] |= {f"{name}, steps": breaking(observer, theorem.claims)} if theorem.claims else {}
        if theorem.built_in and name in (NO_CLASH, NO_DEADLOCK):
            found[name] = {f"{name}, always": (built_in.clashing if name == NO_CLASH else built_in.stuck)(observer)}
    return found


def _wanted(observer: Observer) -> Goals:
    """What some game has to do."""
    found = {name: premises(observer, theorem) for name, theorem in observer.ruleset.theorems.items()}
    for name, theorem in observer.ruleset.theorems.items():
        if theorem.built_in and name in (ALL_APPLY, CAN_BE_WON):
            found[name] = built_in.applying(observer) if name == ALL_APPLY else {_WIN: built_in.winning(observer)}
    return found


class _Verdicts:
    def __init__(self, prover: Prover, excuses: dict[str, str], out_of_time: bool = False) -> None:
        self.out_of_time = out_of_time
        self.prover, self.excuses, self.warnings = prover, excuses, list[str]()

    def on(self, theorem: Theorem, breaches: list[str], wanted: list[str]) -> Proof:
        prover = self.prover
        proof = Proof(theorem.id, prover.ruleset.say(theorem.shape.text))
        if self.out_of_time and self._unsettled(theorem, breaches, wanted):
            return replace(proof, status="unknown", reason=_OUT_OF_TIME)
        if theorem.built_in and theorem.id in (ALL_APPLY, CAN_BE_WON):
            return self._on_rules(proof, wanted) if theorem.id == ALL_APPLY else self._on_winning(proof)
        for name in breaches:
            if name in prover.games:
                game = prover.reach.short(prover.goals[name], prover.games[name])
                reason = clash_in(prover.observer, game) if theorem.id == NO_CLASH else ""
                return replace(proof, status="refuted", reason=reason, game=game)
        for name in prover.open(breaches):
            return replace(proof, status="unknown", reason=self._why_unknown(name))
        if wanted and not unconditional(theorem) and all(name in prover.proved for name in wanted):
            excuse = next((self.excuses[name] for name in wanted if name in self.excuses), None)
            reason = f"Its premise can never hold{f', but only {excuse}' if excuse else ''}, so it says nothing."
            return replace(proof, status="empty", reason=reason, excused=bool(excuse))
        self._warn(wanted, "hold")
        helpers = dict.fromkeys(as_text(each) for name in breaches for each in prover.helpers_of(name))
        return replace(proof, helpers=tuple(helpers))

    def _unsettled(self, theorem: Theorem, breaches: list[str], wanted: list[str]) -> bool:
        """Returns whether more work could change the theorem's status. With no premise witnessed, it may be empty."""
        prover = self.prover
        if theorem.built_in and theorem.id in (ALL_APPLY, CAN_BE_WON):
            return bool(prover.open(wanted))
        if any(name in prover.games for name in breaches):
            return False
        may_be_empty = bool(wanted) and not unconditional(theorem) and prover.games.keys().isdisjoint(wanted)
        return may_be_empty or bool(prover.open(breaches))

    def _warn(self, wanted: list[str], verb: str) -> None:
        for name in wanted:
            if name in self.prover.proved:
                self.warnings.append(f"{name} can never {verb} {self.excuses.get(name, '')}".rstrip())
            elif name not in self.prover.games:
                self.warnings.append(f"no game was found for {name}, so it may never {verb}")

    def _on_rules(self, proof: Proof, rules: list[str]) -> Proof:
        self._warn([rule for rule in rules if rule in self.excuses], "apply")
        if idle := [rule for rule in rules if rule in self.prover.proved and rule not in self.excuses]:
            reason = f"These never permit, refuse or do anything, as induction shows: {', '.join(idle)}."
            return replace(proof, status="refuted", reason=reason)
        if unseen := list(self.prover.open(rules)):
            reason = f"No game was found for these, and no proof that there is none: {', '.join(unseen)}."
            return replace(proof, status="unknown", reason=f"{reason} A worked example of the rule would settle it.")
        return proof

    def _on_winning(self, proof: Proof) -> Proof:
        prover, reach = self.prover, self.prover.reach
        if _WIN in prover.proved:
            return replace(proof, status="refuted", reason="No action ever ends the game, as induction shows.")
        if _WIN not in prover.games:
            return replace(proof, status="unknown", reason=f"No game was found that ends. {reach.told(_WIN)}")
        if not prover.games[_WIN].deal and not self.out_of_time:
            self.warnings.append(
                f"a game was won from a loaded table, but none of {_WHOLE_GAMES} random ones from a deal"
            )
        return proof

    def _why_unknown(self, name: str) -> str:
        gap = self.prover.gaps[name]
        case = case_in_words(gap.case)
        failure = (
            f"Induction could not prove it for {case}, and no helper invariant was found that closes the gap. "
            "If the theorem is true, an `always` theorem of your own that says why may let the proof go through."
            if gap.answer == SAT
            else f"The solver gave up on proving it for {case}."
        )
        return f"{failure} No game was found that breaks the theorem. {self.prover.reach.told(name)}"
