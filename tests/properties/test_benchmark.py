"""The part of the benchmarks that measures the properties."""

from benchmarks import properties
from benchmarks.mutations import all_mutants
from benchmarks.seeded import seeded_faults


def test_a_fault_is_put_down_to_a_stated_property():
    fault = next(fault for fault in seeded_faults("JavaScript") if fault.name == "catch-costs-two")
    assert properties.caught_by(fault) == "the_player_who_is_caught_pays"


def test_the_judge_counts_only_for_the_whole_command():
    assert properties.JUDGE not in properties.STATED
    found = ["the_youngest_starts", properties.JUDGE, None, None]
    assert properties.row("four", found) == ["four", 4, "1 (25.0%)", "2 (50.0%)"]


def test_a_mutant_is_caught(tmp_path):
    next(each for each in all_mutants() if each.trail[-1] == "zarlok_draw").write(tmp_path)
    assert properties.catches("prosiaki", tmp_path / "prosiaki.yaml")
