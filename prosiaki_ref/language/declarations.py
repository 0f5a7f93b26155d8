"""Checks what a ruleset declares for its rules to use: variables, actions, events and the deal."""

from __future__ import annotations

import math

from .checker import Checker, Scope
from .clauses import IN_A_STEP, scope_of
from .effects import read_effects
from .errors import SpecError, Word, quoted, unknown
from .layers import Layers
from .ruleset import DEAL, REFUSED, Clause, Field, Procedure, Variable
from .shapes import FieldShape, HistoryShape, ProcedureShape, Translated
from .syntax import KEYWORDS
from .tree import CARD, FLAG, NUMBER, SEAT, YES, Node, Type

MAX_CHOICES = 5_000_000
_TABLE_KEYS = ("hands", "draw_pile", "play_pile", "top", "rest", "hand_sizes", "draw_pile_size", "play_pile_size")


def stored_type(checker: Checker, source: Word) -> Type:
    kind = checker.type(source)
    if kind == CARD:
        raise SpecError(source.place, "a game starts with no card in a variable; did you mean 'card or none'?")
    return kind


def stored_value(checker: Checker, source: Word, scope: Scope, kind: Type) -> Node:
    value = checker.read(source, scope, kind)
    if value.type.optional and not kind.optional:
        raise SpecError(source.place, f"this may be none; did you mean the type '{kind.name or kind.kind} or none'?")
    return value


def add_variables(checker: Checker, layers: Layers) -> None:
    ruleset, keys = checker.ruleset, set(_TABLE_KEYS)
    for name, shape in layers.variables.items():
        kind = stored_type(checker, shape.type)
        if shape.key in keys:
            raise SpecError(name.place, f"the table already has the key {quoted(shape.key)}")
        if shape.required and not shape.key:
            raise SpecError(name.place, "only a variable with a `key` can be `required` on the table")
        keys |= {shape.key} if shape.key else set()
        start = stored_value(checker, shape.start, Scope(), kind) if shape.start else None
        if start and any(node.op == "ruling" for node in start.walk()):
            raise SpecError(name.place, "`start` cannot read a ruling; did you mean to set this in the deal?")
        ruleset.variables[str(name)] = Variable(
            str(name),
            kind,
            shape.means,
            slot=len(ruleset.variables),
            each_seat=bool(shape.each),
            start=start,
            key=shape.key and str(shape.key),
            extension=shape.extension and str(shape.extension),
            loaded=bool(shape.key) and shape.loaded,
            carried=shape.carried,
            final=shape.final,
            required=shape.required,
        )
    for name, past in layers.history.items():
        add_history_variable(checker, str(name), past)
    ruleset.loadable = checker.read(layers.loadable, Scope(), FLAG) if layers.loadable else YES
    ruleset.over = checker.read(layers.over or Word("no"), Scope(), FLAG)


def add_history_variable(checker: Checker, name: str, past: HistoryShape) -> None:
    ruleset = checker.ruleset
    kind, slot = stored_type(checker, past.type), len(ruleset.variables) + len(ruleset.history)
    ruleset.history[name] = Variable(name, kind, past.means, slot, bool(past.each))


def add_procedures(checker: Checker, layers: Layers) -> None:
    ruleset = checker.ruleset
    if not layers.actions:
        raise SpecError(layers.start, "the ruleset has no actions; did you mean to write `extends: prosiaki`?")
    for name in (*layers.actions, *layers.events):
        if name in (DEAL, REFUSED, "every") or (name in layers.actions and name in layers.events):
            raise SpecError(name.place, f"the name {quoted(name)} is taken")
    ruleset.actions = {str(name): _procedure(checker, name, shape, True) for name, shape in layers.actions.items()}
    verbs: dict[str, str] = {}
    for action in ruleset.actions.values():
        verb = action.verb.en
        if not verb.split() or verbs.setdefault(" ".join(verb.lower().split()), action.name) != action.name:
            raise SpecError(verb.place, f"the verb {quoted(verb)} is empty, or is another action's")
    ruleset.events = {str(name): _procedure(checker, name, shape, False) for name, shape in layers.events.items()}
    ruleset.deal = _procedure(checker, Word(DEAL), layers.deal, True)
    for name, shape in {**layers.actions, **layers.events, Word(DEAL): layers.deal}.items():
        procedure = ruleset.procedures[name]
        for step, sources in shape.does.items():
            if step not in procedure.steps:
                raise unknown(f"step of {name}", step, procedure.steps)
            effects = read_effects(checker, sources, scope_of(procedure, *IN_A_STEP), procedure)
            procedure.clauses.append(Clause(str(name), "when", str(step), YES, effects))


def _procedure(checker: Checker, name: Word, shape: ProcedureShape, seated: bool) -> Procedure:
    for step in shape.steps:
        if step == REFUSED:
            raise SpecError(step.place, f"every action has the step {quoted(step)} already")
    steps = tuple(dict.fromkeys(map(str, shape.steps))) or ("effect",)
    fields = (Field("seat", SEAT, "seat"),) if seated else ()
    if shape.move and (not seated or name == DEAL):
        raise SpecError(name.place, "only an action can be a `move`")
    verb, means = shape.verb or Translated(en=name), shape.means or Translated(en=name)
    procedure = Procedure(str(name), verb, means, fields, steps, move=shape.move)
    for key, each in shape.fields.items():
        procedure.fields += (_field(checker, procedure, key, each, seated),)
        if seated and math.prod(checker.meter.options(field.type) for field in procedure.fields) > MAX_CHOICES:
            raise SpecError(key.place, f"the fields of {name} pass the limit of {MAX_CHOICES} combinations")
    if not procedure.fields:
        raise SpecError(name.place, "an event needs a field; did you mean `fields: {who: {type: seat}}`?")
    for key, source in shape.fixed.items():
        _free(procedure, key)
        procedure.fixed[str(key)] = node = checker.read(source, scope_of(procedure), None)
        if node.type.kind == "zone":
            raise SpecError(source.place, "a zone cannot be fixed; did you mean `size of`?")
    return procedure


def _field(checker: Checker, procedure: Procedure, name: Word, shape: FieldShape, seated: bool) -> Field:
    kind, key = checker.type(shape.type), str(shape.key or name)
    _free(procedure, name)
    if seated and key in ("type", *(field.key for field in procedure.fields)):
        raise SpecError(name.place, f"the action already has the key {quoted(key)}")
    if seated and (kind == NUMBER or procedure.name == DEAL):
        raise SpecError(name.place, "an action's field is not a number, and the deal has no fields")
    if shape.offered and not (seated and (kind.optional or kind == FLAG)):
        raise SpecError(name.place, "only an action's field that can be left out has `offered`")
    offered = checker.read(shape.offered, scope_of(procedure), FLAG) if shape.offered else None
    return Field(str(name), kind, key, shape.word, offered, shape.listed)


def _free(procedure: Procedure, name: Word) -> None:
    if name in KEYWORDS or not name.isidentifier() or any(name == field.name for field in procedure.fields):
        raise SpecError(name.place, f"the name {quoted(name)} is taken, or is not a single word")
