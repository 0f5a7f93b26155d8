"""What a chain of Żarłoki or Chrapki costs."""

from hypothesis import strategies as st

from .harness import colour_of, staged, value_of

LENGTHS = st.sampled_from([2, 3, 4, 2, 3, 5, 8])


def line_up(scene, cards):
    """Gives the cards to one seat after another from the mover on, leaving a seat out for each None."""
    holding = {}
    for place, card in enumerate(cards):
        holding.setdefault(scene.seat(place), []).extend([card] if card else [])
    scene.arrange(scene.number_under(cards[0]), holding)


def give_in(scene, attack, victim):
    """Has the victim of this play give in, unless the engine did it for them. Returns the step that was paid in."""
    armed = any(value_of(card) == value_of(attack.card) for card in attack.before.hands[victim])
    if attack.after.turn != victim:
        assert not armed and scene.may("unanswerable_attack", "automatic"), f"seat {victim} was passed over"
        return attack
    assert armed or scene.may("unanswerable_attack", "waits"), f"seat {victim} has no answer, and did not give in"
    assert not attack.takings, "cards were taken before the victim gave in"
    return scene.does("accept", victim)


def costs(scene, cards, first, debt):
    """Lays the cards from the `first` place on. The seat after them pays the debt and its turn, and no other does."""
    for place, card in enumerate(cards, first):
        attack = scene.lays(scene.seat(place), card)
        assert place == first + len(cards) - 1 or not attack.takings, "cards were taken in mid-chain"
    victim, after = scene.seat(first + len(cards)), scene.seat(first + len(cards) + 1)
    paid = give_in(scene, attack, victim)
    scene.charges(paid, victim, debt)
    assert paid.after.turn == after, f"seat {paid.after.turn} moves after the attack, not seat {after}"


@staged("stack.zarlok")
def test_one_zarlok_costs_its_cards_and_the_turn(scene):
    cards = [scene.special("zarlok")]
    line_up(scene, cards)
    costs(scene, cards, 0, scene.constants["zarlok_draw"])


@staged("stack.zarlok", "stack.answer", length=LENGTHS)
def test_k_zarloki_cost_k_times_as_much(scene, length):
    cards = [scene.special("zarlok") for _ in range(length)]
    line_up(scene, cards)
    costs(scene, cards, 0, length * scene.constants["zarlok_draw"])


@staged("stack.chrapek", length=st.just(1) | LENGTHS)
def test_any_number_of_chrapki_cost_one_turn(scene, length):
    cards = [scene.special("chrapek") for _ in range(length)]
    line_up(scene, cards)
    costs(scene, cards, 0, 0)


@staged("stack.zarlok", earlier=st.integers(1, 2), later=st.integers(1, 2))
def test_a_new_attack_counts_from_one(scene, earlier, later):
    first, second = ([scene.special("zarlok") for _ in range(length)] for length in (earlier, later))
    line_up(scene, [*first, None, *second])
    costs(scene, first, 0, earlier * scene.constants["zarlok_draw"])
    costs(scene, second, earlier + 1, later * scene.constants["zarlok_draw"])


@staged(
    "stack.answer",
    kind=st.sampled_from(["zarlok", "chrapek"]),
    escape=st.sampled_from(["draw", "number", "other kind", "barwnik"]),
)
def test_a_victim_has_no_other_way_out(scene, kind, escape):
    attack, answer, victim = scene.special(kind), scene.special(kind), scene.seat(1)
    if escape == "other kind":
        other = "chrapek" if kind == "zarlok" else "zarlok"
        card = scene.pick(other, lambda card: (colour_of(card), value_of(card)) == (colour_of(attack), other))
    else:
        card = scene.special("barwnik") if escape == "barwnik" else scene.number_under(attack)
    scene.arrange(scene.number_under(attack), {scene.mover: [attack], victim: [answer, card]})
    scene.lays(scene.mover, attack)
    step = scene.tries("draw", victim) if escape == "draw" else scene.offers(victim, card)
    assert not step.accepted, f"the victim got away with a {step.type}"


@staged("stack.zarlok", "intercept.copy", seats=3)
def test_an_intercepting_zarlok_adds_or_restarts(scene):
    scene.direction = "clockwise"  # so that every ruling agrees on the victim
    zarlok, answer = scene.special("zarlok", copies=2), scene.special("zarlok")
    interceptor = scene.anyone(but=[scene.mover, scene.seat(1)])
    scene.arrange(scene.number_under(zarlok), {scene.mover: [zarlok], scene.seat(1): [answer], interceptor: [zarlok]})
    scene.lays(scene.mover, zarlok)
    victim = (interceptor + 1) % scene.seats
    paid = give_in(scene, scene.lays(interceptor, zarlok), victim)
    counts = [count for count, value in ((2, "adds"), (1, "restarts")) if scene.may("intercepted_zarlok", value)]
    scene.charges(paid, victim, *(count * scene.constants["zarlok_draw"] for count in counts))
