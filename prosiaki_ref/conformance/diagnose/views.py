"""A wrong view as a failure. It does not end its game, so it needs no cause to clear the other rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...language.tables import Table
from .. import narration
from ..oracle.oracle import Judge
from ..oracle.slices import Slicer, traced
from ..oracle.transcript import CARDS, Judged, Transcript
from ..oracle.views import COUNTS, DRAW_PILE, FORM, OWN_HAND, SECRETS, WrongView
from ..protocol.text import quoted
from ..results import Failure
from .failures import requests_of
from .retry import Retry, Shown, Wanted
from .scenarios import as_scenario
from .words import long_note, plain_game

_BEFORE = 8  # earlier games that are tried with a view that is right in a new process


def view_failures(retry: Retry, games: Iterable[tuple[str, Judged]], loads: bool) -> Iterator[Failure]:
    """`games` has the smallest for each part that views get wrong."""
    for part, game in games:
        wanted = showing(retry.judge, part)
        if loads and (shown := retry.again(game, wanted, most=1 if retry.needs_its_cards(game.plan) else 30)):
            game = retry.shrunk(shown.game, wanted, game.rulings.likeliest)
        shown = None if retry.needs_its_cards(game.plan) else retry.confirm(game, wanted)
        shown = shown or (retry.with_earlier_games(game, wanted, game.earlier[-_BEFORE:]) if loads else None)
        yield view_failure(retry.judge, shown or Shown(game, [], [game.plan], False), part)


def showing(judge: Judge, part: str) -> Wanted:
    def wanted(played: Transcript) -> Judged | None:
        step = judge.follow(played, judge.declared).wrong_views.get(part)
        return judge.judge(played.through(step[0]), judge.declared) if step else None

    return wanted


def view_failure(judge: Judge, shown: Shown, part: str) -> Failure:
    game, machine = shown.game, judge.machine
    wrong = judge.follow(game, judge.declared).wrong_views[part][1]
    before = [
        replace(plain_game(machine, each), remark="what this game leaves behind matters") for each in shown.before
    ]
    return Failure(
        _blamed(judge, game, part),
        game.case.partition("@")[0] or "views",
        "view",
        [*before, plain_game(machine, game)],
        *_outcomes(wrong),
        requests=requests_of(judge, shown.played),
        reproducible=shown.reproducible,
        scenario=as_scenario(judge, game, tuple(as_scenario(judge, each) for each in shown.before)),
        note="\n".join(filter(None, ("the table is right, and only `views` is wrong", long_note(game.plan)))),
        found=found(part),
    )


def found(part: str) -> Table:
    return {"result": "view", "wrong": part}


def _blamed(judge: Judge, game: Judged, part: str) -> str:
    """The rule that made the table what the view fails to show."""
    ruleset, slicer = judge.ruleset, Slicer(judge.ruleset)
    name = ruleset.shown[part].name if part in ruleset.shown else CARDS
    last = judge.follow(game, game.rulings, history=True).readings[0]
    rules = []
    if last.way and last.way.action and last.earlier and game.plan.actions:
        step = traced(ruleset, last.earlier.state, last.way)
        fired = [each for each in step.trace if each.fired]
        rules += [ruleset.law("refusal")] * bool(step.outcome.refusal)
        rules += [each.clause.rule for each in reversed(fired) if name in slicer.writes(each)]
        rules += [each.clause.rule for each in step.trace if each.held and each.clause.kind == "allow"]
    setters = [clause.rule for clause in slicer.setters([name] * (name != CARDS)) if clause.rule in ruleset.rules]
    top = [ruleset.cards[card].value for card in last.state.play_pile[:1]]
    rules += [*(rule for rule in setters if ruleset.rules[rule].card in top), *setters, ruleset.law("conservation")]
    claimed = [rule for rule in (*rules, *ruleset.rules) if rule in ruleset.rules]
    return str(min(claimed, key=judge.profile.waived.__contains__))


def _outcomes(wrong: WrongView) -> tuple[str, str]:
    sees, expected, shown = f"seat {wrong.seat} sees", wrong.expected, wrong.shown
    if wrong.part == FORM:
        whose = "" if wrong.seat is None else f"for seat {wrong.seat}, "
        return f"{whose}{expected}", str(shown)
    if wrong.part == OWN_HAND and isinstance(expected, list):
        if isinstance(shown, list) and all(isinstance(card, str) for card in shown):
            return narration.contrast(f"{sees} that it holds", expected, sorted(shown))
        return f"{sees} its own cards", f"{sees} {quoted(shown)}"
    if wrong.part in (COUNTS, SECRETS, DRAW_PILE):
        whose = "the draw pile" if wrong.part == DRAW_PILE else f"seat {wrong.other}"
        cards = narration.listed([str(each)[:40] for each in shown]) if isinstance(shown, list) else quoted(shown)
        return f"{sees} a count of {expected} for {whose}", f"{sees} {cards or 'an empty list'} there"
    return f"{sees} {narration.fact(wrong.part, expected)}", f"{sees} {narration.fact(wrong.part, shown)}"
