"""The actions, events, variables and definitions that the rules speak of."""

from __future__ import annotations

from dataclasses import dataclass

from ...language.errors import Word
from ...language.layers import Layers
from ...language.ruleset import Procedure, Ruleset
from ...language.shapes import ProcedureShape
from .as_yaml import as_yaml, names_in
from .in_words.clauses import Sentences
from .voice import Voice


@dataclass(frozen=True)
class Term:
    name: str
    means: str
    in_words: list[str]
    yaml: list[str]


def glossary(voice: Voice, sentences: Sentences, layers: Layers, used: set[str] | None) -> dict[str, list[Term]]:
    """Terms by their kind: all of them, or those that the `used` names lead to."""
    ruleset = voice.ruleset

    def procedure(checked: Procedure, shape: ProcedureShape) -> Term:
        return Term(checked.name, voice.say(checked.means), [*sentences.of_procedure(checked, shape)], as_yaml(shape))

    # What a removed rule has left behind is no part of the game.
    actions = [procedure(a, layers.actions[Word(a.name)]) for a in ruleset.actions.values() if a.of_kind("allow")]
    idle = {name for name, each in ruleset.variables.items() if not each.key} - _variables_in_play(ruleset)
    variables = {name: shape for name, shape in layers.variables.items() if name not in idle}
    in_rules = with_definitions(ruleset, names_in([rule.clauses for rule in ruleset.rules.values()]))
    kinds = {
        "actions": [*actions, procedure(ruleset.deal, layers.deal)],
        "events": [procedure(ruleset.events[name], shape) for name, shape in layers.events.items()],
        "variables": [Term(name, voice.say(shape.means), [], as_yaml(shape)) for name, shape in variables.items()],
        "definitions": [
            # One that only theorems use may speak of their history, which has no words.
            Term(
                name,
                voice.say(shape.means) if shape.means else "",
                [sentences.of_definition(name)] if name in in_rules else [],
                as_yaml(shape),
            )
            for name, shape in ruleset.definitions.items()
        ],
        "history": [
            Term(
                name, voice.say(shape.means), [], as_yaml([shape, *(e for e in layers.exceptions if e.history == name)])
            )
            for name, shape in layers.history.items()
        ],
    }
    if used is not None:
        used = with_definitions(ruleset, used)
        kinds = {kind: [term for term in terms if term.name in used] for kind, terms in kinds.items()}
    return {voice.word(f"glossary.{kind}"): terms for kind, terms in kinds.items() if terms}


def with_definitions(ruleset: Ruleset, names: set[str]) -> set[str]:
    """The names, and those that their definitions use."""
    ways = [clause for rule in ruleset.rules.values() for clause in rule.clauses if clause.extend]
    while True:
        bodies = [shape.body for name, shape in ruleset.definitions.items() if name in names]
        if not (more := names_in([bodies, [way.also for way in ways if way.extend in names]]) - names):
            return names
        names = names | more


def _variables_in_play(ruleset: Ruleset) -> set[str]:
    effects = [effect for clause in ruleset.clauses for effect in clause.effects]
    nodes = [ruleset.over, *(clause.condition for clause in ruleset.clauses), *(a for e in effects for a in e.args)]
    nodes += [node for procedure in ruleset.procedures.values() for node in procedure.fixed.values()]
    return {e.target for e in effects} | {part.value for node in nodes for part in node.walk() if part.op == "variable"}
