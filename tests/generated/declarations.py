"""Rulings, variables and definitions. Each function enters what it declares in the vocabulary."""

from dataclasses import replace

from tests.generated.dice import Dice
from tests.generated.expressions import comparable, expression
from tests.generated.vocabulary import IN_A_STEP, IN_A_THEOREM, Name, Scope, Vocabulary
from tests.generated.written import Keys, text

# The kit must give these keys no meaning of its own, whatever type they have here.
PROSIAKI_KEYS = ("turn", "winner", "colour", "direction", "scores")


def typed(dice: Dice, game: Vocabulary, kinds: list[str], stem: str = "") -> Name:
    kind = dice.pick(kinds)
    optional = kind not in ("flag", "number") and (dice.chance(4) or (kind == "colour" and not game.colours))
    return Name(game.fresh(stem or f"{kind}_"), kind, optional)


def stored(dice: Dice, game: Vocabulary, stem: str = "") -> Name:
    """The name and type of a variable, or of history."""
    name = typed(dice, game, [*game.kinds, "number"], stem)
    return replace(name, optional=name.optional or name.kind == "card", of="seat" if dice.chance(3) else None)


def type_of(dice: Dice, name: Name) -> str:
    if not name.optional:
        return name.kind
    return f"{name.kind} or {dice.pick(['none', 'nobody']) if name.kind == 'seat' else 'none'}"


def ruling(dice: Dice, game: Vocabulary) -> tuple[str, Keys]:
    name = game.fresh("ruling")
    # The last is often a variable's name too, so that only the expected type tells them apart.
    values = game.rulings[name] = ["strict", "lax", "mover"][: dice.pick([2, 3])]
    return name, {
        "text": text(dice, "Which way?"),
        "values": dict.fromkeys(values, "This way."),
        "default": dice.maybe(2, lambda: dice.pick(values)),
        "settled": dice.maybe(2, lambda: dice.pick(values)),
        "quiet": dice.chance(2) or None,
    }


def variable(dice: Dice, game: Vocabulary, name: Name, start: int = 4) -> tuple[str, Keys]:
    """A new variable, or an inherited one declared again with the same type. `start` is the chance of that key."""
    earlier = game.variables[: game.variables.index(name)] if name in game.variables else game.variables
    scope = Scope.of(dice, replace(game, variables=earlier, rulings={}, definitions=[], history=[]))
    written = {"type": type_of(dice, name), "means": "A mark.", "each": name.of}
    written["start"] = dice.maybe(start, lambda: expression(scope, name.kind, sure=not name.optional))
    if name not in game.variables:
        game.variables.append(name)
    return name.word, written | (dice.maybe(7, lambda: _on_the_table(dice, game, name)) or {})


def _on_the_table(dice: Dice, game: Vocabulary, name: Name) -> Keys:
    key = dice.pick([key for key in (f"the_{name.word}",) * 3 + PROSIAKI_KEYS if key not in game.keys] or [None])
    if key is None:
        return {}
    game.keys.add(key)
    return {
        "key": key,
        "loaded": False if dice.chance(2) else None,
        "carried": dice.chance(2) or None,
        "final": dice.chance(3) or None,
        "required": dice.chance(3) or None,
        "extension": dice.maybe(2, lambda: dice.pick(["marks", "scores"])),
    }


def definition(dice: Dice, game: Vocabulary) -> tuple[str, Keys]:
    only = dice.weighted([(6, None), (1, IN_A_STEP), (1, IN_A_THEOREM)])
    scope = Scope.of(dice, game, *filter(None, [only])).looping(dice.pick([0, 1]))
    parameter = dice.maybe(6, lambda: typed(dice, game, ["card", "seat", *game.kinds], "it"))
    scope = scope.reading(parameter, parameter) if parameter else scope
    kind = dice.pick(["flag", "flag", "flag", *(kind for kind in comparable(scope) if kind in game.kinds)])
    body = expression(scope, kind, 3 if kind == "flag" else 2, alone=True)
    name = Name(game.fresh("defined"), kind, kind not in ("flag", "number"), None, only, scope.loops)
    return define(dice, game, name, parameter, body)


def define(dice: Dice, game: Vocabulary, name: Name, parameter: Name | None, body: str) -> tuple[str, Keys]:
    if name not in game.definitions:
        game.definitions.append(replace(name, of=parameter.kind if parameter else None))
    if parameter:
        game.parameters[name.word] = parameter
    return name.word, {
        "of": {parameter.word: type_of(dice, parameter)} if parameter else None,
        "is": body,
        "rule": dice.maybe(4, lambda: dice.pick(game.rules)) if game.rules else None,
        "means": dice.maybe(1, lambda: "A term."),
    }


def extensible(game: Vocabulary) -> list[Name]:
    return [name for name in game.definitions if name.kind == "flag"]


def another_case(dice: Dice, game: Vocabulary, name: Name) -> str:
    """A condition that can join or replace a definition, without making it recursive or adding a `for` to its users."""
    scope = Scope.of(dice, game).without(game.definitions).looping(0)
    parameter = game.parameters.get(name.word)
    return expression(scope.reading(parameter, parameter) if parameter else scope, "flag")
