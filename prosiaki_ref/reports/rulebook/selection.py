"""Which rules, theorems and invariants the names on the command line ask for."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from ...language.errors import closest, plain, unknown
from ...language.ruleset import Ruleset, Theorem, group_of
from ...language.shapes import RuleShape
from ...language.theorems import named_theorems


class Selection(NamedTuple):
    rules: list[RuleShape]
    theorems: list[Theorem]
    invariants: list[str]


def select(ruleset: Ruleset, names: Collection[str]) -> Selection:
    """Returns what the names ask for, or every rule if there are none. Raises SpecError for an unknown name.

    A group such as `stack` has both rules and theorems. It stands for the rules, which list their theorems.
    """
    of_rules = _ids_and_groups(ruleset.rules)
    of_theorems = _ids_and_groups(ruleset.theorems) - of_rules | {*ruleset.theorems, *ruleset.invariants}
    known = of_rules | of_theorems
    for name in names:
        if plain(name) not in known:
            raise unknown("theorem" if closest(name, known) in known - of_rules else "rule", name, known)
    wanted = set(map(plain, names))
    theorems = {each.id for name in wanted & of_theorems for each in named_theorems(ruleset, name)}
    return Selection(
        rules=[rule for name, rule in ruleset.rules.items() if not names or wanted & {name, group_of(name)}],
        theorems=[theorem for name, theorem in ruleset.theorems.items() if name in theorems],
        invariants=[name for name in ruleset.invariants if name in wanted],
    )


def _ids_and_groups(ids: Collection[str]) -> set[str]:
    return {*ids, *map(group_of, ids)}
