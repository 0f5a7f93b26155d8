"""What a check says of an engine, set against the faults that are on."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from prosiaki_ref.conformance.check import check
from prosiaki_ref.conformance.results import Options, Report
from prosiaki_ref.language.patches import Patch

from .running import Run
from .seeded import Seeded, command, shipped

MOST_UNCHECKED = 2  # other rules, for an engine with several differences
# How the reason begins for a rule that the engine's hello rules out.
_UNCLAIMED = ("the engine does not claim it", "the engine has ", "the engine's hello does not list")


def is_exact(patch: Patch | None) -> bool:
    """Returns whether there is a patch, and it leaves nothing `unspecified`."""
    return patch is not None and not any(c.unspecified for rule in patch.file.rules for c in rule.clauses)


def others_unchecked(report: Report) -> list[str]:
    """Returns the rules that neither passed nor failed, although they can arise and the engine claims them."""
    unchecked = (rule for rule in report.rules if rule.status == "unchecked" and rule.can_arise)
    return [str(rule.id) for rule in unchecked if not rule.reason.startswith(_UNCLAIMED)]


def passed_rules(report: Report) -> frozenset[str]:
    return frozenset(str(rule.id) for rule in report.rules if rule.status == "passed")


class Said(NamedTuple):
    """One failure."""

    rule: str
    expected: str
    observed: str
    exact: bool = False  # It has a patch, with no `unspecified`.


@dataclass(frozen=True)
class Told:
    """What one check said of an engine with these faults."""

    faults: tuple[Seeded, ...]
    failures: list[Said]
    actions: list[int]  # for each failure, with those of any earlier games that it needs
    reproducible: bool
    passed: frozenset[str]
    unchecked: Sequence[str] = ()  # the other rules that can arise and that the engine claims
    raised: bool = False

    def __str__(self) -> str:
        failures = ", ".join(each.rule + " (no exact patch)" * (not each.exact) for each in self.failures)
        return f"{failures or 'no failure'}; {len(self.unchecked)} other rules unchecked"

    @property
    def blamed(self) -> list[str]:
        return [failure.rule for failure in self.failures]

    @property
    def named(self) -> int:
        """The most faults that can each be given a failure of their own, with a rule among their labels."""
        return len(matched(self.faults, self.blamed))

    @property
    def exactly_patched(self) -> set[Seeded]:
        """The most faults that can each be given a failure of their own that has an exact patch."""
        return matched(self.faults, [failure.rule for failure in self.failures if failure.exact])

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
        [Said(str(each.rule), each.expected, each.observed, is_exact(each.patch)) for each in report.failures],
        [sum(len(game.actions) for game in failure.games) for failure in report.failures],
        all(failure.reproducible for failure in report.failures),
        passed_rules(report),
        others_unchecked(report),
    )


def told_nothing(faults: tuple[Seeded, ...]) -> Told:
    """Returns what stands for a check that raised: no fault found, and every rule unchecked."""
    return Told(faults, [], [], False, frozenset(), list(map(str, shipped().rules)), raised=True)


def told_singly(run: Run, label: str, faults: Sequence[Seeded]) -> list[Told]:
    """Returns what a check says of each fault, when it is the only one."""
    return run.each(label, told_of, [(fault,) for fault in faults], told_nothing, str)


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
