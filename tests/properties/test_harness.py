"""What the author of a property can rely on."""

import ast
import inspect
import re
from operator import setitem

import pytest
from hypothesis import settings
from hypothesis.database import InMemoryExampleDatabase

from properties import harness, memory
from properties.harness import Scene, Step, always, staged
from properties.harness.rulings import Rulings
from properties.harness.stating import claims_of
from properties.harness.table import Table
from prosiaki_ref import SpecError
from tests.properties.benches import ROOT, bench_for


def report_of(test, bench):
    with pytest.raises(pytest.fail.Exception) as failure:
        test(bench)
    return str(failure.value)


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0)])
@pytest.mark.parametrize(
    ("slip", "expected"),
    [
        (lambda step, game: step.acepted, AttributeError),
        (lambda step, game: pytest.skip("later"), pytest.skip.Exception),
        (lambda step, game: pytest.fail("no"), pytest.fail.Exception),
        (lambda step, game: setitem(game.constants, "slap_penalty", 9), TypeError),
    ],
)
def test_a_mistake_in_one_claim_fails_that_claim_alone(order, slip, expected):
    @always()
    def typo(step, game):
        return slip(step, game)

    @always()
    def untrue(step, game):
        raise AssertionError("never")

    @always(on="play")
    def sound(step, game):
        plays.append(step)
        return True

    plays, tests, raised = [], (typo, untrue, sound), {}
    with bench_for(examples=1, hasty=False) as bench:
        bench.claims = claims_of(tests)
        for test in (tests[place] for place in order):
            try:
                test(bench)
            except BaseException as error:
                raised[test] = type(error)
    assert raised == {typo: expected, untrue: pytest.fail.Exception}
    assert len(plays) > 50


def test_a_mistake_in_a_script_is_shown_as_it_is():
    with bench_for() as bench, pytest.raises(AttributeError, match="nmber"):
        staged()(lambda scene: scene.nmber())(bench)


@pytest.mark.parametrize("rules", ["prosiaki", "uno"])
def test_a_mistyped_name_fails_its_property_and_is_not_skipped(rules):
    def draws(scene):
        scene.arrange(scene.number(), {})
        scene.does("darw", scene.mover)

    def claim(*rules, on=(), asks=bool):
        @always(*rules, on=on)
        def holds(step, game):
            return asks(step)

        return holds

    typos = {
        "draw": staged()(draws),
        "chrapek": staged()(lambda scene: scene.special("chrapke")),
        "barwnik": staged()(lambda scene: scene.opens_with("barwink")),
        "turn.lay": staged("turn.lya")(draws),
        "turn.order": claim("turn.ordr"),
        "play": claim(on="plya"),
        "zarlok": claim(asks=lambda step: step.laid("zarlock")),
        "accept": claim(asks=lambda step: step.did("acept")),
    }
    with bench_for(rules, examples=1) as bench:
        for meant, test in typos.items():
            with pytest.raises(SpecError, match=f"did you mean '{meant}'"):
                test(bench)


@pytest.mark.parametrize("rule", ["card.bystrzak", "turn.draw_until", "house.feast"])
def test_a_property_of_a_rule_that_is_not_in_force_is_skipped(rule):
    with bench_for("uno") as bench, pytest.raises(pytest.skip.Exception, match="uno has no rule"):
        staged(rule)(lambda scene: None)(bench)


def test_a_script_that_starts_no_game_is_skipped():
    with bench_for(examples=1) as bench, pytest.raises(pytest.skip.Exception, match="it starts no game"):
        staged()(lambda scene: None)(bench)


def test_a_claim_that_returns_nothing_passes_and_one_that_returns_false_is_skipped():
    @always()
    def silent(step, game):
        assert step.after.top

    @always()
    def idle(step, game):
        return False

    with bench_for(examples=1) as bench:
        try:
            silent(bench)
        except pytest.skip.Exception as skip:
            pytest.fail(f"skipped: {skip}")
        with pytest.raises(pytest.skip.Exception, match="no step of any game put it to the test"):
            idle(bench)


def test_a_script_is_shrunk_to_the_fewest_seats_that_fail():
    @staged()
    def test_tables_are_small(scene):
        scene.arrange(scene.number(), {})
        assert scene.seats < 4, "the table is large"

    with bench_for(examples=20, shrinks=1000) as bench:
        report = report_of(test_tables_are_small, bench)
    assert "  expected: tables are small\n  found:    the table is large\n\n  4 players\n" in report


@pytest.mark.slow
def test_a_failure_that_first_shows_after_a_deal_is_shrunk_from_a_loaded_table():
    @always(on="play")
    def no_zarlok_is_laid(step, game):
        assert not step.laid("zarlok"), "one was"

    with bench_for(examples=20, shrinks=600) as bench:
        report = report_of(no_zarlok_is_laid, bench)
    assert "\n  2 players\n" in report and "deal" not in report


def test_a_failure_that_does_not_repeat_is_reported_and_says_so():
    steps = []

    @always()
    def once(step, game):
        steps.append(step)
        assert len(steps) != 1

    with bench_for(shrinks=1000) as bench:
        assert "Played again, this game did not fail" in report_of(once, bench)


@pytest.mark.parametrize("kind", ["script", "claim"])
def test_a_saved_failure_is_tried_first_under_another_seed(kind):
    seats = []

    def small(*arguments):
        seats.append(arguments[-1].seats)
        assert seats[-1] < 4

    test = staged()(small) if kind == "script" else always(on=("load", "deal"))(small)
    with bench_for(examples=20) as bench:
        bench.effort = settings(bench.effort, database=InMemoryExampleDatabase())
        report_of(test, bench)
        assert seats[0] == 2
        seats.clear()
        bench.seed = 1
        report_of(test, bench)
    assert seats[0] >= 4


def test_the_seed_decides_the_examples():
    def stocks(seed):
        @staged()
        def note(scene):
            seen.append(list(scene.stock))
            scene.arrange(scene.number(), {})

        seen = []
        with bench_for() as bench:
            bench.seed = seed
            note(bench)
        return seen

    assert stocks(1) == stocks(1) != stocks(2)


@pytest.mark.slow
def test_whole_games_cover_the_seats_the_rulings_and_every_action():
    games, done, winners = set(), set(), set()

    @always()
    def note(step, game):
        games.add(game)
        done.add((step.type, step.accepted))
        winners.add(step.after.winner)

    with bench_for(examples=8) as bench:
        note(bench)
    assert {game.seats for game in games} >= {2, 10} and len(winners) > 2
    assert done >= {(type, accepted) for type in (*harness.MOVES, *harness.REPORTS) for accepted in (True, False)}
    drawn = {pair for game in games for pair in game.rulings.known.items()}
    assert drawn == {(name, value) for name, values in bench.rulings.items() for value in values}


def test_every_name_that_a_property_may_use_is_documented():
    page = (ROOT / "docs/properties.md").read_text("utf-8")
    documented = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    names = {*harness.__all__, *(name for kind in (Scene, Step, Table, Rulings) for name in dir(kind))}
    names |= {name for name, each in vars(memory).items() if inspect.getmodule(each) is memory}
    for path in (ROOT / "properties").glob("test_*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Attribute) and re.fullmatch(
                r"(scene|game|step)(\.bench)?", ast.unparse(node.value)
            ):
                names.add(node.attr)
    assert {name for name in names - set(dir(tuple)) if not name.startswith("_")} - documented == set()
