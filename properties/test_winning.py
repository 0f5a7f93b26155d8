"""The first empty hand ends the game."""

from hypothesis import strategies as st

from .harness import always, staged, value_of
from .harness.table import MOVES, REPORTS

KINDS = st.sampled_from(["0", "7", "zarlok", "chrapek", "baleryna", "milczek", "stompek", "bystrzak", "barwnik"])


@always("win.first")
def test_the_winner_is_the_one_with_no_cards(step, game):
    if step.before.winner is None or step.type in ("load", "deal"):
        empty, winner = [seat for seat, hand in enumerate(step.after.hands) if not hand], step.after.winner
        assert empty == ([] if winner is None else [winner]), f"the winner is {winner}, and the empty hands are {empty}"
        return bool(empty)


@staged("win.first", kind=KINDS)
def test_any_last_card_wins_and_only_a_zarlok_may_still_cost(scene, kind):
    card = scene.special(kind)
    scene.arrange(scene.number_under(card), {scene.mover: [card]}, only=[scene.mover])
    step = scene.lays(scene.mover, card)
    assert step.after.winner == scene.mover, f"the winner is {step.after.winner}, not seat {scene.mover}"
    debts = {"ignored": 0, "served": scene.constants["zarlok_draw"] if value_of(card) == "zarlok" else 0}
    scene.charges(step, scene.seat(1), *(debt for value, debt in debts.items() if scene.may("last_zarlok", value)))


@staged("win.first", "intercept.copy", seats=3)
def test_an_interception_can_win(scene):
    card, interceptor = scene.number(copies=2), scene.anyone(but=[scene.mover, scene.seat(1)])
    scene.arrange(scene.number_under(card), {scene.mover: [card], interceptor: [card]}, only=[interceptor])
    scene.lays(scene.mover, card)
    winner = scene.lays(interceptor, card).after.winner
    assert winner == interceptor, f"the winner is {winner}, not seat {interceptor}"


@staged("win.final", "win.first", kind=KINDS)
def test_nothing_happens_after_the_win(scene, kind):
    card = scene.special(kind)
    reply = scene.number_under(card)
    scene.arrange(scene.number_under(card), {scene.mover: [card], scene.seat(1): [reply]}, only=[scene.mover])
    scene.lays(scene.mover, card)
    fields = {"play": {"card": reply}, "catch": {"target": scene.anyone()}}
    for seat in (scene.seat(1), scene.mover):
        for type in (*MOVES, *REPORTS):
            if step := scene.might(type, seat, **fields.get(type, {})):
                assert not step.accepted, f"a {type} was accepted after the win"
                assert step.after == step.before, f"after the win this changed: {step.after.differences(step.before)}"
