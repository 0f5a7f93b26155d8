"""Cards and tables, drawn for the HTML pages. A table may come from an engine, so nothing in it is trusted."""

from __future__ import annotations

from typing import Any, NamedTuple

from markupsafe import Markup

from ..conformance.protocol.text import printable, quoted
from ..language.ruleset import Card, Ruleset
from ..language.shapes import MAX_SEATS

LONG_HAND = 8


class Suit(NamedTuple):
    ink: str
    sign: str  # an SVG path, so that colours differ in shape too
    polish: str


SUITS = {
    "red": Suit("#b3261e", "M28 22l-8-8a4.6 4.6 0 0 1 8-5a4.6 4.6 0 0 1 8 5z", "czerwony"),
    "orange": Suit("#a85400", "M28 6l8 8-8 8-8-8z", "pomarańczowy"),
    "yellow": Suit("#7d6400", "M28 6l8 8-8 8-8-8z", "żółty"),
    "green": Suit("#1b6e35", "M28 6l9 15h-18z", "zielony"),
    "blue": Suit("#1a56b0", "M21 14a7 7 0 1 0 14 0a7 7 0 1 0-14 0z", "niebieski"),
}
_OTHER = Suit("#444", "M22 8h12v12h-12z", "")
_COLOURLESS = Suit("#222", "M28 5l3 6 6 3-6 3-3 6-3-6-6-3 6-3z", "")
_POLISH = {
    "seat": "gracz",
    "to move": "jego tura",
    "winner": "zwycięzca",
    "no cards": "bez kart",
    "top card": "na wierzchu",
    "draw pile": "stos doboru",
    "play pile": "stos gry",
    "colour": "kolor",
    "direction": "kierunek",
    "turn": "tura",
    "clockwise": "w lewo",
    "counterclockwise": "w prawo",
    "none": "brak",
    "scores": "punkty",
    "places": "miejsca",
    "match winner": "zwycięzca meczu",
} | {colour: suit.polish for colour, suit in SUITS.items()}

CARD_CSS = Markup("""
svg.card { width: 3.2rem; height: 4.46rem; flex: none; vertical-align: middle; }
svg.card text { font-family: system-ui, sans-serif; text-anchor: middle; }
.card-table { display: flex; flex-wrap: wrap; gap: .5rem 1.2rem; margin: .4rem 0; padding: .6rem; color: #222;
  background: #f1f4ee; border: 1px solid #ccd3c6; border-radius: .5rem; font: .8rem/1.35 system-ui, sans-serif;
  overflow-wrap: anywhere; break-inside: avoid; }
.card-table .centre { display: flex; gap: .7rem; align-items: flex-end; }
.card-table .cards { display: flex; flex-wrap: wrap; gap: .15rem; align-items: center; margin-top: .15rem; }
.card-table .more { padding: 0 .3rem; }
.card-table .facts { list-style: none; margin: 0; padding: 0; }
""")


def table_word(word: str, language: str) -> str:
    """A colour, a direction or a key of the table. One that only a house rule knows stays as it is written."""
    return _POLISH.get(word, word) if language == "pl" else word


def value_name(ruleset: Ruleset, value: str, language: str) -> str:
    """`Żarłok`: a kind of card, without the other names that follow it in brackets."""
    return ruleset.card_names[value].say(language).split(" (")[0].strip() or value


def card_svg(ruleset: Ruleset, card: str, language: str = "en") -> Markup:
    """One card. Its colour is also given as a sign and as a word."""
    name = _short(card)
    known = ruleset.cards.get(card) if isinstance(card, str) else None
    face = known or Card(None, None)
    value = _short(value_name(ruleset, face.value, language)) if face.value else name
    colour = table_word(face.colour, language) if face.colour else "" if face.value else "?"
    suit = SUITS.get(face.colour, _OTHER) if face.colour else _COLOURLESS
    return Markup(
        '<svg class="card" viewBox="0 0 56 78" role="img" aria-label="{label}" fill="{ink}"><title>{name}</title>'
        '<rect x="1" y="1" width="54" height="76" rx="6" fill="#fff" stroke="{ink}" stroke-width="2"/>'
        '<path d="{sign}"/><g font-weight="700">{value}</g>{colour}</svg>'
    ).format(
        label=f"{colour} {value}".strip() if language == "en" else f"{value} {colour}".strip(),
        name=name,
        ink=suit.ink,
        sign=suit.sign if face.value else "",
        value=_fitted(value, 53, 32) if len(value) <= 2 else _fitted(value, 47, 12),
        colour=_fitted(colour, 70, 10),
    )


