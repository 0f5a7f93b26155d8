import pytest

from tests.kit import checked, python_engine, with_status

ON_SLAP = """
    def act(self, action):
        done = super().act(action)
        if done and action["type"] == "slap":
            print("last words", file=sys.stderr, flush=True)
            with open(os.path.join(os.path.dirname(__file__), "count"), "a") as count:
                count.write("x")
            {}
        return done"""


@pytest.mark.parametrize(("how", "kind"), [("os._exit(3)", "crash"), ("time.sleep(99)", "hang"), ("1 / 0", "error")])
def test_a_breakdown_fails_its_rule_and_the_run_goes_on(how, kind, tmp_path):
    report = checked(python_engine(tmp_path, ON_SLAP.format(how)), timeout=2)
    [failure] = report.failures
    assert (failure.rule, failure.kind) == ("card.stompek", kind) and "last words" in failure.log
    assert failure.games[-1].actions[-1]["type"] == "slap"
    assert len(with_status(report, "passed")) >= 26
    assert len((tmp_path / "count").read_text()) < 60  # Of hundreds that the cases hold.


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ('{"turn": str(table["turn"])}', "table.turn"),
        ('{"hands": [[c.title().replace("-", "") for c in hand] for hand in table["hands"]]}', "table.hands[0][0]"),
        ('{"turn": table["turn"] + 1}', "count seats from 1"),
        ('{"draw_pile": table["draw_pile"][::-1]}', "bottom first"),
    ],
)
def test_a_first_mistake_is_named_once(change, named, tmp_path):
    body = f"\n    def table(self):\n        table = super().table()\n        return table | {change}"
    failures = checked(python_engine(tmp_path, body), budget=300).failures
    assert len(failures) == 1 and named in failures[0].note
