"""The generated rulesets load, use the whole language, and make games worth playing."""

import re
from collections import Counter
from random import Random

import pytest
import yaml
from hypothesis import HealthCheck, Phase, given, seed, settings

from prosiaki_ref import Game, Refusal, SpecError, load_ruleset
from prosiaki_ref.language.ruleset import OLD
from tests.generated import forms
from tests.generated.house_rules import house_rules
from tests.generated.rulesets import rulesets

pytestmark = pytest.mark.xdist_group("generated")

QUIET = settings(database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow])
NODES = """const seat local variable ruling site zone hand players top last_dealt left right number colour value size
count + - * < <= > >= == holds not and or if some sum first may old new accepted unchanged"""
EFFECTS = "set deal deal_everyone deal_until move move_all lay shuffle turn_up raise"
OTHER_SPELLINGS = (
    " == ",
    " != ",
    " is not one of ",
    r" is (not )?(opening|matching|defined\d+)\b",
    "for every seat ",
    r"for every card \w+ in ",
    r"for some card \w+, ",
    "^lay last_dealt from ",
    "^deal 0 to ",
    "^deal 0 - 1 to ",
    "^(deal .+ to|lay .+ from) (none|nobody)$",
    "^lay none from ",
    "^every$",
    "^refused$",
    "^seat or nobody$",
    *(f"^{kind} or none$" for kind in ("seat", "card", "colour", "value", "wind")),
    *(f"^{kind}$" for kind in ("flag", "number", "seat", "card", "colour", "value", "wind")),
)


def sample(strategy, count):
    made = []

    @seed(1)
    @settings(QUIET, max_examples=count, phases=[Phase.generate])
    @given(strategy)
    def collect(written):
        made.append(written)

    collect()
    return made


@pytest.fixture(scope="module")
def games():
    return sample(rulesets(), 80)


@pytest.fixture(scope="module")
def houses():
    return sample(house_rules(), 30)


@pytest.fixture(scope="module")
def loaded(games, houses, tmp_path_factory):
    return [load_ruleset(written.save(tmp_path_factory.mktemp("rules"))) for written in games + houses]


@pytest.fixture(scope="module")
def files(games, houses):
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return [yaml.load(text, loader) for written in games + houses for text in written.files.values()]


def test_every_example_loads(loaded):
    assert {ruleset.base for ruleset in loaded} >= {None, "prosiaki", "svintus"}


def test_every_op_is_used(games, loaded):
    used = {op for ruleset in loaded[: len(games)] for op in forms.ops(ruleset)}
    assert used == {*NODES.split(), *EFFECTS.split()}
    assert used >= set(forms.ops(load_ruleset("svintus")))


def test_every_key_is_used(files):
    assert forms.keys_of_the_language() - {key for file in files for key in forms.keys_used(file)} == set()


def test_every_way_to_amend_a_rule_is_used(games, files, loaded):
    clauses = [clause for file in files for rule in file.get("rules", ()) for clause in rule.get("clauses", ())]
    replacing = {("only" in each, "then" in each) for each in clauses if "instead_of" in each}
    unspecified = {("step" in each, "event" in each) for each in clauses if "unspecified" in each}
    assert len(replacing) == 4 and len(unspecified) >= 3
    procedures = [each for ruleset in loaded[: len(games)] for each in ruleset.procedures.values()]
    assert any(name.startswith(OLD) for each in procedures for name in each.fixed)


def test_every_spelling_is_used(files):
    lines = "\n".join(forms.phrases(files))
    patterns = [*forms.spellings().values(), *OTHER_SPELLINGS]
    assert [pattern for pattern in patterns if not re.search(pattern, lines, re.M)] == []


def test_the_keys_of_prosiaki_are_given_other_types(files):
    own = {"turn": "seat", "winner": "seat", "colour": "colour", "direction": "direction", "scores": "number"}
    variables = [variable for file in files for variable in file.get("variables", {}).values()]
    for key, kind in own.items():
        assert any(each.get("key") == key and not each["type"].startswith(kind) for each in variables), key


def happenings(ruleset):
    game, random, seen = Game(ruleset), Random(0), set()
    try:
        state = game.deal(ruleset.players[0])
    except SpecError:
        return {"no deal"}
    for move in range(40):
        if not (actions := game.legal_actions(state)):
            return seen | ({"an end"} if move else set())
        before, state = game.table(state), game.apply(state, random.choice(actions))
        if isinstance(state, Refusal):
            assert state.unspecified
            return seen
        after = game.table(state)
        seen |= {"cards move"} if before["hands"] != after["hands"] else set()
        seen |= {"a reshuffle"} if len(after["play_pile"]) < len(before["play_pile"]) else set()
        seen |= {"ten moves"} if move == 9 else set()
    return seen


@pytest.mark.parametrize("which", [slice(30), slice(-30, None)], ids=["rulesets", "house rules"])
def test_a_short_run_has_lively_games(loaded, which):
    seen = Counter(each for ruleset in loaded[which] for each in happenings(ruleset))
    assert seen["no deal"] <= 3
    assert Counter({"cards move": 15, "ten moves": 12, "a reshuffle": 4, "an end": 3}) - seen == Counter()


def test_a_short_run_has_few_near_copies(houses):
    lines = [set(repr(written).splitlines()) for written in houses]
    copies = [one for at, one in enumerate(lines) if any(len(one & old) > 0.8 * len(one | old) for old in lines[:at])]
    assert len(copies) <= 5


def test_an_example_is_printed_as_its_files(houses):
    for written in houses:
        assert all(f"# {name}\n{text}" in repr(written) for name, text in written.files.items())
