"""How well a check explains an engine that differs from the rules in several ways."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from .markdown import names, share, table
from .told import MOST_UNCHECKED

MOST_FAILURES_A_CAUSE = 1.15
LEAST_EXACT = 0.75  # of the causes


@dataclass(frozen=True)
class Explained:
    engine: str
    causes: int
    blamed: Sequence[str]  # the rule of each failure
    exact: int  # causes that have an exact patch
    unchecked: Sequence[str]
    raised: bool = False

    @property
    def misses(self) -> list[str]:
        """The targets that this engine misses, when it is held to them alone."""
        missed = {
            "too many failures": len(self.blamed) > self.causes * MOST_FAILURES_A_CAUSE,
            "too many rules unchecked": len(self.unchecked) > MOST_UNCHECKED,
            "too few exact patches": self.exact < self.causes * LEAST_EXACT,
        }
        return ["it raised"] if self.raised else [target for target, is_missed in missed.items() if is_missed]

    def __str__(self) -> str:
        counts = f"{self.causes} causes, {len(self.blamed)} failures, {self.exact} exact"
        return f"{counts}, {len(self.unchecked)} other rules unchecked"


def explained_tables(groups: Mapping[str, Sequence[Explained]]) -> Iterator[str]:
    """Yields the figures of each group, and the engines that miss a target."""
    heads = (
        "Causes",
        f"Failures for each cause (at most {MOST_FAILURES_A_CAUSE})",
        "Other rules unchecked: median, most",
        f"Engines with at most {MOST_UNCHECKED} unchecked",
        f"Causes with an exact patch (at least {LEAST_EXACT:.0%})",
    )
    yield table(("Engines", "Tried", *heads), ([name, *_figures(group)] for name, group in groups.items() if group))
    rows = [
        [each.engine, ", ".join(each.misses), each.causes, names(each.blamed), each.exact, names(each.unchecked)]
        for group in groups.values()
        for each in group
        if each.misses
    ]
    if rows:
        yield table(("Misses a target", "How", "Causes", "Blamed", "Exact", "Others unchecked"), rows)


def _figures(group: Sequence[Explained]) -> list[object]:
    causes, unchecked = sum(each.causes for each in group), [len(each.unchecked) for each in group]
    # A check that raised has no failures, so its causes would flatter the ratio.
    judged = sum(each.causes for each in group if not each.raised)
    return [
        len(group),
        causes,
        f"{sum(len(each.blamed) for each in group) / judged:.2f}" if judged else "",
        f"{median(unchecked):g}, {max(unchecked)}",
        share(sum(count <= MOST_UNCHECKED for count in unchecked), len(group)),
        share(sum(each.exact for each in group), causes),
    ]
