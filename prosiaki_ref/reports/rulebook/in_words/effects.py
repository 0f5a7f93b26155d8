"""Effects in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, groupby

from ....language.as_written import ForEverySeat
from ....language.tree import FLAG, YES, Effect, Node
from .expressions import Binding, Speaker

_OF_THE_STATE = ("variable", "definition", "size", "count", "holds", "top", "last_dealt", "some", "sum", "may")


def effects_in_words(speaker: Speaker, effects: Sequence[Effect | ForEverySeat]) -> str:
    said = []
    for moving, run in groupby(effects, _moves):
        alike = list(run)
        texts = [_in_words(speaker, each, bracketed=len(effects) > 1) for each in alike]
        together = moving and (len(alike) > 1 or isinstance(alike[0], ForEverySeat))
        said += [speaker.phrases.form("at once", speaker.phrases.listed(texts))] if together else texts
    return speaker.phrases.listed(speaker.elided(said))


def reads_what_it_changes(effects: Sequence[Effect | ForEverySeat]) -> bool:
    """Whether a later effect has a value that an earlier one may change, so that their order would mislead."""
    plain = [each.effect if isinstance(each, ForEverySeat) else each for each in effects]
    for earlier, later in combinations(plain, 2):
        read = [node for value in later.values for node in value.walk() if node.op in _OF_THE_STATE]
        if any(earlier.op != "set" or node.op == "definition" or node.value == earlier.target for node in read):
            return True
    return False


def _moves(effect: Effect | ForEverySeat) -> bool:
    return bool((effect.effect if isinstance(effect, ForEverySeat) else effect).route)


def _in_words(speaker: Speaker, effect: Effect | ForEverySeat, bracketed: bool) -> str:
    form = speaker.phrases.form
    if isinstance(effect, ForEverySeat):
        letter, inside = speaker.binding(effect.seat)
        parts = [form("every seat", letter)]
        parts += [form("starting with", speaker.noun(effect.start))] if effect.start else []
        parts += [form("such that", inside.statement(effect.where).within(Binding.LIST))] if effect.where else []
        text = f"{', '.join(parts)}: {_in_words(inside, effect.effect, False)}"
    elif effect.values and (choice := effect.args[0]).op == "if":
        # "If A, this happens; otherwise that" reads better than a value that is chosen in brackets.
        yes, no = (_in_words(speaker, replace(effect, args=(each, *effect.args[1:])), True) for each in choice.args[1:])
        text = form("if", speaker.statement(choice.args[0]).within(Binding.LIST), yes, no)
    else:
        return _plain(speaker, effect)
    return f"({text})" if bracketed else text


def _plain(speaker: Speaker, effect: Effect) -> str:
    form, nouns = speaker.phrases.form, map(speaker.noun, effect.values)
    if effect.op == "set":
        return _assignment(speaker, effect)
    if effect.op == "raise":
        return speaker.doing(speaker.ruleset.procedures[effect.target], effect.args)
    if route := effect.route:
        return form(
            effect.op, form(f"from {route.source}", next(nouns)), form(f"to {route.target}", next(nouns)), *nouns
        )
    if not effect.test or (effect.op == "turn_up" and effect.test[1] == YES):
        return form(effect.op, *nouns)
    letter, inside = speaker.binding(effect.test[0])
    key = "turn_up until" if effect.op == "turn_up" else effect.op
    return form(key, next(nouns, ""), letter, inside.statement(effect.test[1]).within(Binding.SINGLE))


def _assignment(speaker: Speaker, effect: Effect) -> str:
    form, value = speaker.phrases.form, effect.args[0]
    variable = Node("variable", speaker.ruleset.variables[effect.target].type, effect.args[1:], effect.target)
    if value.op == "+" and value.args[0] == variable:
        amount = value.args[1]
        return speaker.phrase_with(variable, "add %s to {}", amount) or form("add", *map(speaker.noun, value.args))
    if said := speaker.phrase_with(variable, "set {} to %s", value):
        return said
    if variable.type == FLAG and value.op == "const":
        return form("from now on", speaker.statement(variable, value.value).within(Binding.SINGLE))
    if variable.type == FLAG:
        choice = Node("if", FLAG, (value, YES, replace(YES, value=False)))
        return _in_words(speaker, replace(effect, args=(choice, *effect.args[1:])), True)
    key = "set none" if value.op == "const" and value.value is None else "set"
    return form(key, speaker.noun(variable), speaker.noun(value))
