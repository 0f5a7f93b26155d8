"""Runs the properties as plain functions, with less effort than the suite itself spends."""

import inspect
from contextlib import closing, contextmanager
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from hypothesis import settings

from properties.harness.backends import OnTheReference, OverTheWire
from properties.harness.bench import QUICK, Bench
from properties.harness.house import read_house
from prosiaki_ref.language.loader import load_ruleset

ROOT = Path(__file__).parents[2]
JS_ENGINE = ["node", str(ROOT / "examples/js-engine/adapter.js")]

PROPERTIES = {
    name.removeprefix("test_"): test
    for path in sorted((ROOT / "properties").glob("test_*.py"))
    if path.stem != "test_proofs"
    for name, test in vars(import_module(f"properties.{path.stem}")).items()
    if name.startswith("test_") and list(inspect.signature(test).parameters) == ["bench"]
}


@cache
def terms(rules):
    ruleset = load_ruleset(str(rules))
    return ruleset, read_house(ruleset, str(rules))


@contextmanager
def bench_for(rules="prosiaki", command=None, played=None, examples=6, steps=60, shrinks=0, **timeouts):
    ruleset, house = terms(rules)
    backend = OverTheWire(ruleset, command, **timeouts) if command else OnTheReference(ruleset, played)
    with closing(backend):
        yield Bench(backend, house, settings(QUICK, max_examples=examples, stateful_step_count=steps), shrinks=shrinks)


def outcome(name, bench):
    """`passed`, or `failed: ` or `skipped: ` and the message."""
    try:
        PROPERTIES[name](bench)
    except pytest.fail.Exception as failure:
        return f"failed: {failure}"
    except pytest.skip.Exception as skip:
        return f"skipped: {skip}"
    return "passed"


def outcomes(bench):
    return {name: outcome(name, bench) for name in PROPERTIES}
