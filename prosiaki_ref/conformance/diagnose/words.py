"""What a report shows of a failing game: its setting and steps, what was expected, and what came."""

from __future__ import annotations

from ...engine.chance import Pool
from ...engine.compiled.machine import Machine
from ...engine.replay import START
from ...engine.tables import measured
from ...language.actions import to_wire
from ...language.tables import PILES, Table
from .. import narration
from ..narration import counted, fact
from ..oracle.transcript import Fault, Judged
from ..protocol.errors import Breakdown
from ..results import ShownGame

_THIN = 8


def shown_game(machine: Machine, game: Judged, remark: str = "") -> ShownGame:
    plan, ruleset, first = game.plan, machine.ruleset, game.replies[0] if game.replies else {}
    dealt = first.get("table") if isinstance(first, dict) and plan.deal else None
    table = dealt if isinstance(dealt, dict) else plan.table
    readable = not plan.deal or game.kept or (game.fault and game.fault.kind == "table")
    facts = [fact("top", narration.top_of(table))] if readable else []
    facts += [] if plan.deal else _loaded(machine, game)
    lines = [narration.step(ruleset, action) for action in plan.actions]
    for index, reply in enumerate(game.replies[1 : game.kept]):
        if isinstance(reply, dict) and reply.get("result") != "ok":
            lines[index] += f" ({reply.get('result')})"
    actions = [to_wire(ruleset, action) for action in plan.actions]
    return ShownGame(narration.setting(plan.seats, plan.deal, facts), table, actions, lines, remark)


def _loaded(machine: Machine, game: Judged) -> list[str]:
    table, mover = game.plan.table, machine.ruleset.mover
    usual = machine.table(machine.start({key: table[key] for key in ("hands", *PILES)}))
    odd = [
        key
        for key, variable in machine.shown.items()
        if variable is not mover and table.get(key, usual[key]) != usual[key]
    ]
    facts = [fact(key, table[key]) for key in odd]
    if len(table["draw_pile"]) < _THIN:
        facts.append(f"{counted(table['draw_pile'])} to draw and {len(table['play_pile']) - 1} under the top")
    facts += [fact(mover.key, table[mover.key])] if mover and mover.key in table else []
    acting = {action[1]: table["hands"][action[1]] for action in game.plan.actions if action[2:]}
    return facts + [f"seat {seat} has {counted(hand)}" for seat, hand in acting.items() if not 2 < len(hand) < 12]


def outcomes(machine: Machine, game: Judged) -> tuple[str, str]:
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
    keys = [key for key in fault.keys if key not in (*PILES, "top") or "hands" not in fault.keys]
    expected, observed = zip(*(_pair(key, ours, theirs, fault) for key in keys[:2]), strict=True)
    prefix = "refused, " if fault.refusal else ""
    return prefix + ", ".join(expected), prefix + ", ".join(observed)


def _pair(key: str, ours: Table, theirs: Table, fault: Fault) -> tuple[str, str]:
    one, other = ours[key], theirs[key]
    if key == "hands":
        seat = next(seat for seat, hand in enumerate(other) if sorted(hand) != one[seat])
        if fault.before is None:
            return narration.contrast(f"seat {seat} holds", one[seat], sorted(other[seat]))
        old, named = fault.before.hands[seat], len(one[seat]) == len(other[seat])
        expected, observed = (narration.hand_change(seat, old, hands[seat], named) for hands in (one, other))
        unseen = named and fault.expected is not None and type(fault.expected.draw_pile) is Pool
        return f"seat {seat} draws from what is left" if unseen else expected, observed
    if key == "play_pile" and one[:1] != other[:1] and other:
        return fact("top", ours["top"]), fact("top", other[0])
    if key in PILES:
        return narration.contrast(f"the {key.replace('_', ' ')} holds", one, other)
    return fact(key, one), fact(key, other)
