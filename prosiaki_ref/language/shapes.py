"""The keys of a ruleset file. The published JSON Schema comes from these."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, WithJsonSchema, model_validator

from .errors import SpecError, Word, place_of, quoted, unknown

MAX_NUMBER = 10_000
MAX_SEATS = 20


def _phrase(value: Any) -> Word:
    if not isinstance(value, str | int):
        raise ValueError("it should be text")
    return value if isinstance(value, Word) else Word(value)


def _name(value: Any) -> Word:
    name = _phrase(value)
    if not re.fullmatch(r"[a-z0-9_][a-z0-9_.-]{0,59}", name):
        raise SpecError(name.place, f"{quoted(name)} is not a name: use up to 60 of a-z, 0-9 and _")
    return name


def _count(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"\d{12,}", value):
        raise ValueError(f"it should be at most the limit of {MAX_NUMBER}")
    return value


def _one_or_more(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


Phrase = Annotated[Word, PlainValidator(_phrase), WithJsonSchema({"type": ["string", "integer", "boolean"]})]
Name = Annotated[Word, PlainValidator(_name), WithJsonSchema({"type": ["string", "integer"]})]
Count = Annotated[int, Field(ge=0, le=MAX_NUMBER), BeforeValidator(_count)]
Names = Annotated[list[Name], BeforeValidator(_one_or_more, json_schema_input_type=Name | list[Name])]
Phrases = Annotated[list[Phrase], BeforeValidator(_one_or_more, json_schema_input_type=Phrase | list[Phrase])]
Mark = Literal["printed", "inferred", "convention", "ruling", "house"]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        keys = {field.alias or name: field for name, field in cls.model_fields.items()}
        for key in data:
            if key not in keys and cls.model_config["extra"] == "forbid":
                raise unknown("key", key, keys)
        # A section whose lines are all commented out is the same as none.
        return {k: v for k, v in data.items() if v is not None or k not in keys or keys[k].is_required()}


class Translated(Shape):
    en: Phrase
    pl: Phrase | None = None

    def say(self, language: str) -> str:
        return str(self.pl if language == "pl" and self.pl else self.en)


def _text(value: Any) -> Any:
    return {"en": value} if isinstance(value, str) else value


Text = Annotated[Translated, BeforeValidator(_text, json_schema_input_type=str | Translated)]


class Note(Translated):
    mark: Mark


class CardShape(Shape):
    name: Text | None = None
    coloured: bool = True


class VariableShape(Shape):
    type: Phrase
    means: Text
    each: Literal["seat"] | None = None
    start: Phrase | None = None
    key: Name | None = None
    extension: Name | None = None
    loaded: bool = True
    carried: bool = False
    final: bool = False


class HistoryShape(Shape):
    type: Phrase
    means: Text
    each: Literal["seat"] | None = None
    after: dict[Name, Phrase]


class FieldShape(Shape):
    type: Phrase
    key: Name | None = None
    word: Text | None = None
    offered: Phrase | None = None


class ProcedureShape(Shape):
    verb: Text | None = None
    means: Text | None = None
    fields: dict[Name, FieldShape] = {}
    fixed: dict[Name, Phrase] = {}
    steps: list[Name] = []
    does: dict[Name, Phrases] = {}


class DefinitionShape(Shape):
    of: Annotated[dict[Name, Phrase], Field(max_length=1)] = {}
    body: Phrase = Field(alias="is")
    rule: Name | None = None
    means: Text | None = None


class RulingShape(Shape):
    text: Text | None = None
    values: dict[Name, Text] = {}
    settled: Name | None = None
    quiet: bool = False


def _ruling(value: Any) -> Any:
    return {"settled": value} if isinstance(value, str) else value


def _source(value: Any) -> Any:
    source = {value: ""} if isinstance(value, str) else value
    marks = ("printed", "inferred", "convention", "ruling", "house")
    for mark in source if isinstance(source, dict) else ():
        if mark not in marks:
            raise unknown("source mark", mark, marks, place_of(mark))
    return source


Source = Annotated[dict[Mark, Phrase], Field(min_length=1, max_length=1)]


class ClauseShape(Shape):
    action: Names = []
    event: Name | None = None
    extend: Name | None = None
    step: Name | None = None
    when: Phrase | None = None
    allow: Phrase | None = None
    require: Phrase | None = None
    then: Phrases = []
    instead_of: Names = []
    also: Phrase | None = Field(None, alias="with")
    concerns: Phrase | None = None


class RuleShape(Shape):
    id: Name
    source: Annotated[Source, BeforeValidator(_source, json_schema_input_type=Mark | Source)] = {"house": Word()}
    text: Text
    notes: list[Note] = []
    card: Name | None = None
    law: Literal["deck", "conservation", "refusal"] | None = None
    clauses: list[ClauseShape] = []
    examples: list[Any] = Field([], description="Scenarios")


class ClaimShape(Shape):
    after: Names
    outcome: Literal["accepted", "refused", "any"] = "accepted"
    given: Phrase | None = None
    then: Phrase


class TheoremShape(Shape):
    id: Name
    text: Text
    about: Names = []
    always: Phrase | None = None
    steps: list[ClaimShape] = []


class RulesetFile(Shape):
    format: int = 1
    name: Phrase | None = None
    title: Text | None = None
    extends: Phrase | None = None
    include: list[Phrase] = []
    remove: Names = []
    players: Annotated[list[Count], Field(min_length=2, max_length=2)] | None = None
    colours: list[Name] | None = None
    cards: dict[Name, CardShape] = {}
    deck: dict[Phrase, Count] = {}
    constants: dict[Name, Count] = {}
    choices: dict[Name, Annotated[list[Name], Field(min_length=1)]] = {}
    variables: dict[Name, VariableShape] = {}
    loadable: Phrase | None = None
    over: Phrase | None = None
    definitions: dict[Name, DefinitionShape] = {}
    actions: dict[Name, ProcedureShape] = {}
    deal: ProcedureShape | None = None
    events: dict[Name, ProcedureShape] = {}
    rulings: dict[
        Name, Annotated[RulingShape, BeforeValidator(_ruling, json_schema_input_type=Name | RulingShape)]
    ] = {}
    rules: list[RuleShape] = []
    history: dict[Name, HistoryShape] = {}
    theorems: list[TheoremShape] = []
