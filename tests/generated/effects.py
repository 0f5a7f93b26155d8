"""Effects. A new one is a function here and a line in `effect`."""

from collections.abc import Callable
from dataclasses import replace

from tests.generated.dice import Dice
from tests.generated.expressions import expression, term
from tests.generated.vocabulary import ASKING, IN_A_STEP, Name, Procedure, Scope, Vocabulary

SHUFFLE = "shuffle play_pile into draw_pile"


def step_scope(dice: Dice, game: Vocabulary, procedure: Procedure) -> Scope:
    names = (*procedure.fields, *procedure.fixed)
    scope = Scope.of(dice, game, IN_A_STEP, ASKING).reading(*names)
    return replace(scope, at_the_start=Scope.of(dice, game).reading(*names))


def effects(scope: Scope, procedure: Procedure) -> str | list[str]:
    made = scope.dice.several(lambda: effect(scope, procedure), 1, 3, 4)
    return scope.dice.one_or_list(
        made + scope.dice.several(lambda: _move(scope), 0, 2, 4 * made[-1].startswith("move"))
    )


def effect(scope: Scope, procedure: Procedure) -> str:
    game = scope.game
    events = game.events[: game.events.index(procedure)] if procedure in game.events else game.events
    numbers = [variable for variable in game.variables if variable.kind == "number"]
    in_the_deal = procedure is game.deal
    # Nothing performs these two, so they close no loop.
    performed = [each for each in game.actions[:1] if each is not procedure and procedure.name in ("deal", "put")]
    forms: list[tuple[int, Callable[[], str]]] = [
        (1, lambda: SHUFFLE),
        (3, lambda: f"deal {_amount(scope)} to {expression(scope, 'seat', 1)}"),
        (6 * bool(game.variables), lambda: _set(scope)),
        (2 * bool(numbers), lambda: f"add {_amount(scope)} to {_target(scope, scope.dice.pick(numbers))}"),
        (2, lambda: _lay(scope)),
        (3 * bool(events), lambda: _raise(scope, scope.dice.pick(events))),
        (2, lambda: _move(scope)),
        (1, lambda: _deal_until(scope)),
        (1, lambda: _for_every_seat(scope, events)),
        (3 * bool(performed), lambda: _raise(scope, scope.dice.pick(performed))),
        (in_the_deal, lambda: "deal 1 to everyone"),
        (in_the_deal, lambda: turn_up(scope)),
    ]
    return scope.dice.weighted(forms)()


def turn_up(scope: Scope) -> str:
    tests = [name.word for name in scope.game.definitions if (name.kind, name.of, name.only) == ("flag", "card", None)]
    # The first test of a card is usually one that some card meets. With the others a deal is often impossible.
    return f"turn up until {tests[0]}" if tests and scope.dice.chance(5) else "turn up a card"


def _zone(scope: Scope) -> str:
    zone = scope.dice.pick(["hand", "hand", "hand", "draw_pile", "play_pile"])
    return f"hand of {term(scope, 'seat')}" if zone == "hand" else zone


def _move(scope: Scope) -> str:
    what = scope.dice.pick(["all", "all cards", "top", "", "", ""]) or expression(scope, "card")
    return f"move {what} from {_zone(scope)} to {_zone(scope)}"


def _deal_until(scope: Scope) -> str:
    tests = [name.word for name in scope.game.definitions if (name.kind, name.of, name.only) == ("flag", "card", None)]
    names = tuple(name for name in scope.names if name.only is None)
    inside = (
        replace(scope, names=names, places=(), at_the_start=None).looping(0).reading(*[Name("next_card", "card")] * 3)
    )
    test = tests[0] if tests and scope.dice.chance(5) else f"a card next_card where {expression(inside, 'flag')}"
    return f"deal to {term(scope, 'seat')} until {test}"


def _for_every_seat(scope: Scope, events: list[Procedure]) -> str:
    dice, inside = scope.dice, scope.looping(0).reading(Name("each", "seat"))
    order = dice.maybe(4, lambda: f" {dice.pick(['left', 'right'])} of {term(scope.looping(0), 'seat', 0)}")
    where = dice.maybe(5, lambda: f" where {term(inside, 'flag', 2)}")
    forms = [f"deal {dice.pick('112')} to each", "move all from hand of each to hand of left of each", ""]
    forms += [f"set {v.word} of each to " + expression(inside, v.kind, 1) for v in scope.game.variables[-2:] if v.of]
    forms += [
        f"each {event.name}" for event in events if [(f.kind, f.optional) for f in event.fields] == [("seat", False)]
    ]
    effect = dice.pick(forms) or f"move {term(inside, 'card')} from hand of each to {_zone(inside)}"
    return f"for every seat each{order or ''}{where or ''}, {effect}"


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
