"""The smallest changes to the rules that a patch is made of, and one machine on which any of them can be tried."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any, NamedTuple

from ...engine.compiled.folding import NO
from ...engine.compiled.machine import Machine
from ...engine.model import Reasons
from ...language.checker import Checker
from ...language.clauses import scope_of
from ...language.effects import parsed_effect, read_effects
from ...language.errors import SpecError, Word
from ...language.old_values import fix_old_values
from ...language.ruleset import DEAL, REFUSED, Clause, Procedure
from ...language.tree import FLAG, SEAT, YES, Effect, Node, Value
from ..conditions.steps import Games
from ..conditions.terms import seen_in_a_step
from ..oracle.oracle import Altered
from .effects import added_effects, events_on_a_seat, other_effects

Setting = Value | Callable[[Any], Value]
"""What a site is made to give: a value, or a function of its own value."""


class Kind(IntEnum):
    """In order of preference, where two changes explain the same games."""

    ACCEPTS = 0
    LEAVES_OUT = 1
    COUNTS_OTHERWISE = 2
    REFUSES = 3
    ALSO_APPLIES = 4  # A clause of the rules has its effects where its `when` does not hold.
    REPLACES = 5
    ADDS = 6
    UNSPECIFIED = 7


@dataclass(frozen=True)
class Change:
    kind: Kind
    procedure: str
    step: str | None = None  # With none, a change that leaves something out leaves out the whole event.
    rule: str = ""  # whose clause is changed
    only: tuple[str, ...] = ()  # its effects that give way
    then: tuple[str, ...] = ()
    instead_of: tuple[str, ...] = ()  # of the clause that also applies
    waived: tuple[str, ...] = ()
    allows: bool = False
    sites: Mapping[int, Setting] = field(default_factory=dict, compare=False)
    sets: frozenset[str] | None = field(default=None, compare=False)  # its variables, if it does nothing but set some

    @property
    def shown_by(self) -> Iterable[int]:
        """The sites of which a step has to visit one, if the change is to make any difference to it."""
        return [min(self.sites)] if self.step else self.sites


class _Count(NamedTuple):
    """A number that an effect takes."""

    change: Change  # that leaves the effect out, or that adds it
    site: int
    start: int  # of the number, in the effect's text
    end: int


class Changes:
    """Every site of its machine is watched, and each added clause or other value stands behind a site that is off."""

    def __init__(self, games: Games) -> None:
        self.judge, self._checked, ruleset = games.judge, games.vocabulary.effects, games.judge.ruleset
        self.ruleset, self._checker, self._sites = ruleset, Checker(ruleset), len(ruleset.sites)
        self._texts: list[Word] = []  # The checker knows a text by its identity, so none may be freed.
        self._fixed: defaultdict[str, list[Change]] = defaultdict(list)
        self._counts: defaultdict[str, list[_Count]] = defaultdict(list)
        trial = copy(ruleset)
        trial.actions = {name: self._opened(each) for name, each in ruleset.actions.items()}
        trial.events = {name: self._opened(each) for name, each in ruleset.events.items()}
        trial.deal = self._opened(ruleset.deal)
        conditions = {site.index for site in ruleset.sites if site.kind in ("condition", "concerns")}
        self.machine = Machine(trial, set(range(self._sites)) - conditions)

    def altered(self, changes: Iterable[Change]) -> Altered:
        settings = {site: setting for change in changes for site, setting in change.sites.items()}
        if not any(map(callable, settings.values())):
            return Altered(self.machine, settings.get)  # type: ignore[arg-type]

        def watch(site: int, value: Value) -> Value:
            setting = settings.get(site, value)
            return setting(value) if callable(setting) else setting

        return Altered(self.machine, watch)

    def visited(self, play: Callable[[Altered], object], changes: Sequence[Change] = ()) -> dict[int, Value]:
        """Returns the last value of each site that `play` comes to."""
        values, inner = dict[int, Value](), self.altered(changes).watch

        def watch(site: int, value: Value) -> Value:
            values[site] = inner(site, value)
            return values[site]

        play(Altered(self.machine, watch))
        return values

    def at(self, visited: Mapping[int, Value], offsets: Iterable[int] = ()) -> Iterator[Change]:
        """Yields the changes to effects that a step can show. `offsets` are what the engine's numbers are off by."""
        for changes in self._fixed.values():
            yield from (change for change in changes if not visited.keys().isdisjoint(change.shown_by))
        for count in (count for counts in self._counts.values() for count in counts):
            if count.change.kind is Kind.ADDS and min(count.change.sites) in visited:
                yield from (_counted(count, str(number), number) for number in offsets if number > 0)
            elif isinstance(value := visited.get(count.site), int) and count.change.kind is not Kind.ADDS:
                yield from (change for off in offsets for change in self._other_counts(count, value, value + off))

    def _other_counts(self, count: _Count, value: int, wanted: int) -> Iterator[Change]:
        text = count.change.only[0][count.start : count.end]
        if wanted < 0:
            return
        for name in re.findall(r"\w+", text):
            factor = self.ruleset.constants.get(name)
            if factor and value and text != name and wanted * factor % value == 0:
                new = wanted * factor // value
                yield _counted(count, re.sub(rf"\b{name}\b", str(new), text), _scaled(new, factor))
        yield _counted(count, str(wanted), wanted)
        if not text.isdigit() and text not in self.ruleset.constants:
            text = text if re.fullmatch(r"[\w *]+", text) and " for " not in text else f"({text})"
            yield _counted(
                count, f"{text} {'+' if wanted > value else '-'} {abs(wanted - value)}", (wanted - value).__add__
            )
            if value and wanted > value and wanted % value == 0:
                yield _counted(count, f"{wanted // value} * ({text})", (wanted // value).__mul__)

    def refusing(self, action: str) -> Change:
        allowing = self.ruleset.actions[action].of_kind("allow")
        return Change(Kind.REFUSES, action, sites={clause.condition.value: False for clause in allowing})

    def accepting(self, action: str, refusals: Sequence[Reasons] | None = None) -> Change:
        """Returns the change that lifts the reasons of these refusals, the commonest first; or else every reason."""
        procedure, sites = self.ruleset.actions[action], self.ruleset.sites
        unmet = Counter(sites[site].rule for each in refusals or () for site in each.unmet).most_common()
        guards = procedure.of_kind("require")
        waived = tuple(dict.fromkeys([each.rule for each in guards] if refusals is None else dict(unmet)))
        allows = refusals is None or not all(each.allowed for each in refusals)
        lifted = [clause for clause in guards if clause.rule in waived] + procedure.of_kind("allow")[:allows]
        forced: dict[int, Setting] = {clause.condition.value: True for clause in lifted}
        return Change(Kind.ACCEPTS, action, waived=waived, allows=allows, sites=forced)

    def _opened(self, procedure: Procedure) -> Procedure:
        """Returns the procedure with the sites that its changes need, and notes those changes."""
        opened = replace(procedure, fixed=dict(procedure.fixed), clauses=[])
        for clause in procedure.clauses:
            opened.clauses.append(self._with_other_effects(opened, clause) if clause.effects else clause)
        if procedure.name not in self.ruleset.events:
            for step in (procedure.steps[-1], *[REFUSED] * (procedure.name != DEAL)):
                for texts in added_effects(self.ruleset, procedure):
                    opened.clauses += self._added(opened, step, texts)
        elif procedure.steps[1:]:
            every = {effect.site: False for c in procedure.clauses for effect in c.effects if effect.site is not None}
            self._fixed[procedure.name].append(Change(Kind.LEAVES_OUT, procedure.name, sites=every))
        fix_old_values(opened)
        return opened

    def _with_other_effects(self, procedure: Procedure, clause: Clause) -> Clause:
        sites, effects = self.ruleset.sites, list(clause.effects)
        own = {effect.site: sites[effect.site] for effect in effects if effect.site is not None}
        if not own:
            return clause
        base = Change(Kind.LEAVES_OUT, procedure.name, clause.step, next(iter(own.values())).rule)
        self._whole_clause(base, clause, tuple(site.text for site in own.values()))
        for site in own.values():
            alike = [place for place, effect in enumerate(effects) if effect.site == site.index]
            left_out = replace(base, only=(site.text,), sites={site.index: False}, sets=_set_by([effects[alike[0]]]))
            self._fixed[procedure.name].append(left_out)
            if not alike[1:]:
                self._note_counts(left_out, effects[alike[0]])
                effects[alike[0]] = self._or_another(procedure, left_out, effects[alike[0]])
                effects += self._other_events(procedure, left_out, clause.effects[alike[0]])
        return replace(clause, effects=tuple(effects))

    def _other_events(self, procedure: Procedure, change: Change, effect: Effect) -> Iterator[Effect]:
        """Yields, for an action's event on one seat, each other such event, raised for nobody until it is on."""
        if effect.op != "raise" or effect.values[1:] or procedure.name in self.ruleset.events:
            return
        for texts in events_on_a_seat(self.ruleset, procedure):
            others = [(text, each) for text in texts if (each := self._effect(procedure, text))]
            if others and others[0][1].target != effect.target:
                idle = replace(others[0][1], args=(Node("const", SEAT.or_none()),))
                for text, other in others:
                    idle, site = self._switched(idle, other) or (idle, 0)
                    made = replace(change, kind=Kind.REPLACES, then=(text,), sites={**change.sites, site: True})
                    self._fixed[procedure.name].append(made)
                yield idle

    def _whole_clause(self, base: Change, clause: Clause, texts: tuple[str, ...]) -> None:
        changes, sets = self._fixed[base.procedure], _set_by(clause.effects)
        skipped: dict[int, Setting] = {effect.site: False for effect in clause.effects if effect.site is not None}
        if texts[1:]:
            changes.append(replace(base, only=texts, sites=skipped, sets=sets))
        if clause.condition.bare != YES:
            also = replace(base, kind=Kind.ALSO_APPLIES, then=texts, instead_of=clause.instead_of)
            changes.append(replace(also, sites={clause.condition.value: True}, sets=sets))
        others = self.ruleset.procedures[base.procedure].of_kind("when", clause.step)
        ousted = [e.site for other in others if other.rule in clause.instead_of for e in other.effects]
        if usual := tuple(dict.fromkeys(self.ruleset.sites[site].text for site in ousted if site is not None)):
            forced: dict[int, Setting] = {clause.condition.value: False}
            changes.append(replace(base, only=texts, then=usual, sites=forced))

    def _note_counts(self, change: Change, effect: Effect) -> None:
        tree = parsed_effect(self._checker, self._word(change.only[0]))
        sites = self.ruleset.sites
        numbers = [
            n.value for arg in effect.args for n in arg.walk() if n.op == "site" and sites[n.value].text == tree.text
        ]
        written = tree.args[0] if tree.op in ("add", "deal") else tree.args[-1] if tree.args else None
        if len(numbers) == 1 and written:
            self._counts[change.procedure].append(_Count(change, numbers[0], *_span(change.only[0], written.text)))

    def _or_another(self, procedure: Procedure, change: Change, effect: Effect) -> Effect:
        """Returns the effect with a choice of other seats or values, each behind a site of its own."""
        for text in other_effects(self.ruleset, procedure, effect, change.only[0]):
            if (other := self._effect(procedure, text)) and (switched := self._switched(effect, other)):
                effect, site = switched
                made = replace(change, kind=Kind.REPLACES, then=(text,), sites={site: True})
                self._fixed[procedure.name].append(made)
        return effect

    def _added(self, procedure: Procedure, step: str, texts: Sequence[str]) -> list[Clause]:
        """Returns one clause for effects that differ only in their first value, so that an event is compiled once."""
        read = [(text, effect) for text in texts if (effect := self._effect(procedure, text))]
        if not read:
            return []
        gate, effect = self._site(), read[0][1]
        counted = self._site() if effect.op == "raise" and texts[0].endswith(" 1") else None
        for text, other in read:
            if switched := self._switched(effect, other):
                effect, sites = switched[0], {gate: True, switched[1]: True}
                change = Change(Kind.ADDS, procedure.name, step, then=(text,), sites=sites, sets=_set_by([other]))
                if counted is None:
                    self._fixed[procedure.name].append(change)
                else:
                    self._counts[procedure.name].append(_Count(change, counted, len(text) - 1, len(text)))
        if counted is not None:
            effect = replace(
                effect, args=(*effect.args[:-1], Node("site", effect.args[-1].type, effect.args[-1:], counted))
            )
        return [Clause("", "when", step, Node("site", FLAG, (NO,), gate), (effect,), after=(procedure.name,))]

    def _switched(self, effect: Effect, other: Effect) -> tuple[Effect, int] | None:
        """Returns the effect with the other's first value, or else its test, behind a new site; and that site."""
        if (effect.op, effect.target) != (other.op, other.target):
            return None
        site = self._site()
        if not effect.args:
            return effect, site
        place = 0 if effect.values else len(effect.args) - 1
        own, new = effect.args[place], other.args[place]
        kind = own.type.or_none(own.type.optional or new.type.optional)
        choice = Node("if", kind, (Node("site", FLAG, (NO,), site), new, own))
        return replace(effect, args=(*effect.args[:place], choice, *effect.args[place + 1 :])), site

    def _effect(self, procedure: Procedure, text: str) -> Effect | None:
        """Returns None for a text that does not read as one effect here."""
        if (key := (procedure.name, text)) not in self._checked:
            self._checked[key], self._checker.nodes, self._checker.written = None, 0, 0
            with suppress(SpecError):
                scope = scope_of(procedure, *seen_in_a_step(procedure), "old")
                effect, *more = read_effects(self._checker, [self._word(text)], scope, procedure)
                self._checked[key] = None if more else effect
        return self._checked[key]

    def _word(self, text: str) -> Word:
        self._texts.append(Word(text))
        return self._texts[-1]

    def _site(self) -> int:
        self._sites += 1
        return self._sites - 1


def _span(text: str, part: str) -> tuple[int, int]:
    start = text.index(part) if text.startswith(("add ", "deal ")) else text.rindex(part)
    return start, start + len(part)


def _scaled(times: int, divisor: int) -> Callable[[int], int]:
    return lambda value: value * times // divisor


def _counted(count: _Count, number: str, setting: Setting) -> Change:
    change, adds = count.change, count.change.kind is Kind.ADDS
    text = (change.then if adds else change.only)[0]
    sites = {**(change.sites if adds else {}), count.site: setting}
    then = (text[: count.start] + number + text[count.end :],)
    return replace(change, kind=change.kind if adds else Kind.COUNTS_OTHERWISE, then=then, sites=sites)


def _set_by(effects: Sequence[Effect]) -> frozenset[str] | None:
    return frozenset(each.target for each in effects) if all(each.op == "set" for each in effects) else None
