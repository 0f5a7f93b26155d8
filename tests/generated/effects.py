"""Effects. A new one is a function here and a line in `effect`."""

from collections.abc import Callable

from tests.generated.dice import Dice
from tests.generated.expressions import expression, term
from tests.generated.vocabulary import IN_A_STEP, Name, Procedure, Scope, Vocabulary

SHUFFLE = "shuffle play_pile into draw_pile"


def step_scope(dice: Dice, game: Vocabulary, procedure: Procedure) -> Scope:
    return Scope.of(dice, game, IN_A_STEP).reading(*procedure.fields, *procedure.fixed)


def effects(scope: Scope, procedure: Procedure) -> str | list[str]:
    return scope.dice.one_or_list(scope.dice.several(lambda: effect(scope, procedure), 1, 3, 4))


def effect(scope: Scope, procedure: Procedure) -> str:
    game = scope.game
    events = game.events[: game.events.index(procedure)] if procedure in game.events else game.events
    numbers = [variable for variable in game.variables if variable.kind == "number"]
    in_the_deal = procedure is game.deal
    forms: list[tuple[int, Callable[[], str]]] = [
        (1, lambda: SHUFFLE),
        (3, lambda: f"deal {_amount(scope)} to {expression(scope, 'seat', 1)}"),
        (6 * bool(game.variables), lambda: _set(scope)),
        (2 * bool(numbers), lambda: f"add {_amount(scope)} to {_target(scope, scope.dice.pick(numbers))}"),
        (2, lambda: _lay(scope)),
        (3 * bool(events), lambda: _raise(scope, scope.dice.pick(events))),
        (in_the_deal, lambda: "deal 1 to everyone"),
        (in_the_deal, lambda: turn_up(scope)),
    ]
    return scope.dice.weighted(forms)()


def turn_up(scope: Scope) -> str:
    tests = [name.word for name in scope.game.definitions if (name.kind, name.of, name.only) == ("flag", "card", None)]
    # The first test of a card is usually one that some card meets. With the others a deal is often impossible.
    return f"turn up until {tests[0]}" if tests and scope.dice.chance(5) else "turn up a card"


def _amount(scope: Scope) -> str:
    return scope.dice.pick(["1", "1", "2", "0", "0 - 1", "", "", ""]) or expression(scope, "number")


def _target(scope: Scope, variable: Name) -> str:
    return f"{variable.word} of {term(scope, 'seat')}" if variable.of else variable.word


def _set(scope: Scope) -> str:
    variable = scope.dice.pick(scope.game.variables)
    return f"set {_target(scope, variable)} to {expression(scope, variable.kind)}"


def _lay(scope: Scope) -> str:
    card = scope.dice.weighted([(2, "last_dealt"), (1, "none"), (4, "")]) or expression(scope, "card")
    return f"lay {card} from {expression(scope, 'seat', 1)}"


def _raise(scope: Scope, event: Procedure) -> str:
    first, *others = [term(scope, field.kind) for field in event.fields]
    return f"{first} {event.name} {', '.join(others)}".strip()
