"""Whether an engine keeps to a difference in every game. One that it keeps to only sometimes is a bug."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from ...engine.model import Visit
from ...generate.mutations import tracer
from ...language.chain import read_variant
from ..diagnose.deviations import Deviation, Failing, WrongReply
from .house_rule import Difference
from .search import sampled, searched, with_constants
from .trials import Trial, explains, further


def kept_to(best: Trial) -> Trial:
    """Without the differences that some game speaks against."""
    broken = [each for each in searched(best.rule) if best.failing and _is_broken(best, each)]
    if not broken:
        return best
    decks = [each for each in best.rule.differences if each.key == "deck"]
    rules = best.rule.lacking(*broken), best.rule.lacking(*best.rule.differences).having(*decks)
    return next(filter(None, map(best.trials.of, rules)))


def _is_broken(best: Trial, difference: Difference) -> bool:
    """A fault elsewhere can make a game look so, by chance. Such a fault shows in other games too."""
    against = set(_against(best, difference))
    if not against:
        return False
    others = set(best.failing) - against
    if base := best.trials.of(best.rule.lacking(difference)):  # It may explain all of a step but a second fault.
        alike = base.like(best)
        others = {n for n in others if not further(base.at_the_fault(best, n, alike), best.results[n])}
    elsewhere = [part for number in sampled(best, others) for part in _failing(best, number)]

    @cache
    def shows_elsewhere(deviation: Deviation) -> bool:
        return not isinstance(deviation, WrongReply) and any(part.origins(deviation) for part in elsewhere)

    return not all(
        any(shows_elsewhere(deviation) for part in _failing(best, number) for deviation in part.deviations())
        for number in sampled(best, against)
    )


def _against(best: Trial, difference: Difference) -> Iterator[int]:
    """The failing games in which the engine follows the base or another number, or never does what a variant says."""
    rivals = [best.trials.of(best.rule.lacking(difference))]
    if difference.key == "constants":
        rivals += with_constants(best, sampled(best, best.failing), [difference.name])
    for rival in filter(None, rivals):
        alike = rival.like(best)
        yield from (n for n in best.failing if explains(rival.at_the_fault(best, n, alike), best.results[n]))
    if difference.key == "variants":
        yield from _never_seen(best, {str(rule.id) for rule in read_variant(difference.name).rules})


def _never_seen(best: Trial, rules: set[str]) -> list[int]:
    """The games that fail at an effect of these rules which no game bears out."""
    effects = {Visit(s.index, True) for s in best.ruleset.sites if s.rule in rules and s.kind == "effect"}
    failing = {n: effects & _failing(best, n)[0].steps[-1].visits for n in sampled(best, best.failing) if effects}
    unseen = set[Visit]().union(*failing.values())
    for game in best.results:
        if unseen and game.kept:
            visits: list[Visit] = []
            best.judge.follow(game.through(game.kept - 2), game.rulings.preferring(best.rulings), tracer(visits))
            unseen.difference_update(visits)
    return [number for number, visits in failing.items() if visits & unseen]


def _failing(best: Trial, number: int) -> list[Failing]:
    game = best.results[number]
    assert game.fault
    return [Failing.of(best.judge, game, part, best.rulings) for part in game.fault.parts]
