"""What a check says of an engine, set against the faults that are on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from prosiaki_ref.conformance.check import check
from prosiaki_ref.conformance.results import Options

from .seeded import Seeded, command, shipped


class Said(NamedTuple):
    """One failure."""

    rule: str
    expected: str
    observed: str


@dataclass(frozen=True)
class Told:
    """What one check said of an engine with these faults."""

    faults: tuple[Seeded, ...]
    failures: list[Said]
    actions: list[int]  # for each failure, with those of any earlier games that it needs
    reproducible: bool
    passed: frozenset[str]

    @property
    def blamed(self) -> list[str]:
        return [failure.rule for failure in self.failures]

    @property
    def named(self) -> int:
        """The most faults that can each be given a failure of their own, with a rule among their labels."""
        return len(matched(self.faults, self.blamed))

    @property
    def wrong(self) -> list[str]:
        return [rule for rule in self.blamed if not any(rule in fault.rules for fault in self.faults)]

    @property
    def surplus(self) -> int:
        return max(0, len(self.failures) - len(self.faults))

    @property
    def missed(self) -> list[Seeded]:
        """Whichever of its labels such a fault breaks, a broken rule was passed."""
        return [fault for fault in self.faults if self.passed.issuperset(fault.rules)]

    @property
    def first_passed(self) -> list[Seeded]:
        return [fault for fault in self.faults if fault.rules[0] in self.passed]


def told_of(faults: tuple[Seeded, ...], flags: Sequence[str] = (), budget: int | None = None) -> Told:
    report = check(shipped(), [*command(faults), *flags], Options(budget=budget))
    return Told(
        faults,
        [Said(failure.rule, failure.expected, failure.observed) for failure in report.failures],
        [sum(len(game.actions) for game in failure.games) for failure in report.failures],
        all(failure.reproducible for failure in report.failures),
        frozenset(rule.id for rule in report.rules if rule.status == "passed"),
    )


def matched(faults: Sequence[Seeded], blamed: Sequence[str]) -> set[Seeded]:
    """The faults of a maximum matching to failures, by augmenting paths. Earlier faults win a tie."""
    owners: dict[int, Seeded] = {}

    def place(fault: Seeded, tried: set[int]) -> bool:
        for failure, rule in enumerate(blamed):
            if rule in fault.rules and failure not in tried:
                tried.add(failure)
                if failure not in owners or place(owners[failure], tried):
                    owners[failure] = fault
                    return True
        return False

    return {fault for fault in faults if place(fault, set())}
