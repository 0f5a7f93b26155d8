"""`instead_of` with `only`: some effects of another rule give way, and the rest of that rule stays as it is.

The clause that has those effects becomes two, of which at most one holds: itself, and a copy with the new effects. So
the engine and the prover meet only plain clauses. The copy keeps the old rule's name and the site of its condition.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from .checker import negated
from .errors import SpecError, Word, place_of, unknown
from .ruleset import MAX_CLAUSES, Clause, Procedure, Ruleset
from .shapes import RuleShape
from .tree import FLAG, Effect, Node, in_batches


def replacing_clauses(ruleset: Ruleset) -> Iterator[tuple[RuleShape, int]]:
    """Yields the rule and index of each clause with `only`: as written, but after those of the rule that it names.

    That rule may itself have put in the effect that is to be replaced.
    """
    waiting = [(rule, index) for rule in ruleset.rules.values() for index, c in enumerate(rule.clauses) if c.only]
    while waiting:
        unfinished = {rule.id for rule, _ in waiting}
        ready = (
            place
            for place, (rule, index) in enumerate(waiting)
            if unfinished.isdisjoint(set(rule.clauses[index].instead_of) - {rule.id})
        )
        yield waiting.pop(next(ready, 0))


def replace_effects(ruleset: Ruleset, procedure: Procedure, new: Clause, only: Sequence[Word]) -> None:
    """Lets the new clause's effects stand in for those that `only` names. Raises SpecError."""
    [rule] = new.instead_of
    if rule in ruleset.procedures:
        raise SpecError(only[0].place, f"`only` names effects of a rule, and {rule} is an action or an event")
    own = _effects_of(ruleset, procedure.of_kind("when", new.step), [rule])
    named = [" ".join(text.split()) for text in only]
    for text, written in zip(named, only, strict=True):
        if text not in own.values() and rule in ruleset.rules:
            raise unknown(f"effect of {rule} in the step {new.step}", text, own.values(), written.place)
    _split(ruleset, procedure, new, {site for site, text in own.items() if text in named})


def silence_replacements(ruleset: Ruleset, procedure: Procedure) -> None:
    """Lets a plain `instead_of` reach the effects that the rules it names have put into the clauses of others."""
    for clause in [each for each in procedure.clauses if each.instead_of]:
        hosts = [each for each in procedure.of_kind("when", clause.step) if each.rule not in clause.instead_of]
        if silenced := _effects_of(ruleset, hosts, clause.instead_of):
            _split(ruleset, procedure, replace(clause, condition=clause.condition.bare, effects=()), silenced)


def _effects_of(ruleset: Ruleset, clauses: list[Clause], rules: Collection[str]) -> dict[int, str]:
    """Returns the site and the text of each effect in the clauses that one of these rules has written."""
    sites = [ruleset.sites[effect.site] for each in clauses for effect in each.effects if effect.site is not None]
    return {site.index: site.text for site in sites if site.rule in rules}


def _split(ruleset: Ruleset, procedure: Procedure, new: Clause, replaced: Collection[int]) -> None:
    procedure.clauses = [case for old in procedure.clauses for case in _cases(old, new, replaced)]
    if len(procedure.clauses) > MAX_CLAUSES:
        cause = f"with `only` written out, {procedure.name} has more than the limit of {MAX_CLAUSES} clauses"
        raise SpecError(place_of(ruleset.rules[new.rule].id), cause)


def _cases(old: Clause, new: Clause, replaced: Collection[int]) -> Iterator[Clause]:
    """Yields the old clause for where the new one does not hold, and a changed one for where it does."""
    first = next((place for place, effect in enumerate(old.effects) if effect.site in replaced), None)
    if first is None:
        yield old
        return

    def case(test: Node, effects: tuple[Effect, ...]) -> Clause:
        condition = replace(old.condition, args=(Node("and", FLAG, (*old.condition.args, test)),))
        return replace(old, condition=condition, effects=effects)

    rest = [effect for effect in old.effects[first:] if effect.site not in replaced]
    yield case(negated(new.condition), old.effects)
    yield case(new.condition, in_batches([*old.effects[:first], *new.effects, *rest]))
