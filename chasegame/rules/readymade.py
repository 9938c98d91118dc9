"""The shipped runners and obstacle decks, as the tables that an author would have written."""

from functools import cache
from typing import Any

from chasegame.folders import CONTENT, shipped

Entry = dict[str, Any]


@cache
def deck_names() -> list[str]:
    return sorted(path.stem for path in (CONTENT / "decks").glob("*.toml"))


def deck(name: str) -> list[Entry]:
    cards: list[Entry] = shipped(f"decks/{name}")["obstacles"]
    return cards


@cache
def cards() -> dict[str, Entry]:
    return {card["id"]: card for name in deck_names() for card in deck(name)}


@cache
def runners() -> dict[str, Entry]:
    names = sorted(path.stem for path in (CONTENT / "runners").glob("*.toml"))
    return {runner["id"]: runner for name in names for runner in shipped(f"runners/{name}")["runners"]}


@cache
def tricks() -> list[Entry]:
    return [stunt for runner in runners().values() for stunt in runner["stunts"]]
