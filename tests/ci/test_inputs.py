"""No output replaces an input."""

import os
import shutil
from pathlib import Path

import pytest

from prosiaki_ref.language import files
from prosiaki_ref.reports.inputs import engine_inputs, identity
from tests.ci.running import prosiaki
from tests.kit import ROOT

OUTPUTS = ["--output={}", "--report=html={}", "--trace-file={}", "--write-known-failures={}"]


@pytest.fixture(autouse=True)
def project(in_an_empty_folder):
    Path("house.yaml").write_text("extends: base.yaml")
    Path("base.yaml").write_text("extends: counting.yaml\ninclude: [part.yaml]")
    Path("part.yaml").write_text("constants: {pace: 2}")
    Path("known.yaml").write_text("format: 1")
    Path("adapter.py").write_text("# mine")
    shutil.copy(ROOT / "tests/released/data/counting.yaml", ".")


def refused(*arguments):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}

    before = contents()
    run = prosiaki(*arguments)
    assert run.exit_code == 2 and "would be overwritten" in run.stderr, run.output
    assert contents() == before


@pytest.mark.parametrize("file", ["house.yaml", "counting.yaml", "part.yaml"])
@pytest.mark.parametrize("command", ["rules", "vectors", "check --list"])
def test_every_file_of_the_ruleset(command, file):
    refused(*command.split(), "--rules=house.yaml", "--output", file)


def test_a_shipped_ruleset(monkeypatch):
    monkeypatch.setattr(files, "SPEC", shutil.copytree(files.SPEC, Path("spec").resolve()))
    refused("rules", "--output", "spec/prosiaki/stack.yaml")


@pytest.mark.parametrize("file", ["part.yaml", "adapter.py"])
@pytest.mark.parametrize("output", OUTPUTS)
def test_every_output_of_a_check(output, file):
    refused("check", "--rules=house.yaml", output.format(file), "--", "python", "adapter.py")


@pytest.mark.parametrize("engine", ["adapter.py:Engine", "adapter:Engine"])
def test_a_python_class(engine):
    refused("check", "--rules=house.yaml", "--output=adapter.py", "--python", engine)


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_links(link):
    link("known.yaml", "other")
    check = ["check", "--rules=house.yaml", "--output=other"]
    refused(*check, "--known-failures=known.yaml", "--", "engine")
    refused(*check, "--trace-file=known.yaml", "--", "engine")


def test_a_path_through_a_folder_that_is_yet_to_be_made():
    refused("vectors", "--rules=house.yaml", "--output=new/../part.yaml")
    prosiaki("check", "--rules=house.yaml", "--output=new/../known.yaml", "--", "no-such-engine")
    assert Path("known.yaml").read_text() == "format: 1"


def test_proof_obligations():
    assert prosiaki("prove", "--rules=house.yaml", "--smtlib=out").exit_code == 0
    last = max(Path("out").iterdir())
    last.unlink()
    os.link("part.yaml", last)
    refused("prove", "--rules=house.yaml", "--smtlib=out")


@pytest.mark.parametrize(
    "command",
    [
        ["./adapter.py"],
        ["engine", "--script=adapter.py"],
        ["engine", "-sadapter.py"],
        ["python", "-m", "adapter"],
        ["sh", "-c", "python 'adapter.py' 2>log"],
        ["java", "-cp", "lib.jar:adapter.py", "it's"],
    ],
)
def test_the_ways_in_which_a_command_names_a_file(command):
    assert identity("adapter.py") in engine_inputs(command)


@pytest.mark.parametrize(
    "arguments",
    [
        "--known-failures known.yaml --write-known-failures known.yaml -- no-such-engine",
        "--output new.txt -- no-such-engine --log=new.txt new.txt",
        f"--output {os.devnull} --trace-file {os.devnull} -- no-such-engine {os.devnull}",
    ],
)
def test_what_is_allowed_gets_as_far_as_the_engine(arguments):
    assert "no verdict: " in prosiaki("check", "--rules=house.yaml", *arguments.split()).stderr
