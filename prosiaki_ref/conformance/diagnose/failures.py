"""An explained fault as the failure that a report shows."""

from __future__ import annotations

from typing import Any

from ...engine.replay import START
from ...language.actions import to_wire
from ..campaign.driver import opening
from ..oracle.oracle import Judge
from ..oracle.profile import greeting
from ..protocol.errors import Breakdown
from ..protocol.messages import PROTOCOL
from ..protocol.mistakes import load_mistake
from ..results import Failure
from .confirming import confirm
from .duplicates import Explained
from .scenarios import as_scenario
from .words import outcomes, shown_game


def as_failure(judge: Judge, explained: Explained) -> Failure:
    shown, machine, ruling = explained.shown, judge.machine, explained.ruling
    game, fault = shown.game, shown.game.fault
    assert fault
    confirm(judge, game)
    reply, note, remark = game.replies[fault.step + 1], fault.message, "what this game leaves behind matters"
    if isinstance(reply, dict) and not note:
        loaded = fault.step == START and not game.plan.deal
        said = reply.get("message")
        note = (load_mistake(game.plan.table, reply["table"], judge.shape) if loaded else None) or ""
        note = note or (f"the engine says: {said[:300]}" if isinstance(said, str) else "")
    mutation = explained.suspects[0].mutation
    other = judge.ruleset.sites[mutation.site].ruling if mutation and explained.suspects[0].exact else None
    if other and not note and (held := judge.declared.known.get(other)):
        why = "the engine declares" if other in judge.profile.declared else "the ruleset settles"
        note = f"This fits another value of a ruling, but {why} {other}: {held}."
    if ruling:
        value = shown.before[0].rulings.known.get(ruling)
        remark = f"here the engine keeps to {ruling}: {value}" if value else f"this game narrows {ruling}"
        note = f"Any one value of {ruling} conforms, but not one here and another there."
    requests: list[dict[str, Any]] = [{"op": "hello", "protocol": PROTOCOL, **greeting(judge.ruleset)}]
    for plan in shown.played:
        requests += [opening(plan), *({"op": "act", "action": to_wire(judge.ruleset, each)} for each in plan.actions)]
    return Failure(
        explained.rule,
        explained.case,
        "ruling" if ruling else fault.kind,
        [*(shown_game(machine, each, remark) for each in shown.before), shown_game(machine, game)],
        *outcomes(machine, game),
        requests=[{"id": number, **request} for number, request in enumerate(requests, 1)],
        reproducible=shown.reproducible,
        scenario=as_scenario(judge, game, tuple(as_scenario(judge, each) for each in shown.before)),
        note=note,
        log=reply.log if isinstance(reply, Breakdown) else shown.log,
    )
