"""What differs on Windows, by emulation."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest.mock import Mock

import click
import pytest

from prosiaki_ref.cli import main
from prosiaki_ref.conformance.protocol import process
from prosiaki_ref.conformance.protocol.errors import NoVerdict
from prosiaki_ref.playtest import simulation
from tests.kit import ruleset

WINDOWS = SimpleNamespace(platform="win32")


def test_the_engine_gets_a_process_group_of_its_own(monkeypatch):
    monkeypatch.setattr(process, "sys", WINDOWS)
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", popen := Mock(side_effect=FileNotFoundError))
    with pytest.raises(NoVerdict):
        process.Process(["engine"])
    assert popen.call_args.kwargs["creationflags"] == 0x200


def test_a_wildcard_reaches_the_engine(monkeypatch, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/engine.jar").touch()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(click.core, "os", SimpleNamespace(**vars(click.core.os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["prosiaki", "check", "--", "java", "-cp", "lib/*"])
    monkeypatch.setattr("prosiaki_ref.conformance.check.check", check := Mock(side_effect=NoVerdict("none")))
    with pytest.raises(SystemExit):
        main(prog_name="prosiaki")
    assert check.call_args.args[1] == ["java", "-cp", "lib/*"]


def test_simulate_asks_for_no_more_workers_than_are_allowed(monkeypatch):
    monkeypatch.setattr(simulation, "sys", WINDOWS)
    monkeypatch.setattr(simulation, "ProcessPoolExecutor", pool := Mock(return_value=ThreadPoolExecutor(1)))
    monkeypatch.setattr(simulation, "_worker_batch", lambda games: [])
    simulation.simulate(simulation.Setting([ruleset()], [{}], players=2, games=10_000, seed=0), jobs=128)
    assert pool.call_args.args == (61,)
