"""Whose turn it is, and what can be done with it."""

from hypothesis import strategies as st

from .harness import Beside, always, colour_of, staged, value_of
from .harness.table import HEADINGS, NUMBERS, REPORTS


def headings(game):
    """The ways that play may be running, as 1 or -1. Where the table does not say, the Baleryny laid so far do."""
    if game.table.direction:
        return [HEADINGS[game.table.direction]]
    first, *later = game.steps
    turned = (-1) ** sum(step.did("play") and value_of(step.card) == "baleryna" for step in later)
    if first.type == "load":
        return [HEADINGS[game.loaded["direction"]] * turned]
    return [1, -1] if value_of(first.after.top) == "baleryna" else [turned]


@always("turn.order")
def test_only_the_mover_moves_unless_with_a_copy(step, game):
    if step.type in ("play", "draw", "pass", "accept") and step.before.turn not in (None, step.seat):
        assert not step.accepted or step.card == step.before.top, f"seat {step.seat} moved out of turn"
        return True


@always("turn.order")
def test_a_finished_turn_goes_to_the_neighbour(step, game):
    number = step.did("play") and value_of(step.card) in NUMBERS and step.seat == step.before.turn
    if (number or step.did("pass", "accept")) and step.after.winner is None:
        due = [(step.seat + heading) % game.seats for heading in headings(game)]
        assert step.after.turn in due, f"the turn went from seat {step.seat} to {step.after.turn}, not to {due[0]}"
        return True


@always("turn.order")
def test_catches_and_reports_leave_the_turn_alone(step, game):
    if step.did(*REPORTS):
        for key in ("turn", "colour", "direction"):
            assert getattr(step.after, key) == getattr(step.before, key), f"a {step.type} changed the {key}"
        return True


@always("card.baleryna")
def test_a_baleryna_and_nothing_else_turns_the_direction(step, game):
    if step.before.direction is None and step.before.winner is None:
        raise Beside("the engine does not show the direction")
    if step.after.direction:
        baleryna = step.did("play") and value_of(step.card) == "baleryna"
        turned = step.after.direction != step.before.direction
        assert turned == baleryna, "the direction turned" if turned else "the direction did not turn"
        return baleryna


@staged("setup.starter")
def test_the_youngest_starts(scene):
    table = scene.deal(scene.seats, scene.mover).after
    if value_of(table.top) not in NUMBERS and scene.may("opener_effect", "applies"):
        raise Beside("the opening card may have had an effect")
    assert table.turn == scene.mover, f"seat {table.turn} starts"
    assert table.direction in (None, "clockwise"), "play starts counterclockwise"


@staged("turn.order")
def test_a_round_gives_every_seat_one_turn(scene):
    top = scene.number()
    cards = [scene.number_under(top) for _ in range(scene.seats)]
    scene.arrange(top, {scene.seat(place): [card] for place, card in enumerate(cards)})
    for place, card in enumerate(cards):
        turn = scene.lays(scene.seat(place), card).after.turn
        assert turn == scene.seat(place + 1), f"seat {turn} is to move, not seat {scene.seat(place + 1)}"


@staged("card.baleryna")
def test_a_baleryna_sends_the_turn_back(scene):
    baleryna = scene.special("baleryna")
    scene.arrange(scene.number_under(baleryna), {scene.mover: [baleryna]})
    turn = scene.lays(scene.mover, baleryna).after.turn
    again = scene.seats == 2 and scene.may("baleryna_for_two", "repeats")
    back = scene.seats > 2 or scene.may("baleryna_for_two", "passes")
    assert turn in [scene.mover] * again + [scene.seat(-1)] * back, f"seat {turn} is to move"


@staged("turn.match", same_colour=st.booleans(), same_value=st.booleans())
def test_a_number_needs_the_colour_or_the_value(scene, same_colour, same_value):
    top = scene.number()
    card = scene.number(
        lambda card: (colour_of(card) == colour_of(top), value_of(card) == value_of(top)) == (same_colour, same_value)
    )
    scene.arrange(top, {scene.mover: [card]})
    accepted = scene.offers(scene.mover, card).accepted
    assert accepted == (same_colour or same_value), f"{card} on {top} was {'accepted' if accepted else 'refused'}"


@staged("turn.drawn", "turn.draw", keeps=st.booleans())
def test_after_a_draw_only_the_drawn_card_can_be_laid(scene, keeps):
    top = scene.number()
    held = scene.number_under(top)
    scene.arrange(top, {scene.mover: [held]})
    step = scene.does("draw", scene.mover)
    scene.charges(step, scene.mover, 1)
    (drawn,) = step.gained(scene.mover)
    if drawn in (held, *scene.bench.left_out) or held == top:
        raise Beside("the cards drawn could not be told from the others")
    fits = colour_of(drawn) in (None, colour_of(top)) or value_of(drawn) == value_of(top)
    card = held if keeps else drawn
    accepted = scene.offers(scene.mover, card).accepted
    assert accepted == (fits and not keeps), (
        f"after drawing {drawn}, {card} was {'accepted' if accepted else 'refused'}"
    )


@staged("turn.order", "stack.zarlok", type=st.sampled_from(["draw", "pass", "accept"]))
def test_nobody_moves_in_the_movers_place(scene, type):
    attack, answer, mover = scene.special("zarlok"), scene.special("zarlok"), scene.mover
    scene.arrange(scene.number_under(attack), {mover: [attack], scene.seat(1): [answer]})
    if type != "draw":  # bring about what the mover could pass or accept
        mover = (scene.does("draw", mover) if type == "pass" else scene.lays(mover, attack)).after.turn
    assert not scene.tries(type, scene.anyone(but=[mover])).accepted, f"a {type} was accepted out of turn"


@staged("turn.draw")
def test_a_turn_has_one_draw_of_one_card(scene):
    scene.arrange(scene.number(), {})
    step = scene.does("draw", scene.mover)
    scene.charges(step, scene.mover, 1)
    assert not scene.tries("draw", scene.mover).accepted, "a second draw was accepted"
