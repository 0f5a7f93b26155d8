"""A case is there for its last step. One fault should not hide another, so this finds some other way to get there."""

from __future__ import annotations

from dataclasses import replace

from ...engine.model import Rulings
from ...engine.replay import START
from ...generate.novelty_search import NoveltySearch, Path
from ...generate.plans import Plan
from ..cases.library import Case


def detour(explorer: NoveltySearch, rulings: Rulings, case: Case, step: int) -> Case | None:
    """The case without that step."""
    machine, actions, past = explorer.machine, case.actions, explorer.game(rulings, 0, case.plan)
    if step == START or step + 1 >= len(actions) or len(past) < len(actions):
        return None
    later = [index for index in range(step + 1, len(actions)) if machine.can_load(past[index].before, rulings)]
    ways = [Plan(case.table, actions[:step] + actions[step + 1 :])]
    ways += [Plan(machine.loaded_table(past[index].before), actions[index:]) for index in later]
    ends = [(way, steps[-1].path) for way in ways if len(steps := explorer.game(rulings, 0, way)) == len(way.actions)]

    def own(path: Path) -> object:
        return path.refusal, [site for site in path.effects if machine.ruleset.sites[site].rule == case.rule]

    ends.sort(key=lambda end: end[1] != past[-1].path)
    way = next((way for way, path in ends if own(path) == own(past[-1].path)), None)
    return replace(case, table=way.table, actions=way.actions) if way else None
