"""Choosing rules by their ids and groups."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..language.deck import spelled
from ..language.errors import SpecError
from ..language.ruleset import Ruleset, group_of


def selected_rules(ruleset: Ruleset, only: Sequence[str] = (), skip: Sequence[str] = ()) -> frozenset[str] | None:
    """Returns the rules that `only` names and `skip` does not, or None if there is no filter.

    An entry may list several rules or groups, with commas between them.
    """
    if not only and not skip:
        return None
    chosen = (_named(ruleset, only) if only else set(map(str, ruleset.rules))) - _named(ruleset, skip)
    if not chosen:
        raise SpecError(None, "the filter selects no rule")
    return frozenset(chosen)


def _named(ruleset: Ruleset, entries: Iterable[str]) -> set[str]:
    known = {*ruleset.rules, *map(group_of, ruleset.rules)}
    names = {spelled("rule or group", name, known) for entry in entries for name in entry.split(",") if name.strip()}
    return {str(rule) for rule in ruleset.rules if rule in names or group_of(rule) in names}
