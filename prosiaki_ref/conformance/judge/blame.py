"""Which rule the author has to fix.

Each bend that a failing game touches is tried at each of its steps. The suspects are the bends that bring the rules
closest to what the engine did. Among them, the one that the engine's passing games contradict least is blamed.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

from ...engine.expressions import DRAW_PILE, HANDS, PLAY_PILE
from ...engine.machine import unchanged
from ...explore.bends import Bend, touched
from ...language.ruleset import DEAL, REFUSED
from .evidence import Evidence, traces
from .following import START, Fault, Game, Judge
from .sight import breaks_conservation

EXACT, NEAR, RELATED, PRESENT = 0.0, 2.5, 5.0, 9.0
_LOOK_BACK = 14
_CARDS = frozenset({"hands", "top", "play_pile", "draw_pile"})


@dataclass(frozen=True)
class Suspect:
    doubt: float  # lower is likelier
    rule: str
    bend: Bend | None = None
    distance: float = EXACT


class Blame:
    def __init__(self, judge: Judge, evidence: Evidence, combinations: int) -> None:
        self.judge, self.evidence, self.combinations = judge, evidence, combinations
        self.ruleset = judge.ruleset

    def suspects(self, game: Game, shrunk: bool) -> list[Suspect]:
        """Likeliest first. In a shrunk game every action is needed, which says more."""
        fault = game.fault
        assert fault
        found = self._by_law(game, fault, shrunk)
        for bend, distance in self.closeness(game).items():
            doubt = distance + math.log2(1 + self.evidence.against(bend, self.combinations))
            found.append(Suspect(doubt, self.ruleset.sites[bend.site].rule, bend, distance))
        found.sort(key=lambda suspect: suspect.doubt)
        return found or [Suspect(PRESENT, self._fallback(game, fault))]

    def closeness(self, game: Game) -> dict[Bend, float]:
        fault, found = game.fault, dict[Bend, float]()
        assert fault
        for step, trace in list(enumerate(traces(self.judge, game, fault.combinations), START))[-_LOOK_BACK:]:
            for bend in touched(self.ruleset, trace):
                if (distance := self.distance(game, bend, step)) is not None:
                    found[bend] = min(distance, found.get(bend, distance))
        return found

    def distance(self, game: Game, bend: Bend, step: int | None) -> float | None:
        """How far the rules, bent at one step or at all, still are from the engine. None if it does not bear on it."""
        fault, watch = game.fault, bend.watcher()
        assert fault
        bent = self.judge.judge(game, fault.combinations, lambda at: watch if step in (at, None) else unchanged).fault
        if bent is None:
            return EXACT
        if bent.step < fault.step:
            return None
        if fault.kind in ("accepted", "refused"):
            return NEAR if bent.kind == "table" else None
        ran = self.ruleset.sites[bend.site].kind in ("effect", "allow") and step == fault.step
        if bool(bent.refusal) != bool(fault.refusal):
            return (EXACT if fault.refusal else PRESENT) if fault.kind != "table" else None
        moved = self._moved(fault, bent)
        if fault.kind != "table":
            return RELATED if moved and ran else None
        wrong = {"cards" if key in _CARDS else key for key in fault.keys}
        if len(bent.keys) < len(fault.keys) or moved == wrong:
            return NEAR
        return RELATED if moved & wrong else PRESENT if ran else None

    def _moved(self, fault: Fault, bent: Fault) -> set[str]:
        one, other = fault.expected, bent.expected
        if one is None or other is None:
            return set()
        moved = {key for key, slot, _ in self.judge.machine.shown if one[slot] != other[slot]}
        return moved | {"cards" for zone in (HANDS, DRAW_PILE, PLAY_PILE) if one[zone] != other[zone]}

    def _by_law(self, game: Game, fault: Fault, shrunk: bool) -> list[Suspect]:
        law, reply = None, game.replies[fault.step + 1]
        if fault.step == START and fault.kind == "table" and isinstance(reply, dict):
            if not game.plan.deal:
                return [Suspect(-2, self._fallback(game, fault))]
            law = "deck" if breaks_conservation(self.judge.machine, reply["table"]) else None
        elif fault.kind == "table" and fault.refusal and fault.expected == fault.before:
            law = "refusal"
        elif shrunk and not self._punishes() and any(self._refused(game, step) for step in range(fault.step)):
            law = "refusal"
        elif fault.kind == "reply" and fault.step == START:
            law = "conservation"
        return [Suspect(-2, rule)] if law and (rule := self.ruleset.law(law)) else []

    def _punishes(self) -> bool:
        punishing = any(action.of_kind("when", REFUSED) for action in self.ruleset.actions.values())
        return punishing and any(
            self.evidence.against(Bend(site.index, "false"), self.combinations)
            for action in self.ruleset.actions.values()
            for clause in action.of_kind("when", REFUSED)
            for site in [self.ruleset.sites[clause.condition.value]]
        )

    def _refused(self, game: Game, step: int) -> bool:
        reply = game.replies[step + 1]
        return isinstance(reply, dict) and reply.get("result") == "refused"

    def _fallback(self, game: Game, fault: Fault) -> str:
        ruleset = self.ruleset
        if fault.step != START:
            return self.judge.machine.refusing(game.plan.actions[fault.step][0], fault.refusal or 1)[0]
        names = {variable.name for variable in ruleset.variables.values() if variable.key in fault.keys}
        for procedure in (ruleset.deal, *ruleset.actions.values()):
            for clause in procedure.clauses:
                sets = any(effect.target in names for effect in clause.effects)
                if clause.rule in ruleset.rules and (sets or (game.plan.deal and procedure.name == DEAL and not names)):
                    return clause.rule
        return ruleset.law("conservation") or next(iter(ruleset.rules))
