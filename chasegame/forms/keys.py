"""Reads and joins TOML tables whose keys may be spelled in any way."""

from collections.abc import Callable
from typing import Any

from chasegame.forms.spot import Data
from chasegame.words import fold

SKILL_ALIASES = {"perception": "notice"}


def spelled(table: Data, name: str) -> str:
    """The key as this table spells it."""
    return name if name in table else next((key for key in table if fold(key) == name), name)


def value_of(table: object, name: str) -> Any:
    return table.get(spelled(table, name)) if isinstance(table, dict) else None


def picked(table: Data, wanted: Callable[[str], bool]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if wanted(fold(key))}


def merged(base: Any, changes: Any) -> Any:
    """Tables are merged key by key. Anything else, lists included, is replaced."""
    if not (isinstance(base, dict) and isinstance(changes, dict)):
        return changes
    folded = {fold(key): value for key, value in base.items()}
    changed = {SKILL_ALIASES.get(name, name) for name in map(fold, changes)}
    kept = picked(base, lambda name: SKILL_ALIASES.get(name, name) not in changed)
    return kept | {key: merged(folded.get(fold(key)), value) for key, value in changes.items()}
