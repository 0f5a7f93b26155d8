"""When a game whose cause no finding has is still the fault of one."""

from __future__ import annotations

from collections.abc import Hashable

from ...generate.mutations import Mutation
from .blame import Blamer
from .causes import Cause
from .deviations import WrongMemory, WrongReply
from .findings import Finding


def same_fault(blamer: Blamer, old: Finding, new: Finding) -> bool:
    """A mistake here can hide a failure but not pass a rule, since the suspects of both stay suspects."""
    if not old.causes:
        return False
    own, its = old.causes[0], new.causes[0]
    if (ruling := old.ruling or blamer.open_ruling(own)) and ruling in (new.ruling, blamer.open_ruling(its)):
        return True
    if _places(blamer, own, its.established) & _places(blamer, its, its.established):
        # The same fault at one more type of action is news to whoever has recorded it.
        return not its.exact or all(its.step.name in known.also_at for known in old.recorded_as)
    if own.exact:
        return False
    if new.explains(old.failing):
        return True
    # Conditions that are not established say little, and then the deviation alone has to do.
    if not its.established and (_reproduces(own, new) or (not own.established and _reproduces(its, old))):
        return True
    return not its.exact and not old.pinned_down and _alike(blamer, old, new)


def _reproduces(cause: Cause, finding: Finding) -> bool:
    return not isinstance(cause.deviation, WrongReply) and bool(finding.failing.origins(cause.deviation))


def _alike(blamer: Blamer, old: Finding, new: Finding) -> bool:
    """The same part goes wrong, and the old rule has a hand in it. The surer the causes, the more of a hand."""
    own, its = old.causes[0], new.causes[0]
    if old.failing.symptom[:2] != new.failing.symptom[:2]:
        return False
    if old.rule == new.rule:
        shared = any(each in own.conditions and not each.names_the_action for each in its.conditions)
        return shared or not (own.established and its.established)
    needed = {rule for condition in its.conditions for rule in blamer.speaking_of(new.traced, condition)}
    if not own.established:
        # A shrunk game needs every effect in it that does not always run.
        needed |= new.traced.conditional if its.established or len(its.games) > len(own.games) else new.suspects
    elif not its.established:
        needed |= {rule for rule in new.suspects if blamer.ruleset.rules[rule].law}
    return old.rule in needed


def _places(blamer: Blamer, cause: Cause, with_conditions: bool) -> set[Hashable]:
    """One clause may serve several actions or set several variables, and one kind of condition have several values."""
    deviation = cause.deviation
    if isinstance(deviation, Mutation):
        site = blamer.ruleset.sites[deviation.site]
        facts = frozenset(each.fact for each in cause.conditions if with_conditions)
        return {(site.rule, site.clause, site.text, deviation.way, facts)}
    setters = blamer.slicer.setters([deviation.variable] if isinstance(deviation, WrongMemory) else [])
    return {(id(clause), cause.step.refused) for clause in setters}
