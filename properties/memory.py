"""What the players remember and the table does not show, read off the steps before this one."""

from __future__ import annotations

from .harness import ATTACKS, HEADINGS, MOVES, Beside, Session, Step, colour_of, value_of


def colour_to_match(step: Step) -> str | None:
    """That of the top card, or the one named with it. An opening Barwnik has none."""
    return colour_of(step.before.top) or step.last("play").action.get("colour")


def matches(step: Step, card: str | None) -> bool:
    colour = colour_to_match(step)
    return colour in (None, colour_of(card)) or value_of(card) in ("barwnik", value_of(step.before.top))


def heading(step: Step, game: Session) -> int:
    """The way that play runs after this step: 1 or -1. Where the table does not say, the Baleryny so far do."""
    if step.before.direction:
        return HEADINGS[step.before.direction] * (-1 if step.laid("baleryna") else 1)
    start, turns = step.last(), sum(each.laid("baleryna") for each in (step, *step.earlier()))
    if start.did("deal") and value_of(start.after.top) == "baleryna":
        turns += game.rulings["opener_effect"] == "applies"
    return HEADINGS[start.action.get("direction", "clockwise")] * (-1 if turns % 2 else 1)


def neighbour(step: Step, game: Session, seat: int) -> int:
    """The seat after this one, once the step is done."""
    return (seat + heading(step, game)) % game.seats


def follower(play: Step, game: Session) -> int:
    """The seat that a play hands the turn to, and any attack."""
    left, onward = (play.seat + 1) % game.seats, neighbour(play, game, play.seat)
    return left if not play.in_turn and left != onward and game.rulings["intercept_next"] == "left" else onward


def latest_move(step: Step) -> Step:
    """Or the start, or the wrong move that cost a turn."""
    return next(each for each in step.earlier() if each.did(*MOVES, "load", "deal") or each.forfeited)


def own_draw(step: Step) -> Step | None:
    """The draw that the mover has made in this turn."""
    move = latest_move(step)
    return move if move.did("draw") and move.after.turn == move.seat else None


def attack(step: Step, game: Session) -> Step | None:
    """The play, or the deal, whose attack is waiting for the mover."""
    move = latest_move(step)
    if move.laid(*ATTACKS):
        return move if move.after.turn == follower(move, game) else None
    if move.did("deal") and value_of(move.after.top) in ATTACKS and move.after.turn == move.seat:
        return move if game.rulings["opener_effect"] == "applies" else None
    return None


def debt(move: Step, game: Session) -> int:
    """The cards that it costs to give in to this play or deal, with the chain that it continues."""
    if value_of(move.after.top) != "zarlok":
        return 0
    answered = attack(move, game) if move.did("play") else None
    if answered and (move.in_turn or game.rulings["intercepted_zarlok"] == "adds"):
        return game.constants["zarlok_draw"] + debt(answered, game)
    return game.constants["zarlok_draw"]


def lapse(step: Step) -> Step | None:
    """The play down to one card with no call, if no play, draw or catch has followed it."""
    last = step.last("play", "draw", "catch")
    return last if last.did("play") and len(last.after.hands[last.seat]) == 1 and not last.action.get("call") else None


def slap_due(step: Step) -> bool:
    return step.last("play", "slap").laid("stompek")


def silence(step: Step) -> bool:
    """Since the latest Milczek nobody has spoken, and its player has laid no card."""
    have_played = set()
    for each in step.earlier():
        if each.did("speak") or each.laid("milczek"):
            return each.did("play") and each.seat not in have_played
        if each.did("play"):
            have_played.add(each.seat)
    return False


def rule_invented(step: Step) -> bool:
    return any(each.laid("bystrzak") for each in step.earlier())


def could_be_laid(step: Step) -> bool:
    """The seat holds the card, has named a colour if it needs one, and no slap is awaited."""
    named = step.card != "barwnik" or "colour" in step.action
    return step.card in step.before.hands[step.seat] and named and not slap_due(step)


def drawn_card(draw: Step, game: Session) -> str | None:
    card = next(iter(draw.gained(draw.seat)), None)
    if card in game.bench.left_out:
        raise Beside("the card drawn is not one that the properties know")
    return card
