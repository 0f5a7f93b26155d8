"""The YAML in the manual loads, and its examples are true."""

import re

import pytest

from prosiaki_ref import load_ruleset
from prosiaki_ref.engine.replay import check_examples
from prosiaki_ref.language import shapes
from prosiaki_ref.language.scenario import DealShape, ScenarioFile, StepShape
from prosiaki_ref.language.scenario_file import load_scenario
from tests.language.helpers import ROOT, problems, refusal, written


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name):
    return re.findall(r"```yaml\n(.*?)```", page(name), re.S)


@pytest.mark.parametrize("text", blocks("house-rules.md") + blocks("language.md"), ids=lambda text: str(len(text)))
def test_a_ruleset(tmp_path, text):
    check_examples(rules := load_ruleset(written(tmp_path, text)))
    assert rules.base == "prosiaki"


@pytest.mark.parametrize("text", blocks("scenarios.md"), ids=lambda text: str(len(text)))
def test_a_scenario(tmp_path, text):
    assert problems(*load_scenario(written(tmp_path, text))) == []


def test_the_error_that_the_tutorial_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, blocks("house-rules.md")[0].replace("zarlok_draw", "zarlok_drw"), "ours.yaml")
    assert f"```text\n{refusal(load_ruleset, 'ours.yaml')}\n```" in page("house-rules.md")


@pytest.mark.parametrize(
    ("name", "models"),
    [
        (
            "language.md",
            [each for each in vars(shapes).values() if isinstance(each, type) and issubclass(each, shapes.Shape)],
        ),
        ("scenarios.md", [ScenarioFile, StepShape, DealShape]),
    ],
)
def test_every_key_is_in_the_reference(name, models):
    mentioned = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", page(name)))))
    assert {field.alias or key for model in models for key, field in model.model_fields.items()} <= mentioned
