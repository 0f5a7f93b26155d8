from functools import cache
from pathlib import Path

import pytest

from prosiaki_ref import SpecError, load_ruleset
from prosiaki_ref.engine.compiled.machine import Machine, watching
from prosiaki_ref.engine.replay import replay
from prosiaki_ref.language.files import shipped
from prosiaki_ref.language.scenario import read_scenario
from prosiaki_ref.language.source import parse_yaml

ROOT = Path(__file__).parents[2]
HOUSE_RULES = {path.stem: path for path in sorted((ROOT / "examples/house-rules").glob("*.yaml"))}
FORMAT_1 = ROOT / "tests/language/format-1"
RULESETS = (
    shipped() | HOUSE_RULES | {"every-key": FORMAT_1 / "ruleset.yaml", "ladder": ROOT / "tests/engine/ladder.yaml"}
)


@cache
def ruleset(name="prosiaki"):
    return load_ruleset(RULESETS[name])


@cache
def machine(name="prosiaki"):
    return watching(ruleset(name))


def scenario(text, name="prosiaki"):
    return read_scenario(parse_yaml(text, "game.yaml"), ruleset(name), "game.yaml")


def problems(rules, game):
    return [played.problem for played in replay(Machine(rules), game) if played.problem]


def written(folder, text, name="house.yaml"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def house(folder, text):
    return load_ruleset(written(folder, "extends: prosiaki\n" + text))


def rule(*clauses, name="own.rule"):
    return f"rules:\n  - id: {name}\n    text: Ours.\n    clauses:\n" + "".join(f"      - {each}\n" for each in clauses)


def requiring(condition, action="play"):
    return rule(f"action: {action}\n        require: {condition}")


def refusal(read, *arguments):
    with pytest.raises(SpecError) as caught:
        read(*arguments)
    return caught.value
