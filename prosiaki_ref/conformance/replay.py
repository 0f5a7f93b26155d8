"""Games outside a check: one scenario on an engine, or the games of a logged conversation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from ..generate.novelty_search import NoveltySearch
from ..generate.plans import Plan
from ..language.errors import Place, SpecError
from ..language.ruleset import Ruleset
from ..language.scenario import Scenario
from .campaign.driver import Driver
from .campaign.findings import KEPT_REPLIES
from .check import connect
from .diagnose.blame import Blame
from .diagnose.duplicates import Explained
from .diagnose.evidence import Evidence
from .diagnose.failures import as_failure
from .diagnose.retry import Retry, Shown
from .diagnose.scenarios import as_scenario
from .oracle.oracle import Judge
from .oracle.profile import plain_profile, read_profile
from .oracle.rulings import RulingSet
from .oracle.transcript import Judged, Transcript
from .protocol.errors import NoVerdict
from .protocol.handshake import read_hello
from .results import Failure, Options
from .traces import exchanges, games


@dataclass
class Replayed:
    ruleset: Ruleset
    engine: str
    games: list[Scenario]  # as far as they were judged; only the last few of a long log
    actions: int
    rulings: dict[str, str]
    failure: Failure | None = None
    place: Place | None = None
    unjudged: int = 0


def on_engine(
    ruleset: Ruleset, scenario: Scenario, command: Sequence[str], options: Options, rule: str = ""
) -> Replayed:
    """The engine is held to the rules under any rulings, not to those of the scenario. `rule` is suspected first."""
    with connect(ruleset, command, options) as connection:
        hello = connection.start()
        judge = Judge(read_profile(ruleset, hello))
        if judge.ruleset.deck != ruleset.deck:
            raise NoVerdict("the scenario's deck is not the engine's: give that under `deck` in the scenario")
        driver, played, left = Driver(connection, judge.ruleset), list[Judged](), judge.declared
        retry = Retry(driver, judge, NoveltySearch(judge.ruleset, judge.profile.limits, Random(0)), False)
        for each in (*scenario.before, scenario):
            played.append(game := _played(retry, each, left))
            if game.fault:
                break
            left = game.rulings
        result = Replayed(
            judge.ruleset, hello.name, [as_scenario(judge, g) for g in played], len(game.plan.actions), {}
        )
        if game.fault:
            shown = Shown(game, played[:-1], [each.plan for each in played], log=connection.log_tail())
            result.failure = _failure(judge, Evidence(judge, (), left), shown, rule)
        elif game.kept <= len(scenario.moves) or any(
            r.get("result") == "unsupported" for r in game.replies if isinstance(r, dict)
        ):
            raise NoVerdict(
                "the engine does not support or claim some step of this scenario, so it was not judged whole"
            )
        return replace(result, rulings=left.known)


def _played(retry: Retry, scenario: Scenario, rulings: RulingSet) -> Judged:
    """Where the engine's own shuffle has a say, the game is tried several times."""
    machine, judge, tried = retry.judge.machine, retry.judge, list[Judged]()
    carried = {key: scenario.table[key] for key, v in machine.shown.items() if v.carried and key in scenario.table}
    table = carried if scenario.deal else machine.loaded_table(machine.start(scenario.table))
    plan = Plan(table, tuple(move.action for move in scenario.moves), scenario.deal)

    def wanted(game: Transcript) -> Judged | None:
        tried.append(judge.judge(game, rulings))
        return retry.failing(game, rulings)

    shown = retry.attempt(plan, wanted, retry.tries(plan), top=scenario.table.get("top") if scenario.deal else None)
    return shown.game if shown else max(tried, key=lambda game: game.kept)


def _failure(judge: Judge, evidence: Evidence, shown: Shown, rule: str = "") -> Failure:
    fault = shown.game.fault
    assert fault
    # A saved failure is named after its rule, and has been shrunk.
    suspects = Blame(judge, evidence).suspects(shown.game, rule in judge.ruleset.rules, *shown.before[-1:])
    if fault.kind == "accepted" and fault.refusal:
        refusing = fault.refusal.rules
        suspects.sort(key=lambda suspect: suspect.rule not in refusing)
    suspects.sort(key=lambda suspect: suspect.rule != rule)
    return as_failure(judge, Explained(shown, suspects, "replay"))


def of_trace(ruleset: Ruleset, text: str, file: str, held: dict[str, str]) -> Replayed:
    conversation = exchanges(text, file)
    first = next(conversation, None)
    if first is None:
        raise SpecError(Place(file), "no request in this trace has a reply")
    try:
        hello = read_hello(first.reply) if first.request["op"] == "hello" else None
        profile = read_profile(ruleset, hello) if hello else plain_profile(ruleset)
    except NoVerdict as error:
        raise SpecError(first.place, error.message) from None
    judge = Judge(replace(profile, declared=profile.declared | held))
    result, left = Replayed(judge.ruleset, hello.name if hello else "the log", [], 0, {}), judge.declared
    last, passed, room = list[Judged](), list[Judged](), KEPT_REPLIES
    for recorded, places in games(judge.ruleset, chain([first], conversation)):
        game = judge.judge(recorded, left)
        result.actions += max(game.kept - 1, 0)
        if game.fault:
            last, result.place = [judge.judge(game.through(game.fault.step), left)], places[game.fault.step + 1]
            result.failure = _failure(judge, Evidence(judge, passed, left), Shown(last[0]))
            break
        result.unjudged += len(game.replies) - game.kept
        game = replace(game, plan=game.plan.until(max(game.kept - 1, 0)), replies=game.replies[: game.kept])
        left, last, room = game.rulings, [*last[-19:], game], room - game.kept
        passed += [game] if game.kept and room + game.kept > 0 else []
    if not any(game.kept or game.fault for game in last):
        raise SpecError(
            Place(file), "this trace has no game that can be judged: it needs a `load` or `deal` with its reply"
        )
    return replace(result, games=[as_scenario(judge, game) for game in last if game.kept], rulings=left.known)
