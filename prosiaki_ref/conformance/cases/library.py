"""The prepared cases for one ruleset, engine profile and choice of rulings."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ...engine.machine import Machine
from ...engine.replay import examples
from ...explore.bends import Bend, all_bends
from ...explore.plans import Plan
from ...language.actions import Action
from ...language.deck import plain
from ...language.ruleset import DEAL, Ruleset
from ...language.tables import Table
from ..judge.profile import Profile, plain_profile
from .cache import remembered
from .search import Search
from .solved import ask_the_solver

_SEARCH_STEPS = 22_000
_RULING_STEPS = 8_000


@dataclass(frozen=True)
class Case:
    id: str
    rule: str
    table: Table
    actions: tuple[Action, ...]
    decides: tuple[Bend, ...] = ()

    @property
    def plan(self) -> Plan:
        return Plan(self.table, self.actions)


@dataclass(frozen=True)
class Library:
    cases: list[Case]
    impossible: frozenset[str]  # rules that the solver has shown never to apply


def default_cases(ruleset: Ruleset, rulings: Mapping[str, str] | None = None) -> list[Case]:
    """The cases for an engine that has every rule, aimed at these rulings."""
    return library(plain_profile(ruleset), Machine(ruleset).rulings(rulings or {})).cases


def library(profile: Profile, rulings: tuple[str, ...], only_rulings: bool = False) -> Library:
    """With `only_rulings`, just the few cases that tell the values of the rulings apart."""
    cases, impossible = remembered(
        repr((profile.key, rulings, only_rulings)), lambda: _make(profile, rulings, only_rulings)
    )
    return Library(
        [
            Case(name, rule, table, tuple(map(tuple, actions)), tuple(Bend(*bend) for bend in bends))
            for name, rule, table, actions, bends in cases
        ],
        frozenset(impossible),
    )


def _make(profile: Profile, rulings: tuple[str, ...], only_rulings: bool) -> Any:
    ruleset, sites = profile.ruleset, profile.ruleset.sites
    bends = [b for b in all_bends(ruleset) if sites[b.site].procedure != DEAL]
    bends = [
        b for b in bends if sites[b.site].rule not in profile.unclaimed and (sites[b.site].ruling or not only_rulings)
    ]
    search = Search(profile, rulings, bends, situations=not only_rulings)
    steps = 0
    worked = [] if only_rulings else list(_examples(profile, search))
    for _, _, plan in worked:
        search.play(0, plan)
    # Short games come first, so that each bend is shown in few actions.
    while steps < (_RULING_STEPS if only_rulings else _SEARCH_STEPS):
        steps += search.play(3 if steps < 1500 else search.random.choice((5, 7, 9, 12)))
        if only_rulings and {sites[b.site].ruling for b in search.open} <= _shown_rulings(search, bends):
            break
    search.probe()
    impossible = [] if only_rulings else ask_the_solver(profile, search)
    cases, names = list[tuple[Any, ...]](), Counter[str]()
    for plan, shown in search.best_first():
        decides = [each for each in shown if isinstance(each, Bend)]
        rule, name = _bend_name(ruleset, decides[0]) if decides else _situation_name(search, plan)
        cases.append((name, rule, plan.table, plan.actions, decides))
    # Straight after the cases that decide a bend, which come first.
    cut = sum(1 for case in cases if case[-1])
    cases[cut:cut] = _leftovers(search)
    cases += [(name, rule, plan.table, plan.actions, []) for name, rule, plan in worked]
    for index, (name, *rest) in enumerate(cases):
        names[name] += 1
        cases[index] = (name if names[name] == 1 else f"{name}-{names[name]}", *rest)
    return cases, impossible


def _leftovers(search: Search) -> Iterator[tuple[Any, ...]]:
    """Pairs of games: one leaves something to remember, and the next starts from the table where it stopped."""
    machine = search.machine
    for past in search.situations.leftovers.values() if search.situations else ():
        first = Plan(machine.loaded_table(past[0].before), tuple(step.action for step in past[:-1]))
        probe = Plan(machine.loaded_table(past[-1].before), (past[-1].action,))
        if machine.loadable(past[-1].before, search.rulings) and search.explorer.game(search.rulings, 0, probe)[1]:
            rule = _situation_name(search, probe)[0]
            yield f"{rule}/old-game", rule, first.table, first.actions, []
            yield f"{rule}/new-game", rule, probe.table, probe.actions, []


def _shown_rulings(search: Search, bends: list[Bend]) -> set[str | None]:
    return {search.ruleset.sites[bend.site].ruling for bend in bends if bend not in search.open}


def _examples(profile: Profile, search: Search) -> Iterator[tuple[str, str, Plan]]:
    machine, limits = search.explorer.machine, profile.limits
    for rule in profile.ruleset.rules:
        for number, (example, _) in enumerate(examples(search.machine, rule), 1):
            if example.deal or rule in profile.unclaimed or example.table["play_pile"][0] in limits.unplayed:
                continue
            state = machine.start(example.table)
            plan = Plan(machine.loaded_table(state), tuple(move.action for move in example.moves))
            if limits.players[0] <= plan.seats <= limits.players[1] and machine.loadable(state, search.rulings):
                yield f"{rule}/example-{number}", rule, search.explorer.game(search.rulings, 0, plan)[0]


def _slug(text: str) -> str:
    signs = re.sub("<", " below ", re.sub(">", " above ", re.sub("=", " or at ", plain(text))))
    return re.sub(r"[^a-z0-9_]+", "-", signs).strip("-")[:70].strip("-")


def _bend_name(ruleset: Ruleset, bend: Bend) -> tuple[str, str]:
    site = ruleset.sites[bend.site]
    # A bend that forces "true" is shown by a game in which the condition is false.
    way = "done" if site.kind == "effect" else {"true": "no", "false": "yes"}.get(bend.way, f"not-{bend.way}")
    return site.rule, f"{site.rule}/{site.procedure}/{_slug(site.text)}/{way}"


def _situation_name(search: Search, plan: Plan) -> tuple[str, str]:
    """Named after what its last step does, which is the step that shows something new."""
    ruleset, (action, refusal, effects) = search.ruleset, search.explorer.game(search.rulings, 0, plan)[1][-1].shape
    rules = [ruleset.sites[site].rule for site in effects]
    rule = (
        search.machine.refusing(action, refusal)[0]
        if refusal or not rules
        else max(rules, key=list(ruleset.rules).index)
    )
    return rule, f"{rule}/{action}/{'refused' if refusal else 'accepted'}"
