"""What a ruleset has declared so far, and what of it an expression can read."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from tests.generated.dice import Dice

# Where a name or a form can stand, if not everywhere.
IN_A_STEP, IN_A_THEOREM, ACROSS_AN_ACTION = "in a step", "in a theorem", "across an action"
ASKING = "where `may` can be written out"


@dataclass(frozen=True)
class Name:
    word: str
    kind: str  # a type without its `or none`, or the name of a ruling
    optional: bool = False
    of: str | None = None  # the kind that follows `of`
    only: str | None = None
    loops: int = 0  # how many nested `for`s it may stand for


@dataclass
class Procedure:
    """An action, an event or the deal."""

    name: str
    steps: list[str]
    fields: list[Name]
    fixed: list[Name] = field(default_factory=list)


SEAT = Name("seat", "seat")
BUILT_IN = (
    Name("players", "number"),
    Name("top", "card", optional=True),
    Name("last_dealt", "card", optional=True, only=IN_A_STEP),
    Name("accepted", "flag", only=ACROSS_AN_ACTION),
    Name("unchanged", "flag", only=ACROSS_AN_ACTION),
)


@dataclass
class Vocabulary:
    players: tuple[int, int] = (2, 2)
    colours: list[str] = field(default_factory=list)
    coloured: dict[str, bool] = field(default_factory=dict)  # by value
    deck: dict[str, int] = field(default_factory=dict)  # by card
    constants: dict[str, int] = field(default_factory=dict)
    hand_size: str = "share"  # the constant that says how many cards everyone is dealt
    choices: dict[str, list[str]] = field(default_factory=dict)
    rulings: dict[str, list[str]] = field(default_factory=dict)
    variables: list[Name] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)
    definitions: list[Name] = field(default_factory=list)
    parameters: dict[str, Name] = field(default_factory=dict)  # by definition
    history: list[Name] = field(default_factory=list)
    actions: list[Procedure] = field(default_factory=list)
    events: list[Procedure] = field(default_factory=list)  # each may raise those before it
    deal: Procedure = field(default_factory=lambda: Procedure("deal", ["effect"], [SEAT]))
    rules: list[str] = field(default_factory=list)
    guards: list[tuple[str, Procedure]] = field(default_factory=list)  # a rule, and an action that it may refuse
    effects: list[tuple[str, dict, Procedure]] = field(default_factory=list)  # a rule, a clause with `then`, its owner
    theorems: list[str] = field(default_factory=list)
    loops: int = 3  # how many nested `for`s the deck leaves time for
    named: int = 0

    def fresh(self, stem: str) -> str:
        self.named += 1
        return f"{stem}{self.named}"

    def cards_of(self, value: str) -> list[str]:
        return [f"{colour}-{value}" for colour in self.colours] if self.coloured[value] else [value]

    @property
    def cards(self) -> list[str]:
        return [card for value in self.coloured for card in self.cards_of(value)]

    @property
    def enumerations(self) -> dict[str, list[str]]:
        return {"colour": self.colours, "value": list(self.coloured), **self.choices, **self.rulings}

    @property
    def kinds(self) -> list[str]:
        """Those that can be declared."""
        return ["flag", "number", "seat", "card", "colour", "value", *self.choices]


@dataclass(frozen=True)
class Scope:
    dice: Dice
    game: Vocabulary
    names: tuple[Name, ...]
    places: tuple[str, ...] = ()
    loops: int = 0
    at_the_start: Scope | None = None  # in a step, what `old` can read

    @classmethod
    def of(cls, dice: Dice, game: Vocabulary, *places: str) -> Scope:
        rulings = [Name(ruling, ruling) for ruling in game.rulings]
        names = (*game.variables, *BUILT_IN, *rulings, *game.definitions, *game.history)
        return cls(dice, game, tuple(name for name in names if name.only in (None, *places)), places, game.loops)

    def reading(self, *names: Name) -> Scope:
        # Fields and bound names are what a rule is about, so they are listed more often than the rest.
        return replace(self, names=(*names, *names, *names, *self.names))

    def without(self, names: list[Name]) -> Scope:
        return replace(self, names=tuple(name for name in self.names if name not in names))

    def looping(self, most: int) -> Scope:
        return replace(self, loops=min(self.loops, most))
