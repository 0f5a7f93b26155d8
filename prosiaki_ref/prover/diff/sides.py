"""Both rulesets in one script: the same starts, actions, rulings and luck."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import product

from ...language.ruleset import Ruleset
from ...language.tables import PILES
from ...language.tree import Type
from ..piles import Change, Draw
from ..script import Script, Term
from ..starts import Given, any_given
from ..transition import LastDealt, Transition
from ..translation import Translation, View
from ..world import Picture, Value, World, per_seat
from .pair import Pair


def with_all_cards(pair: Pair) -> Ruleset:
    """For the world that both sides are in."""
    both = copy(pair.sides[0])
    both.cards = both.cards | pair.sides[1].cards
    return both


class Sides:
    def __init__(self, world: World, pair: Pair, usual: bool = False) -> None:
        """`usual` keeps to the default rulings."""
        self.world, self.script, self.pair = world, world.script, pair
        script, (one, other) = world.script, pair.sides
        mine, theirs = (world.rulings(side, side.default_rulings) for side in pair.sides)
        for name, values in pair.rulings.items() if not usual else ():
            shared = [script.symbol(value) for value in values]
            if mine[name] == theirs[name]:
                mine[name] = theirs[name] = script.one_of(shared)
                continue
            own = mine[name], theirs[name]
            mine[name], theirs[name] = terms = script.number(), script.number()
            script.assume(script.any([world.same(terms, each) for each in (own, *zip(shared, shared, strict=True))]))
        self.first, self.second = Translation(world, one, mine), Translation(world, other, theirs)

    def given(self, dealt: bool) -> Given:
        keys = {key: each for key, each in self.pair.keys.items() if (each.carried if dealt else each.loaded)}
        return any_given(self.world, keys, optional=dealt)

    def fields(self, name: str) -> tuple[list[Term], list[Term]]:
        """Any action of this type that both can be asked, as each side has it."""
        world, shared = self.world, {key: self._anything(kind) for key, kind in self.pair.actions[name].items()}
        mine, theirs = (
            [shared.get(each.key, world.constant(each.type, each.type.default)) for each in side.actions[name].fields]
            for side in self.pair.sides
        )
        return mine, theirs

    def _anything(self, kind: Type) -> Term:
        term = self.world.anything(kind)
        for side in self.pair.sides if kind.kind == "card" else ():
            if not all(each is True for each in self.world.known(side)):
                self.script.assume(self.script.pick(term, self.world.known(side), True))
        return term

    def seen_alike(self, a: Picture, b: Picture) -> Term:
        """Of the tracked cards. To ask whether the tables can differ, track one more."""
        world, script, (one, other) = self.world, self.script, self.pair.sides
        over = self.first.value(one.over, View(a))
        alike = [world.same(self.first.parts(a)[:4], self.second.parts(b)[:4])]
        alike.append(script.equal(over, self.second.value(other.over, View(b))))
        for key, variable in self.pair.keys.items():
            same = self.agree(a.variables[one.shown[key].name], b.variables[other.shown[key].name])
            alike.append(same if variable.final else script.any((over, same)))
        return script.all(alike)

    def agree(self, one: Value, other: Value) -> Term:
        world = self.world
        if not isinstance(one, list):
            return world.same(one, other)
        pairs = enumerate(zip(one, per_seat(other), strict=True))
        return self.script.all(self.script.implies(world.seated(seat), world.same(*each)) for seat, each in pairs)

    def in_step(self, first: Transition, second: Transition) -> Term:
        """Gives both the same luck. Returns whether each pile goes through the same changes on both sides.

        Counts do not show the order of a pile, so only then do equal counts mean equal tables. A step that is
        unspecified on both sides ends the game with no difference, so it is assumed not to be.
        """
        script = self.script
        script.assume(script.no(script.both(first.unspecified, second.unspecified)))
        alike = [script.equal(first.accepted, second.accepted), script.equal(first.unspecified, second.unspecified)]
        for pile in PILES:
            changes = [[each for each in step.changes if each.pile == pile] for step in (first, second)]
            if changes[0] != changes[1]:
                happening = [[each.happens(script) for each in side] for side in changes]
                for one, other, together in _matched(script, happening, alike):
                    same = self._same_change(together, changes[0][one], changes[1][other])
                    alike.append(script.implies(together, same))
        for mine, theirs in product(first.readings, second.readings):
            same = self.world.same(self._latest(first, mine), self._latest(second, theirs))
            script.assume(script.implies(same, script.equal(mine.card, theirs.card)))
        return script.both(script.equal(first.redealt, second.redealt), script.all(alike))

    def _same_change(self, together: Term, one: Change, other: Change) -> Term:
        """Returns whether the two do the same to piles in the same order. If so, they leave the same top card."""
        world, script = self.world, self.script
        if one.kind != other.kind:
            return False
        if one.draw and other.draw:
            return self._same_draw(together, one.draw, other.draw)
        if one.top and other.top:
            alike = script.both(together, one.top.needed, other.top.needed, world.same(one.top.among, other.top.among))
            script.assume(script.implies(alike, script.equal(one.top.card, other.top.card)))
        return world.same(one.cards, other.cards)

    def _same_draw(self, together: Term, one: Draw, other: Draw) -> Term:
        """Whether the two have the same outcomes. The second takes what the first does wherever it can."""
        world, script = self.world, self.script
        if (bool(one.fits), bool(one.until)) != (bool(other.fits), bool(other.until)):
            return False
        same = possible = script.equal(one.taken[0], other.taken[0])
        if one.fits or one.until:
            cards = list(zip(one.fits + one.until, other.fits + other.until, one.pile[1:], one.taken[1:], strict=True))
            same = script.all(script.implies(script.below(0, held), script.equal(a, b)) for a, b, held, _ in cards)
            possible = script.all(
                script.implies(script.below(0, taken), script.equal(a, b)) for a, b, _, taken in cards
            )
        piles = world.same(one.pile, other.pile)
        outcome = world.same((one.taken, one.turned, one.found), (other.taken, other.turned, other.found))
        script.assume(script.implies(script.both(together, piles, possible), outcome))
        return script.both(piles, same)

    def _latest(self, step: Transition, reading: LastDealt) -> Sequence[Term]:
        """How many draws had brought cards when `last_dealt` was read, and the cards of the latest."""
        script, count, latest = self.script, list[Term](), self.world.empty
        for draw in (each for each in step.draws[: reading.draws] if not each.fits):
            count.append(script.choose(some := script.below(0, draw.taken[0]), 1, 0))
            latest = self.world.merged_zone(some, draw.taken, latest)
        return (script.sum(count), *latest)


def _matched(script: Script, sides: list[list[Term]], alike: list[Term]) -> Iterator[tuple[int, int, Term]]:
    """For two things, one of each side, whether both happen as the nth there. Adds to `alike` that as many happen."""
    mine, theirs = (
        [script.sum(script.choose(each, 1, 0) for each in happens[:place]) for place in range(len(happens) + 1)]
        for happens in sides
    )
    alike.append(script.equal(mine[-1], theirs[-1]))
    for (one, a), (other, b) in product(*map(enumerate, sides)):
        yield one, other, script.both(a, b, script.equal(mine[one], theirs[other]))
