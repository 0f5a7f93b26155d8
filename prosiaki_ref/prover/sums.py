"""A sum over the cards of a zone: exact for the tracked cards, and only bounded for the others."""

from __future__ import annotations

from ..language.tree import Node
from .script import Term
from .world import World, Zone

_MOST_COPIES = 12  # The arithmetic has to stay linear, so each count is a case of its own.


def sum_over(world: World, zone: Zone, values: tuple[Term, ...], body: Node) -> Term:
    """`values` has the body's for each tracked card."""
    script = world.script
    # With one card that nothing singles out, equal terms for the tracked cards mean equal sums.
    world.witnesses += not world.exact
    if (zone, values) not in world.sums:
        parts = [_times(world, count, value, body) for count, value in zip(zone[1:], values, strict=True)]
        rest = 0 if world.exact else any_sum(world, script.minus(zone[0], script.sum(zone[1:])), body)
        world.sums[zone, values] = script.sum([*parts, rest])
    return world.sums[zone, values]


def _times(world: World, count: Term, value: Term, body: Node) -> Term:
    script = world.script
    if isinstance(count, int) or isinstance(value, int):
        return script.times(count, value)
    copies = range(1, 1 + min(max(world.ruleset.deck.values()), _MOST_COPIES))
    return script.pick(count, [0, *(script.times(each, value) for each in copies)], any_sum(world, count, body))


def any_sum(world: World, count: Term, body: Node) -> Term:
    """Of the values for so many cards, whichever they are."""
    script, total = world.script, world.script.number()
    script.assume(script.implies(script.equal(count, 0), script.equal(total, 0)))
    if bounds := _bounds(body):
        least, most = (script.times(each, count) for each in (bounds[0], bounds[-1]))
        script.assume(
            script.any((script.below(count, 0), script.both(*map(script.at_most, (least, total), (total, most)))))
        )
    return total


def _bounds(node: Node) -> range | None:
    """Of a choice among constants."""
    node = node.bare
    if node.op == "const":
        return range(node.value, node.value + 1)
    if node.op == "if" and (yes := _bounds(node.args[1])) and (no := _bounds(node.args[2])):
        return range(min(yes.start, no.start), max(yes.stop, no.stop))
    return None
