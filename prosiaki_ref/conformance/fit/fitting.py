"""Asks an engine and improves the house rule by turns, until a whole check under it changes nothing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from ..campaign.driver import started
from ..check import campaign_over, report_of, seldom_collecting
from ..protocol.errors import Breakdown, NoVerdict
from ..results import Options, Report
from .decks import SeenDeck
from .evidence import Evidence, evidence, rulings
from .house_rule import Base, Difference, HouseRule
from .nearest import Connect, Met, nearest
from .objections import kept_to
from .search import improved, searched
from .survey import survey
from .trials import Trial, Trials

# Together these come to five default checks, for an engine with no `load`. Shrinking comes on top.
_MOST_SURVEYS, _MOST_CHECKS = 10, 3


@dataclass(frozen=True)
class Fitted:
    rule: HouseRule
    deck: SeenDeck
    evidence: dict[Difference, Evidence | None]
    sometimes: list[Difference]  # that the engine keeps to in most games, and that are therefore left out
    report: Report


@seldom_collecting()
def fit(connect: Connect, bases: Sequence[Base], options: Options) -> Fitted:
    """Raises NoVerdict when the engine cannot be judged."""
    met = nearest(connect, bases, options.seed)
    trials, seeds = Trials(met.hello), iter(range(options.seed, options.seed + _MOST_SURVEYS))
    best = trials.of(_with_deck(met, met.base)) or Trial(HouseRule(met.base), trials)
    others = [_with_deck(met, base) for base in bases if best.ruleset.deck.keys() <= base.ruleset.cards.keys()]
    for checks in count(1):
        # Hello names the base throughout, or an engine that plays whatever it is told would bear out any guess.
        with connect(met.base.ruleset) as connection:
            for seed in seeds:
                _tell(options, len(trials.games))
                trials.add(survey(connection, best.judge, seed))
                _needs_a_table(trials)
                earlier, best = best, improved(best, others)
                if best is earlier:
                    break
        kept = kept_to(best)
        with connect(ruleset := kept.rule.load(theorems=True)) as connection:
            campaign = campaign_over(connection, ruleset, options)
            trials.add(campaign.played)
            best = improved(best, others)
            if (now := kept_to(best)) is kept or checks == _MOST_CHECKS:
                sometimes = [each for each in searched(best.rule) if each not in now.rule.differences]
                return _fitted(met, kept, sometimes, report_of(campaign))
    raise AssertionError


def _needs_a_table(trials: Trials) -> None:
    """A file made from no game would only take the place of a better one."""
    starts = [game.transcript.replies[0] for game in trials.games]
    broken = [start for start in starts if isinstance(start, Breakdown)]
    if broken and not any(map(started, starts)):
        raise NoVerdict(f"There is no game to fit, since none started: {broken[0].message}")


def _tell(options: Options, games: int) -> None:
    if options.progress:
        options.progress(f"fitting to {games:,} games", 0.0)


def _with_deck(met: Met, base: Base) -> HouseRule:
    return HouseRule(base, frozenset(met.deck.differences(base.ruleset)))


def _fitted(met: Met, kept: Trial, sometimes: list[Difference], report: Report) -> Fitted:
    found = rulings(kept, report)
    shown = {difference: evidence(kept, difference) for difference in searched(kept.rule)}
    return Fitted(kept.rule.having(*found), met.deck, found | shown, sometimes, report)
