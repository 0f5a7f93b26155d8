"""The games that cover triples, as cases: the most for each action first."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from ...engine.model import Rulings
from ...generate.novelty_search import NoveltySearch
from ...generate.triples import Covering, Triples, TripleSearch, add, beyond, size
from ..oracle.profile import Profile
from .cache import has, remembered
from .library import Case

SEARCH_STEPS, _FURTHER_STEPS = 20_000, 2000
_FIRST = 30  # triples, for which the first game with a memory and an action counts on top: most faults need no more


@dataclass(frozen=True)
class TripleCase(Case):
    triples: int = 0  # that no earlier case covers


def _key(profile: Profile, rulings: Rulings) -> str:
    return repr((profile.key, dict(rulings), "triples"))


def are_prepared(profile: Profile, rulings: Rulings) -> bool:
    return has(_key(profile, rulings))


def triple_cases(profile: Profile, rulings: Rulings) -> list[TripleCase]:
    """Under other rulings than the usual ones most games cover the same, so the search only adds to those."""

    def make() -> list[TripleCase]:
        search = TripleSearch(NoveltySearch(profile.ruleset, profile.limits, Random(3)), rulings)
        usual = profile.ruleset.default_rulings
        games = [search.replayed(case.plan) for case in (triple_cases(profile, usual) if rulings != usual else ())]
        return list(_best_first(profile, [*games, *search.games(_FURTHER_STEPS if games else SEARCH_STEPS)]))

    return [
        TripleCase(c["id"], "", c["table"], tuple(map(tuple, c["actions"])), (), frozenset(c["rules"]), c["triples"])
        for c in remembered(_key(profile, rulings), make)
    ]


def _best_first(profile: Profile, games: list[Covering]) -> Iterator[TripleCase]:
    covered: Triples = {}

    def gain(game: Covering) -> tuple[Triples, int]:
        """The new triples, and the actions up to the last probe of one."""
        new: Triples = {}
        length = 0
        for index, shown in enumerate(game.shows, 1):
            if shown and (fresh := beyond(beyond(shown, covered), new)):
                add(new, fresh)
                length = index
        return new, length

    heap, number = [(-math.inf, index) for index in range(len(games))], 0
    while heap:
        game = games[index := heapq.heappop(heap)[1]]
        new, length = gain(game)
        worth = (size(new) + _FIRST * len(new.keys() - covered.keys())) / (length + 1)
        if new and heap and worth < -heap[0][0] * 0.8:
            heapq.heappush(heap, (-worth, index))
        elif new:
            add(covered, new)
            steps, number = game.steps[:length], number + 1
            rules = {profile.ruleset.sites[site].rule for step in steps for site in step.path.effects}
            rules.update(*(step.path.refusal.rules for step in steps if step.path.refusal))
            actions = tuple(step.action for step in steps)
            yield TripleCase(f"triples/{number}", "", game.table, actions, (), frozenset(rules), size(new))
