"""What most card games have. Rules made wholly by chance seldom let anybody move, so they are added to these."""

from tests.generated.declarations import define
from tests.generated.dice import Dice
from tests.generated.effects import SHUFFLE, step_scope, turn_up
from tests.generated.expressions import expression
from tests.generated.procedures import fixed
from tests.generated.rules import rule
from tests.generated.vocabulary import Name, Scope, Vocabulary
from tests.generated.written import Keys

MOVER, CHAMPION = Name("mover", "seat"), Name("champion", "seat", optional=True)
PIECE = Name("piece", "card")


def opening(dice: Dice, game: Vocabulary) -> tuple[str, Keys]:
    """A test for `turn up until`."""
    rarest = min(game.cards, key=lambda card: game.deck.get(card, 0))
    body = dice.pick([f"piece is not {rarest}", f"value of piece is not {dice.pick(list(game.coloured))}"])
    if len(game.coloured) == 1:
        body = f"count of piece in deck > 0 or {body}"
    return define(dice, game, Name("opening", "flag"), PIECE, body)


def deal(dice: Dice, game: Vocabulary) -> Keys:
    game.deal.steps = ["share_out", "open", "settle", "begin"][: dice.pick([2, 3, 4])]
    names = fixed(dice, game, game.deal)
    scope = step_scope(dice, game, game.deal)
    share = dice.pick(["share", "share", "1", "if players is 2 then share else 1"])
    turn_ups = [turn_up(scope) for _ in range(dice.weighted([(7, 1), (1, 0), (2, 2)]))]
    does = {"share_out": [f"deal {share} to everyone"], "open": turn_ups}
    if dice.chance(2):
        does = {"share_out": turn_ups, "open": does["share_out"]}
    if MOVER in game.variables:
        does["share_out"].append("set mover to seat")
    return {"fixed": names, "steps": list(game.deal.steps), "does": {step: does[step] or None for step in does}}


def over(dice: Dice, game: Vocabulary) -> str | None:
    scope = Scope.of(dice, game)
    ending = "champion is not nobody" if CHAMPION in game.variables else "for some seat s, size of hand of s is 0"
    # A condition made by chance often holds from the start.
    late = dice.maybe(2, lambda: f"size of draw_pile is 0 and ({expression(scope, 'flag')})")
    return late or (ending if dice.chance(8) else None)


def rules(dice: Dice, game: Vocabulary) -> list[Keys]:
    made = [rule(dice, game, "game.rota", _rota(dice, game))]
    for name, clauses in (("game.put", _put), ("game.pick_up", _pick_up), ("game.out", _out)):
        if written := clauses(dice, game):
            made.append(rule(dice, game, name, written))
    return made


def _rota(dice: Dice, game: Vocabulary) -> list[Keys]:
    if MOVER not in game.variables:
        return [{"action": "every", "allow": dice.pick(["yes", "size of hand of seat > 0"])}]
    passing = f"set mover to {dice.pick(['left', 'right'])} of seat"
    return [{"action": "every", "allow": "seat is mover"}, {"action": "every", "step": "effect", "then": passing}]


def _put(dice: Dice, game: Vocabulary) -> list[Keys]:
    if all(action.name != "put" for action in game.actions):
        return []
    guard = dice.weighted([(6, "seat holds piece"), (3, "seat holds piece and piece is not top"), (1, "yes")])
    return [{"action": "put", "require": guard}, {"action": "put", "step": "effect", "then": "lay piece from seat"}]


def _pick_up(dice: Dice, game: Vocabulary) -> list[Keys]:
    if not dice.chance(9):
        return []
    draw = {"action": "pick_up", "step": "effect", "then": f"deal {dice.pick('112')} to seat"}
    refill = {"action": "pick_up", "step": "effect", "when": "size of draw_pile <= 1", "then": SHUFFLE}
    return dice.weighted([(1, [draw]), (4, [refill, draw]), (3, [draw, refill])])


def _out(dice: Dice, game: Vocabulary) -> list[Keys]:
    if CHAMPION not in game.variables:
        return []
    last = dice.pick(["size of hand of seat is 0", "size of hand of seat <= 1 and size of draw_pile is 0"])
    wins = {"action": "every", "step": "effect", "when": last, "then": "set champion to seat"}
    return [wins, {"action": "every", "require": "champion is nobody"}] if dice.chance(7) else [wins]
