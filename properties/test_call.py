"""Who can be caught, until when, and at what price."""

from hypothesis import strategies as st

from .harness import always, staged


def down_to_one(scene, call):
    """The mover lays their last card but one. Returns a card that the next seat could lay on it."""
    card = scene.number()
    reply = scene.number_under(card)
    holding = {scene.mover: [card, scene.number()], scene.seat(1): [reply]}
    scene.arrange(scene.number_under(card), holding, only=[scene.mover])
    scene.lays(scene.mover, card, call=call)
    return reply


@staged("call.needed", "call.catch")
def test_a_forgotten_call_is_paid_for_once(scene):
    down_to_one(scene, call=False)
    caught = scene.does("catch", scene.anyone(but=[scene.mover]), target=scene.mover)
    scene.charges(caught, scene.mover, scene.constants["catch_penalty"])
    assert not scene.tries("catch", scene.seat(1), target=scene.mover).accepted, "one lapse was caught twice"


@staged("call.needed", "call.catch")
def test_a_player_who_called_is_safe(scene):
    down_to_one(scene, call=True)
    assert not scene.tries("catch", scene.anyone(), target=scene.mover).accepted, "a player who called was caught"


@staged("call.needed", "call.catch", "intercept.copy", seats=3, call=st.booleans())
def test_an_interceptor_has_to_call_too(scene, call):
    card, interceptor = scene.number(copies=2), scene.anyone(but=[scene.mover, scene.seat(1)])
    holding = {scene.mover: [card], interceptor: [card, scene.number()]}
    scene.arrange(scene.number_under(card), holding, only=[interceptor])
    scene.lays(scene.mover, card)
    scene.lays(interceptor, card, call=call)
    caught = scene.tries("catch", scene.anyone(but=[interceptor]), target=interceptor).accepted
    assert caught != call, "a player who called was caught" if call else "a player who did not call cannot be caught"


@staged("call.window", "call.catch", draws=st.booleans())
def test_the_next_move_ends_the_chance_to_catch(scene, draws):
    reply = down_to_one(scene, call=False)
    move = scene.does("draw", scene.seat(1)) if draws else scene.lays(scene.seat(1), reply)
    late = scene.tries("catch", scene.anyone(but=[scene.mover]), target=scene.mover)
    assert not late.accepted, f"a catch was accepted after the next {move.type}"


@always("call.needed", "call.catch", "call.window")
def test_every_catch_answers_a_lapse(step, game):
    if step.did("catch"):
        target = step.action["target"]
        closing = ["play", "draw", "catch"] + ["accept"] * (not game.may("catch_after_lost_turn", "open"))
        lapse = next(earlier for earlier in reversed(game.steps[:-1]) if earlier.did(*closing, "load", "deal"))
        assert step.seat != target, f"seat {target} caught itself"
        assert len(step.before.hands[target]) == 1, f"seat {target} was caught with more than one card"
        forgot = lapse.type == "play" and lapse.seat == target and not lapse.action["call"]
        assert forgot, f"seat {target} was caught, and had not just played without the call"
    return step.type == "catch" and len(step.before.hands[step.action["target"]]) == 1
