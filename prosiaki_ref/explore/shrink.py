"""Makes a game smaller and plainer, in actions, seats and cards, while something stays true of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from ..engine.expressions import HANDS
from ..engine.machine import Machine
from ..language.actions import Action
from ..language.tables import Table, shortened
from .curiosity import Curiosity
from .plans import Plan, walk
from .tables import special_values

Keeps = Callable[[Plan], Plan | None]
"""The plan, perhaps cut short, if it still shows what matters."""


class Shrinker:
    def __init__(self, explorer: Curiosity, rulings: Any) -> None:
        self.explorer, self.rulings = explorer, rulings
        self.machine: Machine = explorer.machine
        self.ruleset, self.limits = self.machine.ruleset, explorer.play.limits
        self.special = set(special_values(self.ruleset))
        self.order = {card: index for index, card in enumerate(self.ruleset.deck)}
        self.turn = next((slot for key, slot, _ in self.machine.shown if key == "turn"), None)

    def shrink(self, plan: Plan, keeps: Keeps) -> Plan:
        passes = [self._later, self._fewer_actions, self._fewer_seats, self._plain_piles, self._plain_words]
        passes += [self._plain_cards, self._hands]
        cost, tried, improved = self._cost(plan), set[str](), True
        while improved:
            improved = False
            for edits in [self._fewer_actions] if plan.deal else passes:
                candidates = edits(plan)
                while (candidate := next(candidates, None)) is not None:
                    if (key := repr(candidate)) in tried:
                        continue
                    tried.add(key)
                    if self._cost(candidate) < cost and (kept := keeps(candidate)):
                        plan, cost, improved, candidates = kept, self._cost(kept), True, edits(kept)
        return plan

    def _cost(self, plan: Plan) -> tuple[float, ...]:
        if plan.deal:
            return (len(plan.actions),)
        machine, table, busy = self.machine, plan.table, 0
        state = machine.start(table)
        fits = all(table["hands"]) and table["play_pile"] and machine.loadable(state, self.rulings)
        if not fits or table["play_pile"][0] in self.limits.unplayed:
            return (float("inf"),)
        for action in plan.actions:
            if (tried := self.explorer.attempt(state, action, self.rulings)) is None:
                return (1e9, len(plan.actions))
            state, busy = tried.after, busy + len(tried.shape[2]) + 2 * tried.shape[1].bit_count()
        short = shortened(self.ruleset, table)
        shown = [table["play_pile"][0], *(value for action in plan.actions for value in action[2:])]
        odd = sum(self._is_special(value) or value is True or value in self.ruleset.colours for value in shown)
        odd += sum(table.get(key) != v.type.default for key, _, v in machine.shown if v.loaded and not v.start)
        written = sum(map(len, [*short["hands"], short.get("draw_pile", ()), short.get("play_pile", ())]))
        return len(plan.actions), busy, plan.seats, odd, "rest" in short, written

    def _is_special(self, value: Any) -> bool:
        return value in self.order and self.ruleset.cards[value].value in self.special

    def _later(self, plan: Plan) -> Iterator[Plan]:
        """Starts from a table in the middle, also with the first actions kept: they may have set the memory."""
        states = [step.before for step in walk(self.machine, plan, self.rulings)]
        for index in range(len(states) - 1, 0, -1):
            yield Plan(self.machine.loaded_table(states[index]), plan.actions[index:])

    def _fewer_actions(self, plan: Plan) -> Iterator[Plan]:
        count = len(plan.actions)
        for size in sorted({count // 2, count // 4, 4, 3, 2, 1} - {0}, reverse=True):
            for start in range(0, count - size + 1, 1 if size <= 4 else size):
                kept = [index for index in range(count) if not start <= index < start + size]
                yield replace(plan, actions=tuple(plan.actions[index] for index in kept))
                if not plan.deal and start + size < count:
                    yield from self._repaired(plan, kept)

    def _repaired(self, plan: Plan, kept: list[int]) -> Iterator[Plan]:
        """With actions gone the turn is elsewhere: gives the mover's actions, and their cards, to the new mover."""
        steps = list(walk(self.machine, plan, self.rulings))
        for recolour in (False, True):
            new = Plan(plan.table)
            for old in (steps[index] for index in kept):
                state = self._end(new)
                moving = self.turn is not None and old.action[1] == old.before[self.turn]
                seat = state[self.turn] if moving and self.turn is not None else old.action[1]
                options = []
                for action in self._recoloured((old.action[0], seat, *old.action[2:]), recolour):
                    table = new.table
                    for card, was in zip(action[2:], old.action[2:], strict=True):
                        if was in old.before[HANDS][old.action[1]] and card not in state[HANDS][seat]:
                            table = _given(table, card, seat, was)
                    options.append(Plan(table, (*new.actions, action)))
                same = (p for p in options if [*walk(self.machine, p, self.rulings)][-1].refusal == old.refusal)
                new = next(same, options[0])
            yield new

    def _recoloured(self, action: Action, recolour: bool) -> Iterator[Action]:
        yield action
        for index, card in enumerate(action):
            for other in self.order if recolour and index > 1 and card in self.order else ():
                same = self.ruleset.cards[other].value == self.ruleset.cards[card].value
                if same or not (self._is_special(card) or self._is_special(other) or other in self.limits.unplayed):
                    yield (*action[:index], other, *action[index + 1 :])

    def _end(self, plan: Plan) -> Any:
        steps = list(walk(self.machine, plan, self.rulings))
        return steps[-1].after if steps else self.machine.start(plan.table)

    def _fewer_seats(self, plan: Plan) -> Iterator[Plan]:
        seats = list(range(plan.seats))
        if plan.table.get("turn"):
            yield self._reseated(plan, seats[plan.table["turn"] :] + seats[: plan.table["turn"]], "draw_pile")
        for gone in reversed(seats) if plan.seats > self.limits.players[0] else ():
            for where in ("draw_pile", "hand"):
                yield self._reseated(plan, [seat for seat in seats if seat != gone], where)

    def _reseated(self, plan: Plan, order: list[int], where: str) -> Plan:
        def moved(kind: str, value: Any) -> Any:
            return value if kind != "seat" or value is None else order.index(value) if value in order else 0

        table: Table = plan.table | {"hands": [list(plan.table["hands"][seat]) for seat in order]}
        spare = [card for seat, hand in enumerate(plan.table["hands"]) if seat not in order for card in hand]
        if where == "hand":
            max(table["hands"], key=len).extend(spare)
        else:
            table[where] = self._tidy([*table[where], *spare], table[where])
        for key, _, variable in self.machine.shown:
            if key in table and variable.each_seat:
                table[key] = [table[key][seat] for seat in order]
            elif key in table:
                table[key] = moved(variable.type.kind, table[key])
        actions = []
        for name, *values in plan.actions:
            fields = self.ruleset.actions[name].fields
            actions.append((name, *(moved(f.type.kind, value) for f, value in zip(fields, values, strict=True))))
        return Plan(table, tuple(actions))

    def _tidy(self, cards: list[str], old: list[str]) -> list[str]:
        """Keeps the first cards in place, and puts the others in the deck's order, which needs no writing down."""
        keep = len(old)
        while keep > 1 and self.order[old[keep - 2]] <= self.order[old[keep - 1]]:
            keep -= 1
        keep = max(keep - 1, old is not cards and len(old) < 2)
        return cards[:keep] + sorted(cards[keep:], key=self.order.__getitem__)

    def _plain_piles(self, plan: Plan) -> Iterator[Plan]:
        table = plan.table
        draw, (top, *under), hands = list(table["draw_pile"]), table["play_pile"], table["hands"]
        played = {value for action in plan.actions for value in action[2:]}
        small = [sorted(hand, key=lambda card: card not in played) for hand in hands]
        for limit in (3, None):
            spare = [card for hand in small for card in hand[limit:]] if limit else []
            base = table | {"hands": [hand[:limit] for hand in small]}
            for keep in (0, 1, 2, 3, 6):
                rest = sorted(draw[keep:] + under + spare, key=self.order.__getitem__)
                yield Plan(base | {"draw_pile": draw[:keep] + rest, "play_pile": [top]}, plan.actions)
                yield Plan(base | {"draw_pile": draw[:keep], "play_pile": [top, *rest]}, plan.actions)
        for keep_draw, keep_under in ((0, 0), (0, 1), (1, 0), (1, 1), (0, None), (None, 0)):
            gone = draw[len(draw[:keep_draw]) :] + under[len(under[:keep_under]) :]
            biggest = max(range(len(hands)), key=lambda seat: len(hands[seat]))
            piles = {"draw_pile": draw[:keep_draw], "play_pile": [top, *under[:keep_under]]}
            grown = [[*hand, *gone * (seat == biggest)] for seat, hand in enumerate(hands)]
            yield Plan(table | piles | {"hands": grown}, plan.actions)

    def _plain_words(self, plan: Plan) -> Iterator[Plan]:
        for key, _, variable in self.machine.shown:
            if key in plan.table and not variable.start and variable.type.kind != "seat":
                usual = [variable.type.default] * plan.seats if variable.each_seat else variable.type.default
                yield Plan(plan.table | {key: usual}, plan.actions)
                mirror = [-seat % plan.seats for seat in range(plan.seats)]
                yield self._reseated(Plan(plan.table | {key: usual}, plan.actions), mirror, "hand")
        for index, action in enumerate(plan.actions):
            for place, field in enumerate(self.ruleset.actions[action[0]].fields, 1):
                kind = field.type
                options = [kind.default, True] if kind.kind == "flag" else [None] * kind.optional
                options += [action[place - 1], plan.table.get("turn", 0)][place == 1 :] if kind.kind == "seat" else []
                options += plan.table["hands"][action[1]][:4] if kind.kind == "card" else []
                for value in options:
                    if kind.kind != "seat" or type(value) is int:
                        changed = (*action[:place], value, *action[place + 1 :])
                        yield Plan(plan.table, (*plan.actions[:index], changed, *plan.actions[index + 1 :]))

    def _plain_cards(self, plan: Plan) -> Iterator[Plan]:
        table, cards = plan.table, self.ruleset.cards
        named = [table["play_pile"][0], *(value for action in plan.actions for value in action[2:])]
        for card in dict.fromkeys(filter(self._is_special, named)):
            plain = [c for c in self.order if not self._is_special(c) and c not in (*named, *self.limits.unplayed)]
            for colour in [cards[card].colour] if cards[card].colour and card != named[0] else self.ruleset.colours:
                for other in [c for c in plain if cards[c].colour == colour][-2:]:
                    yield self._swapped(plan, card, other)

    def _swapped(self, plan: Plan, card: str, other: str) -> Plan:
        left = dict.fromkeys((card, other), min(self.ruleset.deck[card], self.ruleset.deck[other]))

        def swap(cards: list[str]) -> list[str]:
            result = []
            for each in cards:
                swapped = left.get(each, 0) > 0
                left[each] = left.get(each, 0) - swapped
                result.append((other if each == card else card) if swapped else each)
            return result

        old = plan.table
        top, hands = swap(old["play_pile"][:1]), [swap(hand) for hand in old["hands"]]
        draw, under = self._tidy(swap(old["draw_pile"]), old["draw_pile"]), swap(old["play_pile"][1:])
        table = old | {"hands": hands, "draw_pile": draw, "play_pile": top + under}
        if top != old["play_pile"][:1]:
            started = {key for key, _, variable in self.machine.shown if variable.start}
            table = self.machine.loaded_table(self.machine.start({k: v for k, v in table.items() if k not in started}))
        return Plan(table, tuple(tuple(other if value == card else value for value in each) for each in plan.actions))

    def _hands(self, plan: Plan) -> Iterator[Plan]:
        """Takes cards from a hand, or adds some where a nearly empty hand sets off rules that do not matter."""
        table = plan.table
        pile = max(("draw_pile", "play_pile"), key=lambda name: len(table[name]))
        if len(table[pile]) > 3 * plan.seats + 9:
            spare = table[pile][::-1]
            hands = [[*hand, *spare[3 * seat : 3 * seat + 3]] for seat, hand in enumerate(table["hands"])]
            quiet = tuple(tuple(False if value is True else value for value in action) for action in plan.actions)
            yield Plan(table | {"hands": hands, pile: table[pile][: -3 * plan.seats]}, quiet)
        for seat, hand in enumerate(table["hands"]):
            for size in (1, 2) if len(table[pile]) > 9 else ():
                hands = [*table["hands"][:seat], [*hand, *table[pile][-size:]], *table["hands"][seat + 1 :]]
                yield Plan(table | {"hands": hands, pile: table[pile][:-size]}, plan.actions)
            cuts = [(size, len(hand)) for size in (1, 2, 3, len(hand) // 2)] + [(i, i + 1) for i in range(len(hand))]
            for start, end in cuts[: 4 + 12]:
                hands = [*table["hands"][:seat], hand[:start] + hand[end:], *table["hands"][seat + 1 :]]
                grown = self._tidy([*table[pile], *hand[start:end]], table[pile])
                grown = grown if pile == "draw_pile" else [table[pile][0], *_less(grown, table[pile][0])]
                yield Plan(table | {"hands": hands, pile: grown}, plan.actions)


def _less(cards: list[str], card: str) -> list[str]:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def _given(table: Table, card: str, seat: int, spare: str) -> Table:
    """The table with one `card` moved into a hand, in exchange for `spare` if that hand has it."""
    hands = [list(hand) for hand in table["hands"]]
    draw, under = list(table["draw_pile"]), list(table["play_pile"][1:])
    source = next((zone for zone in (draw, under, *hands) if card in zone and zone is not hands[seat]), None)
    if source is None:
        return table
    back = spare if spare in hands[seat] else hands[seat][-1]
    source[source.index(card)] = back
    hands[seat][hands[seat].index(back)] = card
    return table | {"hands": hands, "draw_pile": draw, "play_pile": [table["play_pile"][0], *under]}
