"""Adapters that slip, each around a correct engine of any ruleset."""

from prosiaki_ref.conformance.reference import Reference


class Adapter:
    """It makes no slip, and leaves the `hidden` keys out of its table."""

    def __init__(self, rules, key=None, hidden=()):
        self.engine, self.key, self.hidden = Reference(rules), key, hidden
        self.hello = self.engine.hello

    def load(self, table):
        self.engine.load(table)

    def act(self, action):
        return self.engine.act(action) is True

    def table(self):
        table = self.engine.table()
        table |= {"top": table["play_pile"][0]} if "play_pile" in self.hidden else {}
        return {key: value for key, value in table.items() if key not in self.hidden}


class KeepsDefault(Adapter):
    def load(self, table):
        self.sent = table[self.key]
        super().load(table)
        self.engine.state = self.instead(self.engine.state, table)

    def instead(self, state, table):
        if self.key == "draw_pile":
            return state._replace(draw_pile=tuple(sorted(state.draw_pile, reverse=True)))
        if self.key == "play_pile":
            return state._replace(play_pile=state.play_pile[:1])
        variable = self.engine.machine.shown[self.key]
        value = variable.type.default
        return state.with_variable(variable.slot, (value,) * len(state.hands) if variable.each_seat else value)


class KeepsLast(KeepsDefault):
    def load(self, table):
        self.last = self.engine.state
        super().load(table)

    def instead(self, state, table):
        slot = self.engine.machine.shown[self.key].slot
        if not self.last:
            return super().instead(state, table)
        value, seats = self.last.variables[slot], len(state.hands)
        if isinstance(value, tuple):
            value = (*value, *[0] * seats)[:seats]
        return state.with_variable(slot, value % seats if isinstance(value, int) else value)


class Echoes(KeepsDefault):
    """Shows what it was sent, until the engine changes its own value."""

    def load(self, table):
        super().load(table)
        self.own, self.changed = self.engine.table()[self.key], False

    def table(self):
        table = super().table()
        self.changed |= table[self.key] != self.own
        return table if self.changed else table | {self.key: self.sent}


class ReadsEarly(Adapter):
    def load(self, table):
        super().load(table)
        self.read = super().table()

    def act(self, action):
        self.read = super().table()
        return super().act(action)

    def table(self):
        return self.read


class OneReplyLate(Adapter):
    read = None

    def table(self):
        earlier, self.read = self.read, super().table()
        return earlier or self.read


class CopiesOnce(Adapter):
    def load(self, table):
        super().load(table)
        self.copy = self.engine.table()[self.key]

    def table(self):
        return super().table() | {self.key: self.copy}


class Leaks(Adapter):
    """Its key is the name of a variable."""

    def load(self, table):
        last, slot = self.engine.state, self.engine.ruleset.variables[self.key].slot
        super().load(table)
        if last:
            self.engine.state = self.engine.state.with_variable(slot, last.variables[slot])


class AlwaysOk(Adapter):
    def act(self, action):
        super().act(action)
        return True


class Inverts(Adapter):
    def act(self, action):
        return not super().act(action)


class Reverses(Adapter):
    """Its engine keeps a pile bottom first."""

    def load(self, table):
        super().load(table | {self.key: table[self.key][::-1]})

    def table(self):
        table = super().table()
        return table | {self.key: table[self.key][::-1]}
