"""Tells a mistyped name from one that only this ruleset lacks, so that a typo fails its property."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache

from prosiaki_ref.language.errors import closest, unknown
from prosiaki_ref.language.loader import load_ruleset
from prosiaki_ref.language.ruleset import Ruleset

from .names import Names

_ALIKE = 0.75  # as alike as a word of four letters is to itself with two of them swapped


class Spelling:
    """The rules, types of step and card values that a property may name, in Prosiaki's names."""

    def __init__(self, ruleset: Ruleset, names: Names, starts: Collection[str]) -> None:
        self._known = {kind: names.usual(own) | _written_for()[kind] for kind, own in _named_by(ruleset).items()}
        self._known["type of step"].update(starts)

    def check(self, kind: str, names: Iterable[str]) -> None:
        """Raises SpecError at the first unknown name that is nearly a known one.

        Any other unknown name may belong to a house rule that is not in force, and its property is only skipped.
        """
        known = self._known[kind]
        for name in names:
            if name not in known:
                if meant := closest(name, [each for each in known if abs(len(each) - len(name)) <= 1], _ALIKE):
                    raise unknown(kind, name, [meant])
                known.add(name)  # A claim checks its names at every step, and need not search each time.


@cache
def _written_for() -> dict[str, set[str]]:
    """Returns the names of each kind in the games that the properties were written for."""
    prosiaki, svintus = (_named_by(load_ruleset(name)) for name in ("prosiaki", "svintus"))
    return {kind: prosiaki[kind] | svintus[kind] for kind in prosiaki}


def _named_by(ruleset: Ruleset) -> dict[str, set[str]]:
    kinds = {"rule": ruleset.rules, "type of step": ruleset.actions, "card value": ruleset.card_names}
    return {kind: set(map(str, names)) for kind, names in kinds.items()}
