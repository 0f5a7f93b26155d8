"""The kit's pytest options. Every pytest run in the environment loads this module, so it imports nothing of the kit.

Only `--prosiaki-*` options are always there. Other projects have an `--impl` or a `--rules` of their own, so these two
are added last, and only to a run that gives them to one of the kit's suites.
"""

from __future__ import annotations

import argparse
import os
import shlex
from collections.abc import Generator, Sequence
from contextlib import suppress
from pathlib import Path

import pytest

_SHORT = {"--impl": "prosiaki_impl", "--rules": "prosiaki_rules"}
_PROPERTIES = "prosiaki_ref.properties"
_SHARED = pytest.StashKey[dict[str, str]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("prosiaki", "Prosiaki conformance")
    group.addoption("--prosiaki-impl", metavar="COMMAND", help="The command that starts your engine's adapter.")
    group.addoption("--prosiaki-rules", metavar="NAME|FILE", help="A shipped ruleset, or a house rule.")
    group.addoption("--prosiaki-seed", type=int, default=0, metavar="N", help="As `prosiaki check --seed`.")
    group.addoption("--prosiaki-budget", type=int, metavar="N", help="As `prosiaki check --budget`.")
    group.addoption("--prosiaki-timeout", type=float, metavar="SECONDS", help="The wait for each reply.")
    group.addoption("--prosiaki-hello-timeout", type=float, metavar="SECONDS", help="The wait for the engine to start.")
    group.addoption("--prosiaki-known-failures", metavar="FILE", help="Failures listed here are expected.")
    group.addoption("--prosiaki-strict", action="store_true", help="Fail an unchecked rule, where it would be skipped.")
    group.addoption("--prosiaki-failures", default="failures", metavar="DIR", help="Where failures are saved.")
    group.addoption(
        "--prosiaki-split",
        action="store_true",
        help="Run a check for each group of rules, each with the whole budget, so that xdist can spread them.",
    )


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None, object, object]:
    early = early_config.known_args_namespace
    given, others = _short_options(args)
    wanted = list(_SHORT if getattr(early, "help", False) else given)
    targets = parser.parse_known_args(others).file_or_dir if wanted else []
    ours = bool(wanted) and _runs_a_suite(early_config, targets)
    if ours:
        early.file_or_dir = targets  # pytest has taken the values of options that it does not know for paths.
    # pytest loads a conftest.py early only for a path, and the properties need theirs before the session starts.
    early.file_or_dir = _with_paths(early.file_or_dir or early_config.getini("testpaths"), early) or early.file_or_dir
    result = yield
    # A project may keep them in `addopts` for the suite, and run its other tests with them too.
    standing, _ = _short_options([*early_config.getini("addopts"), *shlex.split(os.environ.get("PYTEST_ADDOPTS", ""))])
    typed, _ = _short_options([str(each) for each in early_config.invocation_params.args])
    shared = early_config.stash[_SHARED] = {}
    for name in wanted if ours else standing:
        if _is_free(parser, name):
            same = f"The same as --prosiaki{name[1:]}."
            parser.getgroup("prosiaki").addoption(name, dest=_SHORT[name], metavar=name[2:].upper(), help=same)
        elif ours and name in typed:
            shared[_SHORT[name]] = typed[name]
    return result


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    # Where the project has the same option, what was typed for it goes to the suite too. Its default does not.
    for name, value in config.stash.get(_SHARED, {}).items():
        if getattr(config.option, name) is None:
            setattr(config.option, name, value or None)
    config.args[:] = _with_paths(config.args, config.option) or config.args


def _with_paths(targets: Sequence[str], options: argparse.Namespace) -> list[str] | None:
    """The targets with a path in place of each that names the properties as a package. None if none does."""
    paths = [_path_of(target) if getattr(options, "pyargs", False) else None for target in targets]
    return [path or target for path, target in zip(paths, targets, strict=True)] if any(paths) else None


def _path_of(target: str) -> str | None:
    name, colons, test = target.partition("::")
    if not f"{name}.".startswith(f"{_PROPERTIES}."):
        return None
    # A wheel carries properties/ inside the package; a checkout has it alongside.
    package = Path(__file__).resolve().parents[1]
    path = (package if (package / "properties").is_dir() else package.parent).joinpath(*name.split(".")[1:])
    return next((f"{each}{colons}{test}" for each in (path, path.with_suffix(".py")) if each.exists()), None)


def _short_options(args: Sequence[str]) -> tuple[dict[str, str], list[str]]:
    """The values of `--impl` and `--rules`, and the other arguments."""
    from_files = "@" if pytest.version_tuple[:2] >= (8, 2) else None
    reader = argparse.ArgumentParser(add_help=False, allow_abbrev=False, fromfile_prefix_chars=from_files)
    for name in _SHORT:
        reader.add_argument(name, dest=name, nargs="?", const="")
    found, others = reader.parse_known_args(args)
    return {name: value for name, value in vars(found).items() if value is not None}, others


def _runs_a_suite(config: pytest.Config, targets: list[str]) -> bool:
    names = [target.partition("::")[0] for target in targets]
    start = config.invocation_params.dir
    if not any(os.path.exists(start / name) for name in names):
        names += (config.getini("testpaths") if start == config.rootpath else []) or ["."]
    paths = [Path(os.path.realpath(start / name)) for name in names if os.path.exists(start / name)]
    return any(name.partition(".")[0] == "prosiaki_ref" for name in names) or any(map(_holds_a_suite, paths))


def _holds_a_suite(path: Path) -> bool:
    """A copy of the properties may lie anywhere. It is known by a conftest that uses this module."""
    if "prosiaki_ref" in path.parts:
        return True
    around = [folder / "conftest.py" for folder in (path, *path.parents)]
    for conftest in (*around, *path.glob("*/conftest.py"), *path.glob("*/properties/conftest.py")):
        with suppress(OSError):
            if f"from {__name__} import".encode() in conftest.read_bytes():
                return True
    return False


def _is_free(parser: pytest.Parser, name: str) -> bool:
    try:
        return name in parser.parse_known_and_unknown_args([name])[1]
    except pytest.UsageError as error:  # It wants a value, unless the complaint is about another option.
        return f"{name}: expected" not in str(error) and f"{name}/" not in str(error)


def impl_command(written: str) -> list[str]:
    """The words of `--impl`. Raises ValueError."""
    try:
        # On Windows a backslash is part of a path.
        command = shlex.split(written.replace("\\", "\\\\") if os.name == "nt" else written)
    except ValueError as error:
        raise ValueError(f"--impl cannot be read as a command: {error}") from None
    if not command:
        raise ValueError('--impl is empty: name your engine, as in --impl "node adapter.js"')
    return command
