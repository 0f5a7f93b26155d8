"""Checks the theorems, and the history that only they can read."""

from __future__ import annotations

from dataclasses import replace

from .built_in import BUILT_IN, CAN_BE_WON, REMOVABLE
from .checker import Checker, negated
from .clauses import named_actions
from .declarations import add_history_variable, stored_value
from .errors import SpecError, Word, unknown
from .exceptions import applies, covers, outside
from .layers import Layers
from .ruleset import DEAL, REFUSED, Claim, Ruleset, Theorem, group_of
from .scope import Scope
from .shapes import ExceptionShape, HistoryShape, TheoremShape
from .tree import FLAG, IMPLIES, SEAT, YES, Node

ONE_STATE = Scope(extras=frozenset({"theorem", "may"}))


def add_history(checker: Checker, layers: Layers) -> None:
    for name, past in layers.history.items():
        _add_updates(checker, str(name), past, ONE_STATE, [e for e in layers.exceptions if e.history == name])


def add_theorems(checker: Checker, layers: Layers) -> None:
    ruleset = checker.ruleset
    _add_written(checker, layers)
    for built_in, shape in BUILT_IN.items():
        if not (built_in in REMOVABLE and built_in in layers.removed) and (built_in != CAN_BE_WON or layers.over):
            ruleset.theorems.setdefault(built_in, Theorem(built_in, shape, None, ()))
    ruleset.invariants = {str(name): each for name, each in layers.invariants.items() if ruleset.theorems_of(name)}
    # Whoever lists the theorems then gives those of the invariants first.
    ruleset.theorems = {each.id: each for name in (*ruleset.invariants, None) for each in ruleset.theorems_of(name)}


def _add_written(checker: Checker, layers: Layers) -> None:
    ruleset = checker.ruleset
    for name, shape in layers.theorems.items():
        if not shape.always and not shape.steps:
            raise SpecError(name.place, "a theorem needs `always` or `steps`")
        for rule in (*shape.about, *shape.needs):
            if rule not in ruleset.rules and rule not in layers.removed:
                raise unknown("rule", rule, ruleset.rules)
        if shape.invariant and shape.invariant not in layers.invariants:
            raise unknown("invariant", shape.invariant, layers.invariants)
        if any(rule not in ruleset.rules for rule in shape.needs):
            continue
        before = dict(ruleset.history), dict(ruleset.history_after)
        try:
            theorem = _theorem(checker, shape, layers.exceptions)
            # Exceptions may have left nothing of it.
            ruleset.theorems |= {str(name): theorem} if theorem.always or theorem.claims else {}
        except SpecError as error:
            # A house rule may be older than a theorem that it inherits, and has to load all the same.
            if not shape.needs or ruleset.owns(shape.id):
                raise
            ruleset.history, ruleset.history_after = before
            ruleset.outdated[str(name)] = error.cause


def named_theorems(ruleset: Ruleset, name: str) -> list[Theorem]:
    """Returns the theorem with this id, or those of this invariant or group. The list is empty if there is none."""
    theorems = ruleset.theorems.values()
    return [each for each in theorems if name in (each.id, group_of(each.id), each.shape.invariant)]


def _theorem(checker: Checker, shape: TheoremShape, exceptions: list[ExceptionShape]) -> Theorem:
    ruleset = checker.ruleset
    scope = replace(ONE_STATE, history={str(name): f"{shape.id}:{name}" for name in shape.history})
    for name, past in shape.history.items():
        if not name.isidentifier():
            raise SpecError(name.place, "the name of a history is a single word")
        add_history_variable(checker, scope.history[name], past)
    for name, past in shape.history.items():
        _add_updates(checker, scope.history[name], past, scope, [e for e in exceptions if e.history == name])
    claims, own = [], [each for each in exceptions if shape.id in each.theorems]
    for index, claim in enumerate(shape.steps):
        for action in named_actions(ruleset, claim.after, DEAL):
            across = _across(ruleset, action, scope)
            given = checker.read(claim.given, across, FLAG) if claim.given else YES
            then = checker.read(claim.then, across, FLAG)
            made = [each for each in own if covers(ruleset, each, index, action)]
            if usual := outside(checker, made, across):
                given = given if usual == YES else Node("and", FLAG, (given, Node("new", FLAG, (usual,))))
                claims.append(Claim(action, claim.outcome, given, then, index, bool(made)))
    always = checker.read(shape.always, scope, FLAG) if shape.always else None
    if (
        always
        and (usual := outside(checker, [each for each in own if not each.after and not each.premises], scope)) != YES
    ):
        always = usual and Node("or", FLAG, (negated(usual), always), IMPLIES)
    return Theorem(str(shape.id), shape, always, tuple(claims), tuple(own))


def _add_updates(
    checker: Checker, name: str, past: HistoryShape, scope: Scope, exceptions: list[ExceptionShape]
) -> None:
    ruleset = checker.ruleset
    scope = replace(scope, names={"who": Node("local", SEAT, value="#who")} if past.each else {})
    # An action's own line wins over `every`, wherever it stands.
    keys = sorted(past.after, key=lambda key: key != "every")
    sources: dict[str, Word] = {
        action: past.after[key] for key in keys for action in named_actions(ruleset, [key], DEAL, REFUSED)
    }
    ruleset.history_after[name] = {
        action: stored_value(checker, source, _across(ruleset, action, scope), ruleset.history[name].type)
        for action, source in sources.items()
    }
    after, kind = ruleset.history_after[name], ruleset.history[name].type
    kept = Node("old", kind, (Node("variable", kind, tuple(scope.names.values()), name),))
    for each in exceptions:
        assert each.value
        for action in named_actions(ruleset, each.after, DEAL, REFUSED):
            across = _across(ruleset, action, scope)
            parts = applies(checker, each, across), stored_value(checker, each.value, across, kind)
            after[action] = Node("if", kind, (*parts, after.get(action, kept)))


def _across(ruleset: Ruleset, action: str, scope: Scope) -> Scope:
    """What can be read of one action: its fields too, and the states on both sides of it."""
    fields = ruleset.actions.get(action, ruleset.deal).fields
    names = {field.name: Node("local", field.type, value=field.name) for field in fields}
    return replace(scope, names=names | scope.names, extras=scope.extras | {"tenses"})
