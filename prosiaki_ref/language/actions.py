"""An action in its three forms: a tuple for the engine, a mapping for the wire, and words for people."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from .deck import spelled
from .errors import Place, SpecError, Word, closest, place_of, plain, quoted, unknown
from .ruleset import Field, Procedure, Ruleset
from .shapes import MAX_NUMBER
from .tree import FLAG, Type

MAX_SENTENCE = 1000

Action = tuple[Any, ...]
"""The type, the seat, then the other fields in the ruleset's order."""


def read_value(ruleset: Ruleset, kind: Type, value: object, seats: int, place: Place | None = None) -> Any:
    place = place_of(value) or place
    if isinstance(value, dict | list | tuple):
        raise SpecError(place, f"expected {kind}, found a list or mapping")
    text = quoted(value) if isinstance(value, int) and abs(value) > 10**60 else plain(str(value))
    if kind.optional and (value is None or (text in ("none", "nobody") and text not in kind.values)):
        return None
    if kind.kind == "flag":
        return spelled("flag", text, ("true", "false", "yes", "no"), place) in ("true", "yes")
    if kind.kind in ("card", "choice"):
        known = ruleset.cards if kind.kind == "card" else kind.values
        return spelled(kind.name or kind.kind, "nothing" if value is None else value, known, place)
    if not re.fullmatch(r"-?[0-9]{1,9}", text) or abs(int(text)) > MAX_NUMBER:
        raise SpecError(place, f"expected {kind} (a whole number up to {MAX_NUMBER}), found {quoted(value)}")
    if kind.kind == "seat" and not 0 <= int(text) < seats:
        raise SpecError(place, f"there is no seat {text}: the seats are 0 to {seats - 1}")
    return int(text)


def read_action(ruleset: Ruleset, written: object, seats: int) -> Action:
    """From words (a seat, a verb, then the fields) or from the wire form."""
    place = place_of(written)
    if isinstance(written, str):
        written = _from_words(ruleset, written if isinstance(written, Word) else Word(written))
    if not isinstance(written, Mapping) or not isinstance(written.get("type"), str):
        raise SpecError(
            place, f"an action is a sentence such as {_sample(ruleset)}, or a mapping with `type` and `seat`"
        )
    procedure = ruleset.actions[spelled("action", written["type"], ruleset.actions, place)]
    keys = {field.key for field in procedure.fields} | {"type"}
    for key in written:
        # On the wire unknown keys are ignored; in a file they are mistakes.
        if key not in keys and isinstance(key, Word):
            raise unknown("key", key, keys)
    values = []
    for field in procedure.fields:
        if written.get(field.key) is not None:
            values.append(read_value(ruleset, field.type, written[field.key], seats, place))
        elif not field.can_be_left_out:
            raise SpecError(place, f"{procedure.name} needs its {field.key}")
        else:
            values.append(field.type.default)
    return (procedure.name, *values)


def _sample(ruleset: Ruleset) -> str:
    return quoted(f"0 {min(ruleset.actions.values(), key=lambda action: len(action.fields)).verb.en}")


def _from_words(ruleset: Ruleset, text: Word) -> dict[str, str]:
    words = _words(text)
    if len(words) < 2:
        raise SpecError(text.place, f"{quoted(text)} is not an action; did you mean something like {_sample(ruleset)}?")
    seat, *rest = words
    procedure = _take_verb(ruleset, rest)
    wire, fields = {"seat": seat}, list(procedure.fields[1:])
    while rest:
        field = _take_field_word(fields, rest) or _field_of_bare_word(fields, rest[0])
        fields.remove(field)
        if field.type != FLAG and not rest:
            raise SpecError(words[-1].place, f"{field.key} is missing after this")
        wire[field.key] = Word("yes") if field.type == FLAG else rest.pop(0)
    return {"type": procedure.name, **wire}


def _words(text: Word) -> list[Word]:
    """Each with its own place. The word `seat` adds nothing, and is left out."""
    if len(text) > MAX_SENTENCE:
        raise SpecError(text.place, f"an action is longer than the limit of {MAX_SENTENCE} characters")
    words = []
    for found in re.finditer(r"[^\s,]+", text.rstrip(". ")):
        if plain(found[0]) != "seat":
            words.append(Word(found[0]))
            words[-1].place = text.at(found.start())
    return words


def _take(phrase: str, words: list[Word]) -> bool:
    """Removes the phrase from the front of the words, if it stands there."""
    parts = [part for part in plain(phrase).replace(",", " ").split() if part != "seat"]
    if not parts or [plain(each) for each in words[: len(parts)]] != parts:
        return False
    del words[: len(parts)]
    return True


def _take_verb(ruleset: Ruleset, words: list[Word]) -> Procedure:
    verbs = {form: each for each in ruleset.actions.values() for form in _verbs(each.name, each.verb.en)}
    verbs |= {each.verb.en: each for each in ruleset.actions.values()}
    for verb in sorted(verbs, key=len, reverse=True):
        if _take(verb, words):
            return verbs[verb]
    raise unknown("action", words[0], [each.verb.en for each in ruleset.actions.values()])


def _take_field_word(fields: list[Field], words: list[Word]) -> Field | None:
    for field in fields:
        if _take(field.word.en if field.word else field.key, words) or _take(field.key, words):
            return field
    return None


def _field_of_bare_word(fields: list[Field], word: Word) -> Field:
    """A bare word is the next field's value, unless it looks more like a slip in a field's own word."""
    field = next((each for each in fields if each.type != FLAG), None)
    values, own = field.type.values if field else (), [each.word.en for each in fields if each.word]
    if field is None or (values and closest(word, [*values, *own]) in set(own) - set(values)):
        raise unknown("word", word, [each.word.en if each.word else each.key for each in fields])
    return field


def _verbs(name: str, verb: str) -> list[str]:
    return [name, verb, verb.split()[0] if verb.split() else name, re.sub("(_|$)", r"s\1", name, count=1)]


def to_wire(ruleset: Ruleset, action: Action) -> dict[str, Any]:
    wire = {"type": action[0]}
    for field, value in zip(ruleset.actions[action[0]].fields, action[1:], strict=True):
        if value is not None and value is not False:
            wire[field.key] = value
    return wire


def to_words(ruleset: Ruleset, action: Action, language: str = "en") -> str:
    procedure = ruleset.actions[action[0]]
    words = [str(action[1]), procedure.verb.say(language)]
    for field, value in zip(procedure.fields[1:], action[2:], strict=True):
        if value is not None and value is not False:
            words += [field.word.say(language)] if field.word else [field.key] if field.can_be_left_out else []
            words += [] if value is True else [str(value)]
    return " ".join(words)
