"""What Svintus adds: a penalty for a wrong move, and points."""

from hypothesis import strategies as st

from .harness import MOVES, SPECIALS, Beside, always, staged
from .memory import attack, debt, neighbour


@always("turn.wrong_move", on=MOVES)
def test_a_punished_move_costs_its_cards_and_the_movers_turn(step, game):
    if not step.accepted:
        if step.in_turn or step.after != step.before:
            game.rulings.explain("wrong_move", penalty=step.after != step.before, refused=step.after == step.before)
        if game.rulings["wrong_move"] == "penalty":
            waiting = step.in_turn and attack(step, game)
            step.gives_the_turn_to(neighbour(step, game, step.seat) if step.in_turn else step.before.turn)
            game.charges(
                step, step.seat, game.constants["wrong_move_penalty"] + (debt(waiting, game) if waiting else 0)
            )
        return True
    return False


@staged("score.round", "score.match", kind=st.sampled_from(["5", "5", *SPECIALS]), short=st.integers(-1, 1))
def test_the_winner_scores_the_cards_left_and_the_target_wins_the_match(scene, kind, short):
    seats, card, winner = scene.seats, scene.special(kind), scene.mover
    size = "for_two" if seats == 2 else "up_to_four" if seats <= 4 else "up_to_seven" if seats <= 7 else "for_more"
    targets = {"by_players": scene.constants[f"target_{size}"], "flat": scene.constants["target_for_two"]}
    # The scores have to be those of an unfinished match under every ruling that the engine may have.
    target = min(map(targets.get, scene.rulings.values("match_length")))
    scores = [scene.choose(range(target)) for _ in range(seats)]
    scores[winner] = max(0, target - 2 * (seats - 1) - short)
    holding = {seat: [scene.number(), scene.number()] for seat in range(seats) if seat != winner} | {winner: [card]}
    scene.arrange(scene.number_under(card), holding, only=holding, scores=scores)
    table = scene.lays(winner, card).after
    if table.scores is None:
        raise Beside("the engine keeps no scores")
    due = [score + table.held * (seat == winner) for seat, score in enumerate(scores)]
    assert table.scores == due, f"the scores are {table.scores}, not {due}"
    if "match_winner" in scene.shown:
        champions = {value: winner if due[winner] >= each else None for value, each in targets.items()}
        assert table.match_winner in champions.values(), f"the match goes to {table.match_winner}"
        scene.rulings.explain("match_length", **{v: each == table.match_winner for v, each in champions.items()})


@staged("score.round")
def test_a_deal_carries_the_scores_over(scene):
    if not scene.bench.scored:
        raise Beside("the engine keeps no scores")
    scores = [scene.choose(range(scene.constants["target_for_two"])) for _ in range(scene.seats)]
    shown = scene.deals(scores=scores).after.scores
    assert shown in (None, scores), f"the scores are {shown}, not {scores}"


@always("score.round")
def test_only_a_win_changes_the_scores(step, game):
    if step.after.scores and step.after.winner is None:
        assert step.after.scores == step.before.scores, "the scores changed, and nobody has won"
        assert step.after.match_winner is None, "the match has a winner, and the round has none"
        return True
    return False
