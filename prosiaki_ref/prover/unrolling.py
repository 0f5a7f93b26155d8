"""Games of a few actions from any start, for the solver to choose among."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ..engine.compiled.machine import Machine
from ..language.ruleset import REFUSED, Ruleset
from ..language.scenario import Scenario
from .models import Model
from .script import Term
from .solver import SAT, UNKNOWN, Solver
from .starts import Start, any_given, carried_keys, loaded_keys, start_with
from .transition import Transition
from .translation import Translation
from .world import FEW_CARDS, Picture, World

_FILLINGS = 12


@dataclass
class Turn:
    """One action of any type."""

    choice: Term
    options: list[Transition]
    after: Picture


@dataclass(frozen=True)
class Bounds:
    """Which games one search covers."""

    actions: int
    seats: int  # at most
    usual: bool  # only under the default rulings
    dealt: bool = False  # from a deal, and not from a loaded table

    def covers(self, other: Bounds) -> bool:
        alike = (self.actions, self.dealt) == (other.actions, other.dealt)
        return alike and self.seats >= other.seats and self.usual <= other.usual

    def told(self, fewest: int) -> str:
        seats = f"{fewest} to {self.seats}" if self.seats > fewest else fewest
        start = "deal" if self.dealt else "table"
        length = f"up to {self.actions} action{'s' * (self.actions != 1)} from a {start}"
        length = length if self.actions else f"the {start} alone"
        return f"{length}, with {seats} seats{' and the default rulings' * self.usual}"


def any_turn(rules: Translation, before: Picture, unsent: frozenset[str] = frozenset()) -> Turn:
    """Returns any action that the rules give an answer for."""
    world, actions = rules.world, rules.ruleset.actions
    names = [name for name in actions if name not in unsent]
    choice = rules.script.number(0, len(names) - 1)
    turn = turn_of(rules, before, choice, ((n, [world.anything(f.type) for f in actions[n].fields]) for n in names))
    rules.script.assume(*(rules.script.no(step.unspecified) for step in turn.options))
    return turn


def turn_of(rules: Translation, before: Picture, choice: Term, actions: Iterable[tuple[str, list[Term]]]) -> Turn:
    """The action that `choice` picks among these, each with the values of its fields."""
    world, script, options, after = rules.world, rules.script, list[Transition](), before
    for index, (name, values) in enumerate(actions):
        options.append(Transition(rules, name, before, values, script.equal(choice, index)))
        after = world.merged(options[-1].active, options[-1].after, after) if index else options[-1].after
    for site, reached, value in (passed for step in options for passed in step.sites if passed[0] in rules.avoided):
        script.assume(script.implies(reached, script.equal(value, rules.ruleset.sites[site].kind == "require")))
    return Turn(choice, options, after)


class Unrolling:
    def __init__(
        self,
        rules: Translation,
        start: Start,
        depth: int,
        unsent: frozenset[str] = frozenset(),
        remembered: bool = False,
    ) -> None:
        """`remembered` says that a refusal can change a history that matters."""
        self.rules, self.script, self.start = rules, rules.script, start
        self.turns: list[Turn] = []
        self.answer = UNKNOWN  # to the latest goal
        state = start.state
        for _ in range(depth):
            self.turns.append(any_turn(rules, state, unsent))
            state = self.turns[-1].after
        for step in (step for turn in self.turns[:-1] for step in turn.options):
            # A refusal that changes nothing only pads a game, and a shorter one has been tried.
            if not rules.ruleset.actions[step.name].of_kind("when", REFUSED) and not remembered:
                self.script.assume(self.script.implies(step.active, step.accepted))
        # Small hands are easier to fill with cards that do not matter.
        self.small = self.script.named(self.script.all(self.script.at_most(hand[0], 4) for hand in start.state.hands))

    @classmethod
    def within(cls, ruleset: Ruleset, bounds: Bounds) -> Unrolling:
        seats, kinds = (ruleset.players[0], bounds.seats), len(ruleset.cards)
        # The solver tracks a card for each action and the top card, and up to two more while that is still cheap.
        tracked = max(bounds.actions + 1, min(bounds.actions + 3, 5))
        world = World(ruleset, kinds if kinds <= FEW_CARDS else tracked, seats)
        rules = Translation(world, ruleset, world.rulings(ruleset, ruleset.default_rulings if bounds.usual else {}))
        given = any_given(world, carried_keys(ruleset) if bounds.dealt else loaded_keys(ruleset), optional=bounds.dealt)
        remembered = any(REFUSED in after for after in ruleset.history_after.values())
        return cls(rules, start_with(rules, given, bounds.dealt), bounds.actions, remembered=remembered)

    def at_the_end(self, term: Callable[[Translation, Picture, Transition | None], Term]) -> str:
        script, last = self.script, self.turns[-1].options if self.turns else []
        ways = [script.both(step.active, term(self.rules, step.after, step)) for step in last]
        return script.named(script.any(ways) if last else term(self.rules, self.start.state, self.start.deal))

    def games(self, solver: Solver, goal: str, machine: Machine) -> Iterator[Scenario]:
        """Candidates, for the caller to replay."""
        self.answer = solver.ask([goal])
        for again in (False, True) if self.answer == SAT else ():
            if again and solver.ask([goal, self.small]) != SAT:
                return
            model = Model(solver, self.rules)
            steps = [turn.options[solver.value(turn.choice)] for turn in self.turns]
            games = (model.scenario(machine, self.start, steps, attempt) for attempt in range(_FILLINGS))
            yield from filter(None, games)
