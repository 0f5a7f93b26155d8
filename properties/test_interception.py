"""Laying a copy out of turn."""

from hypothesis import strategies as st

from .harness import Beside, colour_of, staged, value_of


def just_played(scene, card, held):
    """The mover lays the card. Returns a seat, neither theirs nor the next, that holds the other one."""
    bystander = scene.anyone(but=[scene.mover, scene.seat(1)])
    scene.arrange(scene.number_under(card), {scene.mover: [card], bystander: [held]})
    scene.lays(scene.mover, card)
    return bystander


def is_ruled(scene, step, ruling, allowing, refusing):
    value = allowing if step.accepted else refusing
    assert scene.may(ruling, value), f"it was {'accepted' if step.accepted else 'refused'}, but {ruling} is not {value}"


@staged("intercept.copy", seats=3)
def test_a_copy_can_be_laid_out_of_turn(scene):
    card = scene.number(copies=2)
    interceptor = just_played(scene, card, card)
    step = scene.lays(interceptor, card)
    assert list(step.lost(interceptor).elements()) == [card], "the copy did not leave the hand"
    assert not step.takings, "an intercepting number cost cards"


@staged("intercept.copy", seats=3, shared=st.sampled_from([colour_of, value_of]))
def test_a_mere_match_cannot(scene, shared):
    card = scene.number()
    alike = scene.number(lambda other: other != card and shared(other) == shared(card))
    assert not scene.offers(just_played(scene, card, alike), alike).accepted, f"{alike} intercepted {card}"


@staged("intercept.next", "intercept.copy", seats=3)
def test_play_goes_on_from_the_interceptor(scene):
    card = scene.number(copies=2)
    interceptor = just_played(scene, card, card)
    table = scene.lays(interceptor, card).after
    ways = {"left": 1, "direction": 1 if scene.direction == "clockwise" else -1}
    due = [(interceptor + way) % scene.seats for value, way in ways.items() if scene.may("intercept_next", value)]
    assert table.turn in due, f"seat {table.turn} moves after the interception, not seat {due[0]}"
    assert table.direction in (None, scene.direction), "the interception turned the direction"


@staged("intercept.window", "intercept.copy", seats=3, opener=st.booleans())
def test_the_chance_lasts_as_long_as_the_ruling_says(scene, opener):
    card = scene.number(copies=2)
    if opener:
        late = scene.anyone(but=[scene.mover])
        scene.arrange(card, {late: [card]})
    else:
        late = just_played(scene, card, card)
        if scene.does("draw", scene.seat(1)).after.turn == late:
            raise Beside("the draw passed the turn to the holder of the copy")
    is_ruled(scene, scene.offers(late, card), "intercept_window", "while_on_top", "next_move")


@staged("intercept.copy")
def test_intercepting_ones_own_card_follows_the_ruling(scene):
    card = scene.number(copies=2)
    scene.arrange(scene.number_under(card), {scene.mover: [card, card]})
    scene.lays(scene.mover, card)
    is_ruled(scene, scene.offers(scene.mover, card), "intercept_self", "allowed", "refused")


@staged("intercept.copy", "card.barwnik", seats=3)
def test_intercepting_a_barwnik_follows_the_ruling(scene):
    card = scene.special("barwnik", copies=2)
    is_ruled(scene, scene.offers(just_played(scene, card, card), card), "intercept_barwnik", "allowed", "refused")
