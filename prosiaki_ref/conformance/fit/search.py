"""Looks for the house rule that explains the most games, one change at a time, and then for the smallest such."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence

from ...language.chain import read_variant
from ...language.files import shipped_variants
from .constants import guesses
from .house_rule import Difference, HouseRule
from .trials import Trial

_OF_A_KIND = 5  # failing games that each change is tried on, before it is tried on all games


def improved(best: Trial, others: Sequence[HouseRule] = ()) -> Trial:
    """`others` are further bases that the engine may be nearer to."""
    sample = sampled(best, best.failing)
    gains = [(trial.gain(best, sample), trial) for trial in _neighbours(best, sample, others)] if sample else []
    start, ranked = best, sorted((pair for pair in gains if pair[0]), key=lambda pair: -pair[0])
    for _, neighbour in ranked:
        # The same change is made to what has been found since. Often that leaves it nothing to explain.
        trial = best.trials.of(_changed(best.rule, start.rule, neighbour.rule))
        if trial and trial.gain(best, sampled(best, best.failing)) and trial.beats(best):
            best = trial
    return best if best is start else _smallest(best)


def sampled(trial: Trial, failing: Iterable[int]) -> list[int]:
    """The shortest games of each kind of failure, so that a common one does not crowd out a rare one."""
    kinds: defaultdict[Hashable, list[int]] = defaultdict(list)
    for number in sorted(failing, key=lambda number: trial.results[number].kept):
        game = trial.results[number]
        assert game.fault
        last = game.plan.actions[game.fault.step] if game.kept else ("",)
        cards = [trial.ruleset.cards[each].value for each in last[2:] if each in trial.ruleset.cards]
        kinds[last[0], *cards[:1], game.fault.kind, game.fault.keys, game.fault.refusal].append(number)
    return [number for numbers in kinds.values() for number in numbers[:_OF_A_KIND]]


def searched(rule: HouseRule) -> list[Difference]:
    return sorted(each for each in rule.differences if each.key != "deck")


def _neighbours(best: Trial, sample: list[int], others: Sequence[HouseRule]) -> Iterator[Trial]:
    rule, trials = best.rule, best.trials
    rules = [rule.lacking(each) for each in searched(rule)] + [rule.having(each) for each in _departures(best)]
    rules += [other.having(*searched(rule)) for other in others if other.base is not rule.base]
    yield from filter(None, map(trials.of, rules))
    yield from with_constants(best, sample, best.ruleset.constants)
    for name in shipped_variants():
        if name not in best.ruleset.variants and (trial := trials.of(_with(rule, Difference("variants", name)))):
            yield trial
            yield from with_constants(trial, sample, read_variant(name).constants)


def with_constants(trial: Trial, numbers: Sequence[int], names: Iterable[str]) -> Iterator[Trial]:
    """With one of these constants changed to what one of these games suggests."""
    found = guesses(trial, map(trial.alone, numbers)) if names else {}
    for name in names:
        for value in found.get(name, ()):
            changed = Difference("constants", name, value)
            rule = trial.rule.having(changed)
            usual = value == trial.rule.base.ruleset.constants.get(name)
            yield from filter(None, [trial.trials.of(rule.lacking(changed) if usual else rule)])


def _departures(best: Trial) -> Iterator[Difference]:
    """From what the base has chosen: its variants, its optional rules, and the rulings that it settles."""
    base = best.rule.base.ruleset
    optional = [name for name, rule in base.rules.items() if rule.optional]
    yield from (Difference("remove", name) for name in (*base.variants, *optional))
    needed = {name for variant in best.ruleset.variants for name in read_variant(variant).rulings}
    for name, ruling in base.rulings.items():
        if name not in needed:
            yield from (Difference("rulings", name, value) for value in ruling.meanings if value not in ruling.values)


def _with(rule: HouseRule, added: Difference) -> HouseRule:
    """A variant takes the place of those that it contradicts."""
    if added.key != "variants":
        return rule.having(added)
    if added.name in rule.base.ruleset.variants:
        return rule.lacking(Difference("remove", added.name))
    named = [each.name for each in rule.differences if each.key == "variants"] + [*rule.base.ruleset.variants]
    for name in named:
        if name in read_variant(added.name).contradicts or added.name in read_variant(name).contradicts:
            inherited = name in rule.base.ruleset.variants
            rule = rule.having(Difference("remove", name)) if inherited else rule.lacking(Difference("variants", name))
    return rule.having(added)


def _changed(rule: HouseRule, old: HouseRule, new: HouseRule) -> HouseRule:
    rule = HouseRule(new.base if new.base is not old.base else rule.base, rule.differences)
    rule = rule.lacking(*old.differences - new.differences)
    for added in sorted(new.differences - old.differences):
        rule = _with(rule, added)
    return rule


def _smallest(best: Trial) -> Trial:
    for difference in searched(best.rule):
        trial = best.trials.of(best.rule.lacking(difference))
        if trial and not _needed(best, trial):
            best = trial
    return best


def _needed(best: Trial, smaller: Trial) -> bool:
    """One game that the smaller rule cannot explain at all is nearly always enough to tell, and is soon found."""
    lost = (n for n, game in enumerate(best.results) if smaller.alone(n).fault and smaller.alone(n).kept < game.kept)
    return next(lost, None) is not None or best.beats(smaller)
