"""A finding as the failure that a report shows."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from ...generate.plans import Plan
from ...language.actions import to_wire
from ...language.tables import Table
from ..campaign.driver import opening
from ..oracle.oracle import Judge
from ..oracle.profile import greeting
from ..protocol.errors import Breakdown
from ..protocol.messages import PROTOCOL
from ..results import Failure
from .findings import Finding
from .scenarios import as_scenario
from .slips import slip_note
from .symptoms import found
from .words import failing_game, long_note, outcomes, plain_game


def as_failure(judge: Judge, finding: Finding) -> Failure:
    shown, machine, ruling, game = finding.shown, judge.machine, finding.ruling, finding.traced.game
    assert game.fault
    reply, remark = game.replies[game.fault.step + 1], "what this game leaves behind matters"
    if ruling:
        value = shown.before[-1].rulings.known.get(ruling) if shown.before else None
        remark = f"here the engine keeps to {ruling}: {value}" if value else f"this game narrows {ruling}"
    return Failure(
        finding.rule,
        finding.case.partition("@")[0],
        "ruling" if ruling else "legal" if game.fault.listed else game.fault.kind,
        [
            *(replace(plain_game(machine, each), remark=remark) for each in shown.before),
            failing_game(machine, finding.traced, finding.rule),
        ],
        *outcomes(machine, game, finding.traced.symptom.part),
        requests=requests_of(judge, shown.played),
        reproducible=shown.reproducible,
        scenario=as_scenario(judge, game, tuple(as_scenario(judge, each) for each in shown.before)),
        note=_note(judge, finding),
        log=reply.log if isinstance(reply, Breakdown) else shown.log,
        found=found(game),
        recorded_as=tuple(finding.recorded_as),
        also_at=tuple(finding.also_at),
        suspects=finding.suspects,
        transcript=game,
    )


def requests_of(judge: Judge, plans: Iterable[Plan]) -> list[Table]:
    """The whole conversation with a new process."""
    requests = [{"op": "hello", "protocol": PROTOCOL, **greeting(judge.ruleset)}]
    for plan in plans:
        requests += [opening(plan), *({"op": "act", "action": to_wire(judge.ruleset, each)} for each in plan.actions)]
    return [{"id": number, **request} for number, request in enumerate(requests, 1)]


def _note(judge: Judge, finding: Finding) -> str:
    game, mutation = finding.traced.game, finding.exact_mutation
    assert game.fault
    if finding.ruling:
        return f"Any one value of {finding.ruling} conforms, but not one here and another there."
    reply, note = game.replies[game.fault.step + 1], ""
    if game.fault.listed:
        sent = isinstance(reply, dict) and reply.get("result") in ("ok", "refused")
        note = "only the list is wrong: when the move is sent, the engine does as the rules say" * sent
    elif game.fault.message or isinstance(reply, Breakdown):
        note = game.fault.message
    elif isinstance(said := reply.get("message"), str):
        note = f"the engine says: {said[:300]}"
    elif (
        mutation and (other := judge.ruleset.sites[mutation.site].ruling) and (held := judge.declared.known.get(other))
    ):
        why = "the engine declares" if other in judge.profile.declared else "the ruleset settles"
        note = f"This fits another value of a ruling, but {why} {other}: {held}."
    # A slip is only a possibility, so it hides nothing else that is known.
    slip = "" if game.fault.listed else slip_note(judge, finding)
    unconfirmed = "the check was stopped before this game was fully shrunk, or played again" * finding.shown.stopped
    return "\n".join(filter(None, (note, long_note(game.plan), slip, unconfirmed)))
