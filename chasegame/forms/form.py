"""A form is a frozen dataclass whose fields say which keys a TOML table has.

Give each a docstring: for a class with none, dataclasses makes one from its signature, and slows the launch.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, field, fields
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from chasegame.folders import shipped
from chasegame.forms.keys import value_of
from chasegame.forms.kinds import TABLE, Base, Flag, Home, Kind, ListOf, MapOf, Stray, entries, shown, stray
from chasegame.forms.spot import Data, Problem, Spot
from chasegame.words import fold, listed

_Check = TypeVar("_Check", bound=Callable[[Any, Spot], None])


class Key(NamedTuple):
    name: str  # as authors write it
    kind: Kind
    about: str
    default: object = MISSING
    group: str = ""  # the field that gathers it with others, if it has no field of its own


def key(kind: Kind, about: str, default: object = MISSING) -> Any:
    """A field read from the key of the same name. Without a default, the key is required."""
    described = {"kind": kind, "about": about, "default": default}
    if isinstance(default, dict):
        return field(default_factory=default.copy, metadata=described)
    return field(default=default, metadata=described)


def subtables(forms: Callable[[], Mapping[str, type]], about: str) -> Any:
    """A field that gathers optional subtables, whose names are not known until a file is read."""
    return field(default_factory=dict, metadata={"forms": forms, "about": about})


def cross_check(*names: str) -> Callable[[_Check], _Check]:
    """Marks a method `(self, spot)` that compares some fields. It runs if those were read without fault."""

    def marked(method: _Check) -> _Check:
        vars(method)["compares"] = frozenset(names)
        return method

    return marked


class Section(NamedTuple):
    """One of the tables that a file can have."""

    path: tuple[str, ...]
    form: "Form"
    repeats: bool = False

    @property
    def header(self) -> str:
        return ("[[{}]]" if self.repeats else "[{}]").format(".".join(self.path))


class Form(Kind):
    """Reads a table into its dataclass. A value that was reported becomes None, so later checks can run."""

    wants = TABLE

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

    @cached_property
    def required(self) -> list[Key]:
        return [entry for entry in self.keys.values() if entry.default is MISSING]

    @cached_property
    def base(self) -> str:
        return next((entry.name for entry in self.keys.values() if isinstance(entry.kind, Base)), "")

    @cached_property
    def checks(self) -> list[Any]:
        members = [member for shape in self.shape.__mro__[:-1] for member in vars(shape).values()]
        return [member for member in members if hasattr(member, "compares")]

    def sections(self, path: tuple[str, ...] = (), repeats: bool = False) -> Iterator[Section]:
        """This table and every one below it."""
        yield Section(path, self, repeats)
        for entry in self.keys.values():
            match entry.kind:
                case Form() as form:
                    yield from form.sections((*path, entry.name))
                case ListOf(kind=Form() as form):
                    yield from form.sections((*path, entry.name), True)
                case MapOf(kind=Form() as form, keys=names):
                    for name in names:
                        yield from form.sections((*path, entry.name, name))

    @cached_property
    def homes(self) -> dict[str, list[Home]]:
        found: dict[str, list[Home]] = {}
        for table in self.sections():
            path = tuple(map(fold, table.path))
            where = f"under {table.header}" if path else "at the top of the file, above the first [table]"
            for name, entry in table.form.keys.items():
                found.setdefault(name, []).append(Home(path, where, table.repeats))
                for word in entry.kind.keys if isinstance(entry.kind, MapOf) else ():
                    inside = f"in {entry.name} = {{ ... }}" + (f" {where}" if path else "")
                    found.setdefault(word, []).append(Home((*path, name), inside))
        return found

    def read(self, value: object, spot: Spot) -> Any:
        if isinstance(value, list) and value and isinstance(value[0], dict) and spot.path[-1] == spot.name:
            spot.report(f"There is only one {spot.name}, so it takes single brackets: [{spot.header}].")
            value = value[0]
        if isinstance(value, str) and self.base and len(value) <= 40:
            return spot.report(
                f"{spot.name} takes a table, not a name. Write {{ {self.base} = {shown(value)} }}."
            )
        if not isinstance(value, dict):
            header = Section((spot.header,), self, isinstance(spot.path[-1], int)).header
            return spot.report(f"{spot.name} cannot be {shown(value)}. Write it as keys under {header}.")
        given: dict[str, Any] = {}
        faulty: set[str] = set()
        written = set(map(fold, value))
        # An unknown ready-made has been reported, and might have supplied anything.
        unfinished = self.base and self.base in written
        for name, item, here in entries(value, spot):
            before = len(spot.problems)
            if entry := self.keys.get(name):
                skipped = unfinished and entry.group
                self._keep(given, entry, None if skipped else entry.kind.read(item, here))
                if len(spot.problems) > before:
                    self._explain(name, item, spot)
            else:
                advice, meant = self._stray(name, item, written, spot)
                here.report(f"There is no key called {here.name} here. {advice}")
                if not meant or meant in written:
                    continue
                self._keep(given, entry := self.keys[meant], None)
            if len(spot.problems) > before:
                faulty.add(entry.group or entry.name)
        for entry in self.required:
            if entry.name not in given:
                given[entry.name] = None
                faulty.add(entry.name)
                if not unfinished:
                    spot.report(_lacking(entry, spot) + self._perhaps_based(value, spot))
        if "written" in self.shape.__dataclass_fields__:  # type: ignore[attr-defined]
            given["written"] = value
        filled = self.shape(**given)
        for check in self.checks:
            if faulty.isdisjoint(check.compares):
                check(filled, spot)
        return filled

    def _advice(self) -> Iterator[Mapping[str, Any]]:
        return (shipped("instead").get(shape.__name__, {}) for shape in self.shape.__mro__)

    def _stray(self, name: str, value: object, written: set[str], spot: Spot) -> Stray:
        for names, advice in (pair for table in self._advice() for pair in table.items()):
            if name in names.split() and isinstance(advice, str):
                if " " in advice:
                    return Stray(advice)
                if fold(advice) in self.keys.keys() - written:
                    return Stray(f"Did you mean {advice}?", fold(advice))
        found = stray(name, [each.name for each in self.keys.values()], spot)
        if not found.meant and (headers := _headers(name, value, spot)):
            return Stray(f"Write it under the header {listed(headers, 'or')}.")
        return found

    def _perhaps_based(self, table: Data, spot: Spot) -> str:
        """For a table that has a ready-made's id, and lacks what the ready-made would have given."""
        kind, name = self.base and self.keys[self.base].kind, value_of(table, "id")
        if isinstance(kind, Base) and name in (*spot.own.get(kind.shelf, ()), *kind.names()):
            return f' Or did you mean {self.base} = "{name}"?'
        return ""

    def _explain(self, name: str, value: object, spot: Spot) -> None:
        """Adds to what has just been reported of a key's value."""
        more = [table.get("values", {}).get(name) for table in self._advice()]
        if isinstance(value, str) and (other := self.keys.get(fold(value))) and isinstance(other.kind, Flag):
            more = [f"{other.name} is a key of its own: write {other.name} = true."]
        path, message = spot.problems[-1]
        spot.problems[-1] = Problem(path, " ".join([message, *filter(None, more)]))

    @staticmethod
    def _keep(given: dict[str, Any], entry: Key, value: object) -> None:
        (given.setdefault(entry.group, {}) if entry.group else given)[entry.name] = value


def _headers(name: str, value: object, spot: Spot) -> list[str]:
    """For a list of tables that is at home elsewhere: the headers most like the one that was written."""
    if not (spot.root and isinstance(value, list) and value and isinstance(value[0], dict)):
        return []
    wrote = {name, *map(fold, spot.header.split("."))}
    unlike = {
        table.header: (len(wrote.difference(map(fold, table.path))), len(table.path))
        for table in spot.root.sections()
        if table.repeats and fold(table.path[-1]) in (name, *([*wrote] if table.path[0] == name else ()))
    }
    return [header for header in unlike if unlike[header] == min(unlike.values())][:3]


def _lacking(entry: Key, spot: Spot) -> str:
    table = "The file"
    if spot.path:
        table = f"This [[{spot.header}]] entry" if isinstance(spot.path[-1], int) else f"[{spot.header}]"
    match entry.kind:
        case Form():
            return f"{table} needs a [{spot.at(entry.name).header}] table. {entry.about}"
        case ListOf(kind=Form()):
            return f"{table} needs at least one [[{spot.at(entry.name).header}]] table. {entry.about}"
    return f"{table} needs {entry.name}: {entry.kind.wants}."
