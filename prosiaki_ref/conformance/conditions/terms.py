"""The expressions that a condition on one moment of a game is built from. All come from the ruleset's declarations."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from ...generate.tables import special_values
from ...language.checker import Checker
from ...language.clauses import scope_of
from ...language.errors import SpecError, Word
from ...language.ruleset import DEAL, Procedure, Ruleset
from ...language.scope import Scope
from ...language.shapes import DefinitionShape, Translated
from ...language.tree import NUMBER, Node

LOAD = "load"
_PILE_SIZES = ("size of draw_pile", "size of draw_pile + size of play_pile", "size of play_pile")
_LOADING = Procedure(LOAD, Translated(en=Word(LOAD)), Translated(en=Word(LOAD)), (), ())


class Moment(NamedTuple):
    """The start of an action, an event, the deal or a `load`; or the start of one of its steps."""

    procedure: str
    step: str | None = None


class Term(NamedTuple):
    """An expression, as it is written and as a checked tree."""

    text: str
    node: Node


def procedure_at(ruleset: Ruleset, moment: Moment) -> Procedure:
    return ruleset.procedures.get(moment.procedure, _LOADING)


def scope_at(ruleset: Ruleset, moment: Moment) -> Scope:
    """Returns the names that a clause can read at this moment."""
    procedure = procedure_at(ruleset, moment)
    return scope_of(procedure, *(seen_in_a_step(procedure) if moment.step else ()))


def seen_in_a_step(procedure: Procedure) -> tuple[str, ...]:
    """Returns the further names that a learned clause may read once a step of the procedure has begun.

    No reply shows the order of a deal. Any card could be taken for its last, and so explain whatever the engine did.
    """
    return () if procedure.name == DEAL else ("last_dealt",)


def terms(ruleset: Ruleset, moment: Moment, extensions: Collection[str]) -> list[Term]:
    """Returns the terms that can be read at this moment, from the nearest to the action to the furthest.

    None reads a variable of an extension that the engine lacks, since the engine cannot go by that.
    """
    checker, scope, found = Checker(ruleset), scope_at(ruleset, moment), dict[Node, str]()
    # The checker remembers what it has parsed by the identity of the text, so all texts have to outlive it.
    texts = list(map(Word, dict.fromkeys(_candidate_texts(ruleset, moment, scope))))
    for text in texts:
        with suppress(SpecError):  # Not every ruleset has every name, nor every definition the right type.
            checker.nodes = checker.written = 0
            found.setdefault(checker.read(text, scope, None), str(text))
    lacked = {name for name, each in ruleset.variables.items() if each.extension not in (None, *extensions)}
    return [
        Term(text, node)
        for node, text in found.items()
        if node.op != "const" and not any(part.op == "variable" and part.value in lacked for part in node.walk())
    ]


def _candidate_texts(ruleset: Ruleset, moment: Moment, scope: Scope) -> Iterator[str]:
    """Yields the text of every expression that may be a term at this moment. Some do not fit the ruleset."""

    def named(kind: str) -> list[str]:
        return [name for name, node in scope.names.items() if node.type.kind == kind]

    seats, cards = named("seat"), named("card")
    if moment.step:
        cards.append("last_dealt")
    if moment.procedure == LOAD and ruleset.mover:
        seats.append(ruleset.mover.name)
    yield from (name for name in scope.names if name not in (*seats, *cards))
    yield "last_dealt is none"
    for card in cards:
        yield from _card_terms(ruleset, card)
    yield from _variable_terms(ruleset, seats, cards)
    yield from (f"size of hand of {seat}" for seat in seats)
    yield "players"
    if moment == (DEAL, None):  # No card has been dealt yet.
        yield "number of seat"
        return
    yield from ("value of top", "colour of top", *_definition_tests(ruleset, "top", "card"))
    counters = [name for name, each in ruleset.variables.items() if each.type == NUMBER and not each.each_seat]
    yield " + ".join(counters)
    for number in (*named("number"), _cards_due(ruleset, moment.procedure, counters)):
        yield from (f"{number} {sign} {size}" for size in _PILE_SIZES for sign in (">", ">="))
    yield from _PILE_SIZES
    for clause in procedure_at(ruleset, moment).clauses:
        sites = (ruleset.sites[node.value] for node in clause.condition.walk() if node.op == "site")
        yield from (site.text for site in sites if site.kind == "condition" and not site.ruling)
    for seat in seats:
        yield from _seat_terms(ruleset, seat, seats, cards)
    yield from _other_seat_terms(ruleset, seats[:1])
    yield from (f"{name} is {other}" for name in named("choice") for other in ruleset.variables)


def _cards_due(ruleset: Ruleset, procedure: str, counters: list[str]) -> str:
    """Returns the sum of the penalties that the procedure can give and that grow with a counter, as a chain does."""
    reached = [procedure]
    for name in reached:
        effects = (effect for clause in procedure_at(ruleset, Moment(name)).clauses for effect in clause.effects)
        reached += {effect.target for effect in effects if effect.op == "raise"}.difference(reached)
    counts = []
    for site in ruleset.sites:
        taking = re.fullmatch(r"\w+ (\w+) (.+)", site.text)
        if site.kind == "effect" and site.procedure in reached and taking and taking[1] in reached:
            amount = taking[2]
            if set(counters) & set(amount.split()):
                counts.append(amount)
    return " + ".join(dict.fromkeys(counts))


def _definition_tests(ruleset: Ruleset, subject: str, kind: str) -> list[str]:
    """Returns `SUBJECT is NAME` for each definition that takes a value of this kind."""
    return [f"{subject} is {name}" for name, each in _definitions_in_rules(ruleset).items() if kind in each.of.values()]


def _definitions_in_rules(ruleset: Ruleset) -> dict[str, DefinitionShape]:
    """Returns the definitions that the rules use. Those of the theorems mean nothing to an engine's author."""
    texts, used = [site.text for site in ruleset.sites if site.procedure not in ruleset.definitions], set[str]()
    for text in texts:
        more = (ruleset.definitions.keys() & re.findall(r"\w+", text)) - used
        texts += [ruleset.definitions[name].body for name in more]
        used |= more
    return {name: each for name, each in ruleset.definitions.items() if name in used or name in ruleset.phrases}


