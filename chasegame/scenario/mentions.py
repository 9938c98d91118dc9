"""Finds and changes the ids that set pieces name, in tables as they were written."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from chasegame.words import fold

GAINED, LOST = ("gain",), ("lose", "spends")
THINGS = (*GAINED, *LOST, "when", "either", "unless")
RUNNERS = ("owner", "who", "whom", "arrives", "leaves")


def mentioned(value: object, keys: Collection[str]) -> Iterator[str]:
    """Under any of these keys, at any depth."""
    if isinstance(value, list | tuple):
        for each in value:
            yield from mentioned(each, keys)
    elif isinstance(value, Mapping):
        for key, inner in value.items():
            if fold(key) in keys:
                names = inner if isinstance(inner, list) else [inner]
                yield from (fold(name) for name in names if isinstance(name, str))
            yield from mentioned(inner, keys)


def renamed(value: Any, keys: Collection[str], names: Mapping[str, str], named: bool = False) -> Any:
    if isinstance(value, list):
        return [renamed(each, keys, names, named) for each in value]
    if isinstance(value, Mapping):
        return {key: renamed(inner, keys, names, fold(key) in keys) for key, inner in value.items()}
    return names.get(fold(value), value) if named and isinstance(value, str) else value
