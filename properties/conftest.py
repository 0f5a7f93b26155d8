"""Turns `--rules` and `--impl` into the `ruleset` and `bench` fixtures."""

from __future__ import annotations

import sys
from functools import cache

import pytest
from hypothesis import settings

from prosiaki_ref.conformance.protocol.errors import NoVerdict
from prosiaki_ref.conformance.protocol.text import printable
from prosiaki_ref.language.errors import SpecError
from prosiaki_ref.language.loader import load_ruleset
from prosiaki_ref.language.ruleset import Ruleset
from prosiaki_ref.suite.plugin import impl_command

from .harness.backends import OnTheReference, OverTheWire
from .harness.bench import LONG, QUICK, THOROUGH, Bench
from .harness.house import read_house
from .harness.stating import claims_of

NO_VERDICT = 2

settings.register_profile("long", LONG)


@cache
def _ruleset(config: pytest.Config) -> Ruleset:
    return load_ruleset(config.option.rules or "prosiaki")


def _command(written: str) -> list[str]:
    try:
        return impl_command(written)
    except ValueError as error:
        raise NoVerdict(str(error)) from None


def _effort(config: pytest.Config) -> settings:
    """A profile says how much to play. Its deadline would let a clock decide."""
    if name := getattr(config.option, "hypothesis_profile", None):
        chosen = settings.get_profile(name)
        return settings(QUICK, max_examples=chosen.max_examples, stateful_step_count=chosen.stateful_step_count)
    return QUICK if config.option.impl is None else THOROUGH


@cache
def _bench(config: pytest.Config) -> Bench:
    option, ruleset = config.option, _ruleset(config)
    limits = {"timeout": option.prosiaki_timeout, "hello_timeout": option.prosiaki_hello_timeout}
    limits = {name: seconds for name, seconds in limits.items() if seconds}
    backend = OnTheReference(ruleset) if option.impl is None else OverTheWire(ruleset, _command(option.impl), **limits)
    config.add_cleanup(backend.close)
    return Bench(backend, read_house(ruleset, option.rules or "prosiaki"), _effort(config), option.prosiaki_seed)


def pytest_configure(config: pytest.Config) -> None:
    """The properties read the two options by their short names, which the plugin leaves to other projects."""
    config.option.impl, config.option.rules = config.option.prosiaki_impl, config.option.prosiaki_rules
    config.addinivalue_line("markers", "xdist_group: tests that share one worker under --dist loadgroup")


def pytest_sessionstart(session: pytest.Session) -> None:
    """A bad ruleset or a missing hello ends the run with one message, before xdist starts its workers."""
    config = session.config
    if hasattr(config, "workerinput") or (config.option.impl is None and config.option.rules is None):
        return
    try:
        warnings = _bench(config).profile.warnings
    except (NoVerdict, SpecError) as error:
        print(printable(str(error)), file=sys.stderr)
        pytest.exit("no verdict", NO_VERDICT)
    for warning in warnings:
        config.issue_config_time_warning(UserWarning(printable(warning)), stacklevel=2)


def pytest_sessionfinish(session: pytest.Session) -> None:
    """An engine on which every property was skipped has not passed."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and session.config.option.impl and session.exitstatus == 0:
        passed, skipped = (
            [r for r in reporter.stats.get(key, []) if "about_rules" in r.keywords] for key in ("passed", "skipped")
        )
        if skipped and not passed:
            reporter.write_line("\nno verdict: no property could be tried on this engine; -rs shows why")
            session.exitstatus = NO_VERDICT


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if metafunc.definition.name == "test_worked_examples":
        rules = _ruleset(metafunc.config).rules
        metafunc.parametrize("rule", [name for name, rule in rules.items() if rule.examples])


@pytest.fixture(scope="session")
def ruleset(pytestconfig: pytest.Config) -> Ruleset:
    return _ruleset(pytestconfig)


@pytest.fixture(scope="session")
def bench(request: pytest.FixtureRequest) -> Bench:
    try:
        bench = _bench(request.config)
    except NoVerdict as error:
        message = printable(f"no verdict: {error}")
    else:
        bench.claims = claims_of(getattr(item, "function", None) for item in request.session.items)
        return bench
    pytest.fail(message, pytrace=False)
