import os
import shlex
import subprocess
import sys
import zipfile

import pytest

from tests.kit import PROSIAKI, ROOT

HEAVY = ("z3", "hypothesis", "pytest")
START = "import sys, prosiaki_ref.cli as cli; assert 'site' in cli.__file__; cli.main(sys.argv[1:])"


def built(folder, prepare, **environment):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
    subprocess.run(command, cwd=ROOT, env=os.environ | environment | {"PROSIAKI_PREPARE": str(prepare)}, check=True)
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    return folder / "site"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A wheel whose cases could not be prepared."""
    folder = tmp_path_factory.mktemp("wheel")
    (folder / "pydantic_core.py").write_text("raise ImportError('not for this machine')")
    return built(folder, "prosiaki", PYTHONPATH=str(folder))


def properties(source, folder, *arguments):
    """In a folder with no configuration, and with no xdist."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [sys.executable, "-m", "pytest", "-p", "no:xdist", "--strict-markers", "--assert=plain", "--pyargs"]
    done = subprocess.run(
        [*command, *arguments],
        cwd=folder,
        env=environment | {"PYTHONPATH": str(source)},
        capture_output=True,
        text=True,
    )
    return done.returncode, done.stdout + done.stderr


def test_a_wheel_carries_the_spec_and_works_from_another_folder(site):
    assert not (site / "prosiaki_ref/prepared").exists()
    engine = ["--python", f"{ROOT / 'examples/python-engine/engine.py'}:Engine"]
    for arguments in (["check", "--budget", "300", *engine], ["init", "go"], ["rules", "--format", "html"]):
        done = subprocess.run([sys.executable, "-c", START, *arguments], cwd=site, capture_output=True)
        assert done.returncode == 0, done.stderr


def test_a_wheel_carries_all_the_cases_of_a_first_check(tmp_path):
    rules, cache = ROOT / "tests/released/data/counting.yaml", tmp_path / "cache"
    site = built(tmp_path, rules)
    command = [sys.executable, "-c", START, "check", "--rules", rules, "--budget", "3000"]
    engine = [*PROSIAKI, "serve", "--rules", rules]
    subprocess.run([*command, "--", *engine], cwd=site, env=os.environ | {"PROSIAKI_CACHE": str(cache)}, check=True)
    assert not cache.exists()


def test_a_wheel_carries_the_properties(site, tmp_path):
    engine = shlex.join(["node", str(ROOT / "examples/js-engine/adapter.js"), "--fault", "zarlok-flat"])
    status, output = properties(
        site, tmp_path, "prosiaki_ref.properties", "--impl", engine, "-k", "k_zarloki or one_zarlok"
    )
    assert status == 1 and "1 failed, 1 passed" in output and "cards owed by seat" in output, output
    assert "warning" not in output


def test_a_checkout_has_them_under_the_same_name_and_a_bad_ruleset_is_no_verdict(tmp_path):
    status, output = properties(ROOT, tmp_path, "prosiaki_ref.properties.test_call", "--rules", "prosiak")
    assert status == 2 and output.count("unknown ruleset") == 1 and "Traceback" not in output, output


@pytest.mark.parametrize("arguments", [["--help"], ["serve"]])
def test_quick_commands_load_no_solver_or_test_tool(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "prosiaki_ref", *arguments]
    done = subprocess.run(command, input='{"id":1,"op":"hello"}\n', capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.stdout and "click" in imported and imported.isdisjoint(HEAVY)