def _card_terms(ruleset: Ruleset, card: str) -> Iterator[str]:
    yield from (f"value of {card}", f"colour of {card}", *_definition_tests(ruleset, card, "card"))
    yield from (f"{card} is top", f"value of {card} is value of top", f"colour of {card} is colour of top")
    for variable in ruleset.variables.values():
        if variable.type.name in ("value", "colour"):
            yield f"{variable.type.name} of {card} is {variable.name}"
        elif variable.type.kind == "card":
            yield from (f"{part} of {card} is {part} of {variable.name}" for part in ("value", "colour"))


def _variable_terms(ruleset: Ruleset, seats: list[str], cards: list[str]) -> Iterator[str]:
    for name, variable in ruleset.variables.items():
        kind = variable.type.kind
        if variable.each_seat:
            yield from (f"{name} of {seat}" for seat in seats)
            if kind == "number":
                yield f"sum of {name} of s for every seat s"
        elif kind in ("seat", "card"):
            if variable.type.optional:
                yield f"{name} is {'nobody' if kind == 'seat' else 'none'}"
            yield from (f"{other} is {name}" for other in (seats if kind == "seat" else cards) if other != name)
        else:
            yield name
    yield from (name for name, each in ruleset.definitions.items() if not each.of)


def _seat_terms(ruleset: Ruleset, seat: str, seats: list[str], cards: list[str]) -> Iterator[str]:
    yield from (f"{seat} is {other}" for other in seats[: seats.index(seat)])
    yield from _definition_tests(ruleset, seat, "seat")
    defined = _definition_tests(ruleset, "held", "card")
    held = [*defined, "held is top", "colour of held is none"]
    held += [f"colour of held is {v.name}" for v in ruleset.variables.values() if v.type.name == "colour"]
    held += ["value of held is value of top", *(f"value of held is {value}" for value in special_values(ruleset))]
    yield from (f"for some card held in hand of {seat}, {test}" for test in held)
    for card in cards:
        yield f"count of {card} in hand of {seat}"
        other = f"value of held is not value of {card}"
        yield from (f"for some card held in hand of {seat}, {test} and {other}" for test in defined)
        yield f"number of cards held in hand of {seat} where value of held is value of {card}"
    yield from (f"number of cards held in hand of {seat} where {test}" for test in defined)
    yield from (f"number of {seat}", f"number of {seat} is players - 1")


def _other_seat_terms(ruleset: Ruleset, actor: list[str]) -> Iterator[str]:
    for name, variable in ruleset.variables.items():
        if variable.type.kind == "seat" and not variable.each_seat:
            yield f"size of hand of {name}"
            for seat in actor:
                yield from (f"{seat} is {side} of {name}" for side in ("left", "right", *ruleset.definitions))
                yield f"number of {seat} < number of {name}"
    for seat in actor:
        yield from (f"size of hand of {side} of {seat}" for side in (*ruleset.definitions, "left", "right"))
        values = dict.fromkeys(card.value for card in ruleset.cards.values() if card.value)
        tests = [*(f"colour of held is {each}" for each in ruleset.colours), *(f"value of held is {v}" for v in values)]
        yield from (f"for some card held in hand of {seat}, {test}" for test in tests)
    yield from ("for some seat s, size of hand of s is 0", "for some seat s, size of hand of s is 1", "size of hands")
