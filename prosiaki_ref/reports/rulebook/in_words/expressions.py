"""An expression in words: a condition as a statement, and anything else as a noun."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from string import ascii_uppercase
from typing import NamedTuple

from ....language.ruleset import Procedure, Ruleset
from ....language.texts import ANY
from ....language.tree import FLAG, NUMBER, Node
from .phrases import Noun, Phrases

_NAMED = ("variable", "local", "definition")
_OPPOSITES = {"==": "!=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_ARITHMETIC = ("+", "-", "*")


class Binding(IntEnum):
    """How loosely a statement holds together. One inside a tighter one gets brackets."""

    SINGLE = 0
    LIST = 1
    OPEN = 2  # It has no word that shows where it ends.


class Statement(NamedTuple):
    text: str
    binding: Binding = Binding.SINGLE

    def within(self, binding: Binding) -> str:
        return f"({self.text})" if self.binding > binding else self.text


def spelling(node: Node) -> str:
    """A constant, as the key of a phrase has it."""
    if node.value is None:
        return "nobody" if node.type.kind == "seat" else "none"
    return ("no", "yes")[node.value] if node.type == FLAG else str(node.value)


@dataclass(frozen=True)
class Speaker:
    ruleset: Ruleset
    phrases: Phrases
    names: dict[str, Noun] = field(default_factory=dict)  # what the fields and the bound names are called
    depth: int = 0  # of the loops around

    def binding(self, local: Node) -> tuple[str, Speaker]:
        """The letter for a name that a loop binds, and the speaker for what is inside the loop."""
        letter = ascii_uppercase[self.depth]
        names = self.names | {local.value: self.phrases.noun(f"bound {local.type.kind}", letter)}
        return letter, replace(self, names=names, depth=self.depth + 1)

    def phrase(self, node: Node, key: str = "{}", value: Node | None = None) -> Noun | None:
        """The ruleset's phrase about a name, which goes in the braces of `key`."""
        if node.op not in _NAMED:
            return None
        if self.phrases.blanks(key := key.format(node.value)) == {None}:
            return None
        parameters = self.ruleset.definitions[node.value].of if node.op == "definition" else ("seat",)
        blanks = self.names | dict(zip(parameters, map(self.noun, node.args), strict=False))
        return self.phrases.phrase(key, blanks | ({"value": self.noun(value)} if value else {}))

    def phrase_with(self, node: Node, key: str, value: Node) -> str | None:
        """The phrase for this very value, or else that for any. The value goes in the `%s` of `key`."""
        spellings = [spelling(value)] if value.op == "const" else []
        spellings += [] if value.op == "const" and value.value is None else [ANY]
        found = next(filter(None, (self.phrase(node, key % each, value) for each in spellings)), None)
        return found.nominative if found else None

    def quoted(self, node: Node) -> Noun:
        """A name that has no phrase goes by what it `means`."""
        declared = self.ruleset.variables.get(node.value) or self.ruleset.definitions.get(node.value)
        means = declared.means if declared and node.op != "local" else None
        said = self.phrases.voice.say(means).rstrip(".") if means else node.value.replace("_", " ")
        quoted = self.phrases.noun("quoted", said)
        return self.phrases.noun("quoted for", quoted, self.noun(node.args[0])) if node.args else quoted

    def noun(self, node: Node) -> Noun:
        noun = self._noun(node)
        if node.type != NUMBER:
            return noun
        if node.op == "const":
            return noun._replace(cards=self.phrases.voice.word("cards_object", node.value))
        return noun._replace(cards=self.phrases.form("as many cards", noun))

    def _noun(self, node: Node) -> Noun:
        say = self.phrases.noun
        if node.type == FLAG:
            return Noun.of(f"({self.statement(node).text})")
        match node.op:
            case "const" | "seat":
                return self._constant(node)
            case "local" | "variable" | "definition":
                known = self.names.get(node.value) if node.op == "local" else None
                return known or self.phrase(node) or self.quoted(node)
            case "ruling":
                return say("a ruling", self.phrases.voice.say(self.ruleset.rulings[node.value].text))
            case "hand" | "zone":
                return say(f"in {node.value or 'hand'}", *map(self.noun, node.args))
            case "if":
                return Noun.of(f"({'; '.join(self._cases(node))})")
            case "sum" | "first":
                return self._loop(node)
            case "+" | "-" | "*":
                inner = [(self.noun(arg).nominative, arg.op in _ARITHMETIC) for arg in node.args]
                return say(node.op, *(f"({text})" if bracketed else text for text, bracketed in inner))
        return say(node.op, *map(self.noun, node.args))

    def _constant(self, node: Node) -> Noun:
        voice, kind = self.phrases.voice, node.type.name or node.type.kind
        if node.value is None:
            return self.phrases.noun(spelling(node))
        if kind == "seat":
            return self.phrases.noun("seat", str(node.value))
        if kind == "card":
            return Noun.of(*voice.card_cases(node.value))
        if kind == "value":
            return Noun.of(*voice.kind_cases(node.value))
        if kind == "colour":
            cases = voice.colour_cases(node.value)
            return self.phrases.noun("known colour" if cases[1:] else "other colour", Noun.of(*cases))
        if kind == "number":
            return Noun.of(str(node.value))
        return self.phrases.phrase(node.value, {}) or self.phrases.noun("quoted", node.value.replace("_", " "))

    def _cases(self, node: Node) -> list[str]:
        if node.op != "if":
            return [self.phrases.form("last case", self.noun(node))]
        test, yes, no = node.args
        return [self.phrases.form("case", self.noun(yes), self.statement(test).within(Binding.LIST)), *self._cases(no)]

    def _loop(self, node: Node) -> Noun:
        local, body, *over = node.args
        (letter, inside), place = self.binding(local), self.noun(over[0]) if over else ""
        if node.op == "first":
            return self.phrases.noun(f"first {node.value}", letter, place, inside.statement(body).text)
        if body.op == "if" and [(each.op, each.value) for each in body.args[1:]] == [("const", 1), ("const", 0)]:
            return self.phrases.noun(f"how many {local.type.kind}", letter, place, inside.statement(body.args[0]).text)
        return self.phrases.noun(f"sum over {local.type.kind}", letter, place, inside.noun(body))

    def statement(self, node: Node, true: bool = True) -> Statement:
        match node.op, node.args:
            case "not", [part]:
                return self.statement(part, not true)
            case "const", _:
                return self._form("always", node.value == true)
            case "and" | "or", parts:
                return self._one_of(node, true) or self.joined(parts, (node.op == "and") == true, true)
            case "if", [test, yes, no]:
                said = (self.statement(test), self.statement(yes, true), self.statement(no, true))
                return Statement(self.phrases.form("if", *(each.within(Binding.LIST) for each in said)), Binding.OPEN)
            case "some", [local, body, *zone]:
                (letter, inside), place = (
                    self.binding(local),
                    self.noun(zone[0]) if zone else self.phrases.noun("in game"),
                )
                text = self._form(f"some {local.type.kind}", true, letter, place, inside.statement(body).text).text
                return Statement(text, Binding.OPEN)
            case "holds", [card, hand]:
                return self._form("holds", true, self.noun(hand.args[0]), self.noun(card))
            case "may", [seat, *_]:
                doing = self.doing(self.ruleset.actions[node.value], node.args, may=True)
                return self._form("may", true, self.noun(seat), doing)
            case "==" | "<" | "<=" | ">" | ">=", [one, other]:
                return self._comparison(node.op, one, other, true)
            case "old", [part]:
                return self._form("old statement", True, self.statement(part, true).within(Binding.SINGLE))
        return self._flag(node, true)

    def _form(self, key: str, true: bool, *parts: Noun | str) -> Statement:
        if true or self.phrases.has_form(f"not {key}"):
            return Statement(self.phrases.form(key if true else f"not {key}", *parts))
        return self._denied(self.phrases.form(key, *parts))

    def _denied(self, text: str) -> Statement:
        return Statement(self.phrases.form("it is not so", text), Binding.OPEN)

    def _flag(self, node: Node, true: bool) -> Statement:
        if said := self.phrase(node, "{}" if true else "not {}"):
            return Statement(said.nominative)
        said = self.phrase(node, "not {}" if true else "{}")
        return self._denied(said.nominative) if said else self._form("holds true", true, self.quoted(node))

    def joined(self, parts: Sequence[Node], all_of: bool, true: bool = True) -> Statement:
        said = [self.statement(part, true) for part in parts]
        if len(said) == 1:
            return said[0]
        texts = self.elided([each.within(Binding.SINGLE) for each in said])
        return Statement(self.phrases.listed(texts, "and" if all_of else "or"), Binding.LIST)

    def elided(self, texts: Sequence[str]) -> list[str]:
        """Where one statement after another begins with the same player or card, only the first names it."""
        said = list(texts)
        for subject in (f"{noun.nominative} " for noun in self.names.values()):
            for at in range(1, len(texts)):
                said[at] = said[at].removeprefix(subject) if texts[at - 1].startswith(subject) else said[at]
        return said

    def _one_of(self, node: Node, true: bool) -> Statement | None:
        """`the card is a 0 or a 7`."""
        if node.op != "or" or any(part.op != "==" or part.args[1].op != "const" for part in node.args):
            return None
        subject = node.args[0].args[0]
        if subject.op != "value" or any(part.args[0] != subject or not part.args[1].value for part in node.args):
            return None
        options = self.phrases.listed(
            [self.noun(part.args[1]).nominative for part in node.args], "or" if true else "nor"
        )
        return self._form("is", true, self.noun(subject.args[0]), options)._replace(binding=Binding.LIST)

    def _comparison(self, op: str, one: Node, other: Node, true: bool) -> Statement:
        if op == "==" and one.op == "const" and other.op != "const":
            one, other = other, one
        if one.op == "old" and other.op == "const":  # What is said of a value reads better than the value alone.
            return self.statement(Node("old", FLAG, (Node(op, FLAG, (*one.args, other)),)), true)
        if one.type == FLAG:
            return self._same_truth(one, other, true)
        if op == "==" and (said := self._equality(one, other, true)):
            return said
        op = op if true else _OPPOSITES[op]
        if one.op == "size" and one.args[0].op == "hand" and other.op == "const":
            for key in filter(self.phrases.has_form, (f"holds {op} {other.value}", f"holds {op}")):
                return self._form(key, True, self.noun(one.args[0].args[0]), self.noun(other))
        numeral = other.op == "const" and self.phrases.has_form(f"{op} numeral")
        return self._form(f"{op} numeral" if numeral else op, True, self.noun(one), self.noun(other))

    def _same_truth(self, one: Node, other: Node, true: bool) -> Statement:
        if other.op == "const":
            return self.statement(one, other.value == true)
        sides = (self.statement(one).within(Binding.SINGLE), self.statement(other, true).within(Binding.SINGLE))
        return Statement(self.phrases.form("exactly when", *sides), Binding.OPEN)

    def _equality(self, one: Node, other: Node, true: bool) -> Statement | None:
        """None for two numbers that have no phrase."""
        nothing = other.op == "const" and other.value is None
        if one.op == "ruling" and other.op == "const" and not nothing:
            ruling, say = self.ruleset.rulings[one.value], self.phrases.voice.say
            return self._form("ruling", true, say(ruling.text), say(ruling.meanings[other.value]).rstrip("."))
        if one.op == "colour" and nothing:
            return self._form("no colour", true, self.noun(one.args[0]))
        if one.op in ("colour", "value") and not nothing:
            key = "is" if one.op == "value" and other.op == "const" else "has"
            return self._form(key, true, self.noun(one.args[0]), self.noun(other))
        for name, value in ((one, other), (other, one)):
            if said := self.phrase_with(name, "{} is %s" if true else "{} is not %s", value):
                return Statement(said)
            if said := self.phrase_with(name, "{} is not %s" if true else "{} is %s", value):
                return self._denied(said)
        if one.type == NUMBER:
            return None
        if nothing:
            return self._form("last_dealt is none" if one.op == "last_dealt" else "is none", true, self.noun(one))
        return self._form("same card" if one.type.kind == "card" else "is", true, self.noun(one), self.noun(other))

    def doing(self, procedure: Procedure, values: Sequence[Node], may: bool = False) -> str:
        """An action or event with these values. With `may`, as what a player may do."""
        pairs = zip(procedure.fields, values, strict=True)
        given = [f.name for f, v in pairs if not (f.can_be_left_out and v.op == "const" and not v.value)]
        blanks = {each.name: self.noun(value) for each, value in zip(procedure.fields, values, strict=True)}
        return self.doing_with(procedure, blanks, given, may)

    def doing_with(self, procedure: Procedure, blanks: dict[str, Noun], given: Sequence[str], may: bool) -> str:
        """The fields that are `given` are all told, whether or not the phrase has a blank for them."""
        form, voice, key = self.phrases.form, self.phrases.voice, "may " * may + procedure.name
        subject = procedure.fields[0].name
        told = {subject}
        if said := self.phrases.phrase(key, blanks):
            text, told = said.nominative, told | {name for name in given if name in self.phrases.blanks(key)}
        elif procedure.name in self.ruleset.events:
            text = form("event", form("quoted", voice.say(procedure.means).rstrip(".")), blanks[subject])
        elif may:
            text = form("action", form("quoted", voice.say(procedure.verb)))
        else:
            verb, untranslated = voice.say(procedure.verb), not procedure.verb.pl
            text = form("acts", blanks[subject], verb) if untranslated else f"{blanks[subject].nominative} {verb}"
        more = [
            form("with", blanks[name], form("quoted", name.replace("_", " "))) for name in given if name not in told
        ]
        return f"{text} ({', '.join(more)})" if more else text
