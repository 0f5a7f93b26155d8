"""Reading and writing the file, and holding a report to it. No engine is started."""

from dataclasses import replace

import pytest
import yaml

from prosiaki_ref import SpecError
from prosiaki_ref.conformance.job import weigh
from prosiaki_ref.conformance.known.reading import read_known_failures
from prosiaki_ref.conformance.known.writing import dump_known_failures
from prosiaki_ref.conformance.results import Gap
from prosiaki_ref.conformance.selection import selected_rules
from prosiaki_ref.language.patches import Patch
from tests.reports.samples import failure, nasty_report, report, ruleset

TWO = Patch.of({"constants": {"catch_penalty": 2}})
ONE_WAY = Gap("load", "direction is counterclockwise", 9, {"turn.order": 9})


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "known.yaml").write_text(text, encoding="utf-8")
        return read_known_failures(tmp_path / "known.yaml", ruleset())

    return read


def written(found, earlier=None):
    return dump_known_failures(found, ruleset(), earlier)


def in_format_2(text):
    return text.replace("format: 3", "format: 2")


@pytest.mark.parametrize("form", [1, 2, 3])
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
    text = written(report(failure(), unchecked={"call.catch"}))
    known = read({1: "failing: [stack.zarlok]\npassing: [turn.lay, win.first]", 2: in_format_2(text), 3: text}[form])
    failures = [failure(rule=rule, entries=known.failures if rule == "stack.zarlok" else ()) for rule in failed]
    outcome = weigh(report(*failures, **others), known)
    assert outcome.exit_status == status
    assert {rule: why.split()[0].rstrip(",:") for rule, why in outcome.objections.items()} == objections


def test_an_entry_by_rule_covers_no_other_rule(read):
    later = report(failure(rule="stack.zarlok"), unchecked={"stack.answer"})
    assert not weigh(later, read("failing: {stack.answer: ours}")).report.failures[0].known


def test_a_failure_that_did_not_repeat_may_come_and_go(read):
    known = read(in_format_2(written(report(failure(reproducible=False)))))
    assert [weigh(later, known).exit_status for later in (report(), report(failure(reproducible=False)))] == [0, 0]


@pytest.mark.parametrize(
    "other",
    [
        {"reproducible": True},
        {"rule": "turn.order"},
        {"found": {"result": "ok", "turn": 1}},
        {"found": {"result": "ok", "hand_sizes": [2, 2, 4], "turn": 1}},
        {"found": {"result": "crash"}},
    ],
    ids=["needs no luck", "another rule", "another part", "one more part", "another result"],
)
def test_a_failure_that_did_not_repeat_covers_no_other(read, other):
    known = read(in_format_2(written(report(failure(reproducible=False)))))
    assert weigh(report(failure(**{"reproducible": False} | other)), known).exit_status == 1


def test_older_formats_keep_their_kinds_and_notes(read):
    old = (
        in_format_2(written(report(failure()))).replace("kind: bug", "kind: intended").replace("note: ''", "note: ours")
    )
    known = read(
        old.replace("- turn.lay\n", "").replace("- win.final\n", "") + "failing: {turn.lay: 12}\nflaky: [win.final]"
    )
    assert [(e.rule, e.intended, e.note, e.reproducible, bool(e.scenario)) for e in known.failures] == [
        ("stack.zarlok", True, "ours", True, True),
        ("turn.lay", False, "12", True, False),
        ("win.final", False, "", False, False),
    ]


def test_writing_again_keeps_notes_and_filtered_rules(read):
    earlier = read("failing: {stack.zarlok: bug 12, turn.lay: bug 13, turn.draw: mended}\npassing: [win.first]")
    text = written(report(failure(), unselected={"turn.lay", "win.first", "win.final"}), earlier)
    known = read(text)
    assert yaml.safe_load(text).keys() <= {"format", "failures", "gaps", "passing"}
    assert [(e.rule, e.note, bool(e.scenario)) for e in known.failures] == [
        ("stack.zarlok", "bug 12", True),
        ("turn.lay", "bug 13", False),
    ]
    assert {"win.first", "turn.draw"} <= set(known.passing) and "win.final" not in known.passing


def test_writing_again_keeps_the_kind_and_note_of_each_fault(read):
    earlier = read(written(report(failure())).replace("kind: bug", "kind: intended").replace("note: ''", "note: ours"))
    later = report(failure(observed="seat 2 draws 9"), failure(entries=earlier.failures, patch=TWO))
    assert [(each.known, each.intended) for each in weigh(later, earlier).report.failures] == [(0, 0), (1, 1)]
    again = read(written(later, earlier)).failures
    assert [(entry.intended, entry.note, entry.patch) for entry in again] == [(True, "ours", TWO), (False, "", None)]


