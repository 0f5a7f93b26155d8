"""The grammar of effects."""

from __future__ import annotations

from .syntax import NAME, Parser, Syntax

_LINKS = {"set": "to", "add": "to", "deal": "to", "lay": "from", "shuffle": "into"}


class EffectParser(Parser):
    @property
    def has_verb(self) -> bool:
        """Whether the next effect is one of the language's own. Any other raises an event."""
        return self.next in (*_LINKS, "for") or self.sees("turn", "up") or self._moves

    @property
    def _moves(self) -> bool:
        # `move` may also be a name, but no event is raised with a `to`.
        return self.next == "move" and any(token.text == "to" for token in self.tokens[self.index :])

    def effect(self) -> Syntax:
        first = self.index
        if self.take("for", "every"):
            return self._for_every_seat(first)
        if self.take("deal", "to"):
            seat = self.expression()
            self.need("until")
            return self.made(first, "deal_until", seat, *self._test())
        if self._moves:
            return self._move(first)
        if (verb := self.next) in _LINKS and self.take(verb):
            left = self.expression()
            self.need(_LINKS[verb])
            return self.made(first, verb, left, self.expression())
        if self.take("turn", "up"):
            if self.take("until"):
                return self.made(first, "turn_up", *self._test())
            self.need("a", "card")
            return self.made(first, "turn_up")
        parts = [self.sum()]
        event = self.name()
        while self.next and (len(parts) == 1 or self.take(",")):
            parts.append(self.expression())
        return self.made(first, "raise", event, *parts)

    def _for_every_seat(self, first: int) -> Syntax:
        if self.next == "card":
            raise self.made(first, "each").error("an effect cannot be repeated for every card, only for every seat")
        self.need("seat")
        parts = [self.name()]
        if self.sees("left|right", "of"):
            parts.append(self.term())
        if self.take("where"):
            parts.append(self.made(first, "where", self.expression()))
        self.need(",")
        return self.made(first, "each", self.nested(self.effect), *parts)

    def _test(self) -> list[Syntax]:
        """A definition, or a name and a condition."""
        if not self.sees("a", "card", NAME):
            return [self.name()]
        self.index += 2
        bound = self.name()
        self.need("where")
        return [bound, self.expression()]

    def _move(self, first: int) -> Syntax:
        self.need("move")
        card = [] if self.take("all", "cards") or self.take("all") else [self.expression()]
        self.need("from")
        source = self.term()
        self.need("to")
        return self.made(first, "move" if card else "move_all", source, self.term(), *card)