def _fitted(text: str, baseline: int, size: int) -> Markup:
    text = text if len(text) <= 14 else text[:13] + "…"
    squeeze = Markup(' textLength="48" lengthAdjust="spacingAndGlyphs"') if len(text) * size > 80 else ""
    return Markup('<text x="28" y="{}" font-size="{}"{}>{}</text>').format(baseline, size, squeeze, text)


def _short(value: object) -> str:
    return printable(value, 40) if isinstance(value, str) else quoted(value)


def cards_html(ruleset: Ruleset, cards: object, language: str = "en") -> Markup:
    """A row of cards. A long one is cut short, and says by how many."""
    if not isinstance(cards, list | tuple):
        return Markup('<div class="cards">{}</div>').format(_short(cards))
    shown = cards if len(cards) <= LONG_HAND else cards[: LONG_HAND - 3]
    row = Markup("").join(card_svg(ruleset, card, language) for card in shown)
    if len(shown) < len(cards):
        row += Markup('<span class="more">+{}</span>').format(len(cards) - len(shown))
    return Markup('<div class="cards">{}</div>').format(row or table_word("no cards", language))


def table_html(ruleset: Ruleset, table: dict[str, Any], language: str = "en") -> Markup:
    """The top card, the facts that lie on the table, and the hands. What the table lacks is left out."""
    if not isinstance(table, dict):
        return Markup('<div class="card-table">{}</div>').format(_short(table))
    pile, hands = table.get("play_pile"), table.get("hands")
    top = table.get("top", pile[0] if isinstance(pile, list | tuple) and pile else None)
    centre = Markup("")
    if top is not None:
        centre = Markup("<div>{}{}</div>").format(
            table_word("top card", language), cards_html(ruleset, [top], language)
        )
    seats = hands[:MAX_SEATS] if isinstance(hands, list | tuple) else ()
    # The mover and the winner are marked at their seats, unless there is no such seat.
    marked = {key: table[key] for key in ("turn", "winner") if _is_seat(table.get(key), len(seats))}
    facts = Markup("").join(
        Markup("<li>{}: {}</li>").format(table_word(key.replace("_", " "), language), value)
        for key, value in _facts(ruleset, table, language).items()
        if key not in marked
    )
    parts = [Markup('<div class="centre">{}<ul class="facts">{}</ul></div>').format(centre, facts)]
    for seat, hand in enumerate(seats):
        role = "winner" if marked.get("winner") == seat else ""
        role = "to move" if marked.get("turn") == seat and "winner" not in marked else role
        label = Markup("<b>{} {}, {}</b>" if role else "{} {}")
        label = label.format(table_word("seat", language), seat, table_word(role, language))
        parts.append(Markup('<div class="seat">{}{}</div>').format(label, cards_html(ruleset, hand, language)))
    return Markup('<div class="card-table">{}</div>').format(Markup("").join(parts))


def _is_seat(value: object, seats: int) -> bool:
    return type(value) is int and 0 <= value < seats


def _facts(ruleset: Ruleset, table: dict[str, Any], language: str) -> dict[str, str]:
    facts = {}
    for pile in ("draw_pile", "play_pile"):
        if isinstance(table.get(pile), list | tuple):
            facts[pile] = str(len(table[pile]))
        elif pile in table or f"{pile}_size" in table:
            facts[pile] = _short(table.get(pile, table.get(f"{pile}_size")))
    for variable in ruleset.variables.values():
        if variable.key and variable.key in table and (table[variable.key] is not None or variable.loaded):
            value = table[variable.key]
            values = value[:MAX_SEATS] if variable.each_seat and isinstance(value, list | tuple) else [value]
            facts[variable.key] = ", ".join(table_word("none" if v is None else _short(v), language) for v in values)
    if not isinstance(table.get("hands", []), list | tuple):
        facts["hands"] = _short(table["hands"])
    return facts
