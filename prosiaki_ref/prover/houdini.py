"""Finds helper invariants by the Houdini method: of the candidates that games do not refute, keep an inductive set.

A candidate is up to three atoms or their negations, joined by `or`. Those are too many to hand to the solver, so one
is taken up only when it rules out a state from which a step fails, and has to be kept by every step only once a proof
leans on it. Where no candidate rules such a state out, the state after it counts as one that games reach, and the
candidates that are false there go. Nothing here is trusted: the helpers are proved afterwards like any theorem.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from math import prod
from typing import NamedTuple

from ..engine.compiled.expressions import Frame
from ..language.checker import negated
from ..language.tree import FLAG, Node
from .atoms import ANY_SEAT, for_every
from .induction import Case, Induction
from .moments import Moment, Observer
from .script import Term
from .solver import SAT, UNKNOWN, Solver
from .translation import View
from .world import Picture

_QUESTIONS = 1500  # in all, before it gives up
_AT_ONCE = 30  # candidates taken up against one state
_LONE_ATOM = 10  # One that is always true ranks with a longer candidate that so many samples might have broken.
_PLAIN = 5  # terms, as in `colour of drawn is colour of top`
Row = int
"""A bit for each atom: its value in one state, with one seat as the seat in question."""


class Literal(NamedTuple):
    atom: int
    value: bool


Candidate = tuple[Literal, ...]


class Samples:
    """Rows that every invariant has to hold of."""

    def __init__(self, rows: Iterable[Row], atoms: int) -> None:
        self.rows = sorted(set(rows))
        bits = [format(row, f"0{atoms}b")[::-1] for row in reversed(self.rows)]
        self.columns = [int("".join(column), 2) for column in zip(*bits, strict=True)] if bits else [0] * atoms

    def add(self, row: Row) -> None:
        for atom in _bits(row):
            self.columns[atom] |= 1 << len(self.rows)
        self.rows.append(row)

    def against(self, row: Row, size: int) -> list[Candidate]:
        """Candidates of this size that are false of the row and true of all samples."""
        every = (1 << len(self.rows)) - 1
        agreeing = [column if row >> atom & 1 else every ^ column for atom, column in enumerate(self.columns)]
        # A candidate has to tell each sample from the row, so the nearest samples leave the fewest ways to go on.
        nearest = sorted(range(len(self.rows)), key=lambda index: (self.rows[index] ^ row).bit_count())

        def covers(left: int, size: int) -> Iterator[tuple[int, ...]]:
            index = next((index for index in nearest if left >> index & 1), None)
            for atom in range(len(agreeing)) if index is None else _bits(self.rows[index] ^ row):
                rest = left & agreeing[atom]
                if size == 1 and not rest:
                    yield (atom,)
                elif size > 1 and rest:
                    yield from ((atom, *more) for more in covers(rest, size - 1))

        found = sorted({tuple(sorted(atoms)) for atoms in covers(every, size)})
        return [tuple(Literal(a, not row >> a & 1) for a in atoms) for atoms in found]

    def doubt(self, candidate: Candidate) -> float:
        """It is less likely to hold by luck, the more samples would break it if its atoms were independent."""
        total = max(len(self.rows), 1)
        shares = [abs(value - self.columns[atom].bit_count() / total) for atom, value in candidate]
        return -(total * prod(shares) if shares[1:] else _LONE_ATOM)


def _bits(row: Row) -> Iterator[int]:
    while row:
        yield (lowest := row & -row).bit_length() - 1
        row ^= lowest


def _holds(candidate: Candidate, rows: Iterable[Row]) -> bool:
    return all(any(row >> atom & 1 == value for atom, value in candidate) for row in rows)


@dataclass
class _Atoms:
    """The atoms in one state of a case: for each seat, a constant for each."""

    case: Case
    by_seat: list[list[str]]
    named: dict[Candidate, str] = field(default_factory=dict)

    def constant(self, candidate: Candidate) -> str:
        if candidate not in self.named:
            self.named[candidate] = self.case.rules.script.named(self.term(candidate))
        return self.named[candidate]

    def term(self, candidate: Candidate) -> Term:
        script, world = self.case.rules.script, self.case.rules.world
        return script.all(
            script.implies(
                world.seated(seat),
                script.any(row[atom] if value else script.no(row[atom]) for atom, value in candidate),
            )
            for seat, row in enumerate(self.by_seat)
        )

    def rows(self, solver: Solver) -> set[Row]:
        rows = self.by_seat[: solver.value(self.case.rules.world.players)]
        values = {constant: solver.value(constant) for constant in {constant for row in rows for constant in row}}
        return {sum(values[constant] << atom for atom, constant in enumerate(row)) for row in rows}


class _GaveUp(Exception):
    pass


class Houdini:
    def __init__(self, induction: Induction, observer: Observer, atoms: list[Node], moments: Iterable[Moment]) -> None:
        self.induction, self.atoms = induction, atoms
        self.per_seat = [ANY_SEAT in atom.walk() for atom in atoms]
        self.long = [len(list(atom.walk())) > _PLAIN for atom in atoms]
        self.samples = Samples(self._sampled(observer, moments), len(atoms))
        self.goals = set(induction.goals)
        self.candidates: list[Candidate] = []  # those that are taken up
        self.needed: list[Candidate] = []  # those of them that some proof leans on
        self.questions = 0

    def helpers(self) -> list[Node]:
        # The starts come first, since they refute a candidate for the least effort.
        cases = [self._case(name) for name in reversed(self.induction.names)]
        with suppress(_GaveUp):
            while self.goals and sum(self._learn(*case) for case in cases):
                pass
        return [self._invariant(candidate) for candidate in self.needed] if self.goals else []

    def _sampled(self, observer: Observer, moments: Iterable[Moment]) -> Iterator[Row]:
        writer, frame = observer.writer, Frame({ANY_SEAT.value: "who"}, "S")
        terms: dict[bool, list[str]] = {False: [], True: []}
        for place, atom in enumerate(self.atoms):
            terms[self.per_seat[place]].append(f"({writer.source(atom, frame)} and {1 << place})")
        shared, own = (writer.define(f"made = lambda S, R, who: sum([{', '.join(each)}])") for each in terms.values())
        for moment in moments:
            self.induction.limit.check()
            row = shared(moment.new, moment.rulings, None)
            yield from (row + own(moment.new, moment.rulings, who) for who in range(len(moment.new.hands)))

    def _case(self, name: str) -> tuple[Case, Solver, _Atoms | None, _Atoms]:
        def both(case: Case) -> tuple[_Atoms | None, _Atoms]:
            before = self._named(case, case.before) if case.goes_on else None
            return before, self._named(case, case.after)

        case, (before, after) = self.induction.case(name, both, self.induction.goals)
        return case, Solver(case.rules.script, self.induction.limit, self.induction.effort), before, after

    def _named(self, case: Case, state: Picture) -> _Atoms:
        rules, rows = case.rules, list[list[str]]()
        for seat in range(rules.world.seats):
            view = View(state, {ANY_SEAT.value: seat})
            rows.append(
                [
                    rules.script.named(rules.value(atom, view)) if own or not seat else rows[0][place]
                    for place, (atom, own) in enumerate(zip(self.atoms, self.per_seat, strict=True))
                ]
            )
        return _Atoms(case, rows)

    def _learn(self, case: Case, solver: Solver, before: _Atoms | None, after: _Atoms) -> bool:
        """Until the step keeps the needed candidates and meets no goal. Says whether there was anything to learn."""
        script, learnt = case.rules.script, False
        while True:
            failed = self.induction.goals.keys() - self.goals
            met = {name: constant for name, constant in case.met.items() if name in self.goals}
            broken = script.any([*met.values(), *(script.no(after.term(each)) for each in self.needed)])
            asked = [script.named(broken), *(each for name, each in case.assumed.items() if name not in failed)]
            asked += map(before.constant, self.needed) if before else ()
            if not self.goals or not self._possible(solver, asked):
                return learnt
            learnt = True
            if before and (more := self._ruling_out(solver, asked, before)):
                self.needed += more
                continue
            for row in (rows := sorted(after.rows(solver))):
                self.samples.add(row)
            self.needed, self.candidates = (
                [c for c in each if _holds(c, rows)] for each in (self.needed, self.candidates)
            )
            self.goals -= {name for name, constant in met.items() if solver.value(constant)}

    def _possible(self, solver: Solver, assumed: list[str]) -> bool:
        self.questions += 1
        if self.questions > _QUESTIONS or (answer := solver.ask(assumed)) == UNKNOWN:
            raise _GaveUp
        return answer == SAT

    def _ruling_out(self, solver: Solver, asked: list[str], before: _Atoms) -> list[Candidate]:
        """A few candidates under which the step cannot fail. If there are none, the solver is left with such a step."""
        while self._possible(solver, [*asked, *map(before.constant, self.candidates)]):
            rows = sorted(before.rows(solver))
            found = (self.samples.against(row, size) for size in (1, 2, 3) for row in rows)
            more = [each for some in islice(found, 2 * len(rows)) for each in some] or next(filter(None, found), [])
            if not more:
                return []
            self.candidates += sorted(dict.fromkeys(more), key=self._rank)[:_AT_ONCE]
        ranked, size = sorted((each for each in self.candidates if each not in self.needed), key=self._rank), 4
        while self._possible(solver, [*asked, *map(before.constant, ranked[:size])]):
            size *= 2
        core = solver.needed()
        kept = [each for each in ranked[:size] if before.constant(each) in core]
        for each in kept[::-1]:
            if not self._possible(solver, [*asked, *(before.constant(other) for other in kept if other != each)]):
                kept.remove(each)
        return kept

    def _rank(self, candidate: Candidate) -> tuple[bool, bool, float]:
        """The plainest first: among many long atoms, some fit the samples by luck."""
        return len(candidate) > 2, any(self.long[atom] for atom, _ in candidate), self.samples.doubt(candidate)

    def _invariant(self, candidate: Candidate) -> Node:
        parts = tuple(self.atoms[atom] if value else negated(self.atoms[atom]) for atom, value in candidate)
        body = Node("or", FLAG, parts) if parts[1:] else parts[0]
        return for_every(ANY_SEAT, body) if ANY_SEAT in body.walk() else body
