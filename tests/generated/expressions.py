"""Well-typed expressions. A new form of the language is a function here and a line in FORMS."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from tests.generated.vocabulary import ACROSS_AN_ACTION, ASKING, IN_A_THEOREM, Name, Scope

# How tightly a form binds. Brackets are written only where needed, so that precedence is tested too.
OPEN, IMPLIES, OR, AND, NOT, COMPARISON, SUM, PRODUCT, TERM = range(9)


class Phrase(NamedTuple):
    text: str
    binding: int = TERM

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


class Gap(NamedTuple):
    """The place that an expression is to fill."""

    scope: Scope
    kind: str
    depth: int
    sure: bool = False  # it may not be none
    alone: bool = False  # nothing around it gives a type to a word such as `none` or `7`

    def inner(self, kind: str) -> "Gap":
        return Gap(self.scope, kind, self.depth - 1)

    def write(self, kind: str, binding: int = TERM) -> str:
        return fill(self.inner(kind)).within(binding)


def expression(scope: Scope, kind: str, depth: int = 2, sure: bool = False, alone: bool = False) -> str:
    return fill(Gap(scope, kind, depth, sure, alone)).text


def term(scope: Scope, kind: str, depth: int = 1) -> str:
    return fill(Gap(scope, kind, depth)).within(TERM)


def condition(scope: Scope) -> str:
    return expression(scope, "flag", scope.dice.pick([2, 2, 3, 3, 4]))


def fill(gap: Gap) -> Phrase:
    fitting = [form for form in _forms_of(gap.kind) if form.fits(gap)]
    shallow = [form for form in fitting if form.depth <= max(gap.depth, 0)] or fitting[:1]
    dice = gap.scope.dice
    return dice.part(lambda: dice.weighted((form.weight, form) for form in shallow).write(gap))


def comparable(scope: Scope) -> list[str]:
    """The kinds that an expression can have with nothing around it."""
    named = [name.kind for name in scope.names if name.kind in scope.game.choices or name.kind in scope.game.rulings]
    return ["number", "seat", "card", "colour", "value", "flag", *list(dict.fromkeys(named))[:4]]


def _names(gap: Gap) -> list[Name]:
    names = [name for name in gap.scope.names if name.kind == gap.kind and name.loops <= gap.scope.loops]
    return [name for name in names if not (gap.sure and name.optional) and not (name.of and gap.depth < 0)]


def _argument(gap: Gap, name: Name, binding: int) -> str:
    assert name.of
    # A definition is written out in place, so its argument ends up inside its `for`s.
    return gap._replace(scope=gap.scope.looping(gap.scope.loops - name.loops)).write(name.of, binding)


def _name(gap: Gap) -> Phrase:
    name = gap.scope.dice.pick(_names(gap))
    return Phrase(f"{name.word} of {_argument(gap, name, TERM)}" if name.of else name.word)


def _literal(gap: Gap) -> Phrase:
    game, dice = gap.scope.game, gap.scope.dice
    if gap.kind == "flag":
        return Phrase(dice.pick(["yes", "no", "true", "false"]))
    if gap.kind == "number":
        return Phrase(dice.pick(["0", "1", "1", "2", "2", "3", "5", *list(game.constants)[-3:]]))
    if gap.kind == "seat":
        # Seats 2 and 3 are missing from some tables.
        return Phrase(dice.pick(["0", "1"] if gap.sure else ["0", "1", "2", "3", "nobody", "none"]))
    words = game.cards if gap.kind == "card" else game.enumerations[gap.kind]
    return Phrase(dice.pick(words) if words and (gap.sure or not dice.chance(2)) else "none")


def _pair(gap: Gap) -> tuple[Phrase, Phrase]:
    """Two expressions of one kind, of which either may give the other its type."""
    first, other = fill(gap), gap._replace(alone=False)
    if not gap.scope.dice.chance(2):
        return first, fill(other)
    word = _literal(other)
    # A value that is also a name, as `direction` is, would be read as the name if it came first.
    return (first, word) if any(word.text == name.word for name in gap.scope.game.variables) else (word, first)


def _if(gap: Gap) -> Phrase:
    test, (yes, no) = gap.write("flag", OPEN), _pair(gap._replace(depth=gap.depth - 1))
    return Phrase(f"if {test} then {yes.text} else {no.text}", OPEN)


def _compared(gap: Gap) -> Gap:
    return gap.inner(gap.scope.dice.pick(comparable(gap.scope)))._replace(alone=True)


def _equal(gap: Gap) -> Phrase:
    sign, (left, right) = gap.scope.dice.pick(["is", "is not", "is", "is not", "==", "!="]), _pair(_compared(gap))
    return Phrase(f"{left.within(SUM)} {sign} {right.within(SUM)}", COMPARISON)


def _one_of(gap: Gap) -> Phrase:
    dice, left = gap.scope.dice, _compared(gap)
    options = dice.several(lambda: fill(left._replace(depth=0, alone=False)).within(TERM), 1, 3, 7)
    return Phrase(f"{fill(left).within(SUM)} {dice.pick(['is', 'is not'])} one of {', '.join(options)}", COMPARISON)


def _on_ruling(gap: Gap) -> Phrase:
    dice, rulings = gap.scope.dice, gap.scope.game.rulings
    ruling = dice.pick([name.word for name in gap.scope.names if name.word in rulings])
    return Phrase(f"{ruling} is {dice.pick(rulings[ruling])}", COMPARISON)


def _tests(gap: Gap) -> list[Name]:
    return [name for name in _names(gap) if name.word in gap.scope.game.parameters]


def _applied(gap: Gap) -> Phrase:
    test = gap.scope.dice.pick(_tests(gap))
    return Phrase(f"{_argument(gap, test, SUM)} {gap.scope.dice.pick(['is', 'is not'])} {test.word}", COMPARISON)


def _ordered(gap: Gap) -> Phrase:
    sign = gap.scope.dice.pick(["<", "<=", ">", ">="])
    return Phrase(f"{gap.write('number', SUM)} {sign} {gap.write('number', SUM)}", COMPARISON)


def _holds(gap: Gap) -> Phrase:
    return Phrase(f"{gap.write('seat', SUM)} holds {gap.write('card')}", COMPARISON)


def _not(gap: Gap) -> Phrase:
    return Phrase(f"not {gap.write('flag', NOT)}", NOT)


def _joined(gap: Gap) -> Phrase:
    word, binding = gap.scope.dice.pick([(" or ", OR), (" and ", AND)])
    return Phrase(word.join(gap.scope.dice.several(lambda: gap.write("flag", binding + 1), 2, 3, 2)), binding)


def _implies(gap: Gap) -> Phrase:
    return Phrase(f"{gap.write('flag', OR)} implies {gap.write('flag', OPEN)}", IMPLIES)


def _zone(gap: Gap) -> str:
    zone = gap.scope.dice.pick(["draw_pile", "hand", "hand", "hand", "play_pile", "hands", "deck"])
    return f"hand of {gap.write('seat')}" if zone == "hand" else zone


def _for(gap: Gap) -> Phrase:
    dice, gap = gap.scope.dice, gap._replace(scope=gap.scope.looping(gap.scope.loops - 1))
    kind = dice.pick(["seat", "card"])
    bound = Name(f"{kind[0]}{gap.depth}", kind)
    zone = f" in {_zone(gap)}" if kind == "card" and dice.chance(7) else ""
    body = gap._replace(scope=gap.scope.reading(bound, bound)).write("flag", OPEN)
    return Phrase(f"for {dice.pick(['some', 'every'])} {kind} {bound.word}{zone}, {body}", OPEN)


def _inside(gap: Gap, kind: str) -> tuple[Name, Gap]:
    bound = Name(f"{kind[0]}{gap.depth}", kind)
    return bound, gap._replace(scope=gap.scope.looping(gap.scope.loops - 1).reading(bound, bound))


def _total(gap: Gap) -> Phrase:
    dice, outside = gap.scope.dice, gap._replace(scope=gap.scope.looping(gap.scope.loops - 1))
    bound, inside = _inside(gap, dice.pick(["seat", "card"]))
    rest = bound.word + (f" in {_zone(outside)}" if bound.kind == "card" else "")
    counting = dice.chance(5)
    rest += f" where {inside.write('flag', OPEN)}" if counting or dice.chance(3) else ""
    head = f"number of {bound.kind}s" if counting else f"sum of {inside.write('number')} for every {bound.kind}"
    return Phrase(f"{head} {rest}", OPEN)


def _first(gap: Gap) -> Phrase:
    start = gap._replace(scope=gap.scope.looping(gap.scope.loops - 1)).write("seat")
    (bound, inside), way = _inside(gap, "seat"), gap.scope.dice.pick(["left", "right"])
    return Phrase(f"first seat {bound.word} {way} of {start} where {inside.write('flag', OPEN)}", OPEN)


def _size(gap: Gap) -> Phrase:
    return Phrase(f"size of {_zone(gap)}")


def _count(gap: Gap) -> Phrase:
    return Phrase(f"count of {gap.write('card')} in {_zone(gap)}")


def _seat_number(gap: Gap) -> Phrase:
    return Phrase(f"number of {gap.write('seat')}")


def _sum(gap: Gap) -> Phrase:
    return Phrase(f"{gap.write('number', SUM)} {gap.scope.dice.pick('+-')} {gap.write('number', PRODUCT)}", SUM)


def _product(gap: Gap) -> Phrase:
    dice = gap.scope.dice
    factor = dice.pick(["2", "0", "(1 + 1)", "(0 - 1)", list(gap.scope.game.constants)[-1]])
    other = gap.write("number")
    return Phrase(dice.pick([f"{factor} * {other}", f"{other} * {factor}"]), PRODUCT)


def _neighbour(gap: Gap) -> Phrase:
    seat = fill(gap._replace(depth=gap.depth - 1, alone=False))
    return Phrase(f"{gap.scope.dice.pick(['left', 'right'])} of {seat.within(TERM)}")


def _face(gap: Gap) -> Phrase:
    return Phrase(f"{gap.kind} of {gap.write('card')}")


def _tense(gap: Gap) -> Phrase:
    return Phrase(f"{gap.scope.dice.pick(['old', 'new'])} {fill(gap._replace(depth=gap.depth - 1)).within(TERM)}")


def _old(gap: Gap) -> Phrase:
    inner = gap._replace(scope=gap.scope.at_the_start.looping(0), depth=gap.depth - 1)
    return Phrase(f"old {fill(inner).within(TERM)}")


def _may(gap: Gap) -> Phrase:
    action = gap.scope.dice.pick(gap.scope.game.actions)
    seat, *fields = action.fields
    while fields and (fields[-1].optional or fields[-1].kind == "flag") and not gap.scope.dice.chance(5):
        fields.pop()
    who, values = gap.write(seat.kind), [gap.write(field.kind) for field in fields]
    # A keyword would end the list of fields.
    values = [f"({value})" if value.startswith(("old ", "new ")) else value for value in values]
    return Phrase(" ".join([who, "may", action.name, *values]), COMPARISON)


@dataclass(frozen=True)
class Form:
    write: Callable[[Gap], Phrase]
    kinds: tuple[str, ...]  # none for a form of any kind
    weight: int
    depth: int  # the least that it needs
    fits: Callable[[Gap], object] = lambda gap: True


FLAG, NUMBER = ("flag",), ("number",)
# The simplest come first: an expression shrinks up this list.
FORMS = (
    Form(_literal, FLAG, 1, 0),
    Form(_literal, NUMBER, 5, 0),
    Form(_literal, (), 2, 0, lambda gap: not gap.alone and gap.kind not in FLAG + NUMBER),
    Form(_name, (), 5, 0, _names),
    Form(_neighbour, ("seat",), 3, 1),
    Form(_face, ("colour", "value"), 8, 1, lambda gap: not gap.sure),
    Form(_size, NUMBER, 6, 1),
    Form(_count, NUMBER, 2, 1),
    Form(_seat_number, NUMBER, 1, 1),
    Form(_sum, NUMBER, 2, 1),
    Form(_product, NUMBER, 1, 1),
    Form(_equal, FLAG, 8, 1),
    Form(_ordered, FLAG, 5, 2),
    Form(_holds, FLAG, 2, 1),
    Form(_one_of, FLAG, 2, 1),
    Form(_on_ruling, FLAG, 3, 1, lambda gap: any(name.word in gap.scope.game.rulings for name in gap.scope.names)),
    Form(_applied, FLAG, 3, 1, _tests),
    Form(_may, FLAG, 4, 1, lambda gap: IN_A_THEOREM in gap.scope.places and gap.scope.game.actions),
    Form(_may, FLAG, 1, 1, lambda gap: ASKING in gap.scope.places and gap.scope.game.actions and gap.scope.loops > 2),
    Form(_tense, (), 4, 1, lambda gap: ACROSS_AN_ACTION in gap.scope.places),
    Form(_old, (), 1, 1, lambda gap: gap.scope.at_the_start and gap.kind not in gap.scope.game.rulings),
    Form(_not, FLAG, 2, 2),
    Form(_joined, FLAG, 8, 3),
    Form(_implies, FLAG, 3, 3),
    Form(_for, FLAG, 4, 2, lambda gap: gap.scope.loops),
    Form(_total, NUMBER, 2, 1, lambda gap: gap.scope.loops),
    Form(_first, ("seat",), 1, 1, lambda gap: gap.scope.loops and not gap.sure),
    Form(_if, (), 1, 2),
)


@cache
def _forms_of(kind: str) -> list[Form]:
    return [form for form in FORMS if not form.kinds or kind in form.kinds]
