"""What happens when the draw pile runs out."""

from collections import Counter

from hypothesis import strategies as st

from .harness import Beside, always, staged


def caught_with(scene, **piles):
    """The mover forgets the call and is caught, with piles of these sizes."""
    card = scene.number()
    scene.arrange(scene.number_under(card), {scene.mover: [card, scene.number()]}, only=[scene.mover], **piles)
    scene.lays(scene.mover, card)
    return scene.does("catch", scene.seat(1), target=scene.mover)


@staged("pile.reshuffle", "turn.draw", buried=st.integers(1, 30))
def test_an_empty_draw_pile_is_refilled_from_under_the_top_card(scene, buried):
    top = scene.number()
    scene.arrange(top, {}, to_draw=0, buried=buried)
    step, under = scene.does("draw", scene.mover), Counter(scene.loaded["play_pile"][1:])
    assert step.after.top == top and step.after.play_pile in (None, (top,)), f"{top} is not left alone on the play pile"
    scene.charges(step, scene.mover, 1)
    assert step.taken <= under, "the card drawn was not under the top card"
    if step.after.draw_pile is not None:
        refill = Counter(step.after.draw_pile) + step.taken
        assert refill == under, "the new draw pile is not what lay under the top card"


@staged("pile.reshuffle", "call.needed", "call.catch", to_draw=st.integers(0, 2))
def test_a_penalty_runs_on_across_the_reshuffle(scene, to_draw):
    if to_draw >= (debt := scene.constants["catch_penalty"]):
        raise Beside("the penalty is too small to outlast the draw pile")
    step = caught_with(scene, to_draw=to_draw)
    scene.charges(step, scene.mover, debt)
    assert Counter(scene.loaded["draw_pile"]) <= step.taken, "the old draw pile was not used up first"
    assert step.after.top == step.before.top, "the reshuffle changed the top card"


@staged("pile.exhausted", "pile.reshuffle", "call.needed", "call.catch", to_draw=st.integers(0, 1))
def test_a_debt_ends_with_the_last_card(scene, to_draw):
    scene.charges(caught_with(scene, to_draw=to_draw, buried=0), scene.mover, scene.constants["catch_penalty"])


@staged("pile.exhausted", "turn.draw")
def test_the_game_goes_on_with_nothing_to_draw(scene):
    scene.arrange(scene.number(), {}, to_draw=0, buried=0)
    step = scene.does("draw", scene.mover)
    assert not step.takings, "a card came from nowhere"
    waits = step.after.turn == scene.mover
    scene.rulings.explain("exhausted_draw", waits=waits, ends_turn=not waits)
    (scene.does("pass", scene.mover) if waits else step).gives_the_turn_to(scene.seat(1))


@always("pile.reshuffle")
def test_the_play_pile_shrinks_exactly_when_the_draw_pile_runs_out(step, game):
    before, after = step.before, step.after
    if before.play_pile is None or after.play_pile is None:
        raise Beside("the engine does not show the play pile")
    grown = (step.card, *before.play_pile) if step.did("play") else before.play_pile
    left, taken = len(game.bench.cards) - before.held - len(before.play_pile), sum(step.takings.values())
    if 0 < taken == left and len(grown) > 1:
        kept, refilled = after.play_pile == grown, after.play_pile == grown[:1]
        game.rulings.explain("reshuffle", when_needed=kept, when_emptied=refilled)
    elif taken > left:
        assert after.play_pile == grown[:1], "the reshuffle did not leave the top card alone on the play pile"
    else:
        assert after.play_pile == grown, "the play pile changed, although the draw pile had not run out"
    return taken > left
