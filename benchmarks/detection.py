"""How many actions it takes to see an engine's first fault. Nothing is shrunk or explained."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from prosiaki_ref import Action, Ruleset
from prosiaki_ref.conformance.check import connect
from prosiaki_ref.conformance.judge.following import Following, Game, Judge
from prosiaki_ref.conformance.judge.profile import read_profile
from prosiaki_ref.conformance.results import DEFAULT_BUDGET, Options
from prosiaki_ref.conformance.run.findings import Findings
from prosiaki_ref.conformance.run.hunt import Hunt
from prosiaki_ref.conformance.run.talk import Talk, opening
from prosiaki_ref.explore.plans import Plan

LONGEST_GAME = 300

Strategy = Callable[[Hunt], None]


class Seen(Exception):
    def __init__(self, actions: int) -> None:
        self.actions = actions


class FirstFinding(Findings):
    """Counts the actions of each game as it is judged, so those written ahead of the fault are left out."""

    actions = 0

    def close(self, game: Game, following: Following, prepared: bool = False) -> Game:
        if following.fault:
            raise Seen(self.actions + following.fault.step + 1)
        self.actions += len(game.plan.actions)
        return super().close(game, following, prepared)


def first_fault(
    ruleset: Ruleset, command: Sequence[str], strategy: Strategy = Hunt.run, budget: int = DEFAULT_BUDGET
) -> int | None:
    """The actions up to and including the first that the judge rejects. A `load` or a `deal` is no action."""
    options = Options(budget=budget)
    try:
        with connect(ruleset, command, options) as connection:
            profile = read_profile(ruleset, connection.start())
            hunt = Hunt(Talk(connection, profile.ruleset), Judge(profile), options)
            hunt.findings = FirstFinding(hunt.judge, hunt.explorer)
            strategy(hunt)
    except Seen as seen:
        return seen.actions
    return None


def rare_tables(hunt: Hunt) -> None:
    """The last stage of a check, alone: random actions, illegal ones too, from tables that are rare in play."""

    def plans() -> Iterator[tuple[str, Plan]]:
        left = int(hunt.budget)
        while left:
            plan = hunt.explorer.play.game(hunt.findings.rulings, min(left, hunt.random.choice((8, 12, 16, 24, 40))))
            left -= len(plan.actions)
            yield "random", plan

    for game in hunt.talk.stream(plans()):
        hunt.findings.add(game)


def legal_games(hunt: Hunt) -> None:
    """Deals for any number of seats, played with legal actions only."""
    talk, findings, judge = hunt.talk, hunt.findings, hunt.judge
    while talk.acts < hunt.budget:
        seats = hunt.random.choice(hunt.deal_seats)
        plan = Plan({}, (), (seats, hunt.random.randrange(seats)))
        following = Following(judge, plan, findings.alive, judge.machine)
        actions, replies = list[Action](), [talk.ask(opening(plan))]
        going = findings.see(following, None, replies[0])
        while going and len(actions) < LONGEST_GAME and talk.acts < hunt.budget:
            state, asking = following.readings[0]
            if not (legal := judge.machine.legal(state, judge.space.likeliest(asking.combinations))):
                break
            # An even choice would swell the hands, and no game would come to a call or a win.
            actions += hunt.random.choices(legal, [20 if action[0] == "play" else 1 for action in legal])
            replies.append(talk.ask(talk.act(actions[-1])))
            going = findings.see(following, actions[-1], replies[-1])
        findings.close(talk.finish(Game(Plan({}, tuple(actions), plan.deal), replies)), following)
