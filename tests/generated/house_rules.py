"""House rules over a shipped ruleset, or over a generated one."""

from hypothesis import strategies as st

from tests.generated import cards, declarations, procedures, rules, shipped
from tests.generated.dice import Dice, rolled
from tests.generated.expressions import expression
from tests.generated.rulesets import claims, heading, more_rules, standalone
from tests.generated.vocabulary import Scope, Vocabulary
from tests.generated.written import Keys, Written, write

PARENTS = ((6, "prosiaki"), (2, "svintus"), (1, "prosiaki-120"), (2, "game.yaml"))


def house_rules() -> st.SearchStrategy[Written]:
    return rolled(_house_rule)


def _house_rule(dice: Dice) -> Written:
    parent = dice.weighted(PARENTS)
    game = Vocabulary() if parent == "game.yaml" else shipped.vocabulary(parent)
    inherited = standalone(dice, game).files if parent == "game.yaml" else {}
    keys = {"extends": parent} | _changes(dice, game)
    keys |= {} if inherited else _on_a_shipped_ruleset(dice, game)
    return Written(write(dice, "house", keys).files | inherited)


def _on_a_shipped_ruleset(dice: Dice, game: Vocabulary) -> Keys:
    """These variants take nothing away that the house's own keys may name."""
    variants = dice.distinct(["draw-until-playable", "seven-zero", "forced-play", "false-catch-penalty"], 0, 1, 3)
    note = {"mark": "house", "en": "A note.", "aside": True, "needs": "win.final", "rulings": {"opener": "any"}}
    wording = {"text": "In other words.", "source": "house", "notes": [note]}
    when = expression(Scope.of(dice, game), "flag")
    exceptions = [
        {"theorems": "turn.after_draw", "premises": [1], "after": "draw", "when": when},
        {"history": "called", "after": "draw", "when": when, "is": "yes"},
    ]
    return {
        "variants": variants,
        "phrases": {"draw": "{seat} helps themselves"},
        "rename": {"Milczek": {"en": "Mute", "pl": "Mruk"}} if dice.chance(2) else None,
        "reword": {dice.pick(game.rules): wording} if dice.chance(2) else None,
        "exceptions": exceptions if dice.chance(2) else None,
    }


def _changes(dice: Dice, game: Vocabulary) -> Keys:
    known = set(game.constants)
    game.guards, game.effects = [], []  # The house may replace any of the rules that it inherits.
    keys: Keys = {"remove": _remove(dice, game)} | _box(dice, game) | _memory(dice, game) | _moves(dice, game)
    keys["loadable"] = dice.maybe(1, lambda: expression(Scope.of(dice, game), "flag"))
    keys["over"] = dice.maybe(1, lambda: f"size of draw_pile is 0 and ({expression(Scope.of(dice, game), 'flag')})")
    keys["examples"] = dice.maybe(3, lambda: {dice.pick(game.rules): rules.examples(game)}) if game.rules else None
    keys["rules"] = [rules.any_rule(dice, game, rule_id) for rule_id in dice.distinct(game.rules, 0, 2, 2)]
    keys["rules"] += _permits(dice, game, keys["actions"]) + more_rules(dice, game, 3)
    return heading(dice, [name for name in game.constants if name not in known]) | keys | claims(dice, game)


def _remove(dice: Dice, game: Vocabulary) -> str | list[str]:
    gone = dice.distinct([*game.rules, *game.theorems], 0, 3, 3)
    game.rules = [rule_id for rule_id in game.rules if rule_id not in gone]
    return dice.one_or_list(gone)


def _box(dice: Dice, game: Vocabulary) -> Keys:
    constants = {name: dice.pick([1, 2, 3]) for name in dice.distinct(game.constants, 0, 2, 3)}
    constants |= {game.fresh("fine"): dice.pick([1, 0, 2])} if dice.chance(3) else {}
    keys = {"cards": cards.cards(dice, game, ["joker"] if dice.chance(3) else [])}
    copies = dict.fromkeys(keys["cards"], 1)
    # With the whole deck and hands of eight, a short game seldom sees a reshuffle or a win.
    if small := dice.chance(7):
        constants[game.hand_size] = dice.pick([2, 1, 3])
        kept = [next(iter(game.coloured)), *dice.distinct(game.coloured, 1, 4, 8), *copies]
        copies = {value: int(value in kept) for value in game.coloured}
    game.constants |= constants
    seats = cards.players(dice, game) if small or dice.chance(3) else None
    return keys | {"constants": constants, "players": seats, "deck": cards.deck(dice, game, copies)}


def _memory(dice: Dice, game: Vocabulary) -> Keys:
    choices = {"mood": ["calm", "wild"]} if dice.chance(2) else {}
    game.choices |= choices
    variables = [declarations.variable(dice, game, name) for name in dice.distinct(game.variables, 0, 1, 2)]
    variables += dice.several(lambda: declarations.variable(dice, game, declarations.stored(dice, game)), 0, 2)
    settled = {name: dice.pick(game.rulings[name]) for name in dice.distinct(game.rulings, 0, 2, 3)}
    rulings = {name: {"settled": value} if dice.chance(3) else value for name, value in settled.items()}
    rulings |= dice.several(lambda: declarations.ruling(dice, game), 0, 1, 4)
    return {"choices": choices, "variables": dict(variables), "rulings": rulings}


def _moves(dice: Dice, game: Vocabulary) -> Keys:
    definitions = [
        declarations.define(
            dice, game, name, game.parameters.get(name.word), declarations.another_case(dice, game, name)
        )
        for name in dice.distinct(declarations.extensible(game), 0, 1, 1)
    ]
    definitions += dice.several(lambda: declarations.definition(dice, game), 0, 2, 4)
    events = {each.name: procedures.amended(dice, game, each) for each in dice.distinct(game.events, 0, 1, 1)}
    events |= dice.several(lambda: procedures.event(dice, game), 0, 2, 3)
    actions = {each.name: procedures.amended(dice, game, each) for each in dice.distinct(game.actions, 0, 1, 3)}
    actions |= dice.several(lambda: procedures.action(dice, game, game.fresh("house_act")), 0, 1, 4)
    deal = dice.maybe(2, lambda: procedures.amended(dice, game, game.deal))
    return {"definitions": dict(definitions), "events": events, "actions": actions, "deal": deal}


def _permits(dice: Dice, game: Vocabulary, actions: Keys) -> list[Keys]:
    """Without an `allow`, a new action would always be refused."""
    new = [name for name in actions if name.startswith("house_act")]
    allowed = ["yes", "size of hand of seat > 1", "size of hand of seat <= size of hand of left of seat"]
    return [rules.rule(dice, game, f"house.{name}", [{"action": name, "allow": dice.pick(allowed)}]) for name in new]
