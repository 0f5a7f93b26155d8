"""A failing game in a few words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...engine.chance import Pool, without
from ...engine.expressions import DRAW_PILE, HANDS, PLAY_PILE
from ...engine.machine import Machine, unchanged
from ...engine.replay import gained, measured
from ...language.actions import to_wire, to_words
from ...language.scenario import Move, Scenario
from ...language.tables import Table
from ..protocol.errors import Breakdown
from ..protocol.text import quoted
from ..results import ShownGame
from .following import START, Fault, Following, Game, Judge

_THIN = 8


def shown_game(machine: Machine, game: Game, remark: str = "") -> ShownGame:
    plan, ruleset, first = game.plan, machine.ruleset, game.replies[0] if game.replies else {}
    dealt = first.get("table") if isinstance(first, dict) and plan.deal else None
    table = dealt if isinstance(dealt, dict) else plan.table
    parts = [f"a deal for {plan.seats} players, seat {plan.deal[1]} to start" if plan.deal else f"{plan.seats} players"]
    if not plan.deal or game.judged or (game.fault and game.fault.kind == "table"):
        top = (table.get("play_pile") or [table.get("top")])[0]
        parts.append(f"{top} on top")
    if not plan.deal:
        usual = machine.table(machine.start({key: table[key] for key in ("hands", "draw_pile", "play_pile")}))
        odd = [key for key, _, _ in machine.shown if key in table and key != "turn" and table[key] != usual[key]]
        parts += [f"{key} {table[key]}" for key in odd]
        if len(table["draw_pile"]) < _THIN:
            parts.append(f"{_count(table['draw_pile'])} to draw and {len(table['play_pile']) - 1} under the top")
        parts += [f"seat {table['turn']} to move"] if "turn" in table else []
        sizes = [len(hand) for hand in table["hands"]]
        acting = dict.fromkeys(action[1] for action in plan.actions if action[2:])
        parts += [f"seat {seat} has {_count(table['hands'][seat])}" for seat in acting if not 2 < sizes[seat] < 12]
    lines = [f"seat {to_words(ruleset, action)}" for action in plan.actions]
    for index, reply in enumerate(game.replies[1 : game.judged]):
        if isinstance(reply, dict) and reply.get("result") != "ok":
            lines[index] += f" ({reply.get('result')})"
    return ShownGame(", ".join(parts), table, [to_wire(ruleset, action) for action in plan.actions], lines, remark)


def outcomes(machine: Machine, game: Game) -> tuple[str, str]:
    """What the rules expect at the fault, and what the engine did."""
    fault = game.fault
    assert fault
    reply = game.replies[fault.step + 1]
    verdict = "a table" if fault.step == START else "refused" if fault.refusal else "accepted"
    if isinstance(reply, Breakdown):
        return verdict, {"crash": "crashed", "hang": "no answer", "error": "an error"}[reply.kind]
    if fault.kind != "table":
        return verdict, "an ill-formed reply" if fault.kind == "reply" else fault.kind
    assert fault.expected
    ours, theirs = measured(machine.table(fault.expected)), reply["table"]
    keys = [key for key in fault.keys if key not in ("draw_pile", "play_pile", "top") or "hands" not in fault.keys]
    pairs = [_pair(key, ours, theirs, fault) for key in keys[:2]]
    prefix = "refused, " if fault.refusal else ""
    return prefix + ", ".join(pair[0] for pair in pairs), prefix + ", ".join(pair[1] for pair in pairs)


def _pair(key: str, ours: Table, theirs: Table, fault: Fault) -> tuple[str, str]:
    one, other = ours[key], theirs[key]
    if key == "hands":
        seat = next(seat for seat, hand in enumerate(other) if sorted(hand) != one[seat])
        if fault.before is None:
            return _lists(f"seat {seat} holds", one[seat], sorted(other[seat]))
        old, name = fault.before[HANDS][seat], len(one[seat]) == len(other[seat])
        unseen = name and fault.expected is not None and type(fault.expected[DRAW_PILE]) is Pool
        expected = f"seat {seat} draws from what is left" if unseen else _change(seat, old, one[seat], name)
        return expected, _change(seat, old, other[seat], name)
    if key in ("draw_pile", "play_pile"):
        if key == "play_pile" and one[:1] != other[:1] and other:
            return f"{ours['top']} on top", f"{other[0]} on top"
        return _lists(f"the {key.replace('_', ' ')} holds", one, other)
    return _value(key, one), _value(key, other)


def _value(key: str, value: Any) -> str:
    text = "none" if value is None else str(value) if isinstance(value, str | list) else quoted(value)
    forms = {
        "turn": "seat {} to move",
        "top": "{} on top",
        "winner": "nobody wins" if value is None else "seat {} wins",
    }
    return forms.get(key, key + " {}").format(text[:60])


def _change(seat: int, old: Sequence[str], new: Sequence[str], name: bool) -> str:
    got, lost = without(new, old), without(old, new)
    parts = [f"loses {_cards(lost)}"] * bool(lost) + [f"draws {_cards(got) if name else len(got)}"] * bool(got)
    return f"seat {seat} " + (" and ".join(parts) or "keeps the same hand")


def _lists(subject: str, one: list[str], other: list[str]) -> tuple[str, str]:
    if len(one) != len(other):
        return f"{subject} {_count(one)}", f"{subject} {_count(other)}"
    missing, extra = without(one, other), without(other, one)
    if missing:
        return f"{subject} {_cards(missing)}", f"{subject} {_cards(extra)} instead"
    at = next(index for index, pair in enumerate(zip(one, other, strict=True)) if pair[0] != pair[1])
    return f"{subject} {one[at]} at place {at + 1}", f"{subject} {other[at]} there"


def _count(cards: Sequence[str]) -> str:
    return "1 card" if len(cards) == 1 else f"{len(cards)} cards"


def _cards(cards: Sequence[str]) -> str:
    return ", ".join(cards[:3]) + (f" and {len(cards) - 3} more" if cards[3:] else "")


def as_scenario(judge: Judge, game: Game, before: tuple[Scenario, ...] = ()) -> Scenario:
    """The game as the rules would have it, with the right outcome as its expectation."""
    machine, plan, fault = judge.machine, game.plan, game.fault
    combinations = (fault.combinations if fault else game.combinations) or judge.declared
    rulings = judge.space.likeliest(combinations)
    chosen = dict(zip(judge.space.names, rulings, strict=True))
    following, states = Following(judge, plan, judge.space.only(chosen), machine), []
    for action, reply in zip((None, *plan.actions), game.replies[: game.judged], strict=False):
        following.see(action, reply)
        states.append(following.readings[0][0])
    states += [fault.expected] if fault and fault.expected else []
    moves = []
    for index, action in enumerate(plan.actions):
        reply = game.replies[index + 1] if index + 1 < len(game.replies) else {}
        if index + 1 >= len(states) or (isinstance(reply, dict) and reply.get("result") == "unsupported"):
            moves += [Move(action)] * (index + 1 >= len(states))
            continue
        refusal, _ = machine.steps[action[0]](states[index], action, rulings, following.dealer, unchanged)
        shuffled = Pool in (type(states[index][DRAW_PILE]), type(states[index + 1][DRAW_PILE]))
        shuffled = shuffled or len(states[index + 1][PLAY_PILE]) < len(states[index][PLAY_PILE])
        gets = gained(states[index][HANDS], states[index + 1][HANDS]) if shuffled or plan.deal else ()
        moves.append(Move(action, machine.refusing(action[0], refusal)[0] if refusal else False, gets))
    table, expect = plan.table, {}
    if plan.deal and states and states[0][PLAY_PILE]:
        table = table | {"top": states[0][PLAY_PILE][0]}
    if fault and fault.expected and fault.kind == "table":
        whole = measured(machine.table(fault.expected))
        names = {"hands": "hand_sizes", "draw_pile": "draw_pile_size", "play_pile": "play_pile_size"}
        expect = {names.get(key, key): whole[names.get(key, key)] for key in fault.keys}
    if plan.deal and game.judged and moves and len(states[0][HANDS][0]) == len(states[0][HANDS][-1]):
        table = table | {"hands": [list(hand) for hand in states[0][HANDS]]}
    return Scenario(table, tuple(moves), plan.deal, expect, machine.unusual(rulings), before=before)
