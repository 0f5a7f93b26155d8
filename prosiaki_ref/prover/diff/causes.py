"""Names what a parting is due to: a rule that is written differently, a ruling, or another part of the ruleset."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace

from ...engine.model import Visit
from ...language.ruleset import DEAL, Clause, Ruleset
from ...language.tree import Node, Value, Ways
from ..extensions import EXTENSION
from ..starts import carried_keys
from .pair import LOADS, OVER, Pair, Parting

LOADABLE = "loadable"
DECIDING = ("allow", "require", "effect", "unspecified", EXTENSION)
"""The kinds of site at which a rule acts: a `require` where it is false, and the others where they are true."""
Acts = dict[str, list[tuple[str, Value]]]


@dataclass(frozen=True)
class Cause:
    subject: str
    reason: str = ""
    ruling: str | None = None
    carried: str | None = None
    rivals: frozenset[str] = frozenset()  # what else it may be due to, where the game cannot tell

    @property
    def key(self) -> str:
        """One ruling is one difference, however many rules read it."""
        return self.ruling or self.subject


class Causes:
    def __init__(self, pair: Pair) -> None:
        self.pair = pair
        self.rewritten, self.changed = _unlike(*map(_as_written, pair.sides)), _unlike(*map(_as_checked, pair.sides))
        self.starts = _unlike(*({v.name: _shape(v.start) for v in side.variables.values()} for side in pair.sides))
        self.starts = [name for name in self.starts if all(name in side.variables for side in pair.sides)]

    def of(self, parting: Parting) -> Cause:
        if LOADS in parting.outcomes[0]:
            return Cause(LOADABLE, "They start from different tables.")
        if set(parting.outcomes[0]) == {OVER}:
            return Cause("over", "The game ends on one side only.")
        whole, last = (
            [_acts(side, steps[since:]) for side, steps in zip(self.pair.sides, parting.visits, strict=True)]
            for since in (0, -1)
        )
        acting = [*last[0], *last[1], *whole[0], *whole[1]]
        # Rules that act differently come first, and the latest of them.
        rules = list(dict.fromkeys([*_unlike(*last), *_unlike(*whole), *acting]))
        return self._carried(parting) or self._ruling(parting, rules) or self._rule(parting, rules, _unlike(*last))

    def _carried(self, parting: Parting) -> Cause | None:
        game, (one, other) = parting.game, map(carried_keys, self.pair.sides)
        for key in sorted(one.keys() ^ other.keys()) if game.deal else ():
            if not self.pair.parting(replace(game, table={k: v for k, v in game.table.items() if k != key})):
                reason = f"They part in the second round: only one of them carries `{key}` into a new deal."
                return Cause(f"the key {key}", reason, carried=key)
        return None

    def _ruling(self, parting: Parting, rules: list[str]) -> Cause | None:
        one, other = self.pair.sides
        for name in (each for each in self.pair.rulings if each not in parting.game.rulings):
            values = one.default_rulings[name], other.default_rulings[name]
            if values[0] != values[1] and not all(self.pair.parting(parting.game, forced={name: v}) for v in values):
                reading = {c.rule for side in (one, other) for c in side.clauses if _reads(c, name)}
                reason = f"They keep to different values of the ruling {name}: {values[0]} and {values[1]}."
                return Cause(next((rule for rule in rules if rule in reading), f"the ruling {name}"), reason, name)
        return None

    def _rule(self, parting: Parting, rules: list[str], at_the_end: list[str]) -> Cause:
        """One that is not the same on both sides, and best of all one without which the sides agree."""
        suspects = [rule for rule in rules if rule in self.rewritten or rule in self.changed]
        suspects.sort(key=lambda rule: (rule not in at_the_end, rule not in self.rewritten))
        for rule in suspects:
            if not self.pair.parting(parting.game, silenced=rule):
                return Cause(rule)
        parts = [*(rule for rule in suspects if rule in at_the_end), *self._parts(parting), *suspects]
        return Cause(next(iter([*parts, *rules]), "the start"), rivals=frozenset(parts))

    def _parts(self, parting: Parting) -> Iterator[str]:
        """What is changed outside any rule, and may bear on this game."""
        one, other = self.pair.sides
        names = [move.action[0] for move in reversed(parting.game.moves)] + [DEAL] * bool(parting.game.deal)
        for name in names:  # It grows by the events that each can raise.
            clauses = [c for side in (one, other) if name in side.procedures for c in side.procedures[name].clauses]
            raised = {e.target: None for c in clauses for e in c.effects if e.op == "raise" and e.target not in names}
            names += raised
            if name in self.changed:
                yield "the deal" if name == DEAL else f"the {'action' if name in self.pair.actions else 'event'} {name}"
        yield from (f"the start of {name}" for name in self.starts)


def _unlike(one: Mapping[str, object], other: Mapping[str, object]) -> list[str]:
    return [name for name in {**one, **other} if one.get(name) != other.get(name)]


def _acts(ruleset: Ruleset, steps: list[list[Visit]]) -> Acts:
    """For each rule, what it permitted, refused or did, with which numbers, and what came of its definitions."""
    acts: Acts = {}
    for index, value in (visit for visits in steps for visit in visits):
        site = ruleset.sites[index]
        decides = (site.kind in DECIDING or ruleset.only_silences(site)) and value is (site.kind != "require")
        if decides or site.kind == "number" or (site.kind == "condition" and (site.clause < 0 or site.ruling)):
            acts.setdefault(site.rule, []).append((site.text if site.kind == "effect" else site.kind, value))
    return acts


def _as_written(ruleset: Ruleset) -> dict[str, object]:
    """The rules that take part in play, with the definitions that they answer for."""
    written = {
        name: [
            *(clause for clause in rule.clauses if not clause.concerns),
            *((key, each.of, each.body) for key, each in ruleset.definitions.items() if each.rule == name),
        ]
        for name, rule in ruleset.rules.items()
    }
    return {name: parts for name, parts in written.items() if parts}


def _as_checked(ruleset: Ruleset) -> dict[str, list[Hashable]]:
    """Each rule with its constants and definitions written out, and under its name what a procedure does itself."""
    found: dict[str, list[Hashable]] = {}
    for name, procedure in ruleset.procedures.items():
        found[name] = [procedure.steps, *((key, _shape(node)) for key, node in procedure.fixed.items())]
        for clause in (each for each in procedure.clauses if each.kind != "concerns"):
            effects = tuple((each.op, each.target, each.route, *map(_shape, each.args)) for each in clause.effects)
            shape = (name, clause.kind, clause.step, clause.instead_of, clause.after, _shape(clause.condition), effects)
            found.setdefault(clause.rule, []).append(shape)
    return found


def _shape(node: Node | None) -> Hashable:
    """Without its sites and the numbers of its bound names. An extension is its own rule's business."""
    if node is None or isinstance((node := node.bare).value, Ways):
        return node and _shape(node.args[0])
    return node.op, str(node.value).rstrip("0123456789") if node.op == "local" else node.value, *map(_shape, node.args)


def _reads(clause: Clause, ruling: str) -> bool:
    nodes = [clause.condition, *(arg for effect in clause.effects for arg in effect.args)]
    return any(each.op == "ruling" and each.value == ruling for node in nodes for each in node.walk())
