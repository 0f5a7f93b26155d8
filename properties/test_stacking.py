"""The third invariant, stacking arithmetic: what a chain of Żarłoki or Chrapki costs."""

from hypothesis import strategies as st

from .harness import ATTACKS, always, staged, value_of
from .memory import attack, could_be_laid, debt, follower, neighbour

LENGTHS = st.sampled_from([2, 3, 4, 2, 3, 4, 5, 6, 8])


def chain_of(scene, value, length):
    """Returns so many cards of this value, or just one in a game where an attack cannot be answered."""
    return [scene.special(value) for _ in range(length if "stack.answer" in scene.bench.rules else 1)]


def line_up(scene, cards):
    """Gives the cards to one seat after another from the mover on, leaving a seat out for each None."""
    holding = {}
    for place, card in enumerate(cards):
        holding.setdefault(scene.seat(place), []).extend([card] if card else [])
    scene.arrange(scene.number_under(cards[0]), holding)


def waits(play, game, victim):
    """Whether the attack of this play waits for its victim. It has to, if they hold an answer."""
    waiting = play.after.turn == victim
    holds_one = any(value_of(card) == value_of(play.card) for card in play.before.hands[victim])
    if holds_one and "stack.answer" in game.bench.rules:
        assert waiting, f"seat {victim} has an answer, and was passed over"
    else:
        game.rulings.explain("unanswerable_attack", waits=waiting, automatic=not waiting)
    assert not (waiting and play.takings), "cards were taken before the victim gave in"
    return waiting


def give_in(scene, play, victim):
    """Has the victim of this play give in, unless the engine did it for them. Returns the step that was paid in."""
    return scene.does("accept", victim) if waits(play, scene, victim) else play


def costs(scene, cards, first, owed):
    """Lays the cards from the `first` place on. The seat after them pays with cards and its turn, and no other does."""
    for place, card in enumerate(cards, first):
        play = scene.lays(scene.seat(place), card)
        assert place == first + len(cards) - 1 or not play.takings, "cards were taken in mid-chain"
    victim = scene.seat(first + len(cards))
    paid = give_in(scene, play, victim)
    scene.charges(paid, victim, owed)
    paid.gives_the_turn_to(scene.seat(first + len(cards) + 1))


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
    cards = chain_of(scene, "chrapek", length)
    line_up(scene, cards)
    costs(scene, cards, 0, 0)


@staged("stack.zarlok", earlier=st.integers(1, 2), later=st.integers(1, 2))
def test_a_new_attack_counts_from_one(scene, earlier, later):
    first, second = chain_of(scene, "zarlok", earlier), chain_of(scene, "zarlok", later)
    line_up(scene, [*first, None, *second])
    costs(scene, first, 0, len(first) * scene.constants["zarlok_draw"])
    costs(scene, second, len(first) + 1, len(second) * scene.constants["zarlok_draw"])


@staged("stack.zarlok", "intercept.copy", seats=3)
def test_an_intercepting_zarlok_adds_or_restarts(scene):
    scene.direction = "clockwise"  # so that every ruling agrees on the victim
    zarlok, answer = scene.special("zarlok", copies=2), scene.special("zarlok")
    interceptor = scene.anyone(but=[scene.mover, scene.seat(1)])
    scene.arrange(scene.number_under(zarlok), {scene.mover: [zarlok], scene.seat(1): [answer], interceptor: [zarlok]})
    scene.lays(scene.mover, zarlok)
    victim, one = (interceptor + 1) % scene.seats, scene.constants["zarlok_draw"]
    paid = give_in(scene, scene.lays(interceptor, zarlok), victim)
    adds, restarts = (paid.takings.get(victim, 0) == scene.payable(paid, count * one) for count in (2, 1))
    scene.rulings.explain("intercepted_zarlok", adds=adds, restarts=restarts)


@always("stack.answer", on="play")
def test_a_victim_can_lay_the_same_kind_and_nothing_else(step, game):
    if step.in_turn and could_be_laid(step) and attack(step, game):
        step.is_legal_exactly_if(value_of(step.card) == value_of(step.before.top), "it is of the attack's kind")
        return True
    return False


@always("stack.zarlok", "stack.chrapek", on="play")
def test_an_attack_waits_for_the_next_seat_or_is_served_at_once(step, game):
    if step.laid(*ATTACKS) and step.after.winner is None:
        victim = follower(step, game)
        if not waits(step, game, victim):
            step.gives_the_turn_to(neighbour(step, game, victim))
            game.charges(step, victim, debt(step, game))
        return True
    return False


@always("stack.zarlok", "stack.chrapek", on="accept")
def test_a_victim_can_give_in_and_pays_for_the_whole_chain(step, game):
    waiting = step.in_turn and attack(step, game)
    step.is_legal_exactly_if(waiting, "an attack waits for this seat")
    if waiting:
        game.charges(step, step.seat, debt(waiting, game))
        return True
    return False
