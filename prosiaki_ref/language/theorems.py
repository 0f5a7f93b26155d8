"""Checks the theorems, and the history that only they can read."""

from __future__ import annotations

from .checker import Checker
from .clauses import named_actions
from .declarations import stored_value
from .errors import SpecError, Word, unknown
from .layers import Layers
from .ruleset import DEAL, REFUSED, Claim, Ruleset, Theorem
from .scope import Scope
from .tree import FLAG, SEAT, YES, Node

ONE_STATE = Scope(extras=frozenset({"theorem", "may"}))


def add_history(checker: Checker, layers: Layers) -> None:
    ruleset = checker.ruleset
    for name, past in layers.history.items():
        who = {"who": Node("local", SEAT, value="#who")} if past.each else {}
        # An action's own line wins over `every`, wherever it stands.
        keys = sorted(past.after, key=lambda key: key != "every")
        sources: dict[str, Word] = {
            action: past.after[key] for key in keys for action in named_actions(ruleset, [key], DEAL, REFUSED)
        }
        ruleset.history_after[str(name)] = {
            action: stored_value(checker, source, _step(ruleset, action, who), ruleset.history[name].type)
            for action, source in sources.items()
        }


def add_theorems(checker: Checker, layers: Layers) -> None:
    ruleset = checker.ruleset
    for name, shape in layers.theorems.items():
        if not shape.always and not shape.steps:
            raise SpecError(name.place, "a theorem needs `always` or `steps`")
        for rule in shape.about:
            if rule not in ruleset.rules and rule not in layers.removed:
                raise unknown("rule", rule, ruleset.rules)
        claims = []
        for index, claim in enumerate(shape.steps):
            for action in named_actions(ruleset, claim.after):
                scope = _step(ruleset, action, {})
                given = checker.read(claim.given, scope, FLAG) if claim.given else YES
                claims.append(Claim(action, claim.outcome, given, checker.read(claim.then, scope, FLAG), index))
        always = checker.read(shape.always, ONE_STATE, FLAG) if shape.always else None
        ruleset.theorems[str(name)] = Theorem(str(name), shape, always, tuple(claims))


def _step(ruleset: Ruleset, action: str, more: dict[str, Node]) -> Scope:
    fields = ruleset.actions.get(action, ruleset.deal).fields
    names = {field.name: Node("local", field.type, value=field.name) for field in fields}
    return Scope(names | more, None, frozenset({"theorem", "may", "tenses"}))
