"""Games of a few actions from any loadable table, for the solver to choose among."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from ..engine.compiled.machine import Machine
from ..generate.tables import Limits
from ..language.ruleset import REFUSED, Ruleset
from ..language.scenario import Scenario
from .models import Model
from .script import Term
from .solver import SAT, Solver
from .starts import loaded_table
from .transition import Transition
from .translation import Translation
from .world import Picture, World

_FILLINGS = 12


@dataclass
class Turn:
    """One action of any type."""

    choice: Term
    options: list[Transition]
    after: Picture


def any_turn(
    rules: Translation, before: Picture, like: Turn | None = None, unsent: frozenset[str] = frozenset()
) -> Turn:
    """With `like`, the very action of that turn, under these rules."""
    world, script, actions = rules.world, rules.script, rules.ruleset.actions
    names = [step.name for step in like.options] if like else [name for name in actions if name not in unsent]
    choice, options, after = like.choice if like else script.number(0, len(names) - 1), [], before
    for index, name in enumerate(names):
        values = like.options[index].values if like else [world.anything(f.type) for f in actions[name].fields]
        options.append(Transition(rules, name, before, values, script.equal(choice, index)))
        after = world.merged(options[-1].active, options[-1].after, after) if index else options[-1].after
    for site, reached, value in (passed for step in options for passed in step.sites if passed[0] in rules.avoided):
        script.assume(script.implies(reached, script.equal(value, rules.ruleset.sites[site].kind == "require")))
    return Turn(choice, options, after)


class Unrolling:
    def __init__(
        self, ruleset: Ruleset, depth: int, fixed: Mapping[str, str], limits: Limits, tracked: int = 0
    ) -> None:
        cards = [card for card in ruleset.deck if card not in limits.unplayed and ruleset.cards[card].value]
        self.world = world = World(ruleset, tracked or min(depth + 2, 5), limits.players, cards)
        self.script, self.rules = world.script, Translation(world, ruleset, world.rulings(ruleset, fixed))
        self.rules.avoided = limits.avoided
        self.start = state = loaded_table(self.rules)
        self.turns: list[Turn] = []
        for _ in range(depth):
            self.turns.append(any_turn(self.rules, state, unsent=limits.unsent))
            state = self.turns[-1].after
        for step in (step for turn in self.turns[:-1] for step in turn.options):
            # A refusal that changes nothing only pads a game, and a shorter one has been tried.
            if not ruleset.actions[step.name].of_kind("when", REFUSED):
                self.script.assume(self.script.implies(step.active, step.accepted))
        # Small hands are easier to fill with cards that do not matter.
        self.small = self.script.named(self.script.all(self.script.at_most(hand[0], 4) for hand in self.start.hands))

    def at_the_end(self, term: Callable[[Translation, Picture, Transition | None], Term]) -> str:
        script, last = self.script, self.turns[-1].options if self.turns else []
        ways = [script.both(step.active, term(self.rules, step.after, step)) for step in last]
        return script.named(script.any(ways) if last else term(self.rules, self.start, None))

    def games(self, solver: Solver, goal: str, machine: Machine) -> Iterator[Scenario]:
        """Candidates, for the caller to replay."""
        for assumed in ([goal], [goal, self.small]):
            if solver.ask(assumed) != SAT:
                return
            model = Model(solver, self.rules)
            steps = [turn.options[solver.value(turn.choice)] for turn in self.turns]
            yield from (model.scenario(machine, self.start, steps, attempt) for attempt in range(_FILLINGS))
