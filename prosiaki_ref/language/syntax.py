"""The grammar of expressions: text to an untyped tree.

`first`, `sum`, `where` and the like are no keywords. A form that has them is known by a run of words that could mean
nothing else, so a ruleset may use them as names.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .errors import SpecError, Word, closest, quoted

MAX_NESTING = 30
MAX_LENGTH = 10_000
KEYWORDS = frozenset(
    ["and", "or", "not", "is", "if", "then", "else", "implies", "for", "of", "in", "holds", "may", "old", "new", "to"]
)
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
NAME = rf"(?!(?:{'|'.join(sorted(KEYWORDS))})$)\w+"
_OPENING = rf"{NAME}|\(|not|if|for|old|new"
_TOKEN = re.compile(r"\w+|[<>=!]=|\S")


@dataclass(frozen=True)
class Syntax:
    op: str
    args: tuple[Syntax, ...]
    name: str
    source: Word
    start: int
    end: int

    @property
    def text(self) -> str:
        return " ".join(self.source[self.start : self.end].split())

    def walk(self) -> Iterator[Syntax]:
        yield self
        for arg in self.args:
            yield from arg.walk()

    def error(self, cause: str) -> SpecError:
        return SpecError(self.source.at(self.start), cause)


class Token(NamedTuple):
    text: str  # empty for the end
    start: int
    end: int


def _tokens(source: Word, colours: Collection[str]) -> list[Token]:
    tokens: list[Token] = []
    for found in _TOKEN.finditer(source):
        start, end = found.span()
        # A hyphen after a colour joins a card's name; any other is a subtraction.
        if len(tokens) >= 2 and (colour := tokens[-2]).text in colours and source[colour.end : start] == "-":
            tokens[-2:] = [Token(source[colour.start : end], colour.start, end)]
        else:
            tokens.append(Token(found.group(), start, end))
    return [*tokens, Token("", max(len(source.rstrip()) - 1, 0), len(source))]


class Parser:
    def __init__(self, source: Word, colours: Collection[str]) -> None:
        self.source, self.index, self.depth = source, 0, 0
        if len(source) > MAX_LENGTH:
            raise SpecError(source.place, f"this is longer than the limit of {MAX_LENGTH} characters")
        self.tokens = _tokens(source, colours)

    def whole(self, part: Callable[[], Syntax]) -> Syntax:
        tree = part()
        if self.next:
            raise self.expected("the end")
        return tree

    @property
    def next(self) -> str:
        return self.tokens[self.index].text

    def sees(self, *patterns: str) -> bool:
        """Whether the next words match these regular expressions."""
        ahead = self.tokens[self.index : self.index + len(patterns)]
        return len(ahead) == len(patterns) and all(map(re.fullmatch, patterns, (token.text for token in ahead)))

    def take(self, *words: str) -> bool:
        for index, word in enumerate(words, self.index):
            if self.tokens[index].text != word:
                return False
        self.index += len(words)
        return True

    def need(self, *words: str) -> None:
        if not self.take(*words):
            raise self.expected(quoted(" ".join(words)))

    def expected(self, what: str) -> SpecError:
        hint = {"=": "is", "&": "and", "|": "or", "!": "not"}.get(self.next)
        if not hint and self.next not in KEYWORDS and len(self.next) > 1:
            hint = closest(self.next, ("and", "or", "is", "then", "else", "implies", "holds", "may", "of", "to"), 0.65)
        found = (quoted(self.next) if self.next else "the end") + (f"; did you mean '{hint}'?" if hint else "")
        return SpecError(self.source.at(self.tokens[self.index].start), f"expected {what}, found {found}")

    def made(self, first: int, op: str, *args: Syntax, name: str = "") -> Syntax:
        return Syntax(op, args, name, self.source, self.tokens[first].start, self.tokens[self.index - 1].end)

    def name(self) -> Syntax:
        text = self.next
        if not re.match(r"\w", text) or text in KEYWORDS:
            raise self.expected("a name or a number")
        self.index += 1
        return self.made(self.index - 1, "name", name=text)

    def nested(self, part: Callable[[], Syntax]) -> Syntax:
        self.depth += 1
        if self.depth > MAX_NESTING:
            place = self.source.at(self.tokens[self.index].start)
            raise SpecError(place, f"nested deeper than the limit of {MAX_NESTING}")
        tree = part()
        self.depth -= 1
        return tree

    def expression(self) -> Syntax:
        first, left = self.index, self.joined("or", lambda: self.joined("and", self.negation))
        return self.made(first, "implies", left, self.nested(self.expression)) if self.take("implies") else left

    def joined(self, op: str, part: Callable[[], Syntax]) -> Syntax:
        first, parts = self.index, [part()]
        while self.take(op):
            parts.append(part())
        return parts[0] if len(parts) == 1 else self.made(first, op, *parts)

    def negation(self) -> Syntax:
        first = self.index
        if self.take("not"):
            return self.made(first, "not", self.nested(self.negation))
        if self.take("if"):
            parts = [self.nested(self.expression)]
            for keyword in ("then", "else"):
                self.need(keyword)
                parts.append(self.nested(self.expression))
            return self.made(first, "if", *parts)
        for amount in ("some", "every"):
            if self.take("for", amount):
                kind, bound = self.name(), self.name()
                zone = [self.term()] if self.take("in") else []
                self.need(",")
                return self.made(first, amount, kind, bound, self.nested(self.expression), *zone)
        return self.comparison()

    def comparison(self) -> Syntax:
        first, left = self.index, self.sum()
        op = self.next
        if op == "is" or op in _COMPARISONS:
            self.index += 1
            negated = op == "!=" or (op == "is" and self.take("not"))
            if op == "is" and self.take("one", "of"):
                options = [self.term()]
                while self.take(","):
                    options.append(self.term())
                return self.made(first, "one_of", left, *options, name="not" * negated)
            return self.made(first, "is" if op in ("==", "!=") else op, left, self.sum(), name="not" * negated)
        if self.take("holds"):
            return self.made(first, "holds", left, self.term())
        if self.take("may"):
            parts = [self.name()]
            while re.match(r"[\w(]", self.next) and self.next not in KEYWORDS:
                parts.append(self.plain_term())
            return self.made(first, "may", left, *parts)
        return left

    def sum(self) -> Syntax:
        return self.arithmetic("+-", lambda: self.arithmetic("*", self.term))

    def arithmetic(self, signs: str, part: Callable[[], Syntax]) -> Syntax:
        first, left = self.index, part()
        while (sign := self.next) and sign in signs:
            self.index += 1
            left = self.made(first, sign, left, part())
        return left

    def term(self) -> Syntax:
        first = self.index
        if self.next == "first" and self.sees("first", "seat", NAME, "left|right", "of"):
            self.index += 2
            bound, order = self.name(), self.term()
            self.need("where")
            return self.made(first, "first", bound, order, self.nested(self.expression))
        if self.next == "number" and (
            self.sees("number", "of", "seats", NAME, "where", _OPENING)
            or self.sees("number", "of", "cards", NAME, "in")
        ):
            self.index += 2
            return self.made(first, "how_many", self.range())
        term = self.plain_term()
        if (term.op, term.name) == ("of", "sum") and self.take("for", "every"):
            return self.made(first, "sum", self.range(), *term.args)
        return term

    def range(self) -> Syntax:
        """A kind, a name, and perhaps a zone and a condition: `card c in hands where c is numbered`."""
        first, parts = self.index, [self.name(), self.name()]
        if self.take("in"):
            parts.append(self.made(first, "in", self.nested(self.term)))
        if self.take("where"):
            parts.append(self.made(first, "where", self.nested(self.expression)))
        return self.made(first, "range", *parts)

    def plain_term(self) -> Syntax:
        first = self.index
        if self.take("("):
            inner = self.nested(self.expression)
            self.need(")")
            return inner
        for tense in ("old", "new"):
            if self.take(tense):
                return self.made(first, tense, self.nested(self.term))
        name = self.name()
        if not self.take("of"):
            return name
        parts = [self.nested(self.term)]
        if name.name == "count":
            self.need("in")
            parts.append(self.nested(self.term))
        return self.made(first, "of", *parts, name=name.name)
