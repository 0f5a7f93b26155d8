"""Actions, events and the deal."""

from tests.generated.declarations import type_of, typed
from tests.generated.dice import Dice
from tests.generated.effects import effects, step_scope
from tests.generated.expressions import comparable, expression
from tests.generated.vocabulary import SEAT, Name, Procedure, Scope, Vocabulary
from tests.generated.written import Keys, text

# All have the step `effect`, so that a clause on `every` action can name it.
STEPS = (["effect"], ["effect"], ["effect", "after"], ["before", "effect", "after"])


def action(dice: Dice, game: Vocabulary, name: str, *fields: Name) -> tuple[str, Keys]:
    kinds = [kind for kind in game.kinds if kind != "number"]
    procedure, written = Procedure(name, list(dice.pick(STEPS)), [SEAT]), {}
    for field in (*fields, *dice.several(lambda: typed(dice, game, kinds, "given"), 0, 2 - len(fields), 4)):
        written[field.word] = _field(Scope.of(dice, game).reading(*procedure.fields), field)
        procedure.fields.append(field)
    verb = dice.maybe(5, lambda: text(dice, f"does {name}"))
    keys = {
        "verb": verb,
        "move": True if len(procedure.steps) == 1 else None,
        "fields": written or None,
        **_workings(dice, game, procedure),
    }
    game.actions.append(procedure)
    return name, keys


def _field(scope: Scope, field: Name) -> Keys:
    dice, can_be_left_out = scope.dice, field.optional or field.kind == "flag"
    return {
        "type": type_of(dice, field),
        "key": f"the_{field.word}" if dice.chance(3) else None,
        "word": f"with {field.word}" if dice.chance(3) else None,
        "offered": dice.maybe(5, lambda: expression(scope, "flag")) if can_be_left_out else None,
        "listed": True if field.optional else None,
    }


def event(dice: Dice, game: Vocabulary) -> tuple[str, Keys]:
    fields = dice.several(lambda: typed(dice, game, ["seat", "seat", "number", *game.kinds], "given"), 1, 3, 5)
    procedure = Procedure(game.fresh("happens"), list(dice.pick(STEPS)), fields)
    game.events.append(procedure)
    written = {field.word: {"type": type_of(dice, field)} for field in fields}
    return procedure.name, {"fields": written, **_workings(dice, game, procedure, does=9)}


def _workings(dice: Dice, game: Vocabulary, procedure: Procedure, does: int = 4) -> Keys:
    return {
        "means": dice.maybe(1, lambda: "A move."),
        "fixed": fixed(dice, game, procedure),
        "steps": None if procedure.steps == ["effect"] else list(procedure.steps),
        "does": dice.maybe(does, lambda: _does(dice, game, procedure)),
    }


def fixed(dice: Dice, game: Vocabulary, procedure: Procedure) -> Keys | None:
    def one() -> tuple[str, str]:
        # A `for` in a fixed name counts towards the limit of work wherever the name is read.
        scope = Scope.of(dice, game).reading(*procedure.fields, *procedure.fixed).looping(0 if procedure.fixed else 1)
        kind = dice.pick(comparable(scope))
        procedure.fixed.append(Name(game.fresh("fixed"), kind, kind not in ("flag", "number")))
        return procedure.fixed[-1].word, expression(scope, kind, alone=True)

    return dict(dice.several(one, 0, 2, 3)) or None


def _does(dice: Dice, game: Vocabulary, procedure: Procedure) -> Keys:
    scope = step_scope(dice, game, procedure)
    return {step: effects(scope, procedure) for step in dice.distinct(procedure.steps, 1, 2, 4)}


def amended(dice: Dice, game: Vocabulary, procedure: Procedure) -> Keys:
    """Keys that replace those of an inherited action, event or deal."""
    written: Keys = {"means": "Amended."}
    # Where there is one step, inherited clauses may have left it unnamed.
    if len(procedure.steps) > 1 and dice.chance(7):
        procedure.steps.insert(dice.pick(range(len(procedure.steps) + 1)), game.fresh("step"))
        written["steps"] = list(procedure.steps)
    if procedure is not game.deal:
        written["does"] = dice.maybe(5, lambda: _does(dice, game, procedure))
    return written
