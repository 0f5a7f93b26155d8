"""`exceptions`: where an inherited theorem is not claimed, and where an inherited history goes another way."""

from __future__ import annotations

from collections.abc import Sequence

from .checker import Checker, negated
from .clauses import named_actions
from .errors import SpecError, place_of, unknown
from .layers import Layers
from .ruleset import DEAL, Ruleset
from .scope import Scope
from .shapes import ExceptionShape
from .tree import FLAG, YES, Node


def check_exceptions(layers: Layers) -> None:
    history = {*layers.history, *(name for theorem in layers.theorems.values() for name in theorem.history)}
    for each in layers.exceptions:
        place = place_of(next(filter(None, (*each.theorems, each.history, *each.after, each.when, each.value)), None))
        if bool(each.theorems) == bool(each.history) or bool(each.history) != bool(each.value):
            raise SpecError(place or layers.start, "an exception has either `theorems`, or `history` and `is`")
        if each.history and not each.after:
            raise SpecError(place, "say `after` which action this history goes another way")
        if each.history and each.history not in history and each.history not in layers.removed:
            raise unknown("history", each.history, history)
        for name in each.theorems:
            if name not in layers.theorems and name not in layers.removed:
                raise unknown("theorem", name, layers.theorems)
            if name in layers.theorems and not all(0 < n <= len(layers.theorems[name].steps) for n in each.premises):
                raise SpecError(name.place, f"{name} has {len(layers.theorems[name].steps)} premises, counted from 1")


def covers(ruleset: Ruleset, exception: ExceptionShape, index: int, action: str) -> bool:
    """Whether it is made to this entry of a theorem's `steps`, for this action."""
    if exception.premises and index + 1 not in exception.premises:
        return False
    return action in named_actions(ruleset, exception.after, DEAL) if exception.after else bool(exception.premises)


def applies(checker: Checker, exception: ExceptionShape, scope: Scope) -> Node:
    return checker.read(exception.when, scope, FLAG) if exception.when else YES


def outside(checker: Checker, exceptions: Sequence[ExceptionShape], scope: Scope) -> Node | None:
    """That none of them applies. None if one always does."""
    tests = [applies(checker, each, scope) for each in exceptions]
    return None if YES in tests else Node("and", FLAG, tuple(map(negated, tests))) if tests else YES
