"""The failures folder holds this run's failures, and whatever is the user's."""

import os
import shutil
from pathlib import Path

import pytest

from prosiaki_ref.reports.check.saving import save_failures
from tests.ci.running import prosiaki, python
from tests.kit import ROOT
from tests.reports.samples import failure, report, ruleset

FOLDER = Path("failures")
FIRST = FOLDER / "stack.zarlok.yaml"


def save(*failures, outputs=(), **changes):
    save_failures(report(*failures, **changes), FOLDER, "prosiaki", ruleset(), outputs)
    return sorted(os.listdir(FOLDER))


def test_each_run_clears_the_last_ones_files():
    assert len(save(failure(), failure(), failure(rule="gone.rule"))) == 3
    assert save(failure()) == [FIRST.name]
    assert prosiaki("replay", FIRST).exit_code == 0
    assert save() == []


@pytest.mark.parametrize(
    "make",
    [
        lambda: FIRST.write_bytes(FIRST.read_bytes() + b"# my note\n"),
        lambda: FIRST.write_bytes(b"\xff written by hand"),
        lambda: shutil.copy(ROOT / "tests/released/data/stack.zarlok.yaml", FIRST),
        lambda: (FIRST.unlink(), FIRST.mkdir()),
        lambda: (FIRST.unlink(), FIRST.symlink_to("nowhere")),
        lambda: FIRST.symlink_to(FIRST.rename(FIRST.name).resolve()),
    ],
    ids=["edited", "by hand", "unmarked", "folder", "dangling", "link"],
)
def test_a_users_file_stays(make):
    save(failure())
    make()
    before = FIRST.is_file() and FIRST.read_bytes()
    assert save(again := failure()) == ["stack.zarlok-2.yaml", FIRST.name] and "zarlok-2" in again.again
    assert save() == [FIRST.name] and before == (FIRST.is_file() and FIRST.read_bytes())


def test_a_renamed_file_is_the_users():
    save(failure())
    FIRST.rename(FOLDER / "stack.zarlok-7.yaml")
    assert save() == ["stack.zarlok-7.yaml"]


def test_the_files_of_rules_that_are_not_selected_stay():
    save(failure(), failure(rule="turn.lay"))
    assert save(unselected=["stack.zarlok"]) == [FIRST.name]


def test_a_report_keeps_its_name():
    assert save(failure(), outputs=[FIRST, None]) == ["stack.zarlok-2.yaml"]


def test_a_saved_failure_that_the_engine_reads_is_refused():
    save(failure())
    run = prosiaki("check", "--", "engine", f"--game={FIRST}")
    assert run.exit_code == 2 and "would be replaced" in run.stderr
    run = python("pytest", "--pyargs", "prosiaki_ref.suite", "--impl", f"engine {FIRST.as_posix()}")
    assert run.returncode == 2 and b"would be replaced" in run.stdout and FIRST.exists()


def test_no_verdict_clears_nothing():
    save(failure())
    assert prosiaki("check", "--", "no-such-engine").exit_code == 2 and FIRST.exists()
