import subprocess
import sys
import zipfile

import pytest

from tests.kit import ROOT

HEAVY = ("z3", "hypothesis", "pytest")


def test_a_wheel_carries_the_spec_and_works_from_another_folder(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    start = "import sys, prosiaki_ref.cli as cli; assert 'site' in cli.__file__; cli.main(sys.argv[1:])"
    engine = ["--python", f"{ROOT / 'examples/python-engine/engine.py'}:Engine"]
    for arguments in (["check", "--budget", "300", *engine], ["init", "go"], ["rules", "--format", "html"]):
        done = subprocess.run([sys.executable, "-c", start, *arguments], cwd=tmp_path / "site", capture_output=True)
        assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("arguments", [["--help"], ["serve"]])
def test_quick_commands_load_no_solver_or_test_tool(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "prosiaki_ref", *arguments]
    done = subprocess.run(command, input='{"id":1,"op":"hello"}\n', capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.stdout and "click" in imported and imported.isdisjoint(HEAVY)
