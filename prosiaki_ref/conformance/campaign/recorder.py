"""Writes the ledger, keeps games that agreed as evidence, and works out the engine's rulings from them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...engine.model import Rulings
from ...generate.novelty_search import NoveltySearch
from ...generate.plans import Plan
from ...language.ruleset import DEAL, Ruleset
from ..fairness.samples import Shuffled
from ..ledger import End, Gap, Row
from ..oracle.oracle import Judge, Opener, Oracle
from ..oracle.rulings import RulingSet, most_agreed
from ..oracle.slices import Slicer, traced
from ..oracle.transcript import Judged, Reply, Transcript
from ..oracle.views import WrongViews
from ..protocol.text import quoted

KEPT_REPLIES = 12_000  # of random games that agreed
_KEPT_OF_A_KIND = 3  # games that allow the same rulings
_BEYOND_DOUBT = 1e-9


class Recorder:
    """Each game is judged under all the rulings that the engine may have, so no game's verdict hangs on another's."""

    def __init__(self, judge: Judge, explorer: NoveltySearch) -> None:
        self.judge, self.explorer, self.slicer = judge, explorer, Slicer(judge.ruleset)
        self.rows: list[Row] = []
        self.prepared: list[Judged] = []  # as far as they agreed
        self.others: list[Judged] = []
        self.room, self.longest = KEPT_REPLIES, 0
        self.shuffled, self.views = Shuffled(judge), WrongViews()
        self.allowing: dict[RulingSet, list[Judged]] = {}  # a few games for each set of rulings that some game allows
        self._votes: Counter[RulingSet] = Counter()
        self._found: RulingSet | None = None
        self._opener, self._deals = Opener(judge.declared, 1.0), set[str]()

    @property
    def found(self) -> RulingSet:
        """The rulings that most games agree on. One that restricts the opener is never proved: long luck will do."""
        voted = self.voted
        return (self._opener.chance < _BEYOND_DOUBT and voted & self._opener.rulings) or voted

    @property
    def voted(self) -> RulingSet:
        if self._found is None:
            self._found = most_agreed(self.judge.declared, self._votes)
        return self._found

    @property
    def rulings(self) -> Rulings:
        return self.found.likeliest

    def add(self, game: Transcript, planned: Plan, prepared: bool = False) -> Judged:
        return self.close(game, self.judge.follow(game, self.judge.declared), planned, prepared)

    def close(
        self, played: Transcript, oracle: Oracle, planned: Plan, prepared: bool = False, evidence: bool = True
    ) -> Judged:
        """Without `evidence`, the game is just like many others, and is not kept if it agreed."""
        game, gaps = oracle.judged(played), tuple(self._gaps(oracle, planned, played.replies[0]))
        self.shuffled.note_game(played, oracle)
        self.views.note(game, oracle.wrong_views)
        self.longest = max(self.longest, game.kept - 1)
        if wrong := self.judge.as_listed(played, oracle):
            self.diverged(wrong, False)
        if game.kept and evidence and (prepared or self.room > 0):
            self.room -= game.kept * (not prepared)
            agreed = Transcript(game.plan.until(game.kept - 1), game.replies[: game.kept], game.case)
            (self.prepared if prepared else self.others).append(replace(oracle.judged(agreed), fault=None))
        if game.fault:
            last = game.fault.step == len(planned.actions) - 1
            self.diverged(oracle.judged(played.through(game.fault.step)), last, gaps)
            return game
        self._vote(game)
        self._note_opener(game, oracle.opener)
        end: End = "unsupported" if gaps else "set aside" if oracle.set_aside else "agreed"
        # What the engine does not claim cannot be asked of it, so a game that comes to that has gone as far as it can.
        # Nor has a table that belongs to the deal's rules anything to show of the others, if it cannot be loaded.
        whole = game.kept > len(planned.actions) or (not gaps and not oracle.doubted)
        whole |= bool(gaps and not game.kept and oracle.left_empty)
        self.rows.append(Row(game.case, end, whole, gaps, oracle.set_aside))
        return game

    def diverged(self, game: Judged, whole: bool, gaps: tuple[Gap, ...] = ()) -> None:
        fault = game.fault
        assert fault
        steps = [traced(self.judge.ruleset, fault.before, fault.way)] if fault.way and fault.way.action else []
        rules = frozenset().union(*(self.slicer.of(game, steps, part).rules for part in fault.parts))
        self.rows.append(Row(game.case, "diverged", whole, gaps, taking_part=rules, game=game))

    def set_aside(self, case: str, reason: str) -> None:
        self.rows.append(Row(case, "set aside", False, reason=reason))

    def settle(self) -> None:
        """A game that keeps the rules only under rulings that more games speak against has diverged after all."""
        found = self.found
        for allowed, games in self.allowing.items():
            for game in () if allowed & found else games:
                if fault := self.judge.judge(game, found).fault:
                    self.diverged(self.judge.judge(game.through(fault.step), found), True)
        self.prepared, self.others = (
            [replace(game, rulings=game.rulings & found) for game in games if game.rulings & found]
            for games in (self.prepared, self.others)
        )

    def _vote(self, game: Judged) -> None:
        if game.rulings is not self.judge.declared:
            self._votes[game.rulings] += 1
            self._found = self._found if self._found and self._found & game.rulings == self._found else None
            kept = [*self.allowing.get(game.rulings, ()), game]
            self.allowing[game.rulings] = sorted(kept, key=lambda each: each.size)[:_KEPT_OF_A_KIND]

    def _note_opener(self, game: Judged, opener: Opener | None) -> None:
        first = game.replies[0]
        if not (opener and game.kept and self._opener.chance >= _BEYOND_DOUBT and isinstance(first, dict)):
            return
        # An engine with a fixed shuffle repeats its deals, and a repeat is no further luck.
        if (deal := repr(sorted(map(sorted, first["table"]["hands"])))) not in self._deals:
            self._deals.add(deal)
            self._opener = Opener(opener.rulings, self._opener.chance * opener.chance)

    def _gaps(self, oracle: Oracle, planned: Plan, first: Reply) -> Iterator[Gap]:
        ruleset = self.judge.ruleset
        message = first.get("message") if isinstance(first, dict) else None
        said = f" ({quoted(message)})" if message and isinstance(message, str) else f" for {planned.seats}"
        for state, action in oracle.unsupported:
            if action is None and planned.deal:
                rules = {site.rule for site in ruleset.sites if site.procedure == DEAL and site.kind == "effect"}
                yield Gap(f"`deal` for {planned.seats}", frozenset({*rules, ruleset.law("deck") or ""}))
            elif action is None and oracle.left_empty and (rules := _of_the_opening(ruleset)):
                yield Gap(f"`load` of a table with no {' or '.join(oracle.left_empty)}", frozenset(rules))
            elif action is None:
                steps = self.explorer.game(self.rulings, 0, planned)
                rules = {rule for step in steps for rule in self.explorer.deciding(step, self.rulings)}
                yield from [Gap(f"`load` of some tables{said}", frozenset(rules))] * bool(rules)
            elif tried := self.explorer.attempt(state, action, self.rulings):
                rules = self.explorer.deciding(tried, self.rulings)
                cards = "".join(f" {value}" for value in action[2:] if value in ruleset.cards)
                what = f"{'a forbidden ' * bool(tried.path.refusal)}`{action[0]}`{cards}"
                yield from [Gap(what, frozenset(rules))] * bool(rules)


def _of_the_opening(ruleset: Ruleset) -> set[str]:
    """The rules that act in the deal, and say that what follows it is their concern."""
    dealing = {site.rule for site in ruleset.sites if site.procedure == DEAL and site.kind == "concerns"}
    acting = {site.rule for site in ruleset.sites if site.procedure == DEAL and site.kind == "effect"}
    return dealing & acting
