"""A form is a frozen dataclass whose fields say which keys a TOML table has."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, field, fields
from functools import cached_property
from typing import Any, NamedTuple

from chasegame.forms.kinds import Kind, Spot, entries, suggestion
from chasegame.words import fold


class Key(NamedTuple):
    name: str  # as authors write it
    kind: Kind
    about: str
    default: object = MISSING
    group: str = ""  # the field that gathers it with others, if it has no field of its own


def key(kind: Kind, about: str, default: object = MISSING) -> Any:
    """A field read from the key of the same name. Without a default, the key is required."""
    described = {"kind": kind, "about": about, "default": default}
    if default is MISSING:
        return field(metadata=described)
    return field(default_factory=lambda: default, metadata=described)


def subtables(forms: Callable[[], Mapping[str, type]], about: str) -> Any:
    """A field that gathers optional subtables, whose names are not known until a file is read."""
    return field(default_factory=dict, metadata={"forms": forms, "about": about})


class Form(Kind):
    """Reads a table into its dataclass. A value that was reported becomes None, so later checks can run."""

    wants = "a table"

    def __init__(self, shape: type) -> None:
        self.shape = shape

    @cached_property
    def keys(self) -> dict[str, Key]:
        found = []
        for slot in fields(self.shape):
            if "kind" in slot.metadata:
                found.append(Key(slot.name, **slot.metadata))
            elif "forms" in slot.metadata:
                about, forms = slot.metadata["about"], slot.metadata["forms"]()
                found += [Key(name, Form(shape), about, None, slot.name) for name, shape in forms.items()]
        return {fold(entry.name): entry for entry in found}

    def read(self, value: object, spot: Spot) -> Any:
        if not isinstance(value, dict):
            return self.reject(value, spot)
        given: dict[str, Any] = {}
        for name, item, here in entries(value, spot):
            if (entry := self.keys.get(name)) is None:
                here.report(f"There is no key called {here.name} here. {suggestion(name, self.keys)}")
            elif entry.group:
                given.setdefault(entry.group, {})[entry.name] = entry.kind.read(item, here)
            else:
                given[entry.name] = entry.kind.read(item, here)
        for entry in self.keys.values():
            if entry.default is MISSING and entry.name not in given:
                spot.report(f"{spot.name} needs {entry.name}: {entry.kind.wants}.")
                given[entry.name] = None
        return self.shape(**given)
