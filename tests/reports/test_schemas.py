import json
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from prosiaki_ref.cli import main
from prosiaki_ref.conformance.job import weigh
from prosiaki_ref.conformance.known.writing import dump_known_failures
from prosiaki_ref.conformance.reference import Reference
from prosiaki_ref.language.scenario import dump_scenario
from prosiaki_ref.reports.check import render
from prosiaki_ref.reports.schemas import SCHEMAS
from tests.reports.samples import failure, nasty_report, report, ruleset

ROOT = Path(__file__).parents[2]


def validator(name):
    return Draft202012Validator(SCHEMAS[name]())


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_published_schema_is_current(name):
    printed = CliRunner().invoke(main, ["schema", name]).stdout
    Draft202012Validator.check_schema(json.loads(printed))
    published = (ROOT / f"docs/schemas/{name}.json").read_text(encoding="utf-8")
    assert published == printed, f"run: prosiaki schema {name} > docs/schemas/{name}.json"


def test_the_spec_and_its_examples_fit_when_read_as_ordinary_yaml():
    rulesets, scenarios, examples = validator("ruleset"), validator("scenario"), []
    for path in (ROOT / "spec").rglob("*.yaml"):
        data = json.loads(json.dumps(yaml.load(path.read_text(encoding="utf-8"), yaml.CSafeLoader)))
        rulesets.validate({key: data[key] for key in data.keys() - {"needs", "contradicts"}})  # a variant's own keys
        examples += [example for rule in data.get("rules", []) for example in rule.get("examples", [])]
    assert len(examples) > 29
    for example in examples:
        scenarios.validate(example)


def test_what_the_kit_writes_fits():
    found = report(failure(), unchecked={"call.catch"})
    for each in (found, nasty_report()):
        validator("report").validate(json.loads(render(weigh(each, strict=True), "json")))
    validator("known-failures").validate(yaml.safe_load(dump_known_failures(found, ruleset())))
    validator("scenario").validate(yaml.safe_load(dump_scenario(ruleset(), failure().scenario, rules="prosiaki")))
    for request in failure().requests:
        validator("request").validate({"id": 2, **request})
    engine = Reference(ruleset())
    engine.deal(3, 0)
    validator("reply").validate({"id": 2, "result": "ok", "table": engine.table()})


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("ruleset", {"extend": "prosiaki"}),
        ("scenario", {"actions": []}),
        ("scenario", {"table": {}, "actions": [{"does": "0 draws"}]}),
        ("known-failures", {"failing": 3}),
        ("report", {"verdict": "fails"}),
        ("vectors", {"vectors": []}),
    ],
)
def test_a_mistake_does_not_fit(name, wrong):
    assert not validator(name).is_valid(wrong)
