"""When two games show the same thing, and the games that show it best."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

from ...engine.replay import START
from ...language.tree import YES
from ..oracle.rulings import RulingSet
from ..oracle.transcript import Judged, Transcript
from .deviations import Failing
from .retry import Retry, Shown, Wanted
from .symptoms import symptom


class Likeness:
    def __init__(self, retry: Retry, agreed: Sequence[Judged], rulings: RulingSet, loads: bool) -> None:
        self.retry, self.judge, self.agreed, self.rulings, self.loads = retry, retry.judge, agreed, rulings, loads
        self._conditional = {e.site for c in self.judge.ruleset.clauses if c.condition.bare != YES for e in c.effects}

    def like(self, first: Failing) -> Wanted:
        """The same symptom, by no new way through the rules, so that shrinking does not slip to another fault."""
        rulings = self.rulings if self.legal_alone(first.game) else self.judge.declared
        way = self._way(first.game, first.rulings)

        def wanted(played: Transcript) -> Judged | None:
            game = self.retry.failing(played, rulings)
            alike = (
                game and symptom(game, first.symptom.part) == first.symptom and self._way(game, first.rulings) <= way
            )
            return game if alike else None

        return wanted

    def _way(self, game: Judged, rulings: RulingSet) -> set[Hashable]:
        """The last action's type, the reasons against it, and those of its effects that do not always run."""
        assert game.fault
        if game.fault.step == START:
            return set()
        likeliest = game.fault.rulings.preferring(rulings).likeliest
        if not (tried := self.retry.explorer.attempt(game.fault.before, game.plan.actions[-1], likeliest)):
            return set()
        action, refusal, effects = tried.path
        reasons = (*refusal.unmet, *["not allowed"] * (not refusal.allowed)) if refusal else ()
        return {action, *(self._conditional & set(effects)), *reasons}

    def legal_alone(self, game: Judged) -> bool:
        return self.rulings is not self.judge.declared and self.judge.follow(game, self.judge.declared).fault is None

    def latest_start(self, game: Judged, wanted: Wanted) -> Judged:
        """Nothing can be run again, but the recorded replies still show how late a table would do as the start."""
        late = (Transcript(plan, game.replies[-len(plan.actions) - 1 :]) for plan in self.retry.from_later_tables(game))
        same = (cut for each in late if (cut := wanted(each)) and len(cut.replies) == len(each.replies))
        return game if game.plan.deal and self.loads else next(same, game)

    def with_witness(self, game: Judged, wanted: Wanted) -> Shown:
        """A game that keeps the rules by itself, after one that keeps them only under another ruling."""
        judge, retry = self.judge, self.retry
        allowed = judge.judge(game, judge.declared).rulings
        opposed = [each for each in self.agreed if not judge.judge(each, judge.declared).rulings & allowed]
        witness = opposed and retry.failing(min(opposed, key=lambda each: each.size), allowed)
        if not witness:
            return Shown(game, [], [game.plan], False)

        def opposing(played: Transcript) -> Judged | None:
            return cut if (cut := retry.failing(played, allowed)) and self.legal_alone(cut) else None

        witness = retry.shrunk(retry.alone(witness, opposing, self.loads) or witness, opposing, self.rulings.likeliest)
        first = retry.confirm(witness, opposing)
        second = first and retry.again(game, wanted, most=30) or first and retry.attempt(game.plan, wanted, 2)
        before = [judge.judge(first.game if first else witness, judge.declared)]
        played = [*first.played, *second.played] if first and second else [witness.plan, game.plan]
        return Shown(second.game if second else game, before, played, bool(second))
