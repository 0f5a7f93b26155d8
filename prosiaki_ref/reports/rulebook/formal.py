"""Clauses, theorems and the glossary, in the rule language as it was written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...language.errors import Word
from ...language.layers import Layers
from ...language.ruleset import Procedure, Ruleset, Theorem
from ...language.shapes import (
    ClauseShape,
    DefinitionShape,
    HistoryShape,
    ProcedureShape,
    RuleShape,
    VariableShape,
)
from .voice import Voice

Line = list[tuple[str, str]]
"""Pieces of the rule language, each after the words that introduce it."""


@dataclass(frozen=True)
class Term:
    name: str
    means: str
    lines: list[Line]


def names_in(lines: Iterable[Line]) -> set[str]:
    return {name for line in lines for _, code in line for name in re.findall(r"\w+", code)}


def _line(voice: Voice, *pieces: tuple[str, str | None]) -> Line:
    return [(key and voice.word(key), str(code)) for key, code in pieces if code]


def rule_lines(voice: Voice, rule: RuleShape) -> list[Line]:
    # `concerns` only tells the kit whom to blame; it changes no game.
    lines = [_clause(voice, clause) for clause in rule.clauses if not clause.concerns]
    for name, shape in voice.ruleset.definitions.items():
        if shape.rule == rule.id:
            lines.append(_line(voice, ("", _applied(name, shape)), ("is", shape.body)))
    return lines + ([_line(voice, ("law", rule.law))] if rule.law else [])


def _clause(voice: Voice, clause: ClauseShape) -> Line:
    if clause.extend:
        subject = _applied(clause.extend, voice.ruleset.definitions[clause.extend])
        return _line(voice, ("", subject), ("with", clause.also))
    return _line(
        voice,
        ("", clause.event or ", ".join(clause.action)),
        ("step", clause.step),
        ("when", clause.when),
        ("allow", clause.allow),
        ("require", clause.require),
        ("waive", ", ".join(clause.waive)),
        ("then", "; ".join(clause.then)),
        ("instead_of", ", ".join(clause.instead_of)),
    )


def _applied(name: str, shape: DefinitionShape) -> str:
    return " of ".join([name, *shape.of])


def theorem_lines(voice: Voice, checked: Theorem, layers: Layers) -> list[Line]:
    theorem, lines = checked.shape, []
    for name, past in theorem.history.items():
        lines += [[("", str(name)), *line] for line in _history(voice, name, past, layers).lines]
    lines += [_line(voice, ("always", theorem.always))] if theorem.always else []
    for claim in theorem.steps:
        actions = (f"claim.{claim.outcome}", ", ".join(claim.after))
        lines.append(_line(voice, actions, ("given", claim.given), ("holds", claim.then)))
    for each in checked.exceptions:
        where = ("premises", ", ".join(map(str, each.premises))), ("after", ", ".join(each.after)), ("when", each.when)
        (words, code), *rest = _line(voice, *where) or [("", "always")]
        lines.append([(f"{voice.word('except')} {words}".strip(), code), *rest])
    return lines


def glossary(voice: Voice, layers: Layers, used: set[str] | None) -> dict[str, list[Term]]:
    """Terms by their kind: all of them, or those that the `used` names lead to."""
    ruleset = voice.ruleset
    # What a removed rule has left behind is no part of the game.
    actions = [
        _procedure(voice, a, layers.actions[Word(a.name)]) for a in ruleset.actions.values() if a.of_kind("allow")
    ]
    idle = {name for name, each in ruleset.variables.items() if not each.key} - _variables_in_play(ruleset)
    kinds = {
        "actions": [*actions, _procedure(voice, ruleset.deal, layers.deal)],
        "events": [_procedure(voice, ruleset.events[name], shape) for name, shape in layers.events.items()],
        "variables": [_variable(voice, name, shape) for name, shape in layers.variables.items() if name not in idle],
        "definitions": list(_definitions(voice, ruleset)),
        "history": [_history(voice, name, shape, layers) for name, shape in layers.history.items()],
    }
    if used is not None:
        while more := names_in(line for t in kinds["definitions"] if t.name in used for line in t.lines) - used:
            used = used | more
        kinds = {kind: [term for term in terms if term.name in used] for kind, terms in kinds.items()}
    return {voice.word(f"glossary.{kind}"): terms for kind, terms in kinds.items() if terms}


def _variables_in_play(ruleset: Ruleset) -> set[str]:
    effects = [effect for clause in ruleset.clauses for effect in clause.effects]
    nodes = [ruleset.over, *(clause.condition for clause in ruleset.clauses), *(a for e in effects for a in e.args)]
    nodes += [node for procedure in ruleset.procedures.values() for node in procedure.fixed.values()]
    return {e.target for e in effects} | {part.value for node in nodes for part in node.walk() if part.op == "variable"}


def _procedure(voice: Voice, procedure: Procedure, shape: ProcedureShape) -> Term:
    fields = ", ".join(field.name for field in procedure.fields)
    lines = [_line(voice, ("fields", fields), ("steps", ", ".join(procedure.steps)))]
    lines += [_line(voice, ("", name), ("is", body)) for name, body in shape.fixed.items()]
    lines += [_line(voice, ("step", step), ("then", "; ".join(does))) for step, does in shape.does.items()]
    return Term(procedure.name, voice.say(procedure.means), lines)


def _variable(voice: Voice, name: str, shape: VariableShape | HistoryShape) -> Term:
    return Term(str(name), voice.say(shape.means), [_line(voice, ("each_seat" if shape.each else "type", shape.type))])


def _history(voice: Voice, name: str, shape: HistoryShape, layers: Layers) -> Term:
    term = _variable(voice, name, shape)
    term.lines.extend(_line(voice, ("after", action), ("is", value)) for action, value in shape.after.items())
    for each in (each for each in layers.exceptions if each.history == name):
        term.lines.append(_line(voice, ("after", ", ".join(each.after)), ("when", each.when), ("is", each.value)))
    return term


def _definitions(voice: Voice, ruleset: Ruleset) -> Iterator[Term]:
    for name, shape in ruleset.definitions.items():
        ways = [c.also for rule in ruleset.rules.values() for c in rule.clauses if c.extend == name and c.also]
        # A definition that starts as `no` is just the ways that rules add.
        ways = ways if ways and shape.body == "no" else [shape.body, *ways]
        body = " or ".join(f"({way})" for way in ways) if len(ways) > 1 else ways[0]
        means = voice.say(shape.means) if shape.means else ""
        yield Term(name, means, [_line(voice, ("", _applied(name, shape)), ("is", body))])
