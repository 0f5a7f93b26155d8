import yaml

from prosiaki_ref.prover.diff import diff
from tests.kit import edited, ruleset, run


def house(tmp_path, text):
    (tmp_path / "house.yaml").write_text("extends: prosiaki\n" + text)
    return tmp_path / "house.yaml"


def test_a_found_game_is_short_and_legal(tmp_path):
    done = run("find", "attack_size >= 3 and direction is counterclockwise")
    assert (done.returncode, len(yaml.safe_load(done.stdout)["actions"])) == (0, 3)
    (tmp_path / "game.yaml").write_text(done.stdout)
    assert run("replay", tmp_path / "game.yaml").returncode == 0


def test_the_solver_finds_what_play_would_not():
    done = run("find", "slap_due and size of hand of 1 is 37 and size of draw_pile is 11")
    assert done.returncode == 0 and "stompek" in yaml.safe_load(done.stdout)["actions"][-1]


def test_impossible_is_proved():
    done = run("find", "slap_due and has_drawn")
    assert (done.returncode, done.stdout.split(":")[0]) == (1, "impossible")


def test_not_found_is_not_impossible():
    done = run("find", "attack_size >= 30", "--depth", 1)
    assert (done.returncode, done.stdout.split(":")[0]) == (2, "not found")


def test_a_mistake_in_a_condition_is_named():
    done = run("find", "1 < atack_size")
    assert done.returncode == 2 and "condition:1:5" in done.stderr and "did you mean 'attack_size'" in done.stderr


def test_a_changed_constant_parts_at_its_rule(tmp_path):
    done = run("diff", "prosiaki", house(tmp_path, "constants: {catch_penalty: 2}"))
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "different: call.catch")
    assert "catches" in done.stdout and done.stdout.count("hand sizes") == 2


def test_a_ruling_settled_at_its_default_is_the_same_game(tmp_path):
    done = run("diff", "prosiaki", house(tmp_path, "rulings: {opener: any}"))
    assert done.returncode == 0 and "opener: any, number | any" in done.stdout


def test_another_deck_is_another_game():
    assert diff(ruleset("prosiaki"), ruleset("prosiaki-120")).rule == "setup.deck"


def test_other_bookkeeping_is_the_same_game(tmp_path):
    forgetting = "then: [set has_drawn to no]", "then: [set has_drawn to no, set drawn to none]"
    assert diff(ruleset("prosiaki"), ruleset(edited(tmp_path, forgetting))).status == "same"


def test_a_rare_difference_is_found_by_the_solver(tmp_path):
    rare = (
        "allow: not has_drawn",
        "allow: not has_drawn and (size of hand of seat is not 37 or size of draw_pile is not 11)",
    )
    found = diff(ruleset("prosiaki"), ruleset(edited(tmp_path, rare)))
    assert (found.status, found.rule) == ("different", "turn.draw")
    assert [side["result"] for side in found.outcomes] == ["accepted", "refused"]
