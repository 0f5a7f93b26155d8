"""A scenario in a file of its own, which may name its ruleset and its deck."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from .deck import MAX_CARDS, plain, with_deck
from .errors import Place, SpecError, Word, place_of
from .files import find
from .loader import load_ruleset
from .patches import Patch, patched
from .ruleset import Ruleset
from .scenario import Scenario, ScenarioFile, read_scenario
from .source import parse_yaml, read_text, shaped


def load_scenario(path: Path, rules: str | Path | None = None) -> tuple[Ruleset, Scenario]:
    """The scenario, and the ruleset that it is played under. `rules` overrules the file's own choice."""
    data = parse_yaml(read_text(path), str(path))
    shape = shaped(ScenarioFile, data, str(path))
    rules = rules or (find(shape.rules, path.parent) if shape.rules else None)
    ruleset = load_ruleset(rules) if rules else load_ruleset()
    ruleset = patched(ruleset, [Patch.read(each, path) for each in shape.patches])
    ruleset = with_written_deck(ruleset, shape.deck, place_of(data.get("deck")))
    return ruleset, read_scenario(data, ruleset, str(path))


def with_written_deck(ruleset: Ruleset, deck: Mapping[Word, int] | None, place: Place | None) -> Ruleset:
    if deck is None:
        return ruleset
    if sum(deck.values()) > MAX_CARDS:
        raise SpecError(place, f"the deck has more than the limit of {MAX_CARDS} cards")
    return with_deck(
        ruleset, {plain(name) if plain(name) in ruleset.cards else name: copies for name, copies in deck.items()}
    )
