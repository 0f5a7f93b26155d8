"""Rules and their clauses."""

from tests.generated.declarations import another_case, extensible
from tests.generated.dice import Dice
from tests.generated.effects import SHUFFLE, effects, step_scope
from tests.generated.expressions import condition, expression, term
from tests.generated.vocabulary import SEAT, Procedure, Scope, Vocabulary
from tests.generated.written import Keys, text

SOURCES = ("house", "printed", "inferred", "convention", "ruling", "variant", {"printed": "Page one"})


def rule(dice: Dice, game: Vocabulary, rule_id: str, clauses: list[Keys]) -> Keys:
    if rule_id not in game.rules:
        game.rules.append(rule_id)
    required = [clause["action"] for clause in clauses if clause.get("require")]
    game.guards += [(rule_id, action) for action in game.actions if action.name in required]
    for each in (clause for clause in clauses if clause.get("then")):
        named = each.get("action") or each["event"]
        game.effects += [(rule_id, each, p) for p in (*game.actions, *game.events, game.deal) if p.name == named]
    return {
        "id": rule_id,
        "text": "A rule.",
        "source": dice.maybe(2, lambda: dice.pick(SOURCES)),
        "card": dice.maybe(2, lambda: dice.pick(list(game.coloured))),
        "optional": len(clauses) == 2 or None,  # It changes no game, so it is not worth a throw.
        "clauses": clauses,
    }


def any_rule(dice: Dice, game: Vocabulary, rule_id: str | None = None) -> Keys:
    # Rules move cards in the order of their ids, so these sort before, among and after the others.
    rule_id = rule_id or game.fresh(dice.pick(["a.rule", "more.rule", "z-rule"]))
    return rule(dice, game, rule_id, dice.several(lambda: clause(dice, game), 1, 3, 4))


def law(dice: Dice, game: Vocabulary) -> Keys:
    game.rules.append(game.fresh("law.number"))
    return {
        "id": game.rules[-1],
        "text": text(dice, "There are {deck_size|card|cards}."),
        "notes": dice.maybe(5, lambda: [{"mark": "inferred", "en": "A note.", "pl": "Uwaga."}]),
        "law": dice.pick(["deck", "conservation", "refusal", "shuffle"]),
        "examples": dice.maybe(3, lambda: examples(game)),
    }


def examples(game: Vocabulary) -> list[Keys]:
    """They expect nothing, so they hold under any rules that can be dealt."""
    return [{"deal": {"players": game.players[0]}}]


def clause(dice: Dice, game: Vocabulary) -> Keys:
    forms = [(8, _then), (1, _allow), (2, _require), (2, _concerns), (2 * bool(extensible(game)), _extend)]
    forms += [(1, _unspecified), (1, _silence), (3 * bool(game.effects), _only), (3 * bool(game.effects), _after)]
    return dice.weighted([*forms, (bool(game.guards), _waive)])(dice, game)


def shared(procedures: list[Procedure]) -> Procedure:
    """What one clause can rely on in all of these."""
    first, *others = procedures
    if not others:
        return first
    steps = [step for step in first.steps if all(step in other.steps for other in others)]
    return Procedure("", steps, [field for field in first.fields if all(field in other.fields for other in others)])


def some_actions(dice: Dice, game: Vocabulary) -> tuple[str | list[str], Procedure]:
    if dice.chance(2):
        # A house rule may add an action, which is sure to have only this much.
        return "every", Procedure("", [step for step in shared(game.actions).steps if step == "effect"], [SEAT])
    actions = dice.distinct(game.actions, 1, 3, 2)
    return dice.one_or_list([action.name for action in actions]), shared(actions)


def _before(dice: Dice, game: Vocabulary, key: str, when: int) -> Keys:
    names, procedure = some_actions(dice, game)
    scope = Scope.of(dice, game).reading(*procedure.fields, *procedure.fixed)
    return {"action": names, "when": dice.maybe(when, lambda: expression(scope, "flag")), key: condition(scope)}


def _allow(dice: Dice, game: Vocabulary) -> Keys:
    return _before(dice, game, "allow", when=4)


def _require(dice: Dice, game: Vocabulary) -> Keys:
    # Mostly limited by `when`, or too many games would refuse everything.
    return _before(dice, game, "require", when=7)


def _waive(dice: Dice, game: Vocabulary) -> Keys:
    rule_id, action = dice.pick(game.guards)
    scope = Scope.of(dice, game).reading(*action.fields, *action.fixed).looping(1)
    return {"action": action.name, "waive": rule_id, "when": dice.maybe(7, lambda: expression(scope, "flag"))}


def _in_a_step(dice: Dice, game: Vocabulary) -> tuple[Keys, Procedure]:
    keys: Keys
    where = dice.weighted([(7, "action"), (1, "deal"), (2 * bool(game.events), "event")])
    if where == "action":
        names, procedure = some_actions(dice, game)
        keys, steps = {"action": names}, [*procedure.steps * 3, "refused"]
    else:
        procedure = game.deal if where == "deal" else dice.pick(game.events)
        keys, steps = {"action" if where == "deal" else "event": procedure.name}, procedure.steps
    step = dice.pick(steps)
    unnamed = procedure.name and procedure.steps == [step] and not dice.chance(3)
    return keys | {"step": None if unnamed else step}, procedure


