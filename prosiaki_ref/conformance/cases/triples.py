"""The games that cover triples, as cases: the most for each action first."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from ...engine.model import Rulings
from ...generate.novelty_search import NoveltySearch
from ...generate.triples import Covering, Triples, TripleSearch, add, size
from ..oracle.profile import Profile
from .cache import remembered
from .library import Case

SEARCH_STEPS = 20_000


@dataclass(frozen=True)
class TripleCase(Case):
    triples: int = 0  # that no earlier case covers


def triple_cases(profile: Profile, rulings: Rulings) -> list[TripleCase]:
    def make() -> list[TripleCase]:
        search = TripleSearch(NoveltySearch(profile.ruleset, profile.limits, Random(3)), rulings)
        return list(_best_first(profile, list(search.games(SEARCH_STEPS))))

    return [
        TripleCase(c["id"], "", c["table"], tuple(map(tuple, c["actions"])), (), frozenset(c["rules"]), c["triples"])
        for c in remembered(repr((profile.key, dict(rulings), "triples")), make)
    ]


def _best_first(profile: Profile, games: list[Covering]) -> Iterator[TripleCase]:
    covered: Triples = {}

    def gain(game: Covering) -> tuple[Triples, int]:
        """The new triples, and the actions up to the last probe of one."""
        new: Triples = {}
        length = 0
        for index, shown in enumerate(game.shows, 1):
            fresh = {pair: left for pair, bits in shown.items() if (left := bits & ~covered.get(pair, 0))}
            length = index if any(bits & ~new.get(pair, 0) for pair, bits in fresh.items()) else length
            add(new, fresh)
        return new, length

    heap, number = [(-float("inf"), index) for index in range(len(games))], 0
    while heap:
        game = games[index := heapq.heappop(heap)[1]]
        new, length = gain(game)
        worth = size(new) / (length + 1)
        if new and heap and worth < -heap[0][0] * 0.9:
            heapq.heappush(heap, (-worth, index))
        elif new:
            add(covered, new)
            paths, number = [step.path for step in game.steps[:length]], number + 1
            rules = {profile.ruleset.sites[site].rule for path in paths for site in path.effects}
            rules.update(*(path.refusal.rules for path in paths if path.refusal))
            actions = game.plan.actions[:length]
            yield TripleCase(f"triples/{number}", "", game.plan.table, actions, (), frozenset(rules), size(new))
