"""Reads a stored file by value, so that whatever is wrong in it is found as it opens."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import TypeVar

from chasegame.errors import Refused
from chasegame.words import printable

T = TypeVar("T")


class Stored:
    """A value in a stored file, and the keys that lead to it."""

    def __init__(self, value: object, file: str, path: str = "") -> None:
        self.value, self.file, self.path = value, file, path

    def wrong(self) -> Refused:
        where = printable(self.path.lstrip(".")[:80]) or "the top"
        return Refused(
            f"{self.file} does not hold what chasegame expects at {where}. It has not been touched."
        )

    def read(self, kind: type[T], legal: Container[object] | None = None) -> T:
        value = self.value
        if type(value) is not kind or (legal is not None and value not in legal):
            raise self.wrong()
        return value

    @property
    def table(self) -> Mapping[str, object]:
        return self.read(dict)

    def __contains__(self, key: str) -> bool:
        return key in self.table

    def __getitem__(self, key: str) -> "Stored":
        return self.get(key, None)

    def get(self, key: str, default: object) -> "Stored":
        return Stored(self.table.get(key, default), self.file, f"{self.path}.{key}")

    def only(self, *keys: str) -> "Stored":
        for key in self.table.keys() - keys:
            raise self[key].wrong()
        return self

    def items(self) -> Iterator[tuple[str, "Stored"]]:
        return ((key, self[key]) for key in self.table)

    def entries(self, length: int | None = None) -> list["Stored"]:
        if not isinstance(self.value, list | tuple) or length not in (None, len(self.value)):
            raise self.wrong()
        return [Stored(each, self.file, f"{self.path}.{at}") for at, each in enumerate(self.value)]

    def among(self, words: Sequence[T]) -> T:
        if self.value not in words:
            raise self.wrong()
        return words[words.index(self.value)]

    def named(self, known: Mapping[str, T]) -> T:
        return known[self.read(str, known)]

    def numbers(self, length: int | None = None) -> tuple[int, ...]:
        """Whole numbers that are kept as text: to stay on one line, or to be larger than TOML allows."""
        try:
            found = tuple(map(int, self.read(str).split()))
        except ValueError:
            raise self.wrong() from None
        if length not in (None, len(found)):
            raise self.wrong()
        return found
