"""A bend is the smallest departure from the rules: one condition forced, one number off by one, one effect skipped.

A game that a bend changes is a game in which that spot alone decides. Cases are chosen by it, a rule counts as
exercised by it, and a fault is blamed on the bend that comes closest to it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..language.ruleset import Ruleset

Watch = Callable[[int, Any], Any]
Trace = list[tuple[int, Any]]


class Bend(NamedTuple):
    site: int
    way: str  # true, false, more or less

    def watcher(self) -> Watch:
        bent, way = self
        if way in ("true", "false"):
            return lambda site, value: way == "true" if site == bent else value
        return lambda site, value: value + (1 if way == "more" else -1) if site == bent else value


def all_bends(ruleset: Ruleset) -> list[Bend]:
    ways = {"number": ("more", "less"), "effect": ("false",), "concerns": ()}
    return [Bend(site.index, way) for site in ruleset.sites for way in ways.get(site.kind, ("true", "false"))]


def silences(ruleset: Ruleset, bend: Bend) -> bool:
    """The bend stops a rule from permitting, refusing or doing something. Only a rule at work shows it."""
    site = ruleset.sites[bend.site]
    if site.procedure in ruleset.definitions:
        return bend.way != "true"
    return (site.kind, bend.way) in (("allow", "false"), ("require", "true"), ("effect", "false"))


def overrules(ruleset: Ruleset, bend: Bend) -> bool:
    """The bend denies a ruling that is in force."""
    return ruleset.sites[bend.site].ruling is not None and bend.way == "false"


def tracer(trace: Trace) -> Watch:
    note = trace.append

    def watch(site: int, value: Any) -> Any:
        note((site, value))
        return value

    return watch


def touched(ruleset: Ruleset, trace: Iterable[tuple[int, Any]]) -> list[Bend]:
    """The bends that would have changed some value in this trace."""
    found: dict[Bend, None] = {}
    for site, value in trace:
        kind = ruleset.sites[site].kind
        for way in ("more", "less") if kind == "number" else ("false" if value else "true",) * (kind != "concerns"):
            found[Bend(site, way)] = None
    return list(found)
