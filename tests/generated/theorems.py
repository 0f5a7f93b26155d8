"""Theorems, which need not be true, and their history."""

from dataclasses import replace

from tests.generated.declarations import stored, type_of
from tests.generated.dice import Dice
from tests.generated.expressions import expression
from tests.generated.rules import some_actions
from tests.generated.vocabulary import ACROSS_AN_ACTION, IN_A_THEOREM, SEAT, Name, Scope, Vocabulary
from tests.generated.written import Keys


def history(dice: Dice, game: Vocabulary) -> tuple[str, Keys]:
    name = replace(stored(dice, game, "past"), only=IN_A_THEOREM)
    game.history.append(name)
    scope = Scope.of(dice, game, IN_A_THEOREM, ACROSS_AN_ACTION)
    scope = scope.reading(Name("who", "seat")) if name.of else scope
    fields = {"every": [SEAT], "deal": [SEAT], "refused": [SEAT]} | {each.name: each.fields for each in game.actions}
    after = {
        key: expression(scope.reading(*fields[key]), name.kind, sure=not name.optional)
        for key in dice.distinct(fields, 1, 3, 5)
    }
    return name.word, {"type": type_of(dice, name), "means": "What has been.", "each": name.of, "after": after}


def theorem(dice: Dice, game: Vocabulary) -> Keys:
    game.theorems.append(game.fresh("theorem.number"))
    shared = list(game.history)
    own = dict(dice.several(lambda: history(dice, game), 0, 1, 2))
    claims = dice.several(lambda: _claim(dice, game), 0, 2, 6)
    always = not claims or dice.chance(4)
    made = {
        "id": game.theorems[-1],
        "text": "A claim.",
        "about": dice.one_or_list(dice.distinct(game.rules, 0, 2, 5)) or None,
        "needs": dice.one_or_list(dice.distinct(game.rules, 0, 1, 2)) or None,
        "history": own or None,
        "always": expression(Scope.of(dice, game, IN_A_THEOREM), "flag", 3) if always else None,
        "steps": claims or None,
    }
    game.history = shared
    return made


def _claim(dice: Dice, game: Vocabulary) -> Keys:
    names, procedure = ("deal", game.deal) if dice.chance(1) else some_actions(dice, game)
    scope = Scope.of(dice, game, IN_A_THEOREM, ACROSS_AN_ACTION).reading(*procedure.fields)
    return {
        "after": names,
        "outcome": dice.pick([None, "accepted", "refused", "any"]),
        "given": dice.maybe(4, lambda: expression(scope, "flag")),
        "then": dice.weighted([(1, "unchanged"), (1, "accepted or unchanged"), (6, "")])
        or expression(scope, "flag", 3),
    }
