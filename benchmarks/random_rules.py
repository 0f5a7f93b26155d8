"""Seeded house rules of one clause each: a change to one action, under one to three conditions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import yaml

from prosiaki_ref import Ruleset, SpecError
from prosiaki_ref.language.patches import Patch, patched

from .running import Failed
from .seeded import shipped
from .witnesses import Witness, witnesses

Clause = dict[str, Any]

BASES = ("uno", "prosiaki")
_MOST_TRIES = 200
_OWN_NAMES = {  # of the same rule in each base
    "uno": {"no_answer": "stack.no_answer", "reverse": "card.reverse"},
    "prosiaki": {"no_answer": "stack.answer", "reverse": "card.baleryna"},
}
_TURN_ROUND = "set direction to if direction is clockwise then counterclockwise else clockwise"
# For each kind, the changes to choose from. IF stands for the conditions.
CHANGES = {
    "refusal": """
        - {action: play, require: not (IF)}
        - {action: play, when: has_drawn, require: not (IF)}
        - {action: draw, require: not (IF)}
        - {action: pass, require: not (IF)}
    """,
    "permission": """
        - {action: play, allow: intercepting and card is not top and IF}
        - {action: draw, allow: has_drawn and IF}
        - {action: pass, allow: attack is none and IF}
    """,
    "waiver": """
        - {action: play, when: IF, waive: turn.match}
        - {action: play, when: IF, waive: turn.drawn}
        - {action: play, when: IF, waive: NO_ANSWER}
    """,
    "extra effect": f"""
        - {{action: play, step: hand_on, when: IF, then: seat takes 1}}
        - {{action: play, step: hand_on, when: IF, then: next of seat takes 2}}
        - {{action: play, step: lay, when: IF, then: {_TURN_ROUND}}}
        - {{action: pass, step: hand_on, when: IF, then: seat takes 1}}
        - {{action: accept, step: begin, when: IF, then: seat takes 1}}
    """,
    "replaced effect": """
        - {action: play, step: hand_on, when: IF, instead_of: turn.order, then: seat begins_turn}
        - {action: play, step: hand_on, when: IF, instead_of: turn.order, then: next of next of seat begins_turn}
        - {action: play, step: effect, when: IF, instead_of: REVERSE, then: next of seat takes 1}
        - {action: draw, step: take, when: IF, instead_of: turn.draw, only: seat takes 1, then: seat takes 2}
        - {action: catch, step: penalty, when: IF, instead_of: call.catch, only: target takes catch_penalty,
           then: target takes 1}
    """,
}


@dataclass(frozen=True)
class HouseRules:
    """The game of an engine that departs from a shipped ruleset by these clauses."""

    seed: str
    base: str
    clauses: tuple[Clause, ...]

    def __str__(self) -> str:
        clauses = (yaml.safe_dump(each, default_flow_style=True, sort_keys=False, width=999) for each in self.clauses)
        return f"{self.base} with " + ", ".join(f"`{each.strip()}`" for each in clauses)

    @property
    def _rules(self) -> list[dict[str, Any]]:
        return [
            {"id": f"house.rule_{number}", "text": "A house rule.", "clauses": [clause]}
            for number, clause in enumerate(self.clauses)
        ]

    def ruleset(self, without: int | None = None) -> Ruleset:
        rules = [rule for number, rule in enumerate(self._rules) if number != without]
        return patched(shipped(self.base), [Patch.of({"rules": rules})] if rules else [])

    def write(self, path: Path) -> Path:
        path.write_text(yaml.safe_dump({"extends": self.base, "rules": self._rules}), "utf-8")
        return path

    def witnesses(self) -> list[list[Witness]]:
        """Returns, for each clause, games in which it alone makes the engine depart from the base."""
        lacking = [self.ruleset(without=number) for number in range(len(self.clauses))]
        return witnesses(shipped(self.base), self.ruleset(), lacking, Random(self.seed))


def house_rules(base: str, size: int, seed: str) -> HouseRules:
    """Returns `size` clauses, each of which changes some game whatever the others do."""
    random, kept = Random(seed), list[Clause]()
    for _ in range(_MOST_TRIES):
        made = HouseRules(seed, base, (*kept, *(random_clause(base, random) for _ in range(size - len(kept)))))
        try:
            shown = made.witnesses()
        except SpecError:  # Two of the clauses do not go together.
            continue
        if all(shown):
            return made
        kept = [clause for clause, games in zip(made.clauses, shown, strict=True) if games]
    raise Failed(f"found no {size} house rules for {base} that each change some game")


def random_clause(base: str, random: Random) -> Clause:
    clause: Clause = random.choice(yaml.safe_load(CHANGES[random.choice(list(CHANGES))]))
    subjects = _conditions(shipped(base), clause["action"], random)
    chosen = [random.choice(each) for each in random.sample(subjects, random.randint(1, 3))]
    # Within a step the table may have changed already, and players would speak of it as the action found it.
    condition = " and ".join(chosen) if "step" not in clause else f"old ({' and '.join(chosen)})"
    words = {"IF": condition, **{name.upper(): rule for name, rule in _OWN_NAMES[base].items()}}
    for key in clause:
        for placeholder, text in words.items():
            clause[key] = clause[key].replace(placeholder, text)
    return clause


def _conditions(ruleset: Ruleset, action: str, random: Random) -> Sequence[Sequence[str]]:
    """Returns conditions by their subject. A rule takes at most one about each, so that they seldom contradict."""
    cards = [ruleset.cards[name] for name, copies in ruleset.deck.items() if copies]
    values, colours = sorted({str(c.value) for c in cards}), sorted({c.colour for c in cards if c.colour})

    def about(card: str) -> list[str]:
        named = [f"value of {card} is {random.choice(values)}", f"colour of {card} is {random.choice(colours)}"]
        return [*named, f"colour of {card} is none", f"{card} is numbered", f"{card} is not numbered"]

    def size(what: str, fewest: int, most: int) -> list[str]:
        number = random.randint(fewest, most)
        return [f"{what} is {number}", f"{what} > {number}", f"{what} < {number + 1}"]

    table = [
        about("top"),
        size("size of hand of seat", 1, 4),
        size("size of hand of next of seat", 1, 3),
        size("players", 2, 4),
        size("size of draw_pile", 0, 3),
        ["direction is clockwise", "direction is counterclockwise"],
        [f"(for some card held in hand of seat, {fact})" for fact in about("held")[:3]],
    ]
    related = ["value of card is value of top", "colour of card is colour of top"]
    return [about("card"), related, *table] if action == "play" else table
