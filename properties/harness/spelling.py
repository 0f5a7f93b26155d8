"""Tells a mistyped name from one that only this ruleset lacks, so that a typo fails its property."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import cache

from prosiaki_ref.language.errors import unknown
from prosiaki_ref.language.loader import load_ruleset
from prosiaki_ref.language.ruleset import Ruleset

from .names import Names


class Spelling:
    """The rules, types of step and card values that a property may name, in Prosiaki's names."""

    def __init__(self, ruleset: Ruleset, names: Names, starts: Collection[str], numbers: Collection[str]) -> None:
        own = _named_by(ruleset)
        self._known = {kind: names.usual(own[kind]) | usual for kind, usual in _written_for().items()}
        self._known["type of step"].update(starts)
        self._known["card value"].update(numbers)

    def check(self, kind: str, names: Iterable[str]) -> None:
        """Raises SpecError, with a suggestion, at the first name that is no such thing."""
        for name in names:
            if name not in self._known[kind]:
                raise unknown(kind, name, self._known[kind])


@cache
def _written_for() -> dict[str, set[str]]:
    return _named_by(load_ruleset("svintus"))  # It has all the names of `prosiaki`, and its own.


def _named_by(ruleset: Ruleset) -> dict[str, set[str]]:
    kinds = {"rule": ruleset.rules, "type of step": ruleset.actions, "card value": ruleset.card_names}
    return {kind: set(map(str, names)) for kind, names in kinds.items()}
