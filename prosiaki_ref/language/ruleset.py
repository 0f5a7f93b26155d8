"""A checked ruleset."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from .chain import Chain
from .errors import place_of
from .passages import Fact, chosen
from .shapes import DefinitionShape, ExceptionShape, InvariantShape, Note, RuleShape, TheoremShape, Translated
from .tree import FLAG, SEAT, YES, Effect, Node, Site, Type

DEAL = "deal"
REFUSED = "refused"
OLD = "old "
"""How the fixed name begins that stands for an `old` in a step."""
MAX_CLAUSES = 1000
PLACEHOLDER = re.compile(r"\{(\w+)((?:\|[^{}|]*)*)\}")


@dataclass(frozen=True)
class Card:
    colour: str | None
    value: str | None  # None for a card of an engine's own deck that the ruleset does not know


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type
    means: Translated
    slot: int  # its place in a state, where history follows the variables
    each_seat: bool = False
    start: Node | None = None
    key: str | None = None
    extension: str | None = None
    loaded: bool = False
    carried: bool = False
    final: bool = False
    required: bool = False


@dataclass(frozen=True)
class Field:
    name: str
    type: Type
    key: str
    word: Translated | None = None
    offered: Node | None = None
    listed: bool = False  # An engine's list of moves names it, although it can be left out.

    @property
    def can_be_left_out(self) -> bool:
        return self.type.optional or self.type == FLAG


@dataclass(frozen=True)
class Clause:
    rule: str  # for a procedure's own effects, its name
    kind: str  # allow, require, when, concerns or unspecified
    step: str | None
    condition: Node
    effects: tuple[Effect, ...] = ()
    instead_of: tuple[str, ...] = ()
    after: tuple[str, ...] = ()  # the rules whose effects in this step run before its own


@dataclass
class Procedure:
    """An action, an event or the deal."""

    name: str
    verb: Translated
    means: Translated
    fields: tuple[Field, ...]
    steps: tuple[str, ...]
    fixed: dict[str, Node] = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)
    move: bool = False  # It belongs in an engine's list of the mover's moves.

    def of_kind(self, kind: str, step: str | None = None) -> list[Clause]:
        return [clause for clause in self.clauses if clause.kind == kind and clause.step == step]


@dataclass(frozen=True)
class Ruling:
    name: str
    text: Translated
    meanings: dict[str, Translated]
    values: tuple[str, ...]  # those that conform, the default first
    quiet: bool


@dataclass(frozen=True)
class Claim:
    """What a theorem says about one action. `given` reads the state before it, `then` the state after."""

    action: str
    outcome: str
    given: Node
    then: Node
    written: int  # which of the theorem's `steps` this came from
    narrowed: bool = False  # by an exception


@dataclass(frozen=True)
class Theorem:
    id: str
    shape: TheoremShape
    always: Node | None
    claims: tuple[Claim, ...]
    exceptions: tuple[ExceptionShape, ...] = ()  # as written; the conditions above have them already

    @property
    def built_in(self) -> bool:
        return not self.always and not self.claims


@dataclass
class Ruleset:
    name: str
    base: str | None
    title: Translated
    digest: str
    players: tuple[int, int]
    colours: tuple[str, ...]
    card_names: dict[str, Translated]
    cards: dict[str, Card]
    deck: dict[str, int]
    constants: dict[str, int]
    rulings: dict[str, Ruling]
    rules: dict[str, RuleShape]
    definitions: dict[str, DefinitionShape]
    types: dict[str, Type]
    variables: dict[str, Variable] = field(default_factory=dict)
    history: dict[str, Variable] = field(default_factory=dict)
    history_after: dict[str, dict[str, Node]] = field(default_factory=dict)
    actions: dict[str, Procedure] = field(default_factory=dict)
    events: dict[str, Procedure] = field(default_factory=dict)
    deal: Procedure = field(init=False)
    theorems: dict[str, Theorem] = field(default_factory=dict)
    invariants: dict[str, InvariantShape] = field(default_factory=dict)  # those that some theorem belongs to
    outdated: dict[str, str] = field(default_factory=dict)  # inherited theorems that no longer read, and why
    sites: list[Site] = field(default_factory=list)
    loadable: Node = YES
    over: Node = YES
    used: frozenset[str] = frozenset()  # the constants that something reads or prints
    variants: tuple[str, ...] = ()  # those in force
    phrases: dict[str, Translated] = field(default_factory=dict)
    chain: Chain = field(default_factory=Chain, repr=False, compare=False)  # its files, for patches to lie over
    unpatched: Ruleset | None = field(default=None, repr=False, compare=False)  # what an engine is told it plays
    own_rules: bool = False  # It differs from its base in more than constants and variants.
    own_files: frozenset[str] = frozenset()  # the file that was named and those it includes; the rest are inherited

    @property
    def procedures(self) -> dict[str, Procedure]:
        return {**self.actions, **self.events, DEAL: self.deal}

    @property
    def clauses(self) -> list[Clause]:
        return [clause for procedure in self.procedures.values() for clause in procedure.clauses]

    @property
    def unspecifying(self) -> list[str]:
        """The rules that have an `unspecified` clause."""
        return list(dict.fromkeys(clause.rule for clause in self.clauses if clause.kind == "unspecified"))

    @property
    def shown(self) -> dict[str, Variable]:
        """The variables that lie on the table, under their keys."""
        return {variable.key: variable for variable in self.variables.values() if variable.key}

    @property
    def mover(self) -> Variable | None:
        """The seat that a table to start from names first, which is taken to say whose turn it is."""
        return next((v for v in self.variables.values() if v.loaded and v.type == SEAT and not v.each_seat), None)

    @property
    def default_rulings(self) -> dict[str, str]:
        return {name: ruling.values[0] for name, ruling in self.rulings.items()}

    def unusual(self, rulings: Mapping[str, str]) -> dict[str, str]:
        """The rulings that are not at their defaults, as a scenario names them."""
        return {name: rulings[name] for name, usual in self.default_rulings.items() if rulings[name] != usual}

    @property
    def numbers(self) -> dict[str, int]:
        sizes = {"deck_size": sum(self.deck.values()), "min_players": self.players[0], "max_players": self.players[1]}
        return sizes | self.constants

    def theorems_of(self, invariant: str | None) -> list[Theorem]:
        """Returns the theorems that together state an invariant, or with None those that belong to none."""
        return [theorem for theorem in self.theorems.values() if theorem.shape.invariant == invariant]

    def rules_of(self, clause: Clause) -> set[str]:
        """Returns the clause's own rule, and those that have put effects into it with `only`."""
        return {clause.rule, *(self.sites[effect.site].rule for effect in clause.effects if effect.site is not None)}

    def only_silences(self, site: Site) -> bool:
        """Returns whether it is the `when` of a clause with no `then`, which has no effect to show that it applies."""
        return site.kind == "when" and not self.rules[site.rule].clauses[site.clause].then

    def owns(self, written: object) -> bool:
        """Whether an example or a name stands in this ruleset's own files."""
        place = place_of(written)
        return place is not None and place.file in self.own_files

    def law(self, name: str) -> str | None:
        return next((str(rule.id) for rule in self.rules.values() if rule.law == name), None)

    def notes_in_force(self, rule: RuleShape) -> list[Note]:
        rulings = self.default_rulings.items()
        notes = [note for note in rule.notes if self.rules.keys() >= {*note.needs} and note.rulings.items() <= rulings]
        return [note for note in notes if self.say(note)]

    def holds(self, fact: Fact) -> bool:
        """Returns whether the ruling has this default, the deck has this kind of card, or this rule is in force."""
        if fact.value:
            return fact.name in self.rulings and self.rulings[fact.name].values[0] == fact.value
        rule = self.rules.get(fact.name)
        if rule and not rule.card:
            return True
        return any(self.cards[card].value == (rule.card if rule else fact.name) for card in self.deck)

    def for_players(self, rule: RuleShape, language: str = "en") -> str:
        """A rule's sentence, with the notes that matter at the table."""
        texts = rule.text, *(note for note in self.notes_in_force(rule) if not note.aside)
        return " ".join(self.say(text, language) for text in texts)

    def say(self, text: Translated, language: str = "en") -> str:
        """A sentence with its numbers filled in. `{n|card|cards}` takes two forms in English and three in Polish."""

        def filled(found: re.Match[str]) -> str:
            if found[1] not in self.numbers:
                return str(found[0])
            number, forms = self.numbers[found[1]], found[2].split("|")[1:]
            few = number % 10 in (2, 3, 4) and number % 100 not in (12, 13, 14)
            form = 0 if number == 1 else 1 if few else 2
            return f"{number} {forms[min(form, len(forms) - 1)]}" if forms else str(number)

        return PLACEHOLDER.sub(filled, chosen(text.say(language), self.holds)).strip()


def group_of(name: str) -> str:
    """Returns the part of a rule's or theorem's id before its first dot, or the whole id if it has no dot."""
    return name.partition(".")[0]
