"""Random games on the interpreter, from every kind of start. They owe nothing to the prover's own."""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple

from prosiaki_ref.engine import interpreter
from prosiaki_ref.engine.chance import Dealer, Redeal
from prosiaki_ref.engine.compiled.machine import Machine
from prosiaki_ref.engine.model import Outcome, State
from prosiaki_ref.generate.play import RandomPlay
from prosiaki_ref.generate.tables import Limits
from tests.prover.agreement import Noting


class Step(NamedTuple):
    """Both states have the history after their variables."""

    rulings: dict
    old: State
    action: tuple | None  # none for a loaded table
    outcome: Outcome


def any_values(rules, random, seats, variables):
    options = {"flag": [False, True], "number": range(-2, 6), "seat": range(seats), "card": rules.cards}

    def one(kind):
        return random.choice([*options.get(kind.kind, kind.values), *[None] * kind.optional])

    return {v.key: [one(v.type) for _ in range(seats)] if v.each_seat else one(v.type) for v in variables}


def any_table(rules, random, seats):
    cards = [card for card, copies in rules.deck.items() for _ in range(copies)]
    random.shuffle(cards)
    zones, likes = [[cards.pop()] for _ in range(seats + 1)] + [[]], [random.random() ** 3 for _ in range(seats + 2)]
    for card in cards:
        random.choices(zones, likes)[0].append(card)
    given = [v for v in rules.variables.values() if v.loaded and random.random() < 0.7]
    return {"hands": zones[:-2], "play_pile": zones[-2], "draw_pile": zones[-1]} | any_values(
        rules, random, seats, given
    )


def any_start(machine, random, rulings):
    """A state, and the deal if that is still to come. None if the table cannot be loaded."""
    rules, seed = machine.ruleset, random.getrandbits(32)
    seats = random.randint(*rules.players)
    if random.random() < 0.4:
        carried = any_values(rules, random, seats, [v for v in machine.shown.values() if v.carried and seed % 4])
        return machine.undealt(seats, carried, Dealer(), seed), ("deal", random.randrange(seats))
    state = interpreter.start(rules, any_table(rules, random, seats), seed)
    return (state, None) if interpreter.Reader(rules, state, rulings).value(rules.loadable) else None


def reader(rules, step):
    fields = rules.procedures[step.action[0]].fields if step.action else ()
    names = {field.name: value for field, value in zip(fields, (step.action or ())[1:], strict=True)}
    return interpreter.Reader(rules, step.outcome.state, step.rulings, names, step=(step.old, step.outcome))


def remembered(rules, step):
    read, past = reader(rules, step), list(step.old.variables[len(rules.variables) :])
    for place, variable in enumerate(rules.history.values()):
        if node := rules.history_after[variable.name].get("refused" if step.outcome.refusal else step.action[0]):
            each = [replace(read, names=read.names | {"#who": who}).value(node) for who in range(len(step.old.hands))]
            past[place] = tuple(each) if variable.each_seat else each[0]
    return tuple(past)


def steps(rules, games, length=8, seed=0, unspecified=False):
    """A game ends at a step for which the rules give no answer, which is left out unless it is asked for."""
    random, machine = Random(seed), Machine(rules)
    play = RandomPlay(machine, Limits(rules.players), random)
    for _ in range(games):
        rulings = {name: random.choice(ruling.values) for name, ruling in rules.rulings.items()}
        if start := any_start(machine, random, rulings):
            with suppress(Redeal):
                game = _game(play, rulings, *start, length)
                yield from (step for step in game if unspecified or not step.outcome.unspecified)


def _game(play, rulings, state, action, length):
    rules = play.machine.ruleset
    past = tuple(
        (v.type.default,) * len(state.hands) if v.each_seat else v.type.default for v in rules.history.values()
    )

    def whole(state):
        return state._replace(variables=state.variables + past)

    if not action:
        yield Step(rulings, whole(state), None, Outcome(whole(state), None))
    for _ in range(length):
        if not (action := action or (play.types and play.choose(state, play.machine.legal(state, rulings), []))):
            return
        old, (state, refusal) = whole(state), interpreter.run(rules, state, action, rulings, Noting(state.seed))
        if refusal and refusal.unspecified:
            yield Step(rulings, old, action, Outcome(old, refusal))
            return
        past = remembered(rules, Step(rulings, old, action, Outcome(whole(state), refusal)))
        yield Step(rulings, old, action, Outcome(whole(state), refusal))
        action = None


def breaks(rules, theorem, step):
    read, accepted = reader(rules, step), step.outcome.refusal is None
    claims = [
        claim
        for claim in theorem.claims
        if step.action
        and claim.action == step.action[0]
        and claim.outcome in ("any", "accepted" if accepted else "refused")
    ]
    broken = any(replace(read, state=step.old).value(each.given) and not read.value(each.then) for each in claims)
    return broken or bool(theorem.always and not read.value(theorem.always))
