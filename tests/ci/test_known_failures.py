from dataclasses import replace

import pytest

from prosiaki_ref import SpecError
from prosiaki_ref.conformance.job import weigh
from prosiaki_ref.conformance.known_failures import dump_known_failures, read_known_failures
from prosiaki_ref.conformance.selection import selected_rules
from tests.reports.samples import failure, nasty_report, report, ruleset


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "known.yaml").write_text(text, encoding="utf-8")
        return read_known_failures(tmp_path / "known.yaml", ruleset())

    return read


def written(found, earlier=None):
    return dump_known_failures(found, ruleset(), earlier)


@pytest.mark.parametrize("form", [1, 2])
@pytest.mark.parametrize(
    ("failed", "others", "status", "objections"),
    [
        (["stack.zarlok"], {"unchecked": {"call.catch"}}, 0, {}),
        (["stack.zarlok"], {}, 0, {}),
        (["stack.zarlok", "turn.lay"], {}, 1, {}),
        ([], {}, 1, {"stack.zarlok": "passes"}),
        ([], {"unchecked": {"stack.zarlok"}}, 1, {"stack.zarlok": "is"}),
        (["stack.zarlok"], {"unchecked": {"win.first"}}, 1, {"win.first": "is"}),
        ([], {"unselected": {"stack.zarlok", "win.first"}}, 0, {}),
    ],
    ids=["same", "more checked", "new failure", "mended", "failure hidden", "pass hidden", "filtered"],
)
def test_a_later_run_is_held_to_the_file(read, form, failed, others, status, objections):
    by_rule = "failing: [stack.zarlok]\npassing: [turn.lay, win.first]"
    known = read(by_rule if form == 1 else written(report(failure(), unchecked={"call.catch"})))
    failures = [failure(rule=rule, recorded_as=known.games if rule == "stack.zarlok" else ()) for rule in failed]
    outcome = weigh(report(*failures, **others), known)
    assert outcome.exit_status == status
    assert {rule: why.split()[0].rstrip(",:") for rule, why in outcome.objections.items()} == objections


def test_a_failure_that_did_not_repeat_may_come_and_go(read):
    known = read(written(report(failure(reproducible=False))))
    assert [weigh(later, known).exit_status for later in (report(), report(failure(reproducible=False)))] == [0, 0]
    # One that needs no luck is another fault.
    assert weigh(report(failure()), known).exit_status == 1


def test_writing_again_keeps_notes_and_filtered_rules(read):
    earlier = read("failing: {stack.zarlok: bug 12, turn.lay: bug 13, turn.draw: mended}\npassing: [win.first]")
    known = read(written(report(failure(), unselected={"turn.lay", "win.first", "win.final"}), earlier)).file
    assert (known.format, known.failing) == (2, {"turn.lay": "bug 13"})
    assert [(entry.rule, entry.note) for entry in known.failures] == [("stack.zarlok", "bug 12")]
    assert {"win.first", "turn.draw"} <= set(known.passing) and "win.final" not in known.passing


def test_writing_again_keeps_the_kind_and_note_of_each_fault(read):
    earlier = read(written(report(failure())).replace("kind: bug", "kind: intended").replace("note: ''", "note: ours"))
    later = report(failure(observed="seat 2 draws 9"), failure(recorded_as=earlier.games))
    assert [(each.known, each.intended) for each in weigh(later, earlier).report.failures] == [(0, 0), (1, 1)]
    assert [(game.intended, game.note) for game in read(written(later, earlier)).games] == [(False, ""), (True, "ours")]
    assert read(written(report(unselected={"stack.zarlok"}), earlier)).file.failures == earlier.file.failures


def test_an_engines_text_does_not_break_the_file(read):
    [game] = read(written(replace(nasty_report(), ruleset=ruleset()))).games
    assert (game.rule, game.reproducible) == ("stack.zarlok", False)


def test_strict_counts_only_selected_rules_that_can_arise():
    assert weigh(report(unchecked={"call.catch"})).exit_status == 0
    assert weigh(report(unchecked={"call.catch"}), strict=True).exit_status == 1
    assert weigh(report(unselected={"call.catch"}, cannot_arise={"card.milczek"}), strict=True).exit_status == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("failing:\n  - stack.zarlock", "known.yaml:2:5: unknown rule 'stack.zarlock'; did you mean 'stack.zarlok'"),
        ("failling: []", "known.yaml:1:1: unknown key 'failling'; did you mean 'failing'"),
        ("failing: [turn.lay]\npassing: [turn.lay]", "known.yaml:2:11: 'turn.lay' is listed twice"),
        ("format: 3", "known.yaml:1:9: format '3' is not known"),
        ("failures: [{rule: turn.lay, game: {}, engine: {}}]", "known.yaml:1:11: .* did you mean `format: 2`"),
        ("format: 2\nfailures: [{rule: turn.lai, game: {}, engine: {}}]", "known.yaml:2:19: unknown rule 'turn.lai'"),
        ("failing: [[turn.lay]]", "known.yaml:1:10: wrong value for 'failing'"),
    ],
)
def test_a_mistake_has_a_place(read, text, message):
    with pytest.raises(SpecError, match=message):
        read(text)


def test_filters_take_rules_and_groups():
    assert selected_rules(ruleset()) is None
    chosen = selected_rules(ruleset(), ["win, Stack.Żarłok", "turn.lay"], ["win.final"])
    assert chosen == {"win.first", "stack.zarlok", "turn.lay"}
    assert selected_rules(ruleset(), skip=["win"]) == set(ruleset().rules) - {"win.first", "win.final"}
