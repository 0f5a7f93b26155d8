"""Takes the smallest game that still diverges and accounts for it, until none is left or the effort is spent."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ...generate.plans import Plan
from ..conditions.reading import MomentReader, Request
from ..conditions.separating import MOST_FACTS
from ..conditions.steps import Followed
from ..conditions.terms import LOAD, Moment
from ..driver import Driver
from ..failures.findings import Finding
from ..failures.retry import Retry, Shown
from ..failures.slips import spoilt_by_the_adapter
from ..failures.symptoms import Symptom, symptom
from ..judges import translated
from ..oracle.oracle import Judge
from ..oracle.transcript import BREAKDOWNS, Judged, Transcript
from .disputes import settled_by_a_variant
from .examples import SHORT, Examples, as_node
from .isolating import Isolated, as_recorded, disputed, going_wrong_alike, isolated, leak_finding, with_opposing_game
from .joining import join
from .model import Model
from .naming import rule_of
from .patching import Patcher, family
from .proposing import Proposal, unspecified_at_the_origin, unspecified_patch
from .setting_trials import SettingTrials

MOST_GAMES = 60  # that are taken up in one check: several times the differences of any engine that has been seen
_MOST_ATTEMPTS, _MOST_RESTARTS = 60_000, 400  # Past either, the engine is asked nothing more about a game.
_ENDS = "the engine answers the action before this one, and then ends: whatever comes next finds it gone"
_PATCHABLE = ("accepted", "refused", "table")  # kinds of fault that a patch can say exactly
# Games with no exact patch. An engine with more goes by something that the language cannot say. Games around each would
# only show that in further ways, so those are no longer kept, and conditions are made wide.
_MOST_PUT_OFF = 8
_SEEDS_OF_A_SYMPTOM = 3
ENOUGH_GAMES = 2 * MOST_FACTS  # with one symptom, to support the longest condition
_MOST_LEFT = 12  # failures for the games that are left once the effort is spent


@dataclass
class _PutOff:
    """A game for which no exact patch has been found. One may be, once other differences are known."""

    first: Transcript  # as it was found
    game: Transcript
    isolated: Isolated
    symptom: Symptom
    judge: Judge
    rough: Proposal | None = None  # the `unspecified` that would take it in, under that judge


def _tried_enough(put_off: Sequence[_PutOff]) -> set[Symptom]:
    """Returns the symptoms to pass over. Where no condition fits, several faults may share one, so more are tried."""
    counts = Counter(each.symptom for each in put_off)
    sayable = (each for each in put_off if each.symptom.kind in _PATCHABLE and each.symptom.request != LOAD)
    hopeful = {each.symptom for each in sayable if not each.rough and counts[each.symptom] < _SEEDS_OF_A_SYMPTOM}
    return counts.keys() - hopeful


class Learner:
    def __init__(self, model: Model, found: Callable[[Finding], None] | None = None) -> None:
        self.model, self._patcher, self._found = model, Patcher(model), found
        self._settings = SettingTrials(self._patcher)
        self.stale: list[Finding] = []  # stored patches that games speak against, and none for
        self.loads, self._asked = False, list[Transcript]()
        self._driver: Driver | None = None
        self._unexplained: dict[object, Finding] = {}  # by the family of its game
        self._inexact: set[object] = set()  # symptoms for which long conditions have proved to be accidents
        self._unsayable: set[object] = set()  # and those for which the conditions of `unspecified` have too
        self._slip: Finding | None = None
        self._taken_up = self._put_off = self._attempts = self._restarts = 0

    @property
    def spent(self) -> bool:
        return self._taken_up >= MOST_GAMES or self._attempts > _MOST_ATTEMPTS or self._restarts > _MOST_RESTARTS

    def is_open(self, game: Judged) -> bool:
        """Returns whether no finding accounts for a game that diverges."""
        return not any(finding.covers(self.model.judge, game) for finding in self.model.findings)

    def learn(
        self,
        driver: Driver,
        played: Iterable[Transcript],
        rulings: dict[str, str],
        only_breakdowns: bool = False,
        last: bool = True,
    ) -> None:
        """Changes the model so that it accounts for the games. Unless this is the `last` time, it may leave some."""
        model, self._driver, put_off = self.model, driver, list[_PutOff]()
        model.games = model.judged(model.judge, [*played, *self._asked], rulings)
        waiting = set[Symptom]()
        if not (last or self.loads or only_breakdowns):
            # No games can be played around a failing one, so a rare symptom waits for more to come by themselves.
            counts = Counter(symptom(game.judged) for game in model.games.failing)
            waiting = {each for each, count in counts.items() if count < ENOUGH_GAMES}
        if not only_breakdowns:
            self._note_slip()
        while not self.spent and not driver.clock.over:
            before = model.judge
            if seed := self._next(waiting | _tried_enough(put_off), only_breakdowns, put_off):
                self._taken_up += 1
                put_off += [] if not only_breakdowns and self._drop_the_patch_against(seed) else self._take_up(seed)
            elif put_off:
                waiting |= self._as_a_last_resort(put_off.pop(0), last or self.loads or only_breakdowns)
            else:
                break
            self._follow(before, put_off)
        if not only_breakdowns:
            join(model)

    def _note_slip(self) -> None:
        """Makes one failure of the games that the adapter spoils. Patches would describe it, and not the engine."""
        model = self.model
        spoilt = spoilt_by_the_adapter(model.judge, model.games.all)
        open_ = [game for game in spoilt if self.is_open(game.judged)]
        if open_ and self._slip and self._slip.is_leak:  # These go wrong in a new process too, and show it better.
            model.findings.remove(self._slip)
            self._slip = None
        if open_ and not self._slip:
            seed = min(open_, key=lambda game: (bool(game.played.plan.deal), game.judged.size))
            self._slip = self._note_unexplained(seed, isolated(self._retry(), model.games.rulings, seed.judged).shown)
            self._slip.alike = [game.judged for game in spoilt]
        if self._slip:
            self._slip.symptoms.update(symptom(game.judged) for game in spoilt)

    def _follow(self, before: Judge, put_off: list[_PutOff]) -> None:
        """Gives the learner's own games the actions of the model's new ruleset."""
        assert self._driver
        source, target = before.ruleset, self.model.judge.ruleset
        self._asked = translated(self._asked, source, target)
        for each in put_off:
            [each.game] = translated([each.game], source, target)
        self._driver.speak(target)

    def _next(
        self, passed_over: set[Symptom], only_breakdowns: bool, put_off: Sequence[_PutOff] = ()
    ) -> Followed | None:
        """Returns the smallest open game. A state leak spoils other games, and one reason is easier than several."""

        def order(game: Followed) -> tuple[object, ...]:
            assert game.fault
            reasons = game.fault.refusal.number if game.fault.refusal and game.fault.kind == "accepted" else 1
            dealt = bool(game.played.plan.deal) and game.kept > 0
            return not game.played.case.endswith("/new-game"), dealt, reasons, len(game.fault.parts), game.judged.size

        games = [g for g in self.model.games.failing if g.fault and (g.fault.kind in BREAKDOWNS or not only_breakdowns)]
        taken = {id(game.played.replies) for each in put_off if each.rough for game in each.rough.wrong}
        taken |= {id(game.replies) for each in put_off for game in (each.first, each.game, *each.isolated.near)}
        games = [g for g in games if id(g.played.replies) not in taken and symptom(g.judged) not in passed_over]
        # No patch makes or loses a card, so one such game is enough to look at until it has been accounted for.
        hopeless = {each.cards for each in passed_over} & {"made", "lost"}
        games = [game for game in games if not hopeless or symptom(game.judged).cards not in hopeless]
        return next((game for game in sorted(games, key=order) if self.is_open(game.judged)), None)

    def _drop_the_patch_against(self, seed: Followed) -> bool:
        """Returns whether a patch spoils the game and has been dropped. A stored one goes only if no game needs it."""
        model = self.model
        for finding in [each for each in reversed(model.findings) if each.patch and not each.has_exceptions]:
            # A patch is not the cause if the game fails at the same step under only the patches before it.
            # That is asked first, since those rules are compiled already.
            earlier = model.under(model.findings[: model.findings.index(finding)])
            if not earlier or self._kept(earlier, seed) == seed.kept:
                continue
            others = [each for each in model.findings if each is not finding]
            if (without := model.under(others)) and self._kept(without, seed) > seed.kept:
                games = model.tried(others)
                if games and seed in model.further(games) and not (finding.entry and model.spoilt(games)):
                    self.stale += [finding] if finding.entry else []
                    model.adopt(others, games)
                    return True
        return False

    def _kept(self, judge: Judge, game: Followed) -> int:
        [played] = translated([game.played], self.model.judge.ruleset, judge.ruleset)
        return judge.follow(played, judge.held_to(self.model.games.rulings.known)).kept

    def _retry(self) -> Retry:
        assert self._driver
        return Retry(self._driver, self.model.judge, self.loads, self._taken_up)

    def _take_up(self, first: Followed) -> list[_PutOff]:
        model, retry = self.model, self._retry()
        leak = next((finding for finding in model.findings if finding.is_leak), None)
        found = isolated(retry, model.games.rulings, first.judged)
        self._attempts, self._restarts = self._attempts + retry.attempts, self._restarts + retry.restarts
        leak = leak if leak and id(first.played.replies[0]) not in leak.shown_alone else None
        if found.shown.before or (leak and not found.shown.reproducible and not found.near and self.loads):
            self._note_leak(first, found, leak)
            return []
        # A game that was cut to a later table was never played so, and only the whole one is evidence.
        own = [found.shown.game] if found.shown.reproducible and not found.shown.stopped else []
        if self._put_off > _MOST_PUT_OFF:
            like = going_wrong_alike(model.judge, model.games.rulings, first.judged)
            found = replace(
                found, near=[g for g in found.near if like(g) or not model.judge.failing(g, model.games.rulings)]
            )
        self._asked += [*own, *found.near]
        seed = model.games.add(replace(own[0], case=first.played.case)) if own else first
        for game in found.near:
            model.games.add(game)
        judge = model.judge
        if not seed.fault or self._exactly(seed, found):
            return []
        self._put_off += 1
        rough = self._roughly(seed, found) if model.judge is judge else None
        # A fault in what the engine remembers cannot wait, or each way in which it shows would get its own patch.
        if rough and rough.acts_earlier and self._told(self._patcher.by_unspecified(rough, seed, found.shown)):
            return []
        return [_PutOff(first.played, seed.played, found, symptom(first.judged), judge, rough)]

    def _roughly(self, seed: Followed, found: Isolated) -> Proposal | None:
        if not seed.fault or seed.fault.kind == "reply" or seed.steps[-1].name == LOAD:
            return None
        hard = family(seed.judged) in self._inexact or self._put_off > _MOST_PUT_OFF
        rough = unspecified_patch(self.model.games, seed, self._near(seed, found), hard)
        if (rough and rough.facts <= SHORT) or seed.fault.kind not in _PATCHABLE or not found.shown.reproducible:
            return rough
        return unspecified_at_the_origin(self._patcher.changes, self.model.games, seed) or rough

    def _note_leak(self, seed: Followed, found: Isolated, known: Finding | None) -> None:
        model = self.model
        same = (each for each in model.findings if each.leaked & found.leaked)
        if not (finding := next(same, None if found.leaked else known)):
            finding = leak_finding(model.judge, model.games.rulings, found, rule_of(model.games, (), seed.steps[-1:]))
            self._add(finding, seed)
        if self.is_open(seed.judged):
            finding.symptoms.add(symptom(seed.judged))

    def _near(self, seed: Followed, found: Isolated) -> list[Followed]:
        """Returns the games around the seed that go wrong as it does."""
        own, played = symptom(seed.judged), {id(game.replies) for game in found.near}
        games = (game for game in self.model.games.failing if id(game.played.replies) in played)
        return [game for game in games if (other := symptom(game.judged))[:2] == own[:2] and other.parts & own.parts]

    def _exactly(self, seed: Followed, found: Isolated) -> bool:
        assert seed.fault
        if seed.fault.kind not in _PATCHABLE or seed.steps[-1].name == LOAD:
            return False
        if finding := settled_by_a_variant(self.model, seed) or self._settings.taken(seed, found.shown):
            self._drop_the_constants_under(finding)
        own, near = family(seed.judged), self._near(seed, found)
        finding = finding or self._patcher.by_clauses(
            seed, found.shown, near, 1 if own in self._inexact else MOST_FACTS
        )
        # A game that has not been shrunk passes through all kinds of step.
        if found.shown.reproducible and (wider := self._patcher.origins.replace_patches(seed, finding)):
            return self._told(wider)
        return self._believed(finding, own, self._inexact)

    def _drop_the_constants_under(self, new: Finding) -> None:
        """Drops each older patch that only gives constants, if the new one gives them all anew."""
        model, given = self.model, new.patch.file.constants.keys() if new.patch else set()
        only_constants = (each for each in model.findings[:-1] if each.patch and [*each.patch.data] == ["constants"])
        old = [each for each in only_constants if each.patch and each.patch.file.constants.keys() <= given]
        if old and (games := model.tried(others := [each for each in model.findings if each not in old])):
            self.stale += [each for each in old if each.entry]
            model.adopt(others, games)

    def _believed(self, finding: Finding | None, own: tuple[str, ...], disbelieved: set[object]) -> bool:
        """Returns whether there is a finding that stays. With others of its family it may be too much to believe."""
        if finding and (unlikely := self._patcher.too_long(finding)):
            others = [each for each in self.model.findings if each not in unlikely]
            if games := self.model.tried(others):
                self.model.adopt(others, games)
                disbelieved.add(own)
                return False
        return self._told(finding)

    def _told(self, finding: Finding | None) -> bool:
        if finding and self._found:
            self._found(finding)
        return bool(finding)

    def _as_a_last_resort(self, put_off: _PutOff, must: bool) -> set[Symptom]:
        """Accounts for a game that has no exact patch. Unless it `must`, it may return its symptom to wait for more."""
        model, found = self.model, put_off.isolated
        seed = self._failing(put_off.game)
        if not seed or not seed.fault or not self.is_open(seed.judged):
            return set()
        if put_off.judge is not model.judge:
            found, judge = replace(found, shown=self._shown_again(seed, found.shown)), model.judge
            if self._exactly(seed, found) or model.judge is not judge:
                return set()
        if seed.fault.kind in _PATCHABLE and self._told(self._settings.taken_with_exceptions(seed)):
            return set()
        own = family(seed.judged, at_any_request=True)
        rough = put_off.rough if put_off.judge is model.judge else self._roughly(seed, found)
        if ruling := disputed(model.judge, seed.judged, model.games.rulings):
            self._note_dispute(seed, ruling)
        elif known := self._unexplained.get(own):
            known.symptoms |= {put_off.symptom, symptom(seed.judged)}
        elif not (rough and own not in self._unsayable and self._as_unspecified(rough, seed, found, own)):
            if not (seed := self._failing(put_off.game)) or not seed.fault:
                return set()
            if not must and seed.fault.kind != "reply":
                return {put_off.symptom}
            finding = self._note_unexplained(seed, self._shown_again(seed, found.shown))
            finding.symptoms.add(put_off.symptom)
            if own in self._unsayable:
                games = (game.judged for game in model.games.failing)
                finding.symptoms.update(symptom(game) for game in games if family(game, True) == own)
            self._unexplained |= {own: finding} if seed.fault.kind == "table" and seed.kept else {}
        return set()

    def _as_unspecified(self, rough: Proposal, seed: Followed, found: Isolated, own: tuple[str, ...]) -> bool:
        return self._believed(self._patcher.by_unspecified(rough, seed, found.shown), own, self._unsayable)

    def _shown_again(self, seed: Followed, shown: Shown) -> Shown:
        """Returns a game that was shown under other patches, as the model now judges it."""
        if shown.reproducible:
            return replace(shown, game=seed.judged, played=[seed.judged.plan])
        like = going_wrong_alike(self.model.judge, self.model.games.rulings, seed.judged)
        return as_recorded(self._retry(), seed.judged, like).shown

    def _failing(self, played: Transcript) -> Followed | None:
        """Returns the game as the model now judges it, if it still diverges."""
        games = self.model.games
        game = next((game for game in games.all if game.played.replies is played.replies), None) or games.add(played)
        return game if game.fault else None

    def _note_dispute(self, seed: Followed, ruling: str) -> None:
        model, rulings = self.model, self.model.games.rulings
        agreed = [game.judged for game in model.games.all if not game.fault]
        shown = with_opposing_game(self._retry(), rulings, seed.judged, agreed)
        visited = self._patcher.changes.ruleset.sites
        reading = [site.rule for site in visited if site.ruling == ruling]
        named = rule_of(model.games, (), seed.steps[-1:])
        rule = named if named in reading else next(iter(reading), named)

        def needs_it(judge: Judge, game: Judged) -> bool:
            return disputed(judge, game, judge.held_to(rulings.known)) == ruling

        self._add(Finding(rule, model.judge, shown, ruling=ruling, explains=needs_it), seed)

    def _note_unexplained(self, seed: Followed, shown: Shown, note: str = "") -> Finding:
        games, own = self.model.games, symptom(seed.judged)
        alike = [game for game in games.failing if symptom(game.judged) == own]
        # What no loaded table shows has been set up by the deal.
        wrong = seed.steps[:1] if self.loads and shown.game.plan.deal else [game.steps[-1] for game in (seed, *alike)]
        rule = rule_of(games, (), wrong)
        finding = Finding(rule, self.model.judge, shown, alike=[game.judged for game in alike], note=note)
        if own.kind == "reply":  # The game up to it has kept the rules, and its table says nothing against any.
            finding.explains = lambda _, game: symptom(game).flaw == own.flaw
        elif own.request == LOAD and own.kind in BREAKDOWNS:
            finding.breaks_on = self._tables_like(seed, alike)
        finding.symptoms = {
            own,
            *(s for g in games.failing if (s := symptom(g.judged))[:2] == own[:2] and s.parts & own.parts),
        }
        return self._add(finding, seed)

    def _tables_like(self, seed: Followed, alike: list[Followed]) -> Callable[[Plan], bool]:
        games, moment = self.model.games, Moment(LOAD)
        condition = Examples(moment, games.table(moment), {game: game.steps[-1:] for game in alike}).apart(seed)
        if not condition:
            return lambda _: False
        reader = MomentReader(games.judge.ruleset, moment, [as_node(games.judge.ruleset, condition)])
        first = partial(reader.first, rulings=games.rulings.likeliest)
        return lambda plan: not plan.deal and bool(first(Request(games.judge.machine.start(plan.table), (LOAD,)))[0])

    def _add(self, finding: Finding, seed: Followed) -> Finding:
        finding.rule, finding.case = self.model.listed_rule(finding.rule), seed.played.case
        self.model.findings.append(finding)
        self._told(finding)
        return finding

    def note_death(self, driver: Driver, game: Judged, found_dead: Judged, survived: Sequence[Transcript]) -> None:
        """Notes that the engine ends after the last step but one of `game`. Another game has found it dead."""
        self._driver, model = driver, self.model
        if not (finding := next((each for each in model.findings if each.note == _ENDS), None)):
            like = going_wrong_alike(model.judge, model.judge.declared, game)
            small = self._retry().shrunk(game, like, game.rulings.likeliest)
            games = model.judged(model.judge, [small, *survived], {})
            finding = Finding(
                rule_of(games, (), games.all[0].steps[-2:-1]), model.judge, Shown(small, [], [small.plan]), note=_ENDS
            )
            self._add(finding, games.all[0])
        finding.symptoms.add(symptom(found_dead))

    def give_up(self, driver: Driver, played: Iterable[Transcript], rulings: dict[str, str]) -> None:
        """Reports the games that are still open as they stand, one for each way of going wrong."""
        model, self._driver, left = self.model, driver, list[Finding]()
        model.games = model.judged(model.judge, played, rulings)
        note = "the effort for explaining games was spent, so this one is shown as it was played" * self.spent
        while seed := self._next(set(), False):
            like = going_wrong_alike(model.judge, model.games.rulings, seed.judged)
            if len(left) < _MOST_LEFT:
                left.append(self._note_unexplained(seed, as_recorded(self._retry(), seed.judged, like).shown, note))
            else:
                left[-1].symptoms.add(symptom(seed.judged))
