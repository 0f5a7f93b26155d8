"""Writes the ledger, keeps the games so that other patches can judge them again, and works out the engine's rulings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from typing import TypeVar

from ...engine.model import Rulings
from ..fairness.samples import Shuffled
from ..judges import translated
from ..ledger import End, Row
from ..oracle.oracle import Judge, Opener, Oracle
from ..oracle.rulings import RulingSet, most_agreed
from ..oracle.transcript import Judged, Transcript

KEPT_REPLIES = 60_000  # of games that agreed and were not prepared, so that a soak does not fill the memory
_KEPT_OF_A_KIND = 3  # games that allow the same rulings, which are kept even then
_BEYOND_DOUBT = 1e-9
Key = TypeVar("Key", bound=Hashable)


class Recorder:
    """Each game is judged under all the rulings that the engine may have, so no game's verdict hangs on another's."""

    def __init__(self, judge: Judge) -> None:
        self.shuffled, self.longest, self.actions = Shuffled(judge), 0, 0
        self._begin(judge)

    def _begin(self, judge: Judge) -> None:
        self.judge, self.rows, self._room = judge, list[Row](), KEPT_REPLIES
        self.wrong_views: dict[str, Judged] = {}  # the smallest game for each part that views get wrong
        self.wrong_lists: dict[tuple[bool, str], Judged] = {}  # and for each kind of wrong list
        self._votes: Counter[RulingSet] = Counter()
        self._found: RulingSet | None = None
        self._opener, self._deals = Opener(judge.declared, 1.0), set[str]()

    def judge_again(self, judge: Judge) -> None:
        """Writes the whole ledger anew, under other patches."""
        rows, source = self.rows, self.judge.ruleset
        self._begin(judge)
        self.shuffled.start_over(judge)
        played = iter(translated([row.game for row in rows if row.game], source, judge.ruleset))
        for row in rows:
            if row.game:
                self.add(next(played), row.prepared)
            else:
                self.rows.append(row)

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

    def add(self, game: Transcript, prepared: bool = False) -> Judged:
        return self.close(game, self.judge.follow_players(game, self.judge.declared), prepared)

    def close(self, played: Transcript, oracle: Oracle, prepared: bool = False) -> Judged:
        """Returns the game as the oracle has judged it, once it has a row."""
        if oracle.judge is not self.judge:  # A patch was learned while the game went on.
            return self.add(played, prepared)
        game = oracle.judged(played)
        self.shuffled.note_game(played, oracle)
        for part, (step, _) in oracle.wrong_views.items():
            _keep_the_smallest(self.wrong_views, part, game, step)
        if wrong := oracle.wrong_list:
            _keep_the_smallest(self.wrong_lists, (wrong.offered, wrong.kind), game, wrong.step)
        self.longest = max(self.longest, game.kept - 1)
        self.actions += max(0, game.kept - 1 - len(oracle.unsupported))
        if not game.fault:
            self._vote(game)
            self._note_opener(game, oracle.opener)
        self._room -= 0 if prepared else len(game.replies)
        needed = prepared or game.fault or self._room > 0 or self._votes[game.rulings] in range(1, _KEPT_OF_A_KIND + 1)
        stopped_by = oracle.unspecified.rules[0] if oracle.unspecified else ""
        self.rows.append(Row(game.case, _end(oracle), game if needed or game.declined else None, prepared, stopped_by))
        return game

    def set_aside(self, case: str) -> None:
        """Notes a game that was not sent, or that says nothing about the rules."""
        self.rows.append(Row(case, "set aside"))

    def settle(self) -> None:
        """A game that keeps the rules only under rulings that more games speak against has diverged after all."""
        found = self.found
        for number, row in enumerate(self.rows):
            if row.game and not row.game.fault and not row.game.rulings & found:
                oracle = self.judge.follow(row.game, found)
                self.rows[number] = replace(row, end=_end(oracle), game=oracle.judged(row.game))

    @property
    def failing(self) -> list[Judged]:
        return [game for row in self.rows if (game := row.failing)]

    def agreed(self, only_prepared: bool = False) -> list[Judged]:
        """Returns the games as far as they kept the rules, under the engine's rulings."""
        found, games = self.found, (row.game for row in self.rows if row.game and (row.prepared or not only_prepared))
        return [replace(game.agreed, rulings=left) for game in games if game.kept and (left := game.rulings & found)]

    def _vote(self, game: Judged) -> None:
        if game.rulings is not self.judge.declared:
            self._votes[game.rulings] += 1
            self._found = self._found if self._found and self._found & game.rulings == self._found else None

    def _note_opener(self, game: Judged, opener: Opener | None) -> None:
        first = game.replies[0] if game.kept else None
        if not (opener and self._opener.chance >= _BEYOND_DOUBT and isinstance(first, dict)):
            return
        # An engine with a fixed shuffle repeats its deals, and a repeat is no further luck.
        if (deal := repr(sorted(map(sorted, first["table"]["hands"])))) not in self._deals:
            self._deals.add(deal)
            self._opener = Opener(opener.rulings, self._opener.chance * opener.chance)


def _end(oracle: Oracle) -> End:
    return (
        "diverged"
        if oracle.fault
        else "unsupported"
        if oracle.unsupported
        else "set aside"
        if oracle.set_aside
        else "agreed"
    )


def _keep_the_smallest(games: dict[Key, Judged], key: Key, game: Judged, step: int) -> None:
    cut = game.through(step)
    if key not in games or cut.size < games[key].size:
        games[key] = replace(game, plan=cut.plan, replies=cut.replies, kept=len(cut.replies), fault=None)
