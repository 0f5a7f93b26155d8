"""Builds a checked ruleset from its files."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path

from .checker import NAMES, WORDS, ZONES, Checker, Scope
from .clauses import add_clause, check_events, named_actions, read_effect, scope_of
from .deck import build_deck, check_deal
from .errors import SpecError, Word, quoted, unknown
from .layers import Layers, read_layers
from .ruleset import DEAL, PLACEHOLDER, REFUSED, Claim, Clause, Field, Procedure, Ruleset, Ruling, Theorem, Variable
from .scenario import read_scenario
from .shapes import ProcedureShape, Translated
from .syntax import KEYWORDS
from .tree import CARD, FLAG, NUMBER, SEAT, YES, Node, Type

MAX_COMBINATIONS = 2**20
_TABLE_KEYS = ("hands", "draw_pile", "play_pile", "top", "rest", "hand_sizes", "draw_pile_size", "play_pile_size")


def load_ruleset(rules: str | Path = "prosiaki") -> Ruleset:
    """A shipped ruleset by its name, or a house rule by its path. Raises SpecError."""
    layers = read_layers(rules)
    ruleset = _outline(layers)
    checker = Checker(ruleset)
    _variables(checker, layers)
    _procedures(checker, layers)
    for rule in sorted(ruleset.rules.values(), key=lambda rule: rule.id):
        if rule.card and rule.card not in ruleset.card_names:
            raise unknown("card", rule.card, ruleset.card_names)
        for index, clause in enumerate(rule.clauses):
            add_clause(checker, rule, index, clause, {*ruleset.rules, *layers.removed})
    check_events(ruleset, {str(name): name for name in (*layers.events, *layers.actions)})
    _theorems(checker, layers)
    _words(checker, layers)
    check_deal(ruleset, layers)
    for rule in ruleset.rules.values():
        for example in rule.examples:
            # An inherited example may name what a house rule has since changed; it is then outdated, not wrong.
            if getattr(example, "place", layers.start).file == layers.start.file:
                read_scenario(example, ruleset, layers.start.file)
    return ruleset


def read_condition(ruleset: Ruleset, source: Word) -> Node:
    """A condition on one state, in the language of theorems."""
    return Checker(ruleset).read(source, Scope(extras=frozenset({"theorem", "may"})), FLAG)


def _outline(layers: Layers) -> Ruleset:
    taken = {*KEYWORDS, *NAMES, *WORDS, *ZONES, "none", "nobody"}
    for name in (*layers.constants, *layers.rulings, *layers.variables, *layers.history, *layers.definitions):
        if name in taken or not name.isidentifier():
            raise SpecError(name.place, f"the name {quoted(name)} is taken, or is not a single word")
        taken.add(name)
    rulings = {}
    for name, shape in layers.rulings.items():
        if shape.settled and shape.settled not in shape.values:
            raise unknown(f"value of {name}", shape.settled, shape.values)
        meanings = {str(value): text for value, text in shape.values.items()}
        values = (str(shape.settled),) if shape.settled else tuple(meanings)
        rulings[str(name)] = Ruling(str(name), shape.text or Translated(en=name), meanings, values, shape.quiet)
        if math.prod(len(ruling.values) for ruling in rulings.values()) > MAX_COMBINATIONS:
            raise SpecError(name.place, f"the rulings pass the limit of {MAX_COMBINATIONS} combinations")
    players, cards, deck = build_deck(layers)
    types = {"flag": FLAG, "number": NUMBER, "seat": SEAT, "card": CARD}
    for kind, options in {**layers.choices, "colour": layers.colours, "value": list(layers.cards)}.items():
        types[str(kind)] = Type("choice", str(kind), tuple(map(str, options)))
    return Ruleset(
        name=layers.name,
        base=layers.base,
        title=layers.title or Translated(en=Word(layers.name)),
        digest=layers.digest,
        players=players,
        colours=tuple(map(str, layers.colours)),
        card_names={str(value): shape.name or Translated(en=value) for value, shape in layers.cards.items()},
        cards=cards,
        deck=deck,
        constants={str(name): value for name, value in layers.constants.items()},
        rulings=rulings,
        rules={str(name): rule for name, rule in layers.rules.items()},
        definitions={str(name): shape for name, shape in layers.definitions.items()},
        types=types,
    )


def _variables(checker: Checker, layers: Layers) -> None:
    ruleset, keys = checker.ruleset, set(_TABLE_KEYS)
    for name, shape in layers.variables.items():
        kind = checker.type(shape.type)
        if kind == CARD:
            raise SpecError(shape.type.place, "a game starts with no card in a variable; did you mean 'card or none'?")
        if shape.key in keys:
            raise SpecError(name.place, f"the table already has the key {quoted(shape.key)}")
        keys |= {shape.key} if shape.key else set()
        start = checker.read(shape.start, Scope(), kind) if shape.start else None
        if start and start.type.optional and not kind.optional:
            raise SpecError(name.place, f"the start of {quoted(name)} may be none, which its type does not allow")
        ruleset.variables[str(name)] = Variable(
            str(name),
            kind,
            shape.means,
            each_seat=bool(shape.each),
            start=start,
            key=shape.key and str(shape.key),
            extension=shape.extension and str(shape.extension),
            loaded=bool(shape.key) and shape.loaded,
            carried=shape.carried,
            final=shape.final,
        )
    for name, past in layers.history.items():
        ruleset.history[str(name)] = Variable(str(name), checker.type(past.type), past.means, bool(past.each))
    ruleset.loadable = checker.read(layers.loadable, Scope(), FLAG) if layers.loadable else YES
    ruleset.over = checker.read(layers.over or Word("no"), Scope(), FLAG)


def _procedures(checker: Checker, layers: Layers) -> None:
    ruleset = checker.ruleset
    if not layers.actions:
        raise SpecError(layers.start, "the ruleset has no actions; did you mean to write `extends: prosiaki`?")
    for name in (*layers.actions, *layers.events):
        if name in (DEAL, REFUSED, "every") or (name in layers.actions and name in layers.events):
            raise SpecError(name.place, f"the name {quoted(name)} is taken")
    ruleset.actions = {str(name): _procedure(checker, name, shape, True) for name, shape in layers.actions.items()}
    ruleset.events = {str(name): _procedure(checker, name, shape, False) for name, shape in layers.events.items()}
    ruleset.deal = _procedure(checker, Word(DEAL), layers.deal, True)
    for name, shape in {**layers.actions, **layers.events, Word(DEAL): layers.deal}.items():
        procedure = ruleset.procedures[name]
        for step, sources in shape.does.items():
            if step not in procedure.steps:
                raise unknown(f"step of {name}", step, procedure.steps)
            scope = scope_of(procedure, "last_dealt")
            effects = tuple(read_effect(checker, source, scope, procedure) for source in sources)
            procedure.clauses.append(Clause(str(name), "when", str(step), YES, effects))


def _procedure(checker: Checker, name: Word, shape: ProcedureShape, seated: bool) -> Procedure:
    steps = tuple(dict.fromkeys(map(str, shape.steps))) or ("effect",)
    fields = (Field("seat", SEAT, "seat"),) if seated else ()
    procedure = Procedure(
        str(name), shape.verb or Translated(en=name), shape.means or Translated(en=name), fields, steps
    )
    for key, each in shape.fields.items():
        kind = checker.type(each.type)
        if seated and (kind == NUMBER or name == DEAL or (each.key or key) in ("seat", "type")):
            raise SpecError(key.place, "an action's field is not a number, `seat` or `type`, and the deal has none")
        if (each.offered or kind == FLAG) and seated and not (kind.optional or kind == FLAG):
            raise SpecError(key.place, "only a field that can be left out has `offered`")
        offered = checker.read(each.offered, scope_of(procedure), FLAG) if each.offered else None
        procedure.fields += (Field(str(key), kind, str(each.key or key), each.word, offered),)
    for key, source in shape.fixed.items():
        procedure.fixed[str(key)] = node = checker.read(source, scope_of(procedure), None)
        if node.type.kind == "zone":
            raise SpecError(source.place, "a zone cannot be fixed; did you mean `size of`?")
    return procedure


def _theorems(checker: Checker, layers: Layers) -> None:
    ruleset = checker.ruleset

    def scope(action: str) -> Scope:
        fields = ruleset.procedures[action].fields if action != REFUSED else ruleset.deal.fields
        names = {field.name: Node("local", field.type, value=field.name) for field in fields}
        return Scope(names, None, frozenset({"theorem", "may", "tenses"}))

    for name, past in layers.history.items():
        who = {"who": Node("local", SEAT, value="#who")} if past.each else {}
        ruleset.history_after[name] = {
            action: checker.read(
                source, replace(scope(action), names=scope(action).names | who), checker.type(past.type)
            )
            for key, source in past.after.items()
            for action in named_actions(ruleset, [key], DEAL, REFUSED)
        }
    for name, shape in layers.theorems.items():
        if not shape.always and not shape.steps:
            raise SpecError(name.place, "a theorem needs `always` or `steps`")
        for rule in shape.about:
            if rule not in ruleset.rules and rule not in layers.removed:
                raise unknown("rule", rule, ruleset.rules)
        claims = []
        for index, claim in enumerate(shape.steps):
            for action in named_actions(ruleset, claim.after):
                given = checker.read(claim.given, scope(action), FLAG) if claim.given else YES
                claims.append(Claim(action, claim.outcome, given, checker.read(claim.then, scope(action), FLAG), index))
        always = checker.read(shape.always, Scope(extras=frozenset({"theorem", "may"})), FLAG) if shape.always else None
        ruleset.theorems[str(name)] = Theorem(str(name), shape, always, tuple(claims))


def _words(checker: Checker, layers: Layers) -> None:
    """Checks what no rule happens to use, and the numbers in the sentences."""
    ruleset = checker.ruleset
    for name, definition in layers.definitions.items():
        if definition.rule and definition.rule not in ruleset.rules and definition.rule not in layers.removed:
            raise unknown("rule", definition.rule, ruleset.rules)
        names = {str(key): Node("local", checker.type(kind), value=key) for key, kind in definition.of.items()}
        scope = Scope(names, None, frozenset({"theorem", "may", "last_dealt"}), (name,))
        for source in (definition.body, *(source for _, _, source in checker.extensions.get(name, []))):
            checker.read(source, scope, FLAG if name in checker.extensions else None)
    texts = [ruleset.title, *(text for rule in ruleset.rules.values() for text in (rule.text, *rule.notes))]
    texts += [theorem.text for theorem in layers.theorems.values()]
    texts += [text for ruling in ruleset.rulings.values() for text in (ruling.text, *ruling.meanings.values())]
    for sentence in (each for text in texts for each in (text.en, text.pl) if each):
        for found in PLACEHOLDER.finditer(sentence):
            if found[1] not in ruleset.numbers:
                raise unknown("constant", found[1], ruleset.numbers, sentence.at(found.start(1)))
    # A new constant that nothing reads is nearly always a misspelt old one.
    for name in layers.new_constants:
        if name not in checker.used and name.place and name.place.file == layers.start.file:
            raise unknown("constant", name, set(ruleset.constants) - {name})
