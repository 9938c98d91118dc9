"""A form as a JSON Schema, in Draft 4 because that is what TOML editors read."""

from dataclasses import MISSING
from typing import Any

from chasegame.forms.form import Form, Key
from chasegame.forms.keys import SKILL_ALIASES
from chasegame.forms.kinds import (
    Flag,
    Id,
    Kind,
    ListOf,
    MapOf,
    Named,
    Skill,
    Span,
    Text,
    Whole,
    Word,
)

Schema = dict[str, Any]


def schema(form: Form, title: str) -> Schema:
    whole = {"$schema": "http://json-schema.org/draft-04/schema#", "title": title, **_table(form, False)}
    unless = [{"anyOf": [_only_known(form, key), {"required": [key]}]} for key in ("skills", "include")]
    return whole | {"allOf": unless}


def _only_known(kind: Kind, lacking: str) -> Schema:
    """What more is asked of a file that adds no skills of its own, or includes no kit."""
    match kind:
        case Form():
            inner = {entry.name: _only_known(entry.kind, lacking) for entry in kind.keys.values()}
            return (
                {"properties": found} if (found := {key: each for key, each in inner.items() if each}) else {}
            )
        case ListOf():
            return {"items": item} if (item := _only_known(kind.kind, lacking)) else {}
        case Named() if lacking == "include" and kind.shelf and kind.names():
            return {"enum": list(kind.names())}
        case Skill() if lacking == "skills":
            return {"enum": [*kind.words, *SKILL_ALIASES]}
        case MapOf() if lacking == "skills" and kind.noun == "skill":
            return {
                "properties": {name: {} for name in (*kind.keys, *kind.aliases)},
                "additionalProperties": False,
            }
    return {}


def written_default(entry: Key) -> object:
    """The default as an author would write it, or None if it only stands for the key's absence."""
    default, kind = entry.default, entry.kind
    if default is MISSING or default is None or default in ("", (), {}):
        return None
    if isinstance(kind, Word) and isinstance(default, int):
        return kind.words[default]
    if isinstance(kind, Whole) and isinstance(default, int) and default < kind.least:
        return None
    return default if isinstance(default, int) else str(default)


def _table(form: Form, supplied: bool) -> Schema:
    """`supplied`: a ready-made may fill in whatever this table lacks."""
    properties = {}
    for entry in form.keys.values():
        inner = entry.kind
        found = _table(inner, supplied or bool(form.base)) if isinstance(inner, Form) else _value(inner)
        default = written_default(entry)
        properties[entry.name] = {"description": entry.about, **found}
        if default is not None:
            properties[entry.name]["default"] = default
    table: Schema = {"type": "object", "properties": properties, "additionalProperties": False}
    if form.required and not supplied:
        required = {"required": [entry.name for entry in form.required]}
        table |= {"anyOf": [required, {"required": [form.base]}]} if form.base else required
    return table


def _value(kind: Kind) -> Schema:
    match kind:
        case Form():
            return _table(kind, False)
        case Whole():
            return {"type": "integer", "minimum": kind.least, "maximum": kind.most}
        case Span():
            return {"type": "array", "items": _value(kind.ends), "minItems": 2, "maxItems": 2}
        case Flag():
            return {"type": "boolean"}
        case Text() if not kind.schema:
            return {"type": "string", "minLength": 1, "maxLength": kind.most}
        case Named() if kind.names():
            known = {"enum": list(kind.names())}
            return {"anyOf": [known, {"type": "string"}]} if kind.shelf else known
        case Skill():
            return {"anyOf": [{"enum": list(kind.words)}, {"type": "string"}]}
        case Word():
            return {"enum": list(kind.words)}
        case Id():
            return {"type": "string", "minLength": 1}
        case ListOf():
            item = _value(kind.kind)
            many = {"type": "array", "items": item, "minItems": kind.least, "maxItems": kind.most}
            return {"anyOf": [many, item]} if kind.lone or isinstance(kind.kind, Text | Id | Word) else many
        case MapOf() if kind.keys:
            properties = {name: _value(kind.kind) for name in kind.keys}
            others = _value(kind.kind) if kind.noun == "skill" else False
            return {"type": "object", "properties": properties, "additionalProperties": others}
        case MapOf():
            return {"type": "object", "additionalProperties": _value(kind.kind)}
    return dict(kind.schema)
