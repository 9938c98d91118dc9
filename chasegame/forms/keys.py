"""Reads and joins TOML tables whose keys may be spelled in any way."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from chasegame.forms.spot import Data
from chasegame.words import fold

SKILL_ALIASES = {"perception": "notice"}


def spelled(table: Data, name: str) -> str:
    """The key as this table spells it."""
    return name if name in table else next((key for key in table if fold(key) == name), name)


def value_of(table: object, name: str) -> Any:
    return table.get(spelled(table, name)) if isinstance(table, dict) else None


def list_of(table: object, name: str) -> list[Any]:
    """A lone value counts as a list of one."""
    value = value_of(table, name)
    return value if isinstance(value, list) else [] if value is None else [value]


def id_in(table: object) -> str:
    return fold(str(value_of(table, "id")))


def picked(table: Data, wanted: Callable[[str], bool]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if wanted(fold(key))}


def only(table: Data, *names: str) -> dict[str, Any]:
    return picked(table, lambda name: name in names)


def omitting(table: Data, *names: str) -> dict[str, Any]:
    return picked(table, lambda name: name not in names)


def nested(path: Sequence[str], value: object) -> Any:
    """The table that `a.b.c = value` makes."""
    return {path[0]: nested(path[1:], value)} if path else value


def leaves(table: Data, *path: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value that is no table, with its dotted keys."""
    for key, value in table.items():
        yield from leaves(value, *path, key) if isinstance(value, dict) else [((*path, key), value)]


def merged(base: Any, changes: Any) -> Any:
    """Tables are merged key by key. Anything else, lists included, is replaced."""
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    folded = {fold(key): value for key, value in base.items()}
    changed = {SKILL_ALIASES.get(name, name) for name in map(fold, changes)}
    kept = picked(base, lambda name: SKILL_ALIASES.get(name, name) not in changed)
    return kept | {key: merged(folded.get(fold(key)), value) for key, value in changes.items()}