def _then(dice: Dice, game: Vocabulary) -> Keys:
    keys, procedure = _in_a_step(dice, game)
    scope = step_scope(dice, game, procedure)
    silenced = dice.distinct([*game.rules, *filter(None, [procedure.name] * 2)], 0, 2, 2)
    return keys | {
        "when": dice.maybe(6, lambda: condition(scope)),
        "instead_of": dice.one_or_list(silenced) or None,
        "then": effects(scope, procedure),
    }


def _silence(dice: Dice, game: Vocabulary) -> Keys:
    keys, procedure = _in_a_step(dice, game)
    silenced = dice.pick([*game.rules, procedure.name or "deal"])
    return keys | {"when": condition(step_scope(dice, game, procedure)), "instead_of": silenced}


def _beside_an_effect(dice: Dice, game: Vocabulary) -> tuple[Keys, str, list[str], Procedure]:
    """Returns the keys of a clause in the step of an earlier one, and that one's rule, effects and procedure."""
    rule_id, other, procedure = dice.pick(game.effects)
    keys = {key: other.get(key) for key in ("action", "event", "step")}
    keys["when"] = dice.maybe(7, lambda: condition(step_scope(dice, game, procedure)))
    return keys, rule_id, [other["then"]] if isinstance(other["then"], str) else other["then"], procedure


def _only(dice: Dice, game: Vocabulary) -> Keys:
    keys, rule_id, written, procedure = _beside_an_effect(dice, game)
    then = dice.maybe(7, lambda: effects(step_scope(dice, game, procedure), procedure))
    return keys | {"instead_of": rule_id, "only": dice.one_or_list(dice.distinct(written, 1, 2, 3)), "then": then}


def _after(dice: Dice, game: Vocabulary) -> Keys:
    keys, rule_id, written, procedure = _beside_an_effect(dice, game)
    # To set the same variable, as a clause with `after` is meant to.
    again = [each for each in written if each.startswith(("set ", "add ")) and dice.chance(5)]
    more = effects(step_scope(dice, game, procedure), procedure)
    return keys | {"after": rule_id, "then": [*again, *([more] if isinstance(more, str) else more)]}


def _unspecified(dice: Dice, game: Vocabulary) -> Keys:
    keys, scope = _at_a_moment(dice, game)
    # It is seldom true, or too many games would end at once.
    rare = f"count of {dice.pick(game.cards)} in hand of {term(scope, 'seat')} is 1"
    return keys | {"when": dice.maybe(7, lambda: expression(scope, "flag")), "unspecified": rare}


def _at_a_moment(dice: Dice, game: Vocabulary) -> tuple[Keys, Scope]:
    keys, procedure = _in_a_step(dice, game)
    scope = step_scope(dice, game, procedure)
    if not keys["step"] or not dice.chance(5):
        keys["step"], scope = None, Scope.of(dice, game).reading(*procedure.fields, *procedure.fixed)
    return keys, scope


def _concerns(dice: Dice, game: Vocabulary) -> Keys:
    keys, scope = _at_a_moment(dice, game)
    return keys | {"when": dice.maybe(3, lambda: expression(scope, "flag")), "concerns": expression(scope, "flag")}


def _extend(dice: Dice, game: Vocabulary) -> Keys:
    name = dice.pick(extensible(game))
    return {"extend": name.word, "with": another_case(dice, game, name)}


def draws(dice: Dice, game: Vocabulary) -> Keys:
    """A rule that draws in step after step, and decides each draw by the cards that came before it."""
    procedure = dice.pick([each for each in (game.deal, *game.actions, *game.actions) if len(each.steps) > 1])
    scope = step_scope(dice, game, procedure)
    steps = procedure.steps[1:] if procedure is game.deal else procedure.steps
    clauses = [
        {"action": procedure.name, "step": step, "when": _on_the_cards(scope) if index else None, "then": _draw(scope)}
        for index, step in enumerate(steps[:3])
    ]
    return rule(dice, game, game.fresh("draws.rule"), clauses)


def _on_the_cards(scope: Scope) -> str:
    dice, game = scope.dice, scope.game
    card, value = dice.pick(game.cards), dice.pick(list(game.coloured))
    tests = [
        "last_dealt is not none",
        f"value of last_dealt is not {value}",
        "colour of last_dealt is colour of top",
        f"value of top is not {value}",
        f"not {term(scope, 'seat')} holds {card}",
        "count of last_dealt in hand of seat > 1",
        "left of seat holds last_dealt",
    ]
    return dice.pick(tests)


def _draw(scope: Scope) -> list[str]:
    moves = ["deal 1 to seat", "deal 1 to left of seat", "deal 2 to right of seat", SHUFFLE, "lay last_dealt from seat"]
    return scope.dice.several(lambda: scope.dice.weighted(zip((4, 2, 1, 2, 1), moves, strict=True)), 1, 3, 4)
