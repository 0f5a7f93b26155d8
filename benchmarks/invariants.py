"""Whether the three invariants notice a change to who pays, how much, or who moves next."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from prosiaki_ref import Ruleset, load_ruleset
from prosiaki_ref.language.files import shipped as shipped_rulesets
from prosiaki_ref.language.files import shipped_variants
from prosiaki_ref.prover.diff import diff
from prosiaki_ref.prover.prove import prove

from .altered_steps import altered_steps, theorems_of_the_invariants
from .markdown import names, table
from .running import Run
from .seeded import shipped
from .variants import house

BASES = ("prosiaki", "prosiaki-120")  # Only the second has two copies of an attacking card, to intercept with.
_GAMES = 400  # of each ruleset, whose steps are altered
_COST = "zarlok_draw * attack_size"
_PAYS = f"event: gives_in, when: attack is zarlok and IF, instead_of: stack.zarlok, only: who takes {_COST}"
_LOSES = "event: gives_in, when: attack is CARD and IF, instead_of: stack.CARD, only: who ends_turn"
_AT_ONCE = (
    "action: play, step: aftermath, instead_of: stack.CARD, "
    "when: attack is CARD and winner is nobody and turn is defenceless and unanswerable_attack is automatic and IF"
)
_OVER = "set attack to none, set attack_size to 0"
_HANDS_ON = "action: play, step: hand_on, instead_of: [turn.order, intercept.next, card.baleryna]"
_ATTACKS = ("zarlok", "chrapek")
# IF stands for the narrow condition.
CHANGES = {
    "who pays": [
        f"{_PAYS}, then: next of who takes {_COST}",
        f"{_PAYS}, then: [who takes 1, next of who takes {_COST} - 1]",
        f"{_AT_ONCE.replace('CARD', 'zarlok')}, then: [seat takes {_COST}, {_OVER}, turn ends_turn]",
        f"{_AT_ONCE.replace('CARD', 'zarlok')} and intercepting, then: [old turn gives_in]",
        *(f"{_AT_ONCE.replace('CARD', card)}, then: [next of turn gives_in]" for card in _ATTACKS),
        "action: play, step: aftermath, instead_of: win.first, then: [next of turn gives_in], "
        "when: winner is not nobody and attack is zarlok and last_zarlok is served and IF",
        "action: catch, when: IF, instead_of: call.catch, only: target takes catch_penalty, then: seat takes 3",
        "action: slap, when: IF, instead_of: card.stompek, only: seat takes slap_penalty, then: turn takes 2",
    ],
    "how much": [
        f"{_PAYS}, then: who takes {_COST} + 1",
        f"{_PAYS}, then: who takes zarlok_draw",
        f"{_AT_ONCE.replace('CARD', 'zarlok')}, then: [turn takes {_COST} - 1, {_OVER}, turn ends_turn]",
        "event: gives_in, when: attack is chrapek and IF, then: who takes 1",
        "action: play, step: hand_on, when: value of card is zarlok and IF, then: add 1 to attack_size",
        "action: draw, step: take, when: IF, instead_of: turn.draw, only: seat takes 1, then: seat takes 2",
        "action: pass, step: begin, when: IF, then: left of seat takes 1",
    ],
    "who moves next": [
        *(f"{_LOSES.replace('CARD', card)}, then: who begins_turn" for card in _ATTACKS),
        *(f"{_AT_ONCE.replace('CARD', card)}, then: [turn gives_in, seat begins_turn]" for card in _ATTACKS),
        f"{_HANDS_ON}, when: IF, then: next of next of seat begins_turn",
        f"{_HANDS_ON}, when: intercepting and IF, then: turn begins_turn",
        f"{_HANDS_ON}, when: card is not numbered and IF, then: seat begins_turn",
        "action: pass, step: hand_on, when: IF, instead_of: turn.drawn, then: next of next of seat begins_turn",
        "action: draw, step: look, when: last_dealt is matching and IF, then: seat ends_turn",
        "action: catch, when: IF, then: seat begins_turn",
    ],
}


class HouseRule(NamedTuple):
    kind: str
    base: str
    clause: str

    def __str__(self) -> str:
        return f"{self.base} with `{{{self.clause}}}`"

    def ruleset(self) -> Ruleset:
        rule = f"{{id: house.rule, text: A bug., clauses: [{{{self.clause}}}]}}"
        with tempfile.TemporaryDirectory(prefix="prosiaki-invariants-") as folder:
            (path := Path(folder, "house.yaml")).write_text(f"extends: {self.base}\nrules: [{rule}]\n", "utf-8")
            return load_ruleset(path)


def narrow_condition(random: Random) -> str:
    """Returns two facts about the table that seldom hold together."""
    facts = [
        f"players is {random.randint(3, 10)}",
        f"direction is {random.choice(('clockwise', 'counterclockwise'))}",
        f"size of draw_pile is {random.randint(0, 30)}",
        f"size of hand of left of turn is {random.randint(2, 12)}",
        f"number of turn is {random.randint(0, 2)}",
        f"colour is {random.choice(('red', 'orange', 'green', 'blue'))}",
    ]
    return " and ".join(random.sample(facts, 2))


def house_rules() -> list[HouseRule]:
    """Returns each change once, under a random condition."""
    random = Random(0)
    changes = [(kind, change) for kind, each in CHANGES.items() for change in each]
    made = [
        HouseRule(kind, random.choice(BASES), each.replace("IF", narrow_condition(random))) for kind, each in changes
    ]
    return [rule._replace(base=BASES[1]) if "intercepting" in rule.clause else rule for rule in made]


def outcome(rule: HouseRule) -> str:
    """Returns `refuted`, `same game` if the rule is proved to change nothing, or else `survives`."""
    ruleset = rule.ruleset()
    stated = [theorem.id for theorem in theorems_of_the_invariants(ruleset)]
    if any(proof.status == "refuted" for proof in prove(ruleset, only=stated).theorems):
        return "refuted"
    return "same game" if diff(shipped(rule.base), ruleset).status == "same" else "survives"


def unnoticed(name: str) -> tuple[int, int, list[str]]:
    """Returns, for a shipped ruleset or variant, the altered steps, those that pass, and the actions of those."""
    with tempfile.TemporaryDirectory(prefix="prosiaki-invariants-") as folder:
        ruleset = load_ruleset(house(Path(folder), [name]) if name in shipped_variants() else name)
    altered = [(each.noticed, each.moment.action[0]) for each in altered_steps(ruleset, _GAMES)]
    passing = [str(action) for noticed, action in altered if not noticed]
    return len(altered), len(passing), sorted(set(passing))


def measure(run: Run) -> Iterator[str]:
    rules = run.some(house_rules())
    results = list(zip(rules, run.each("house rules", outcome, rules, lambda _: "survives", str), strict=True))
    counts, outcomes = Counter((rule.kind, found) for rule, found in results), ("refuted", "same game", "survives")
    rows = [[kind, *(counts[kind, found] for found in outcomes)] for kind in CHANGES]
    yield table(("The house rule changes", "Refuted", "Proved the same game", "Survive"), rows)
    if survivors := [[str(rule)] for rule, found in results if found == "survives"]:
        yield table(("Survivors",), survivors)
    games = run.some([*shipped_rulesets(), *shipped_variants()])
    altered = zip(games, run.each("altered steps", unnoticed, games, lambda _: None), strict=True)
    rows = [[name, *found[:2], names(found[2])] if found else [name, "it raised", "", ""] for name, found in altered]
    yield table(("Ruleset or variant", "Altered steps", "Unnoticed", "Their actions"), rows)
