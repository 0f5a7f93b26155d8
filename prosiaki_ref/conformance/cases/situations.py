"""What makes one step of a game different from another, for an engine that may be wrong in any way."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ...engine.expressions import DRAW_PILE, HANDS, PLAY_PILE, State
from ...explore.curiosity import Curiosity, Tried
from ...explore.plans import visible

PATH, MEMORY, PAIR, SETTING, CARDS = "path", "memory", "pair", "setting", "cards"
WEIGHTS = {PATH: 1.5, MEMORY: 4.0, PAIR: 1.0, SETTING: 1.0, CARDS: 1.0}

Situation = tuple[Any, ...]


class Situations:
    def __init__(self, explorer: Curiosity, rulings: Any) -> None:
        self.explorer, self.rulings, self.machine = explorer, rulings, explorer.machine
        ruleset = self.machine.ruleset
        self.values = {name: card.value for name, card in ruleset.cards.items()}
        self.variables = [(self.machine.writer.slots[v.name], v) for v in ruleset.variables.values() if not v.each_seat]
        self.leftovers: dict[tuple[Any, ...], list[Tried]] = {}
        self.most = explorer.play.limits.players[1]

    def of_game(self, past: list[Tried]) -> Iterator[list[Situation]]:
        """The situations that each step brings about."""
        changed: dict[int, tuple[int, Any]] = {}  # a variable's slot: when it last changed, and from what
        kinds: list[tuple[Any, ...]] = []
        stale: list[tuple[Any, State]] = []  # the game as it would be had a value not replaced another
        last = None
        for index, step in enumerate(past):
            shape, seat = step.shape, step.action[1]
            repeat = 0 if shape[1] else min(4, sum(earlier.shape[::2] == shape[::2] for earlier in past[:index]))
            kinds.append((shape, repeat))
            found = [(SETTING, shape, *setting) for setting in (*self._settings(step), ("repeat", repeat))]
            if last and not shape[1] & (shape[1] - 1):
                # What must not have been set off by the action before.
                given = [bool(value) for value in last.action[2:]], min(len(last.after[HANDS][last.action[1]]), 3)
                about = last.action[1] in step.action[2:], last.action[1] == seat
                found.append((PAIR, last.shape, shape[0], shape[1], about[1]))
                found += [(PAIR, last.shape, shape[0], shape[1], *given[0], given[1])] * about[0]
            for slot, (since, old) in changed.items():
                if self._decides(step, slot, old):
                    # Whatever happened since the memory changed has been shown not to disturb it.
                    value = _blurred(step.before[slot])
                    found += [(MEMORY, slot, value, *kinds[j], j == since) for j in range(since, index)]
                    found.append((MEMORY, slot, value, _blurred(old), shape))
                    self._note_leftover(slot, past[: index + 1])
                    found += [
                        (MEMORY, slot, kinds[j][0][0], shape[0], shape[1], *kinds[since])
                        for j in range(since + 1, index)
                        if not past[j].shape[1]
                    ]
                    found += [(MEMORY, slot, value, "after", *each) for each in kinds[:since] if each[1]]
            stale, shown = self._follow(stale, step)
            found += [(MEMORY, "replaced", *each, shape[:2]) for each in shown]
            for slot, variable in self.explorer.memory:
                if step.after[slot] != step.before[slot]:
                    if variable.type.default not in (step.before[slot], step.after[slot]):
                        stale.append(((slot, shape), (*step.after[:slot], step.before[slot], *step.after[slot + 1 :])))
                    changed[slot] = index, step.before[slot]
            last = last if shape[1] else step
            if shape[1] and not shape[1] & (shape[1] - 1) and shape[1] > 1 and not changed:
                top = self.values[step.before[PLAY_PILE][0]]
                found += [(CARDS, shape[1], top, self.values[card]) for card in step.action[2:] if card in self.values]
            yield found

    def _follow(self, stale: list[tuple[Any, State]], step: Tried) -> tuple[list[tuple[Any, State]], list[Any]]:
        """The stale states after this step, and the names of those that it exposes."""
        going, shown = [], []
        for name, state in stale:
            other = self.explorer.play.step(state, step.action, self.rulings)
            if other is None or other[1] == step.after:
                continue
            if bool(other[0]) != bool(step.shape[1]) or self._seen(other[1]) != self._seen(step.after):
                shown.append(name)
            else:
                going.append((name, other[1]))
        return going, shown

    def _note_leftover(self, slot: int, past: list[Tried]) -> None:
        """The last step reads a memory, so from the same table, newly loaded, it shows whether the memory was kept."""
        state, key = past[-1].before, (slot, *past[-1].shape[:2])
        shorter = key not in self.leftovers or len(past) < len(self.leftovers[key])
        if shorter and state[slot] != past[0].before[slot] and all(state[HANDS]):
            self.leftovers[key] = past

    def _decides(self, step: Tried, slot: int, old: Any) -> bool:
        other = self.explorer.play.step((*step.before[:slot], old, *step.before[slot + 1 :]), step.action, self.rulings)
        if other is None or bool(other[0]) != bool(step.shape[1]):
            return other is not None
        return not other[0] and self._seen(other[1]) != self._seen(step.after)

    def _seen(self, state: State) -> Any:
        return visible(self.machine, state, self.rulings)

    def _settings(self, step: Tried) -> Iterator[tuple[Any, ...]]:
        state, (_, seat, *fields) = step.before, step.action
        seats, hand = len(state[HANDS]), state[HANDS][seat]
        shown = []
        for slot, variable in self.variables:
            value, kind = state[slot], variable.type.kind
            if kind == "seat" and value is not None:
                value = value == seat, value == 0 and not variable.loaded
            elif kind in ("card", "number") or variable.start:
                value = min(value, 6) if kind == "number" else value is None
            if variable.loaded and kind == "choice" and not variable.start:
                shown.append(value)
            elif value:
                yield variable.name, value
        yield "hand", min(len(hand), 4) if len(hand) < 13 else "big"
        if step.shape[1] & (step.shape[1] - 1):
            return  # Refused for several reasons at once, which is the easiest thing to get right.
        for field in fields:
            yield "field", self.values.get(field) or (field == seat if type(field) is int else bool(field))
        if step.shape[1]:
            return
        yield "seats", seats if seats < 4 else seats == self.most, *shown
        yield "edge", seat == 0, seat == seats - 1, *shown
        yield "top", self.values[state[PLAY_PILE][0]]
        yield (
            "copies",
            *(hand.count(field) > 1 for field in fields),
            *(field in state[PLAY_PILE][:1] for field in fields),
        )
        if step.after[DRAW_PILE] is not state[DRAW_PILE]:
            yield "piles", min(len(state[DRAW_PILE]), 8), min(len(state[PLAY_PILE]), 3)


def _blurred(value: Any) -> Any:
    return value if value is None or type(value) is bool else True
