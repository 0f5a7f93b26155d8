"""A scenario in a file of its own, which may name its ruleset and its deck."""

from __future__ import annotations

from pathlib import Path

from .deck import MAX_CARDS, plain, with_deck
from .errors import SpecError, place_of
from .files import find
from .loader import load_ruleset
from .ruleset import Ruleset
from .scenario import Scenario, ScenarioFile, read_scenario
from .source import parse_yaml, read_text, shaped


def load_scenario(path: Path, rules: str | Path | None = None) -> tuple[Ruleset, Scenario]:
    """The scenario, and the ruleset that it is played under. `rules` overrules the file's own choice."""
    data = parse_yaml(read_text(path), str(path))
    shape = shaped(ScenarioFile, data, str(path))
    rules = rules or (find(shape.rules, path.parent) if shape.rules else None)
    ruleset = load_ruleset(rules) if rules else load_ruleset()
    if shape.deck is not None:
        if sum(shape.deck.values()) > MAX_CARDS:
            raise SpecError(place_of(data["deck"]), f"the deck has more than the limit of {MAX_CARDS} cards")
        deck = {plain(name) if plain(name) in ruleset.cards else name: copies for name, copies in shape.deck.items()}
        ruleset = with_deck(ruleset, deck)
    return ruleset, read_scenario(data, ruleset, str(path))