@pytest.mark.parametrize("later", [{"unselected": {"stack.zarlok"}}, {"unchecked": {"stack.zarlok"}}])
def test_an_entry_that_was_not_played_stays(read, later):
    earlier = read(written(report(failure())))
    assert yaml.safe_load(written(report(**later), earlier))["failures"] == yaml.safe_load(earlier.text)["failures"]


COMMENTED = """\
# 1: at the top
format: 3  # 2: beside the format
failures:
  # 3: above the first entry
  - rule: call.catch  # 4: beside its rule
    patch: {constants: {catch_penalty: 2}}
  # 5: above the second
  - rule: stack.zarlok
    note: "not # a comment"
    # 6: inside it
    patch:
      constants: {zarlok_draw: 2}  # 7: beside its patch
# 8: above the rules
passing:
  - turn.lay  # 9: beside a rule
"""


@pytest.mark.parametrize("fixed", [(), (0,), (1,), (0, 1)])
def test_writing_again_keeps_every_comment(read, fixed):
    earlier = read(COMMENTED)
    left = [entry for number, entry in enumerate(earlier.failures) if number not in fixed]
    failures = [failure(rule=entry.rule, patch=entry.patch, entries=(entry,)) for entry in left]
    text = written(report(*failures, failure(rule="turn.lay"), gone=frozenset(earlier.failures) - {*left}), earlier)
    places = [text.index(f"# {number}:") for number in range(1, 10)]
    assert places == sorted(places)
    assert [entry.rule for entry in read(text).failures] == [*(entry.rule for entry in left), "turn.lay"]


def test_the_comments_of_format_1_stay_too(read):
    text = written(report(failure()), read("# ours\nfailing:\n  # why\n  stack.zarlok: bug 12  # when\n"))
    assert all(comment in text for comment in ("# ours", "# why", "# when")) and read(text).failures[0].note == "bug 12"


def test_a_gap_fails_the_job_until_the_file_records_it(read):
    refused = weigh(report(gaps=[ONE_WAY]))
    assert refused.exit_status == 1
    assert all(word in refused.objections["turn.order"] for word in ("counterclockwise", "`without`", "--write-known"))
    known = read(written(refused.report))
    assert weigh(report(gaps=[replace(ONE_WAY, entry=known.gaps[0])]), known).exit_status == 0
    assert weigh(report(gaps=[Gap("accept", "", 1, {"stack.zarlok": 1})]), known).exit_status == 1


def test_an_engines_text_does_not_break_the_file(read):
    [entry] = read(written(replace(nasty_report(), ruleset=ruleset()))).failures
    assert (entry.rule, entry.reproducible) == ("stack.zarlok", False)


def test_strict_counts_only_selected_rules_that_can_arise():
    assert weigh(report(unchecked={"call.catch"})).exit_status == 0
    assert weigh(report(unchecked={"call.catch"}), strict=True).exit_status == 1
    assert weigh(report(unselected={"call.catch"}, cannot_arise={"card.milczek"}), strict=True).exit_status == 0


def patch(text):
    return f"format: 3\nfailures:\n- rule: turn.lay\n  patch: {text}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("failing:\n  - stack.zarlock", "known.yaml:2:5: unknown rule 'stack.zarlock'; did you mean 'stack.zarlok'"),
        ("failling: []", "known.yaml:1:1: unknown key 'failling'; did you mean 'failing'"),
        ("failing: [turn.lay]\npassing: [turn.lay]", "known.yaml:2:11: 'turn.lay' is listed twice"),
        ("format: 4", "known.yaml:1:9: format '4' is not known"),
        ("failures: [{rule: turn.lay, game: {}, engine: {}}]", "known.yaml:1:11: .* did you mean `format: 3`"),
        ("format: 2\nfailures: [{rule: turn.lai, game: {}, engine: {}}]", "known.yaml:2:19: unknown rule 'turn.lai'"),
        ("failing: [[turn.lay]]", "known.yaml:1:10: wrong value for 'failing'"),
        (patch("{constants: {catch_penalt: 2}}"), "known.yaml:4:23: unknown constant .* 'catch_penalty'"),
        (patch("{extends: uno}"), "known.yaml:4:11: a patch cannot have `extends`"),
        (patch("{variants: [must-pay]}"), "known.yaml:4:22: unknown variant .* 'must-play'"),
        (patch("draws two"), "known.yaml:4:10: a patch has the keys of a house rule"),
        (patch("{constants: {hand_size: 60}}"), "known.yaml:4:"),
        (
            patch("{rules: [{id: patch.a, text: x, clauses: [{action: draw, unspecified: winer is nobody}]}]}"),
            "known.yaml:4:80: unknown name 'winer'",
        ),
        ("format: 3\ngaps: [{request: lod}]", "known.yaml:2:18: unknown request 'lod'"),
        ("format: 3\ngaps: [{request: load, when: card is top}]", "known.yaml:2:30: unknown name 'card'"),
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
