"""Alters a scenario's data by its keys. An entry of a list is named by its id."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from chasegame.forms.form import Form
from chasegame.forms.keys import id_in, spelled, value_of
from chasegame.forms.kinds import Kind, ListOf, MapOf, shown, suggestion
from chasegame.forms.spot import Data, Path, Spot
from chasegame.words import fold, nearest


class Keys(Kind):
    """Keys of some other table, which are checked once they are in it."""

    wants = "a table"
    schema = {"type": "object"}

    def read(self, value: object, spot: Spot) -> Any:
        return value if isinstance(value, dict) else self.reject(value, spot)


def inner(kind: Kind | None, name: str) -> tuple[Kind | None, Any]:
    """The kind of a key's value, and what it counts as when it is not written."""
    if isinstance(kind, Form) and (entry := kind.keys.get(fold(name))):
        return entry.kind, entry.default
    if isinstance(kind, MapOf):
        return kind.kind, kind.absent
    return (kind.kind, 0) if isinstance(kind, ListOf) else (None, 0)


def _spelling(table: Data, name: str, aliases: Mapping[str, str]) -> str:
    """The key as this table has it, perhaps under another name."""
    name = aliases.get(name, name)
    return next((key for key in table if aliases.get(fold(key)) == name), None) or spelled(table, name)


def _position(entries: Sequence[Any], name: str, spot: Spot) -> int | None:
    if fold(name) in (ids := [*map(id_in, entries)]):
        return ids.index(fold(name))
    advice = suggestion(name, ids) if ids else "There are none."
    spot.report(f'Nothing here has the id "{name}". {advice}')
    return None


def _misrouted(form: Form, table: Data, name: str, value: object) -> str:
    """Advice on a path with a step too few or too many."""
    for key, inside in table.items():
        if isinstance(inside, list) and fold(name) in map(id_in, inside):
            return f"Name its list first: {key}.{name}."
        if isinstance(inside, dict) and fold(name) == id_in(inside):
            return f"Write {key} in its place."
    for key, entry in form.keys.items():
        if isinstance(entry.kind, MapOf) and fold(name) in entry.kind.keys:
            return f"It goes in {key}: write {key}.{name}."
    fitting = isinstance(value, dict) and value and all(fold(key) in form.keys for key in value)
    return "Leave it out of the path." if fitting and not nearest(fold(name), form.keys) else ""


def altered(old: Any, new: Any, kind: Kind | None, adding: bool, spot: Spot) -> Any:
    """A copy of `old`. A change that does not fit is reported, and left out."""
    if isinstance(new, dict) and isinstance(kind, ListOf):
        entries = list(old) if isinstance(old, list) else []
        for name, value in new.items():
            if (at := _position(entries, name, spot.at(name))) is not None:
                entries[at] = altered(entries[at], value, kind.kind, adding, spot.at(name))
        return entries
    if isinstance(new, dict):
        table = dict(old) if isinstance(old, dict) else {}
        for name, value in new.items():
            held, default = inner(kind, name)
            if held is None and isinstance(kind, Form) and (advice := _misrouted(kind, table, name, value)):
                spot.at(name).report(f"There is no key called {spot.at(name).name} here. {advice}")
                continue
            written = _spelling(table, fold(name), kind.aliases if kind else {})
            table[written] = altered(table.get(written, default), value, held, adding, spot.at(name))
        return table
    if not adding:
        return new
    if kind and (total := kind.plus(old, new)) is not None:
        return total
    if isinstance(new, list):
        return [*([old] if isinstance(old, str) else old if isinstance(old, list) else ()), *new]
    if type(new) is int and type(old) is int:
        return old + new
    if type(new) is int:
        spot.report(f"{spot.name} has no number to add to. Use set instead.")
    elif isinstance(new, float):
        spot.report(f'add takes a whole number, or dice such as "1D+2", not {shown(new)}.')
    else:
        spot.report(f"add takes whole numbers, dice codes and lists, not {shown(new)}. Use set instead.")
    return old


def without(old: Any, names: Sequence[str], spot: Spot) -> Any:
    name, *rest = names
    at: Any
    if isinstance(old, list):
        at = _position(old, name, spot)
    elif (at := spelled(old, fold(name)) if value_of(old, fold(name)) is not None else None) is None:
        spot.report(f"The scenario has no {name} there to remove.")
    if at is None:
        return old
    new = old.copy()
    if rest:
        new[at] = without(old[at], rest, spot)
    else:
        del new[at]
    return new


def by_ids(data: Any, path: Path) -> Iterator[str | int]:
    """A path as a change would spell it."""
    for step in path:
        if isinstance(step, str):
            data = value_of(data, fold(step))
            yield step
        else:
            data = data[step] if isinstance(data, list) and step < len(data) else None
            yield str(value_of(data, "id") or "") or step
