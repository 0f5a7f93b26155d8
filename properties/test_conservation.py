"""Cards change places, and are never made or lost."""

from collections import Counter

from .harness import Beside, always, staged, value_of


@always("table.conserved", law=True)
def test_the_cards_add_up_to_the_deck(step, game):
    table, deck = step.after, Counter(game.deck)
    pile = [table.top] if table.play_pile is None else table.play_pile
    seen = Counter(card for cards in (*table.hands, pile, table.draw_pile or ()) for card in cards if card)
    assert not seen - deck, f"the table has more than the deck of {', '.join(seen - deck)}"
    if table.play_pile is not None and table.draw_pile is not None:
        assert not deck - seen, f"the table has lost {', '.join(deck - seen)}"
    return True


@always("turn.lay")
def test_a_card_leaves_a_hand_only_for_the_top_of_the_pile(step, game):
    laid = step.did("play")
    for seat in range(game.seats):
        due = [step.card] if laid and seat == step.seat else []
        lost = list(step.lost(seat).elements())
        assert lost == due, f"seat {seat} parted with {lost or 'nothing'}, not with {due or 'nothing'}"
    top = step.card if laid else step.before.top
    assert step.after.top == top, f"{step.after.top} is on top, not {top}"
    return laid


@staged("setup.deal")
def test_everyone_is_dealt_a_full_hand(scene):
    table = scene.deal(scene.seats, scene.mover).after
    if value_of(table.top) == "zarlok" and scene.may("opener_effect", "applies"):
        raise Beside("the opening card may have attacked")
    sizes, due = [len(hand) for hand in table.hands], scene.constants["hand_size"]
    assert sizes == [due] * scene.seats, f"the hands have {sizes} cards, not {due} each"
