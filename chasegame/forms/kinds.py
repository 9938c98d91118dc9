"""The kinds of value that a key can hold. Each reads a value or reports what is wrong with it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from chasegame.words import fold, listed, nearest, printable

Path = tuple[str | int, ...]  # keys as the author spelled them, and positions in lists


class Problem(NamedTuple):
    path: Path
    message: str


class Spot(NamedTuple):
    """A place in a file, and the list that collects the whole file's problems."""

    path: Path
    problems: list[Problem]

    def at(self, key: str | int) -> "Spot":
        return Spot((*self.path, key), self.problems)

    @property
    def name(self) -> str:
        return next((key for key in reversed(self.path) if isinstance(key, str)), "the file")

    def report(self, message: str) -> None:
        self.problems.append(Problem(self.path, message))


def shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and abs(value) > 10**18:
        return "so large a number"
    return f'"{printable(value[:40])}"' if isinstance(value, str) else str(value)


def suggestion(word: str, known: Iterable[str]) -> str:
    known = list(known)
    close = nearest(fold(word), known)
    return f"Did you mean {close}?" if close else f"Use {listed(known[:30], 'or')}."


class Kind:
    """`read` returns None for a value that it has reported."""

    wants = "a value"

    def read(self, value: object, spot: Spot) -> Any:
        raise NotImplementedError

    def reject(self, value: object, spot: Spot) -> Any:
        spot.report(f"{spot.name} must be {self.wants}, not {shown(value)}.")


class Whole(Kind):
    def __init__(self, least: int, most: int) -> None:
        self.least, self.most = least, most
        self.wants = f"a whole number from {least:,} to {most:,}"

    def read(self, value: object, spot: Spot) -> Any:
        return value if type(value) is int and self.least <= value <= self.most else self.reject(value, spot)


class Flag(Kind):
    wants = "true or false"

    def read(self, value: object, spot: Spot) -> Any:
        return value if isinstance(value, bool) else self.reject(value, spot)


class Text(Kind):
    """A name or a label, on one line and shown exactly as written."""

    def __init__(self, most: int = 200) -> None:
        self.most = most
        self.wants = f"text in quotes, of 1 to {most:,} characters"

    def read(self, value: object, spot: Spot) -> Any:
        text = self.tidy(printable(value)) if isinstance(value, str) else ""
        return text if 0 < len(text) <= self.most else self.reject(value, spot)

    def tidy(self, text: str) -> str:
        return text.replace("\n", " ").strip()


class Prose(Text):
    """A passage with placeholders. Lines are joined, and a blank line starts a paragraph."""

    def __init__(self) -> None:
        super().__init__(5000)

    def tidy(self, text: str) -> str:
        return "\n\n".join(" ".join(part.split()) for part in text.split("\n\n") if part.strip())


class Id(Kind):
    wants = 'a short name in quotes, such as "night-market"'

    def read(self, value: object, spot: Spot) -> Any:
        word = fold(printable(value)) if isinstance(value, str) else ""
        return word if 0 < len(word) <= 60 else self.reject(value, spot)


class Word(Kind):
    """One of some fixed words. With `numbered`, the value is its position among them."""

    def __init__(self, *words: str, numbered: bool = False) -> None:
        self.words, self.numbered = words, numbered
        self.wants = listed([f'"{word}"' for word in words], "or")

    def read(self, value: object, spot: Spot) -> Any:
        if not isinstance(value, str):
            return self.reject(value, spot)
        if (word := fold(value)) not in self.words:
            return spot.report(f"{spot.name} cannot be {shown(value)}. {suggestion(value, self.words)}")
        return self.words.index(word) if self.numbered else word


class Parsed(Kind):
    """A value with its own notation, such as a dice code. `parse` raises ValueError with the cause."""

    def __init__(self, parse: Callable[[object], object], wants: str, schema: Mapping[str, object]) -> None:
        self.parse, self.wants, self.schema = parse, wants, schema

    def read(self, value: object, spot: Spot) -> Any:
        try:
            return self.parse(value)
        except ValueError as cause:
            return spot.report(f"{spot.name} must be {self.wants}, not {shown(value)}. {cause}".strip())


class ListOf(Kind):
    """A lone word or sentence counts as a list of one."""

    def __init__(self, kind: Kind, most: int, least: int = 0) -> None:
        self.kind, self.most, self.least = kind, most, least
        self.wants = f"a list in square brackets, each item {kind.wants}"

    def read(self, value: object, spot: Spot) -> Any:
        if isinstance(value, str) and isinstance(self.kind, Text | Id | Word):
            return (self.kind.read(value, spot),)
        if isinstance(value, dict):
            header = ".".join(key for key in spot.path if isinstance(key, str))
            return spot.report(f"{spot.name} is a list. Start each one with double brackets: [[{header}]].")
        if not isinstance(value, list):
            return self.reject(value, spot)
        if len(value) > self.most:
            return spot.report(f"{spot.name} has {len(value):,} entries, and the limit is {self.most:,}.")
        if len(value) < self.least:
            return spot.report(f"{spot.name} needs at least {self.least}.")
        return tuple(self.kind.read(item, spot.at(index)) for index, item in enumerate(value))


def entries(table: Mapping[str, object], spot: Spot) -> Iterable[tuple[str, object, Spot]]:
    """A table's entries under their folded keys."""
    seen: dict[str, str] = {}
    for key, value in table.items():
        if (first := seen.setdefault(fold(key), key)) != key:
            spot.at(key).report(f"{key} is given twice, once as {first}. Keep one.")
        else:
            yield fold(key), value, spot.at(key)


class MapOf(Kind):
    """A table whose keys are some fixed words, or any words if none are given."""

    def __init__(self, kind: Kind, keys: Iterable[str] = (), noun: str = "key") -> None:
        self.kind, self.keys, self.noun = kind, tuple(keys), noun
        self.wants = f"a table that gives each {noun} {kind.wants}"

    def read(self, value: object, spot: Spot) -> Any:
        if not isinstance(value, dict):
            return self.reject(value, spot)
        found = {}
        for key, item, here in entries(value, spot):
            if self.keys and key not in self.keys:
                here.report(f"There is no {self.noun} called {here.name}. {suggestion(key, self.keys)}")
            else:
                found[key] = self.kind.read(item, here)
        return found
